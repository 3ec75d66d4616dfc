"""Feature maps written out, to see what a kernel leaves unsaid."""

import math
from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import TypeVar

import numpy as np

from svm_core.arrays import Matrix, Points, Vector
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import Polynomial

Powers = tuple[int, ...]  # a monomial: the power of each coordinate
Real = TypeVar("Real", float, Fraction)


class Mapped(Kernel):
    """K(u, v) = Φ(u)·Φ(v), computed the long way."""

    @abstractmethod
    def features(self, points: Points) -> Matrix:
        """Φ(x), a row for each point."""

    def __call__(self, rows: Points, columns: Points) -> Matrix:
        return self.features(rows) @ self.features(columns).T

    def expand(self, centres: Points, weights: Vector, points: Points) -> Vector:
        return self.features(points) @ (self.features(centres).T @ weights)

    @property
    def is_mercer(self) -> bool:
        return True


@dataclass(frozen=True)
class Lift(Mapped):
    """Each feature is a sum of monomials. (x, x²) is `Lift((((1,),), ((2,),)))`."""

    sums: tuple[tuple[Powers, ...], ...]

    def features(self, points: Points) -> Matrix:
        return np.column_stack(
            [sum(monomial(points, powers) for powers in terms) for terms in self.sums]
        )


@dataclass(frozen=True)
class Similarities(Mapped):
    """Φ(x) = (K(x, z₁), K(x, z₂), …). It draws the same boundaries as K on the points z, and it
    has a feature space even where K has none.
    """

    kernel: Kernel
    landmarks: tuple[tuple[float, ...], ...]

    def features(self, points: Points) -> Matrix:
        return self.kernel(points, np.array(self.landmarks))


def monomial(points: Points, powers: Powers) -> Vector:
    values = np.ones(len(points))
    for column, power in enumerate(powers):
        for _ in range(power):
            values *= points[:, column]
    return values


def polynomial_terms(degree: int, gamma: Real, coef0: Real, dimensions: int) -> dict[Powers, Real]:
    """Multiplying out (γu₁v₁ + … + γu_d v_d + coef0)^p gives c·m(u)·m(v) for each monomial m.
    These are the c, in floats or in fractions.
    """
    terms = {}
    for choice in combinations_with_replacement(range(-1, dimensions), degree):
        count = Counter(choice)  # −1 stands for coef0
        ways = math.factorial(degree) // math.prod(map(math.factorial, count.values()))
        if c := ways * coef0 ** count[-1] * gamma ** (degree - count[-1]):
            terms[tuple(count[k] for k in range(dimensions))] = c
    return terms


def polynomial_features(kernel: Polynomial, dimensions: int) -> dict[Powers, float]:
    """For coef0 ≥ 0, Φ has the feature √c·m for each of those terms. These are the √c."""
    terms = polynomial_terms(kernel.degree, kernel.gamma, kernel.coef0, dimensions)
    return {powers: math.sqrt(c) for powers, c in terms.items()}
