"""What every machine asks of its arguments."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Indices, Rows, Vector, one_per_point
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel


def points_for(kernel: Kernel, X: Any) -> Rows:
    if not isinstance(kernel, Kernel):
        raise InvalidInput(f"kernel must be a kernel such as RBF(gamma=1), not {kernel!r}.")
    return kernel.accept(X)


def finite_C(C: float) -> float:
    if not isinstance(C, Real) or not 0 < C < math.inf:
        raise InvalidInput(f"C must be a positive, finite number, not {C!r}.")
    return float(C)


def as_weights(sample_weight: ArrayLike, n: int, name: str = "sample_weight") -> Vector:
    weights = one_per_point(sample_weight, n, name)
    if weights.dtype.kind not in "biuf" or not ((weights >= 0) & (weights < math.inf)).all():
        raise InvalidInput(f"Every {name} must be a finite number, 0 or more.")
    return weights.astype(float)


def upper_bounds(C: float, sample_weight: ArrayLike | None, codes: Indices) -> Vector:
    """The upper bound of every α, for two classes."""
    if not isinstance(C, Real) or not C > 0:
        raise InvalidInput(f"C must be a positive number (inf for a hard margin), not {C!r}.")
    if sample_weight is None:
        return np.full(len(codes), float(C))
    weights = as_weights(sample_weight, len(codes))
    if len(np.unique(codes[weights > 0])) < 2:
        raise InvalidInput("The weights leave fewer than two classes with any weight.")
    return np.where(weights > 0, float(C), 0.0) * weights


def require_fitted(machine: Any, points: Rows) -> Rows:
    """The points, if the machine has been fitted to ones like them."""
    name = type(machine).__name__
    if not hasattr(machine, "support_vectors_"):
        raise InvalidInput(f"This {name} has not been fitted yet: call fit(X, y) first.")
    if points.shape[1:] != (expected := machine.support_vectors_.shape[1:]):
        raise InvalidInput(
            f"The {name} was fitted on {expected[0]} features, but X has {points.shape[1]}."
        )
    return points
