"""Kernels that the user works out: as a function, or as a finished matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core.arrays import (
    Indices,
    Matrix,
    Rows,
    as_items,
    as_points,
    as_rows,
    dense,
    is_sparse,
    sparse_rows,
)
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel

ASYMMETRY = 1e-5  # beside the largest entry: what single precision or a printed file can leave


def as_kernel(kernel: Any) -> Kernel:
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, type):
        raise InvalidInput(f"kernel must be a kernel such as {kernel.__name__}(), with brackets.")
    if not callable(kernel):
        raise InvalidInput(f"kernel must be a kernel such as RBF(gamma=1), not {kernel!r}.")
    return Function(kernel)


def as_part(kernel: Any) -> Kernel:
    """A kernel from which to make another."""
    if isinstance(kernel, Precomputed):
        raise InvalidInput("Precomputed() is no part of a kernel. Combine the matrices instead.")
    return as_kernel(kernel)


def as_matrix(K: Any) -> Matrix:
    """A kernel matrix that a user has worked out."""
    try:
        matrix = as_points(dense(K))
    except InvalidInput as error:
        raise InvalidInput("K must be a square matrix of finite numbers.") from error
    return symmetric(matrix, "K")


def symmetric(K: Matrix, name: str) -> Matrix:
    """K without the asymmetry that rounding leaves. The solver reads rows for columns."""
    if K.shape != K.T.shape:
        raise InvalidInput(f"{name} must be square, with a row for each point, not {K.shape}.")
    difference = K - K.T  # each difference is there with both signs
    i, j = sorted(divmod(int(difference.argmax()), len(K)))
    if abs(difference[i, j]) > ASYMMETRY * max(K.max(), -K.min()):
        raise InvalidInput(
            f"{name} must be symmetric, but K[{i}, {j}] = {K[i, j]:.7g} "
            f"and K[{j}, {i}] = {K[j, i]:.7g}."
        )
    return (K + K.T) / 2 if difference[i, j] else K


@dataclass(frozen=True, repr=False)
class Function(Kernel):
    """Any function from two sets of rows to their matrix. Rows may be texts or other objects."""

    function: Callable[[Rows, Rows], Any]

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        rows, columns = self.accept(rows), self.accept(columns)
        shape = rows.shape[0], columns.shape[0]
        contract = (
            f"A kernel function takes two sets of rows, here {shape[0]} and {shape[1]}, "
            f"and returns their {shape[0]} × {shape[1]} matrix, as lambda A, B: A @ B.T does."
        )
        try:
            K = np.array(dense(self.function(rows, columns)), dtype=float)
        except ValueError as error:  # such as that of u @ v, written for single points
            raise InvalidInput(f"{contract} Yours failed: {error}") from error
        if K.shape != shape:
            raise InvalidInput(f"{contract} Yours returned the shape {K.shape}.")
        if not np.isfinite(K).all():
            raise InvalidInput("The kernel function returned a missing or infinite value.")
        return K

    def accept(self, X: Any) -> Rows:
        if is_sparse(X):  # however few, since the function may count on it
            return sparse_rows(as_rows(X))
        try:
            return as_points(X)
        except InvalidInput:
            cells = np.asarray(X, dtype=object)
            is_list = cells.shape[1:] in ((), (1,))
            if not is_list or all(isinstance(cell, int | float) for cell in cells.flat):
                raise
        return as_items(X, lambda item: item, "items")

    def __repr__(self) -> str:
        return getattr(self.function, "__name__", repr(self.function))


@dataclass(frozen=True)
class Precomputed(Kernel):
    """X is itself the kernel matrix: K(train, train) to fit, and K(test, train) to predict."""

    is_precomputed = True

    def accept(self, X: Any) -> Matrix:
        return as_points(dense(X))

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        raise InvalidInput("Precomputed() computes nothing. Give a machine the matrix as its X.")


@dataclass(eq=False)
class Lookup(Kernel):
    """Looks values up in a matrix. Its points are row and column numbers."""

    matrix: Matrix
    mercer: bool = True

    is_looked_up = True

    def accept(self, X: Any) -> Indices:
        return np.asarray(X, dtype=np.intp)

    def __call__(self, rows: Indices, columns: Indices) -> Matrix:
        return self.matrix.take(rows, axis=0).take(columns, axis=1)

    @property
    def is_mercer(self) -> bool:
        return self.mercer

    @property
    def prefers_whole(self) -> bool:
        return True
