"""Names for the arrays that the mathematics passes around, and the way in for a user's points."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.errors import InvalidInput

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Points: TypeAlias = NDArray[np.float64]  # one row per point
Rows: TypeAlias = Any  # Points, or scipy's sparse rows
Indices: TypeAlias = NDArray[np.intp]

DENSE_ENTRIES = 25_000_000
EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Selection:
    """Some of the rows, to be indexed like an array of them, but without the copy."""

    rows: Rows
    indices: Indices

    def __getitem__(self, chosen: Indices | slice) -> Rows:
        return self.rows[self.indices[chosen]]


def in_blocks(function: Callable[[Rows], NDArray[Any]], rows: Rows, height: int) -> NDArray[Any]:
    """`function(rows)`, for one that treats each row by itself and needs room to do so."""
    starts = range(0, rows.shape[0], height)
    return np.concatenate([function(rows[first : first + height]) for first in starts])


def is_sparse(rows: Any) -> bool:
    return hasattr(rows, "tocsr")  # as `scipy.sparse.issparse`, which would need scipy


def sparse_rows(*arguments: Any, **options: Any) -> Rows:
    """scipy's `csr_array`, which is loaded only once there are sparse rows."""
    from scipy.sparse import csr_array

    return csr_array(*arguments, **options)


def as_rows(X: Any) -> Rows:
    """Like `as_points`, but sparse rows stay sparse where that is faster or saves much memory."""
    if not is_sparse(X):
        return as_points(X)
    rows = compact(sparse_rows(X, dtype=np.float64, copy=True))
    if rows.ndim != 2 or not is_sparse(rows):
        return as_points(dense(rows))
    if not np.isfinite(rows.data).all():
        raise InvalidInput("X has a missing or infinite value. Fill it in or drop the row.")
    rows.sum_duplicates()
    return rows


def compact(matrix: Rows) -> Rows:
    """A sparse matrix as an array, unless it is faster as it is, or saves much memory."""
    return matrix.toarray() if _is_better_dense(matrix.shape, matrix.nnz) else matrix


def from_entries(values: Vector, rows: Indices, columns: Indices, shape: tuple[int, int]) -> Rows:
    """A matrix that is 0 elsewhere. If nearly all of it is, and scipy is there, it is sparse."""
    if not _is_better_dense(shape, len(values)):
        with suppress(ImportError):
            return sparse_rows((values, (rows, columns)), shape)
    matrix = np.zeros(shape, order="F")
    matrix[rows, columns] = values
    return matrix


def _is_better_dense(shape: tuple[int, ...], filled: int) -> bool:
    return math.prod(shape) <= min(DENSE_ENTRIES, max(20 * filled, 10_000))


def dense(rows: Rows) -> Rows:
    return rows.toarray() if is_sparse(rows) else rows


def one_per_point(values: ArrayLike, n: int, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape != (n,):
        raise InvalidInput(f"X has {n} rows, so {name} needs {n} values, not shape {array.shape}.")
    return array


def as_numbers(values: ArrayLike, n: int, name: str) -> Vector:
    array = one_per_point(values, n, name)
    try:
        numbers = array.astype(float)
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"{name} must be numbers.") from error
    if not np.isfinite(numbers).all():
        raise InvalidInput(f"{name} has a missing or infinite value. Fill it in or drop the row.")
    return numbers


def as_classes(y: ArrayLike, n: int) -> tuple[NDArray[Any], Indices]:
    """The sorted classes, and each label's position among them."""
    labels = one_per_point(y, n, "y")
    if (labels != labels).any():
        raise InvalidInput("y has a missing label. Fill it in or drop the row.")
    try:
        ordered = np.sort(labels)  # np.unique is slow enough to show in a warm fit
    except TypeError as error:
        raise InvalidInput("y has missing labels, or mixes numbers and text.") from error
    classes = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    if len(classes) == 1:
        raise InvalidInput(f"There is only one class ({classes[0]}). Add a point of another.")
    return classes, classes.searchsorted(labels)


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
