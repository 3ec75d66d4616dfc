"""The four classical kernels on vectors."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral, Real

import numpy as np

from svm_core.arrays import Indices, Matrix, Points, Rows, Vector, is_sparse
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.products import distances_to, dots_with, squared_norms

LOG2_E = math.log2(math.e)  # eˣ is exp2(LOG2_E · x), which on Linux takes a third less time


class DotProductKernel(Kernel):
    """A kernel that is a function of u·v alone."""

    @abstractmethod
    def of_dot(self, dots: Matrix) -> Matrix:
        """K as a function of the dot products, which it may overwrite."""

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        return self.against(columns)(rows)

    def against(self, columns: Rows) -> Callable[[Rows], Matrix]:
        dots = dots_with(columns)
        return lambda rows: self.of_dot(dots(rows))

    def diagonal(self, points: Rows) -> Vector:
        return self.of_dot(squared_norms(points))


@dataclass(frozen=True)
class Linear(DotProductKernel):
    """K(u, v) = u·v: the feature space is the input space."""

    def of_dot(self, dots: Matrix) -> Matrix:
        return dots

    def fast_product(self, points: Rows) -> Callable[[Vector], Vector] | None:
        if not is_sparse(points) or 4 * points.shape[1] < points.shape[0]:
            return None  # with few features K is singular, and Newton steps do better
        transposed = points.T
        return lambda a: points @ (transposed @ a)

    def expand(self, centres: Rows, weights: Matrix, points: Rows) -> Matrix:
        return np.asarray(points @ (centres.T @ weights))

    def expand_on_grid(
        self, centres: Points, weights: Vector, b: float, xs: Vector, ys: Vector
    ) -> Matrix:
        w = weights.dot(centres)
        return _polynomial_on_grid(np.array([[b, w[0]], [w[1], 0.0]]), xs, ys)

    @property
    def is_mercer(self) -> bool:
        return True

    def feature_dimensions(self, input_dimensions: int) -> float:
        return input_dimensions


@dataclass(frozen=True)
class Polynomial(DotProductKernel):
    """K(u, v) = (gamma u·v + coef0)^degree: the features are products of coordinates."""

    degree: int = 3
    gamma: float = 1.0
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if not isinstance(self.degree, Integral) or self.degree < 1:
            raise InvalidInput(f"degree must be a whole number from 1 up, not {self.degree!r}.")
        _check_gamma(self.gamma)
        _check_coef0(self.coef0)

    def of_dot(self, dots: Matrix) -> Matrix:
        dots *= self.gamma
        dots += self.coef0
        power = dots
        for bit in f"{self.degree:b}"[1:]:  # square and multiply: `**` is many times slower
            power = power * power
            if bit == "1":
                power *= dots
        return power

    def expand_on_grid(
        self, centres: Points, weights: Vector, b: float, xs: Vector, ys: Vector
    ) -> Matrix:
        """The sum is itself a polynomial in x and y, with few coefficients to collect."""
        u, v = _powers(self.gamma * centres[:, 0], self.gamma * centres[:, 1], self.degree)
        coefficients = _trinomial(self.degree, self.coef0) * (v * weights).dot(u.T)
        coefficients[0, 0] += b
        return _polynomial_on_grid(coefficients, xs, ys)

    @property
    def is_mercer(self) -> bool:
        return self.coef0 >= 0

    def feature_dimensions(self, input_dimensions: int) -> float:
        if self.coef0 == 0:  # only the monomials of full degree
            return math.comb(input_dimensions + self.degree - 1, self.degree)
        return math.comb(input_dimensions + self.degree, self.degree) - 1


@dataclass(frozen=True)
class RBF(Kernel):
    """K(u, v) = exp(-gamma ‖u - v‖²): a Gaussian bump of standard deviation σ = 1/√(2 gamma)."""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        _check_gamma(self.gamma)

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        rows = _like(columns, rows)
        return self.against(columns)(rows)

    def against(self, columns: Rows) -> Callable[[Rows], Matrix]:
        prepare, exponents = distances_to(columns, -self.gamma * LOG2_E)
        return lambda rows: _exp2(exponents(prepare(rows)))

    def within(self, points: Rows) -> Callable[[Indices | slice], Matrix]:
        prepare, exponents = distances_to(points, -self.gamma * LOG2_E)
        prepared = prepare(points)
        return lambda chosen: _exp2(exponents(prepared[chosen]))

    def diagonal(self, points: Rows) -> Vector:
        return np.ones(points.shape[0])

    def expand_on_grid(
        self, centres: Points, weights: Vector, b: float, xs: Vector, ys: Vector
    ) -> Matrix:
        """A bump is a bump in x times a bump in y, so the grid is one matrix product."""
        along_x = self(centres[:, :1], xs[:, None])
        along_y = self(ys[:, None], centres[:, 1:])
        f: Matrix = (along_y * weights) @ along_x
        f += b
        if b == 0 and len(centres):
            self._mend_far_signs(f, centres, weights, xs, ys)
        return f

    def _mend_far_signs(
        self, f: Matrix, centres: Points, weights: Vector, xs: Vector, ys: Vector
    ) -> None:
        """Far out every bump underflows, and with no b the sign of f would be lost with them.
        Beside the nearest bump they do not."""
        faint = 1e-110
        is_lost = np.abs(f) < faint
        for row in np.flatnonzero(is_lost.any(axis=1)):
            across = xs[is_lost[row], None] - centres[:, 0]
            squares = across**2 + (ys[row] - centres[:, 1]) ** 2
            squares -= squares.min(axis=1, keepdims=True)
            f[row, is_lost[row]] = faint * (_exp2(-self.gamma * LOG2_E * squares) @ weights)

    @property
    def is_mercer(self) -> bool:
        return True

    @property
    def length_scale(self) -> float:
        return 1 / math.sqrt(2 * self.gamma)


@dataclass(frozen=True)
class Sigmoid(DotProductKernel):
    """K(u, v) = tanh(gamma u·v + coef0). In general it is no dot product in any space."""

    gamma: float = 1.0
    coef0: float = 0.0

    def __post_init__(self) -> None:
        _check_gamma(self.gamma)
        _check_coef0(self.coef0)

    def of_dot(self, dots: Matrix) -> Matrix:
        return np.tanh(self.gamma * dots + self.coef0)


def _exp2(exponents: Matrix) -> Matrix:
    """It overwrites them. Products of values below 2⁻⁴³³ are subnormal, and make a CPU crawl."""
    exponents.clip(-433.0, 0.0, out=exponents)
    return np.exp2(exponents, out=exponents)


@lru_cache(maxsize=64)
def _trinomial(p: int, c: float) -> Matrix:
    """Entry [i, j] is the coefficient of yⁱxʲ in (y + x + c)^p."""
    table = np.zeros((p + 1, p + 1))
    for i in range(p + 1):
        for j in range(p + 1 - i):
            table[i, j] = math.comb(p, i) * math.comb(p - i, j) * c ** (p - i - j)
    return table


def _powers(xs: Vector, ys: Vector, degree: int) -> tuple[Matrix, Matrix]:
    """A table for each, whose row k is its k-th powers."""
    table = np.empty((degree + 1, len(xs) + len(ys)))
    table[0], table[1, : len(xs)], table[1, len(xs) :] = 1.0, xs, ys
    for k in range(1, degree):
        np.multiply(table[k], table[1], table[k + 1])
    return table[:, : len(xs)], table[:, len(xs) :]


def _polynomial_on_grid(coefficients: Matrix, xs: Vector, ys: Vector) -> Matrix:
    """Σ coefficients[i, j] yⁱxʲ."""
    of_x, of_y = _powers(xs, ys, len(coefficients) - 1)
    return of_y.T @ (coefficients @ of_x)


def _like(columns: Rows, rows: Rows) -> Rows:
    """A user may call a kernel with lists or DataFrames."""
    rows = rows if is_sparse(rows) else np.asarray(rows, dtype=float)
    if rows.ndim != 2 or rows.shape[1:] != np.shape(columns)[1:]:
        raise InvalidInput(
            "A kernel takes two tables with a row for each point and the same features, "
            f"not the shapes {rows.shape} and {np.shape(columns)}."
        )
    return rows


def _check_gamma(gamma: float) -> None:
    if not isinstance(gamma, Real) or not 0 < gamma < math.inf:
        raise InvalidInput(f"gamma must be a positive number, not {gamma!r}.")


def _check_coef0(coef0: float) -> None:
    if not isinstance(coef0, Real) or not math.isfinite(coef0):
        raise InvalidInput(f"coef0 must be a finite number, not {coef0!r}.")
