"""What every kernel offers. Only `__call__` is required; the rest are shortcuts and facts."""

import math
from abc import ABC, abstractmethod

import numpy as np

from svm_core.arrays import Matrix, Points, Vector

BLOCK_ENTRIES = 1 << 16  # kernel values computed at once: few enough to stay in the CPU's cache


class Kernel(ABC):
    """A similarity K(u, v). For a Mercer kernel it is a dot product Φ(u)·Φ(v)."""

    @abstractmethod
    def __call__(self, rows: Points, columns: Points) -> Matrix:
        """The matrix of K(rows[i], columns[j])."""

    def diagonal(self, points: Points) -> Vector:
        """K(x, x) for every point."""
        blocks = np.array_split(points, len(points) // 64 + 1)
        return np.concatenate([self(block, block).diagonal() for block in blocks])

    def expand(self, centres: Points, weights: Vector, points: Points) -> Vector:
        """Σ weightsᵢ K(centresᵢ, x) at every point x."""
        blocks = np.array_split(points, len(points) * len(centres) // BLOCK_ENTRIES + 1)
        return np.concatenate([self(block, centres) @ weights for block in blocks])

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
    def length_scale(self) -> float:
        """The distance over which similarity fades; infinite if the kernel is not local."""
        return math.inf

    def feature_dimensions(self, input_dimensions: int) -> float:
        """How many features Φ has, leaving out a constant one."""
        return math.inf
