"""Pegasos (Shalev-Shwartz, Singer and Srebro 2007): the SVM by stochastic gradient steps.

It minimises λ/2 ‖w‖² + the mean hinge loss, which for λ = 1/(CN) is the SVM's objective over CN.
Step t looks at one point, and has the length 1/(λt). There is no b.
"""

import numpy as np

from svm_core.arrays import Indices, Matrix, Points, Vector


def pegasos(X: Points, y: Vector, C: float, order: Indices) -> Matrix:
    """w in the plane, after each of the points in `order`. Row 0 is the start."""
    signed, lam = (y[:, None] * X).tolist(), 1 / (C * len(X))
    path = [(0.0, 0.0)]
    for t, i in enumerate(order.tolist(), start=1):
        (u, v), (a, b) = path[-1], signed[i]
        push = (u * a + v * b < 1) / (lam * t)
        path.append(((1 - 1 / t) * u + push * a, (1 - 1 / t) * v + push * b))
    return np.array(path)
