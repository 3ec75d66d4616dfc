"""Kernels on things that are no vectors, and the normalising that they usually need."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from svm_core.arrays import Matrix, Rows, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.algebra import Rescaling
from svm_core.kernels.base import Kernel


def check_decay(decay: float) -> None:
    if not isinstance(decay, Real) or not 0 < decay <= 1:
        raise InvalidInput(f"decay (λ) must be above 0 and at most 1, not {decay!r}.")


def check_length(length: int, most: int) -> None:
    if not isinstance(length, Integral) or not 1 <= length <= most:
        raise InvalidInput(f"length must be a whole number from 1 to {most}, not {length!r}.")


class ItemKernel(Kernel):
    """It counts shared parts, so it is a dot product; and it is cheapest computed all at once."""

    @property
    def is_mercer(self) -> bool:
        return True

    @property
    def prefers_whole(self) -> bool:
        return True


@dataclass(frozen=True)
class Normalized(Rescaling):
    """K(u, v) / √(K(u, u) K(v, v)): the cosine in feature space, so that size does not count.
    It is 0 where either self-similarity is.
    """

    kernel: Kernel

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        return self.against(columns)(rows)

    def against(self, columns: Rows) -> Callable[[Rows], Matrix]:
        K, right = self.kernel.against(columns), self.scales(columns)
        return lambda rows: K(rows) * self.scales(rows)[:, None] * right

    def scales(self, points: Rows) -> Vector:
        """1 / ‖Φ(x)‖, or 0."""
        squares = self.kernel.diagonal(self.accept(points))
        return np.where(squares > 0, squares, np.inf) ** -0.5

    def diagonal(self, points: Rows) -> Vector:
        return np.sign(self.scales(points))
