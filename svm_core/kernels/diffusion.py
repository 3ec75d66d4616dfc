"""Kernels from the spread of heat: over the simplex of documents, and over categories."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from svm_core.arrays import Matrix, Points, Rows, Vector, as_points, as_rows, is_sparse, sparse_rows
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.products import dots_with


def _check_time(name: str, value: float) -> None:
    if not isinstance(value, Real) or not 0 < value < math.inf:
        raise InvalidInput(f"{name} must be a positive number, not {value!r}.")


@dataclass(frozen=True)
class InformationDiffusion(Kernel):
    """K(u, v) = exp(−arccos²(Σ √(uᵢvᵢ)) / t), on rows of counts scaled to sum 1.

    The roots put documents on a sphere, and the arccos is their distance along it. It only
    approximates the heat kernel, so it is not quite Mercer. An empty document is like nothing.
    """

    t: float = 1.0

    def __post_init__(self) -> None:
        _check_time("t", self.t)

    def accept(self, X: Any) -> Rows:
        if (rows := as_rows(X)).min() < 0:
            raise InvalidInput("Information diffusion needs counts, and X has a negative value.")
        return rows

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        return self.against(columns)(rows)

    def against(self, columns: Rows) -> Callable[[Rows], Matrix]:
        right, right_filled = self._on_sphere(columns)
        cosines = dots_with(right)

        def similarities(rows: Rows) -> Matrix:
            left, left_filled = self._on_sphere(rows)
            K: Matrix = np.exp(-(np.arccos(np.minimum(cosines(left), 1)) ** 2) / self.t)
            K[~left_filled], K[:, ~right_filled] = 0, 0
            return K

        return similarities

    def _on_sphere(self, counts: Rows) -> tuple[Rows, Any]:
        counts = self.accept(counts)
        totals = np.asarray(counts.sum(axis=1)).ravel()
        scales = 1 / np.where(totals > 0, totals, np.inf)[:, None]
        shares = sparse_rows(counts * scales) if is_sparse(counts) else counts * scales
        return shares**0.5, totals > 0


@dataclass(frozen=True)
class CategoricalDiffusion(Kernel):
    """Heat spreads for a time β among the A values of each column (Kondor and Lafferty 2002).

    A column in which two rows differ multiplies K by (1 − e^(−βA)) / (1 + (A − 1) e^(−βA)).
    Rows hold codes from 0, and `levels` has each column's A.
    """

    beta: float
    levels: tuple[int, ...]

    def __post_init__(self) -> None:
        _check_time("beta", self.beta)
        if np.ndim(self.levels) != 1 or not all(
            isinstance(A, Integral) and A > 0 for A in self.levels
        ):
            raise InvalidInput("levels must list each column's number of values.")
        object.__setattr__(self, "levels", tuple(map(int, self.levels)))

    def accept(self, X: Any) -> Points:
        codes = as_points(X)
        if codes.shape[1] != len(self.levels):
            raise InvalidInput(
                f"levels has {len(self.levels)} columns, but X has {codes.shape[1]}."
            )
        if len(bad := np.argwhere((codes % 1 != 0) | (codes < 0) | (codes >= self.levels))):
            row, column = bad[0]
            raise InvalidInput(
                f"X[{row}, {column}] must be a code from 0 to {self.levels[column] - 1}."
            )
        return codes

    @property
    def mismatches(self) -> Vector:
        """For each column, the heat at another value over that at the source."""
        A = np.array(self.levels)
        ratios: Vector = -np.expm1(-self.beta * A) / (1 + (A - 1) * np.exp(-self.beta * A))
        return ratios

    def __call__(self, rows: Points, columns: Points) -> Matrix:
        rows, columns = self.accept(rows), self.accept(columns)
        K = np.ones((len(rows), len(columns)))
        for left, right, mismatch in zip(rows.T, columns.T, self.mismatches, strict=True):
            K *= np.where(left[:, None] == right, 1, mismatch)
        return K

    @property
    def is_mercer(self) -> bool:
        return True
