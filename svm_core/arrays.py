"""Names for the arrays that the mathematics passes around, and the way in for a user's points."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.errors import InvalidInput

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Points: TypeAlias = NDArray[np.float64]  # one row per point
Indices: TypeAlias = NDArray[np.intp]

EPSILON = float(np.finfo(np.float64).eps)


def as_points(X: ArrayLike) -> Points:
    """A private copy of X as a table of finite numbers, or a message that says what is wrong."""
    try:
        points = np.array(X, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InvalidInput("X must be a table of numbers with rows of equal length.") from error
    if points.size == 0:
        raise InvalidInput("There are no points: X is empty.")
    if points.ndim != 2:
        raise InvalidInput(
            f"X must have one row per point, but its shape is {points.shape}. "
            "For a single feature write [[x1], [x2], ...]."
        )
    if not np.isfinite(points).all():
        row = np.flatnonzero(~np.isfinite(points).all(axis=1))[0]
        raise InvalidInput(f"X[{row}] has a missing or infinite value. Fill it in or drop the row.")
    return points
