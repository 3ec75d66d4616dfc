"""The warning for a fit whose certificate does not hold."""

import sys
import warnings

import numpy as np

from svm_core.arrays import Rows, dense
from svm_core.errors import NotConverged, known_to_scikit_learn
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import DotProductKernel, Polynomial
from svm_core.machines.samples import Sample

LARGE = 1e4  # of a kernel value. Features of about 1 stay far below it.


def warn_not_converged(name: str, sample: Sample, softness: str = "C") -> None:
    """It is reported from the first line outside this package, which is the user's own."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals["__name__"].startswith("svm_core."):
        frame, level = frame.f_back, level + 1
    cause = _likely_cause(sample.kernel, sample.points, softness)
    message = f"{name} did not converge, so its results may be wrong. {cause}"
    warnings.warn(message, known_to_scikit_learn(NotConverged, "ConvergenceWarning"), level)


def _likely_cause(kernel: Kernel, points: Rows, softness: str) -> str:
    """Rounding grows with C times the largest kernel value, until it swamps the margin."""
    extreme, remedy = ("large", "lower C") if softness == "C" else ("small", "raise nu")
    if (largest := np.abs(kernel.diagonal(points)).max()) < LARGE:
        return f"The likely cause is a {softness} so {extreme} that rounding swamps the margin."
    too_large = f"The likely cause is kernel values as large as {largest:.1g}."
    if not isinstance(kernel, DotProductKernel):
        return f"{too_large} Scale them down, or {remedy}."
    sizes = np.ravel(dense(abs(points).max(axis=0)))
    if isinstance(kernel, Polynomial) and sizes.max() < 10:
        return f"{too_large} Lower the degree or gamma, or {remedy}."
    return (
        f"The likely cause is features on a large scale, above all column {sizes.argmax()}. "
        f"Scale them, as StandardScaler does, or {remedy}."
    )
