"""The smallest ball around the points in feature space.

R² is the maximum of Σ aᵢKᵢᵢ − aᵀKa over the simplex: the usual dual, with z = diag(K)/2 and Σa = 1.
"""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Points, Vector
from svm_core.kernels.base import Kernel
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve


@dataclass(frozen=True)
class Ball:
    radius_squared: float
    weights: Vector  # the centre is Σ weightsᵢ Φ(xᵢ)


def enclosing_ball(kernel: Kernel, points: Points, start: Ball | None = None) -> Ball:
    """The kernel matrix must be positive semi-definite. `start`: the ball before points moved."""
    n = len(points)
    weights = np.zeros(n)
    if start is not None and len(start.weights) <= n:
        weights[: len(start.weights)] = start.weights
    else:
        weights[0] = 1.0
    K = Gram.stored(kernel, points, start=weights if start else None)
    problem = DualProblem(K, z=K.diagonal / 2, lo=np.zeros(n), hi=np.ones(n))
    solution = solve(problem, weights, newton_first=True)
    return Ball(max(0.0, 2 * solution.certificate.dual), solution.a)
