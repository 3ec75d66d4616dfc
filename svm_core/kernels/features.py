"""Feature maps written out, to see what a kernel leaves unsaid."""

import math
from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from svm_core.arrays import Matrix, Points, Vector
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import Polynomial

Powers = tuple[int, ...]  # a monomial: the power of each coordinate


class Mapped(Kernel):
    """K(u, v) = Φ(u)·Φ(v), computed the long way."""

    @abstractmethod
    def features(self, points: Points) -> Matrix:
        """Φ(x), a row for each point."""

    def __call__(self, rows: Points, columns: Points) -> Matrix:
        return self.features(rows) @ self.features(columns).T

    def expand(self, centres: Points, weights: Vector, points: Points) -> Vector:
        return self.features(points) @ (weights @ self.features(centres))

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


def polynomial_features(kernel: Polynomial, dimensions: int) -> dict[Powers, float]:
    """The factor in front of each monomial in Φ, for coef0 ≥ 0.

    Multiplying out (γu₁v₁ + … + γu_d v_d + coef0)^p gives a term c·m(u)·m(v) for each monomial m.
    So Φ has the feature √c·m.
    """
    factors = {}
    for choice in combinations_with_replacement(range(-1, dimensions), kernel.degree):
        count = Counter(choice)  # −1 stands for coef0
        ways = math.factorial(kernel.degree) / math.prod(map(math.factorial, count.values()))
        c = ways * kernel.coef0 ** count[-1] * kernel.gamma ** (kernel.degree - count[-1])
        if c:
            factors[tuple(count[k] for k in range(dimensions))] = math.sqrt(c)
    return factors
