"""The SVM with no b, whose boundary passes through the origin."""

import numpy as np

from svm_core.arrays import Points, Vector
from svm_core.kernels.vector import Linear
from svm_core.machines.svc import SVC


def through_origin(X: Points, y: Vector, C: float) -> Vector:
    """w. Each point enters with its mirror image and half of C, so that b comes out 0."""
    signed = y[:, None] * X
    return SVC(Linear(), C / 2).fit(np.vstack([signed, -signed]), np.repeat([1, -1], len(y))).w_
