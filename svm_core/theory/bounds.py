"""Upper bounds on the true error."""

import math
from dataclasses import dataclass

from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.machines.svc import SVC


def vc_confidence(n: int, h: float, eta: float = 0.1) -> float:
    """√((h (ln(2n/h) + 1) − ln(η/4)) / n), for n points and VC dimension h.

    With probability 1 − η, the true error exceeds the training error by no more than this.
    The theorem needs h < n: from there on the result is infinite.
    """
    if not n >= 1:
        raise InvalidInput(f"n is the number of points and must be at least 1, not {n!r}.")
    if not h > 0:
        raise InvalidInput(f"h is a VC dimension and must be positive, not {h!r}.")
    if not 0 < eta < 1:
        raise InvalidInput(f"eta is a probability and must lie between 0 and 1, not {eta!r}.")
    if h >= n:
        return math.inf
    return math.sqrt((h * (math.log(2 * n / h) + 1) - math.log(eta / 4)) / n)


@dataclass(frozen=True)
class VCBound:
    """True error ≤ errors/n + confidence, with probability 1 − η."""

    errors: int
    n: int
    h: float
    eta: float = 0.1

    @property
    def confidence(self) -> float:
        return vc_confidence(self.n, self.h, self.eta)

    @property
    def value(self) -> float:
        return self.errors / self.n + self.confidence

    def points_needed(self, target: float) -> int | None:
        """The least n that brings the bound below `target`, at the same error rate and h."""
        return points_needed(self.h, self.eta, target - self.errors / self.n)


def points_needed(h: float, eta: float, allowed: float) -> int | None:
    """The least n whose `vc_confidence` is below `allowed`; None if even 10¹⁵ is too few."""
    too_few, enough = 0, 10**15  # too many for `bisect` on 32 bits, as in a browser
    if not vc_confidence(enough, h, eta) < allowed:
        return None
    while enough - too_few > 1:
        n = (too_few + enough) // 2
        too_few, enough = (too_few, n) if vc_confidence(n, h, eta) < allowed else (n, enough)
    return enough


def family_dimension(kernel: Kernel, input_dimensions: int) -> float:
    """The VC dimension of all the boundaries that a kernel can draw: its features, plus 1 for b."""
    return kernel.feature_dimensions(input_dimensions) + 1


def margin_dimension(radius_squared: float, w_norm: float, feature_dimensions: float) -> float:
    """h ≤ min(⌈R²‖w‖²⌉, feature dimensions) + 1 for boundaries with a margin of at least 1/‖w‖.

    Points inside the margin then count as errors. Since ‖w‖ is measured after seeing the data,
    the resulting bound is a guide and not a guarantee.
    """
    ratio = math.ceil(radius_squared * w_norm**2 - 1e-9)  # 4 + rounding is 4, not 5
    return min(ratio, feature_dimensions) + 1


def margin_errors(svc: SVC) -> int:
    """How many training points lie inside the margin or beyond it: y·f < 1."""
    rounding = max(1e-9, 10 * svc.certificate_.rounding)
    return int((svc.at_bound_ & (svc.margins_ < 1 - rounding)).sum())


def support_vector_bound(svc: SVC) -> float | None:
    """Leave-one-out error ≤ support vectors / n. None unless w exists and is not 0."""
    return len(svc.support_) / len(svc.alpha_) if svc.w_norm_ else None


def radius_margin_bound(svc: SVC, radius_squared: float) -> float | None:
    """Leave-one-out error ≤ 4R²‖w‖² / n. None unless the margin is hard: no α at C."""
    if not svc.w_norm_ or svc.at_bound_.any():
        return None
    return 4 * radius_squared * svc.w_norm_**2 / len(svc.alpha_)
