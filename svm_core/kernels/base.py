"""What every kernel offers. Only `__call__` is required; the rest are shortcuts and facts."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from svm_core.arrays import Indices, Matrix, Points, Rows, Vector, as_rows, in_blocks

BLOCK_ENTRIES = 1 << 16  # kernel values computed at once: few enough to stay in the CPU's cache
MANY_FEATURES = 16
KernelLike: TypeAlias = Callable[[Rows, Rows], Any]  # a Kernel, or a plain function


def block_height(columns: Rows) -> int:
    """How many rows to compute at once. With many features, a matrix product wants more."""
    least = 128 if columns.shape[-1] > MANY_FEATURES else 1
    return int(max(least, BLOCK_ENTRIES // columns.shape[0]))


class Kernel(ABC):
    """A similarity K(u, v). For a Mercer kernel it is a dot product Φ(u)·Φ(v)."""

    is_looked_up = False  # in a table of the user's, whose last digits cannot be trusted
    is_precomputed = False  # X is itself the matrix

    @abstractmethod
    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        """The matrix of K(rows[i], columns[j])."""

    def __add__(self, other: Any) -> "Kernel":
        from svm_core.kernels.algebra import Sum  # which is made of kernels

        return Sum(self, other)

    def __radd__(self, other: Any) -> "Kernel":
        from svm_core.kernels.algebra import Sum

        return self if other == 0 else Sum(other, self)  # sum() starts from 0

    def __mul__(self, other: Any) -> "Kernel":
        from svm_core.kernels.algebra import Product, Scaled

        return Product(self, other) if callable(other) else Scaled(other, self)

    __rmul__ = __mul__

    def accept(self, X: Any) -> Rows:
        """A user's points, checked, in a form that can be indexed by an array."""
        return as_rows(X)

    def against(self, columns: Rows) -> Callable[[Rows], Matrix]:
        """The same matrix, for many calls with the same columns."""
        return lambda rows: self(rows, columns)

    def within(self, points: Rows) -> Callable[[Indices | slice], Matrix]:
        """Some rows of the matrix of these points, for very many calls."""
        against = self.against(points)
        return lambda chosen: against(points[chosen])

    def fast_product(self, points: Rows) -> Callable[[Vector], Vector] | None:
        """a ↦ Ka for the matrix of these points, where that is far cheaper than the matrix."""
        return None

    def diagonal(self, points: Rows) -> Vector:
        """K(x, x) for every point."""
        return in_blocks(lambda block: self(block, block).diagonal().copy(), points, 64)

    def expand(self, centres: Rows, weights: Matrix, points: Rows) -> Matrix:
        """Σ weightsᵢ K(centresᵢ, x) at every point x. Several sums can have a column each."""
        if not weights.shape[0]:
            return np.zeros((points.shape[0], *weights.shape[1:]))
        K, height = self.against(centres), block_height(centres)
        return in_blocks(lambda block: K(block) @ weights, points, height)

    def expand_on_grid(
        self, centres: Points, weights: Vector, b: float, xs: Vector, ys: Vector
    ) -> Matrix:
        """That sum plus b on a plane grid: entry [row, column] is at (xs[column], ys[row])."""
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return self.expand(centres, weights, grid).reshape(len(ys), len(xs)) + b

    @property
    def has_fast_grid(self) -> bool:
        return type(self).expand_on_grid is not Kernel.expand_on_grid

    @property
    def is_mercer(self) -> bool:
        """Whether the kernel matrix is known to be positive semi-definite for all points."""
        return False

    @property
    def prefers_whole(self) -> bool:
        """Whether single rows cost so much that the solver should fetch the whole matrix."""
        return False

    @property
    def length_scale(self) -> float:
        """The distance over which similarity fades; infinite if the kernel is not local."""
        return math.inf

    def feature_dimensions(self, input_dimensions: int) -> float:
        """How many features Φ has, leaving out a constant one."""
        return math.inf
