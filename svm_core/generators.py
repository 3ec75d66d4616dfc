"""Seeded two-class data in the plane, with known densities.

Every shape is a mixture of round Gaussians: a few for blobs, a chain of them along a curve for the
rest. So the density is exact, and with it the Bayes boundary and the true error of any classifier.

Links name a generator in place of its points. What a given generator draws must never change.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svm_core.arrays import Indices, Matrix, Points, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.vector import RBF

CHAIN = np.linspace(0, 1, 200)  # where the Gaussians sit along a curve


def _polar(radius: float | Vector, angle: Vector) -> Points:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(separation: float) -> tuple[Points, Points]:
    centre = separation / 2 * np.array([[0.8, 0.6]])
    return -centre, centre


def _four_blobs(separation: float) -> tuple[Points, Points]:
    half = separation / 2
    return half * np.array([[-1.0, 1.0], [1.0, -1.0]]), half * np.array([[1.0, 1.0], [-1.0, -1.0]])


def _moons(separation: float) -> tuple[Points, Points]:
    upper = _polar(2.0, math.pi * CHAIN) + np.array([-1.0, separation / 2 - 1])
    return -upper, upper


def _circles(separation: float) -> tuple[Points, Points]:
    angles = 2 * math.pi * np.arange(len(CHAIN)) / len(CHAIN)
    return _polar(0.8 + separation, angles), _polar(0.8, angles)


def _spirals(separation: float) -> tuple[Points, Points]:
    half_turns = np.sqrt(0.25 + 8.75 * CHAIN)  # from ½ to 3, evenly spaced along the arm
    arm = _polar(separation * half_turns, math.pi * half_turns)
    return -arm, arm


@dataclass(frozen=True)
class Shape:
    title: str
    centres: Callable[[float], tuple[Points, Points]]  # of class 0 and class 1, for a separation
    variance: float  # with `separation`, a setting that shows the shape well
    separation: float


SHAPES = {
    "blobs": Shape("Two Gaussian blobs", _blobs, variance=0.5, separation=3.0),
    "four-blobs": Shape("Four blobs (XOR)", _four_blobs, variance=0.2, separation=2.0),
    "moons": Shape("Moons", _moons, variance=0.1, separation=1.0),
    "circles": Shape("Circles", _circles, variance=0.08, separation=1.4),
    "spirals": Shape("Spirals", _spirals, variance=0.02, separation=0.9),
}


@dataclass(frozen=True)
class Generator:
    """`separation` is the distance between the classes' centres or centre lines, `balance` the
    share of class 1, and `noise` the chance that a label is flipped afterwards.
    """

    shape: str = "blobs"
    count: int = 100
    variance: float = 0.5
    separation: float = 3.0
    balance: float = 0.5
    noise: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise InvalidInput(f"shape must be one of: {', '.join(SHAPES)}.")
        limits = {
            "count": (1, 1_000_000),
            "variance": (0.001, 100),
            "separation": (0, 100),
            "balance": (0.01, 0.99),
            "noise": (0, 0.5),
            "seed": (0, 2**32 - 1),
        }
        for name, (least, most) in limits.items():
            if not least <= getattr(self, name) <= most:
                raise InvalidInput(f"{name} must lie between {least} and {most}.")

    def sample(self, stream: int = 0) -> tuple[Points, Indices]:
        """Points and their classes, 0 or 1. Another `stream` gives an independent sample.

        Each kind of choice has its own random numbers, so a larger count only adds points,
        and a larger variance only spreads the same ones.
        """
        pick, scatter, flip = (np.random.RandomState([self.seed, stream, k]) for k in range(3))
        classes = np.diff(np.floor(np.arange(self.count + 1) * self.balance + 0.5)).astype(np.intp)
        centres = np.stack(self._centres())
        chosen = (pick.random_sample(self.count) * centres.shape[1]).astype(np.intp)
        offsets = math.sqrt(self.variance) * scatter.standard_normal((self.count, 2))
        flipped = flip.random_sample(self.count) < self.noise
        return centres[classes, chosen] + offsets, classes ^ flipped

    def log_odds(self, xs: Vector, ys: Vector) -> Matrix:
        """ln(P(class 1 | x) / P(class 0 | x)) over a grid, before label noise, which does not move
        its zero: the Bayes boundary. NaN where both densities are too small to compare.
        """
        bump = RBF(gamma=1 / (2 * self.variance))
        negative, positive = (
            bump.expand_on_grid(centres, np.full(len(centres), share), 0.0, xs, ys)
            for centres, share in zip(self._centres(), self._shares(), strict=True)
        )
        return np.where(negative + positive > 1e-100, np.log(positive / negative), np.nan)

    def true_error(self, f: Callable[[Vector, Vector], Matrix], cells: int = 300) -> float:
        """The chance that sign(f) is wrong on a new point. `f` evaluates a grid (xs, ys)."""
        xs, ys, negative, positive = _cell_probabilities(self.density, cells)
        return float(np.where(f(xs, ys) > 0, negative, positive).sum())

    def bayes_error(self) -> float:
        """The least true error that any classifier can have."""
        _, _, negative, positive = _cell_probabilities(self.density, 300)
        return float(np.minimum(negative, positive).sum())

    @property
    def density(self) -> "Generator":
        """Equal for all the generators that differ only in the sample that they draw."""
        return replace(self, count=1, seed=0)

    def _centres(self) -> tuple[Points, Points]:
        return SHAPES[self.shape].centres(self.separation)

    def _shares(self) -> tuple[float, float]:
        return 1 - self.balance, self.balance


def _normal_below(z: Matrix) -> Matrix:
    """The chance that a standard normal number is less than z."""
    tails = map(math.erfc, (-z / math.sqrt(2)).ravel().tolist())
    chances: Matrix = np.fromiter(tails, float, z.size).reshape(z.shape) / 2
    return chances


@lru_cache(maxsize=16)
def _cell_probabilities(generator: Generator, cells: int) -> tuple[Vector, Vector, Matrix, Matrix]:
    """A grid that reaches 4.5σ past every centre, and each cell's probability with each label."""
    sigma = math.sqrt(generator.variance)
    every_centre = np.vstack(generator._centres())
    edges = np.linspace(
        every_centre.min(0) - 4.5 * sigma, every_centre.max(0) + 4.5 * sigma, cells + 1
    )
    clean = []
    for centres, share in zip(generator._centres(), generator._shares(), strict=True):
        along_x, along_y = np.diff(_normal_below((edges[:, None] - centres) / sigma), axis=0).T
        clean.append(share / len(centres) * along_y.T @ along_x)
    moved = generator.noise * (clean[1] - clean[0])
    xs, ys = ((edges[1:] + edges[:-1]) / 2).T
    return xs, ys, clean[0] + moved, clean[1] - moved
