"""The classifier that is set by ν: at most that share of the points lie inside the margin, and at
least that share are support vectors.

It needs no second solver. Σα/(CN) falls as C grows, and the machine at the C where it equals ν is
the ν-machine (Chang and Lin 2001). That share is piecewise linear in ρ = 1/C, so once two tries lie
on the right piece, the secant through them lands on the answer.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Indices, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.base import KernelLike
from svm_core.kernels.vector import RBF
from svm_core.machines import checks, schemes
from svm_core.machines.classifier import Posed, TwoClass
from svm_core.machines.multiclass import Classifier, ClassWeight
from svm_core.machines.samples import Sample
from svm_core.machines.starts import cold_start, warm_start
from svm_core.solver.problem import Iterate
from svm_core.solver.solve import Solution, certified, certify, solve

LARGEST_C = 1e9  # times 1 / max K. Beyond it, rounding swamps the margin.
TOLERANCE = 1e-10  # of ν, relative
MOST_TRIES = 80


class _Try(NamedTuple):
    rho: float
    nu: float
    posed: Posed
    solution: Solution


class ImpossibleNu(InvalidInput):
    """With the range of ν that is possible."""

    def __init__(self, nu: float, least: float, most: float) -> None:
        top = f"{_rounded(most, math.floor):g}"
        if nu > most:
            message = (
                f"nu = {nu:g} is infeasible. It must be above 0 and at most {top}: twice the "
                "smaller class's share of the points, for any two classes that meet."
            )
        else:
            bottom = _rounded(least * (1 + 1e-6), math.ceil)
            advice = f"Choose nu from {bottom:g} to {top}" if bottom <= most else "No nu leaves one"
            message = (
                f"nu = {nu:g} leaves no margin that arithmetic can resolve, since the classes "
                f"overlap in feature space. {advice}; or use SVC, or a richer kernel."
            )
        super().__init__(message)
        self.nu, self.least, self.most = nu, least, most

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.nu, self.least, self.most)  # a parallel search pickles errors


def _rounded(value: float, way: Any) -> float:
    """To three digits, in a direction that stays within the range."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 2)
    return float(f"{way(round(value / unit, 9)) * unit:.3g}")


@dataclass(eq=False, repr=False)
class TwoClassNuSVC(TwoClass):
    kernel: KernelLike = RBF()
    nu: float = 0.5

    def _solve(self, posed: Posed, start: TwoClass | None) -> Self:
        nu, most = checks.share_nu(self.nu), _most_nu(posed.signs, posed.weights)
        if nu > most * (1 + TOLERANCE):
            raise ImpossibleNu(nu, 0, most)
        with certified(apart=True):  # only the last try is a result
            tries = _search(posed, nu, 1 / start.C_ if start else _first_rho(posed, nu), start)
        found = min(reversed(tries), key=lambda each: abs(each.nu - nu))
        is_flat = np.ptp(posed.signs - found.solution.g) < 1e-6  # w = 0
        if is_flat or (found.nu > nu * (1 - 1e-6) and found.rho <= _least_rho(posed)):
            raise ImpossibleNu(nu, max(nu, found.nu), most)
        found = _centred(found)
        gap = max(found.solution.certificate.gap, abs(found.nu / nu - 1))
        certify(certificate := replace(found.solution.certificate, gap=gap))
        steps = sum(each.solution.steps for each in tries)
        self.adopt(found.posed, replace(found.solution, certificate=certificate, steps=steps))
        self.C_ = 1 / found.rho
        return self


@dataclass(eq=False, repr=False)
class NuSVC(Classifier, TwoClassNuSVC):
    """Like `SVC`, with f scaled as in LIBSVM. After a fit to two classes, `C_` is the C at which
    `SVC` is the same machine.
    """

    class_weight: ClassWeight = None
    multiclass: schemes.Scheme = "ava"
    probability: bool = False

    def _duellist(self) -> TwoClassNuSVC:
        return TwoClassNuSVC(self.kernel, self.nu)

    def _fit_many(
        self, sample: Sample, classes: NDArray[Any], codes: Indices, weights: Vector
    ) -> None:
        """One ν must suit all the machines, so a refusal gives the range that they share."""
        duels = schemes.subproblems(self.multiclass, codes, len(classes))
        most = min(_most_nu(signs, weights[rows]) for rows, signs in duels)
        if (nu := checks.share_nu(self.nu)) > most * (1 + TOLERANCE):
            raise ImpossibleNu(nu, 0, most)
        try:
            super()._fit_many(sample, classes, codes, weights)
        except ImpossibleNu:
            with certified(apart=True):
                problems = self._posed_duels(sample, codes, weights)
                least = max(_search(p, nu, _first_rho(p, nu))[-1].nu for _, p in problems)
            raise ImpossibleNu(nu, max(nu, least), most) from None


def _most_nu(signs: NDArray[Any], weights: Vector) -> float:
    """Σαy = 0, so Σα is at most twice what the lighter class can bring."""
    return float(2 * min(weights[signs > 0].sum(), weights[signs < 0].sum()) / weights.sum())


def _least_rho(posed: Posed) -> float:
    return posed.K.scale * float(posed.weights.max()) / LARGEST_C


def _first_rho(posed: Posed, nu: float) -> float:
    """Where the margins would lie if a spread of points from each class shared Σα evenly."""
    a = np.zeros(len(posed.signs))
    for sign in (-1, 1):
        own = np.flatnonzero(sign * posed.signs * posed.weights > 0)
        few = own[:: 1 + len(own) // 64]
        a[few] = sign / len(few)
    return float(a @ posed.K.times(a) * nu**3 * posed.weights.sum() / 8)


def _search(posed: Posed, nu: float, rho: float, start: TwoClass | None = None) -> list[_Try]:
    """Tries, until one has this ν, or the least ρ still has more."""
    tries: list[_Try] = []
    while len(tries) < MOST_TRIES:
        tries.append(last := _tried(posed, max(rho, _least_rho(posed)), tries, start))
        is_stuck = last.nu > nu and last.rho <= _least_rho(posed)
        if is_stuck or abs(last.nu - nu) <= TOLERANCE * nu:
            break
        if (rho := _next_rho(tries, nu)) in [each.rho for each in tries]:
            break
    return tries


def _tried(posed: Posed, rho: float, earlier: list[_Try], start: TwoClass | None) -> _Try:
    posed = posed.at(1 / rho)
    signs, bounds = posed.signs, posed.bounds
    if near := min(earlier, key=lambda each: abs(math.log(each.rho / rho)), default=None):
        alpha = warm_start(near.solution.a, near.posed.bounds, signs, bounds)
    elif start:
        alpha = warm_start(start._a, start._bounds, signs, bounds)
    else:
        alpha = cold_start(posed.K, signs, bounds)
    solution = solve(posed.dual, signs * alpha, newton_first=bool(earlier or start))
    return _Try(rho, float(np.abs(solution.a).sum() / bounds.sum()), posed, solution)


def _next_rho(tries: list[_Try], nu: float) -> float:
    """The secant through the last two, unless it leaves the bracket or has stopped gaining."""
    below = max((each.rho for each in tries if each.nu < nu), default=0.0)
    above = min((each.rho for each in tries if each.nu > nu), default=math.inf)
    *_, before, last = [tries[0]._replace(rho=0.0, nu=0.0), *tries]  # exact for a hard margin
    if before.nu != last.nu:
        secant = last.rho + (nu - last.nu) * (last.rho - before.rho) / (last.nu - before.nu)
        is_gaining = len(tries) < 4 or abs(last.nu - nu) < abs(tries[-3].nu - nu) / 2
        if below < secant < min(above, 100 * last.rho) and is_gaining:
            return secant
    if below and above < math.inf:
        return math.sqrt(below * above)
    return 10 * below or above / 10


def _centred(found: _Try) -> _Try:
    """A class with no free α leaves its margin some play. As LIBSVM does, take the middle.

    In units of C, that is the same α at another ρ.
    """
    posed, f = found.posed, found.posed.signs - found.solution.g
    a, near = found.solution.a, 10 * TOLERANCE * found.nu * posed.bounds.sum()
    is_used, has_room = np.abs(a) > near, np.abs(a) < posed.bounds - near
    is_free = is_used & has_room
    if len(set(posed.signs[is_free].tolist())) == 2:
        return found
    margins = []
    for sign in (-1, 1):
        own = (posed.signs == sign) & (posed.bounds > 0)
        inside, outside = sign * f[own & is_used], sign * f[own & has_room]
        margins.append((inside.max() + outside.min()) / 2 if len(outside) else inside.max())
    if not (stretch := float(sum(margins)) / 2) > 0:
        return found
    moved = posed.at(1 / (rho := found.rho * stretch))
    point = Iterate(
        moved.dual, np.where(is_free, a / stretch, posed.signs * is_used * moved.bounds)
    )
    b = float(margins[0] - margins[1]) / 2 / stretch
    centred = Solution(point.a, point.g, b, point.certificate(b), 0)
    return _Try(rho, found.nu, moved, centred) if centred.certificate.converged else found
