"""SMO as the lecture has it, to be read. `solver/` reaches the same optimum much sooner.

maximise Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ   subject to  0 ≤ αᵢ ≤ C  and  Σαᵢyᵢ = 0
"""

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Matrix, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.given import as_matrix
from svm_core.labels import as_numbers
from svm_core.machines.checks import finite_C

TINY = 1e-12


def simple_smo(
    K: ArrayLike, y: ArrayLike, C: float, tolerance: float = 1e-9, most_steps: int = 1_000_000
) -> tuple[Vector, float]:
    """α and b, for the kernel matrix K and labels y of −1 and +1."""
    K, y, C = _checked(K, y, C)
    alpha = np.zeros(len(y))
    for _ in range(most_steps):
        # The dual's slope as each αy rises, and its room in the box.
        g = y - K @ (alpha * y)
        rise = np.where(y > 0, C - alpha, alpha)
        fall = np.where(y > 0, alpha, C - alpha)

        # One rises and one falls, so that Σαy stays 0.
        i = np.argmax(np.where(rise > 0, g, -np.inf))
        slope = np.where(fall > 0, g[i] - g, -np.inf)
        if slope.max() <= tolerance:
            break
        curvature = abs(K[i, i] + K.diagonal() - 2 * K[i]) + TINY
        j = np.argmax((slope - tolerance) / np.sqrt(curvature))

        # To the top of the parabola, unless the box comes first.
        t = min(slope[j] / curvature[j], rise[i], fall[j])
        alpha[i] += y[i] * t
        alpha[j] -= y[j] * t
        alpha = snapped(alpha, C)
    else:
        raise InvalidInput(f"Plain SMO is not done after {most_steps:,} steps. Use SVC.")

    # A free α is on its margin, where g = b. With none, b is the middle of what KKT allows.
    free = (alpha > 0) & (alpha < C)
    return alpha, float(g[free].mean() if free.any() else g[i] - slope.max() / 2)


def snapped(alpha: Vector, C: float) -> Vector:
    """An α that only rounding keeps off a bound is on it."""
    return np.select([alpha < TINY * alpha.max(), alpha > (1 - TINY) * C], [0, C], alpha)


def _checked(K: ArrayLike, y: ArrayLike, C: float) -> tuple[Matrix, Vector, float]:
    matrix = as_matrix(K)
    if np.shape(y) != (len(matrix),) or set(np.asarray(y).tolist()) != {-1, 1}:
        raise InvalidInput(f"y must be {len(matrix)} labels, some −1 and the others +1.")
    return matrix, as_numbers(y, len(matrix), "y"), finite_C(C)
