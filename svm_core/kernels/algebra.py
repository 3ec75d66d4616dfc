"""Kernels from kernels: sums, products and positive multiples of Mercer kernels are Mercer."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from svm_core.arrays import Matrix, Rows, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.given import as_part


@dataclass(frozen=True, repr=False)
class _Pair(Kernel):
    left: Kernel
    right: Kernel

    combine: ClassVar[np.ufunc]

    def __post_init__(self) -> None:
        object.__setattr__(self, "left", as_part(self.left))
        object.__setattr__(self, "right", as_part(self.right))

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        K: Matrix = self.combine(self.left(rows, columns), self.right(rows, columns))
        return K

    def accept(self, X: Any) -> Rows:
        return self.right.accept(self.left.accept(X))

    def diagonal(self, points: Rows) -> Vector:
        diagonal: Vector = self.combine(self.left.diagonal(points), self.right.diagonal(points))
        return diagonal

    @property
    def is_mercer(self) -> bool:
        return self.left.is_mercer and self.right.is_mercer

    @property
    def prefers_whole(self) -> bool:
        return self.left.prefers_whole or self.right.prefers_whole

    @property
    def length_scale(self) -> float:
        return min(self.left.length_scale, self.right.length_scale)


class Sum(_Pair):
    """K₁ + K₂: the features of both, side by side."""

    combine = np.add

    def __repr__(self) -> str:
        return f"{self.left!r} + {self.right!r}"


class Product(_Pair):
    """K₁ K₂: every feature of one times every feature of the other."""

    combine = np.multiply

    def __repr__(self) -> str:
        return f"{_as_factor(self.left)} * {_as_factor(self.right)}"


class Rescaling(Kernel):
    """Another kernel's features at another length."""

    kernel: Kernel

    def __post_init__(self) -> None:
        object.__setattr__(self, "kernel", as_part(self.kernel))

    def accept(self, X: Any) -> Rows:
        return self.kernel.accept(X)

    @property
    def is_mercer(self) -> bool:
        return self.kernel.is_mercer

    @property
    def prefers_whole(self) -> bool:
        return self.kernel.prefers_whole


@dataclass(frozen=True, repr=False)
class Scaled(Rescaling):
    """c K: every feature times √c."""

    factor: float
    kernel: Kernel

    def __post_init__(self) -> None:
        if not isinstance(self.factor, Real) or not 0 < self.factor < math.inf:
            raise InvalidInput(f"Only a positive multiple is a kernel, not {self.factor!r} times.")
        super().__post_init__()

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        return self.factor * self.kernel(rows, columns)

    def diagonal(self, points: Rows) -> Vector:
        return self.factor * self.kernel.diagonal(points)

    @property
    def length_scale(self) -> float:
        return self.kernel.length_scale

    def __repr__(self) -> str:
        return f"{self.factor} * {_as_factor(self.kernel)}"


def _as_factor(kernel: Kernel) -> str:
    return f"({kernel!r})" if isinstance(kernel, Sum) else repr(kernel)
