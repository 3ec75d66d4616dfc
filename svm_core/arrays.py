"""Names for the arrays that the mathematics passes around, and the way in for a user's points."""

import math
from collections.abc import Callable, Iterable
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
Mask: TypeAlias = NDArray[np.bool_]

DENSE_ENTRIES = 25_000_000
MAX_ITEMS = 7_000  # so that their whole matrix fits the solver's cache
EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Selection:
    """Some of the rows, to be indexed like an array of them, but without the copy."""

    rows: Rows
    indices: Indices

    def __getitem__(self, chosen: Indices | slice) -> Rows:
        return self.rows[self.indices[chosen]]

    @property
    def shape(self) -> tuple[int, ...]:
        return len(self.indices), *self.rows.shape[1:]


def in_blocks(function: Callable[[Rows], NDArray[Any]], rows: Rows, height: int) -> NDArray[Any]:
    """`function(rows)`, for one that treats each row by itself and needs room to do so."""
    if rows.shape[0] <= height:
        return function(rows)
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
    return matrix.toarray() if is_better_dense(matrix.shape, matrix.nnz) else matrix


def is_better_dense(shape: tuple[int, ...], entries: int) -> bool:
    return math.prod(shape) <= min(DENSE_ENTRIES, max(20 * entries, 10_000))


def dense(rows: Rows) -> Rows:
    return rows.toarray() if is_sparse(rows) else rows


def is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA, which is neither equal nor unequal to itself."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def as_items(X: Any, read: Callable[[Any], Any], what: str) -> Rows:
    """A list, or a table of one column, as an array of objects, which can be indexed like rows."""
    if isinstance(X, str) or not isinstance(X, Iterable) or is_sparse(X):
        raise InvalidInput(f"X must be a list of {what}.")
    if getattr(X, "ndim", 1) == 2:  # to loop over a DataFrame would give its columns' names
        if (table := np.asarray(X, dtype=object)).shape[1] != 1:
            raise InvalidInput(f"X must be one column of {what}, not {table.shape[1]} columns.")
        X = table[:, 0]
    listed = list(X)
    if not 0 < len(listed) <= MAX_ITEMS:
        raise InvalidInput(f"X must have from 1 to {MAX_ITEMS:,} {what}, not {len(listed):,}.")
    return np.fromiter(map(read, listed), dtype=object, count=len(listed))


def as_points(X: ArrayLike) -> Points:
    """A private copy of X as a table of finite numbers, or a message that says what is wrong."""
    try:
        table = np.asarray(X)
    except ValueError as error:
        raise InvalidInput("X must be a table of numbers with rows of equal length.") from error
    if table.size == 0:
        raise InvalidInput(
            f"There are no points: X is empty, with 0 {'feature' if len(table) else 'row'}(s) "
            f"(shape={table.shape}) while a minimum of 1 is required."
        )
    if table.ndim != 2:
        raise InvalidInput(
            f"X must be a table with one row per point, but its shape is {table.shape}. "
            "Reshape your data: [[x1], [x2], ...] for one feature, [[x1, x2, ...]] for one point."
        )
    if table.dtype.kind == "c":
        raise InvalidInput("Complex data not supported: X must be real.")
    try:
        points = table.astype(np.float64, order="C")
    except (TypeError, ValueError):
        points = np.array([[_number(cell, i) for cell in row] for i, row in enumerate(table)])
    if not np.isfinite(points).all():
        row = np.flatnonzero(~np.isfinite(points).all(axis=1))[0]
        raise InvalidInput(f"X[{row}] has a missing or infinite value. Fill it in or drop the row.")
    return points


def _number(cell: Any, row: int) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError) as error:
        if np.ndim(cell) == 0 and is_missing(cell):
            return math.nan
        raise InvalidInput(
            f"X must be a table of numbers, but X[{row}] has “{cell!s:.40}”. "
            "Encode that column, or drop it."
        ) from error
