"""Kernels as scikit-learn gives them: by a name, with `gamma`, `degree` and `coef0` beside it."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from svm_core.arrays import Rows, is_sparse
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.given import Precomputed, as_kernel
from svm_core.kernels.vector import RBF, Linear, Polynomial, Sigmoid

NAMES = "linear", "poly", "rbf", "sigmoid", "precomputed"
DEFAULTS = {"gamma": "scale", "degree": 3, "coef0": 0.0}


def reader_for(kernel: Any) -> Kernel:
    """A kernel that accepts the same X. A named one cannot be made before X has been read."""
    if not isinstance(kernel, str):
        return as_kernel(kernel)
    if kernel not in NAMES:
        raise InvalidInput(
            f"kernel must be one of {', '.join(map(repr, NAMES))}, or a kernel such as RBF(2), "
            f"not {kernel!r}."
        )
    return Precomputed() if kernel == "precomputed" else Linear()


def chosen(kernel: Any, points: Rows, gamma: Any, degree: Any, coef0: Any) -> Kernel:
    """The kernel that these arguments mean for these training points."""
    if not isinstance(kernel, str):
        given = {"gamma": gamma, "degree": degree, "coef0": coef0}
        if given != DEFAULTS:
            _require_agreement(as_kernel(kernel), given, points)
        return as_kernel(kernel)
    if kernel == "rbf":
        return RBF(gamma_for(gamma, points))
    if kernel == "poly":
        return Polynomial(degree, gamma_for(gamma, points), coef0)
    if kernel == "sigmoid":
        return Sigmoid(gamma_for(gamma, points), coef0)
    return reader_for(kernel)


def gamma_for(gamma: Any, points: Rows) -> Any:
    """For d features, "auto" is 1/d, and "scale" divides that by the variance of all of X."""
    if not isinstance(gamma, str):
        return gamma
    if gamma not in ("scale", "auto"):
        raise InvalidInput(f'gamma must be a positive number, "scale" or "auto", not {gamma!r}.')
    if gamma == "auto":
        return 1 / points.shape[1]
    if is_sparse(points):
        variance = points.multiply(points).mean() - points.mean() ** 2
    else:
        variance = points.var()
    return float(1 / (points.shape[1] * variance)) if variance else 1.0


def _require_agreement(kernel: Kernel, given: dict[str, Any], points: Rows) -> None:
    """As with a name, an argument is idle if the kernel has no such parameter."""
    for name, own in _settings(kernel):
        if name in given and given[name] != DEFAULTS[name]:
            wanted = gamma_for(given[name], points) if name == "gamma" else given[name]
            if not np.isclose(wanted, own, rtol=1e-12, atol=0):
                raise InvalidInput(
                    f"{name}={given[name]!r} contradicts the kernel {kernel!r}, which has its own. "
                    f'Change the kernel, as kernel__{name} does, or give it by name, such as "rbf".'
                )


def _settings(kernel: Any) -> Iterator[tuple[str, Any]]:
    if not is_dataclass(kernel):
        return
    for each in fields(kernel):
        value = getattr(kernel, each.name)
        yield from _settings(value) if isinstance(value, Kernel) else [(each.name, value)]
