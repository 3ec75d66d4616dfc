"""Many classes from two-class machines: one-versus-all and all-versus-all.

Classes are numbered from 0. `f` has a column for each machine, in the order of `duels`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Indices, Matrix

Scheme: TypeAlias = Literal["ava", "ova"]
BLOCK_VALUES = 2_000_000
REST = -1  # in place of a class: all the others


def duels(scheme: Scheme, k: int) -> list[tuple[int, int]]:
    """Each machine's negative and positive class."""
    if scheme == "ova" and k > 2:
        return [(REST, c) for c in range(k)]
    return list(combinations(range(k), 2))


def block_height(machines: int) -> int:
    """How many rows to predict at once: 200 classes make 19,900 values of f for each."""
    return BLOCK_VALUES // machines


def subproblems(scheme: Scheme, codes: Indices, k: int) -> Iterator[tuple[Indices, Indices]]:
    """For each machine, its training rows and their signs."""
    for negative, positive in duels(scheme, k):
        rows = np.flatnonzero((negative == REST) | (codes == negative) | (codes == positive))
        yield rows, np.where(codes[rows] == positive, 1, -1)


@lru_cache(maxsize=4)
def _sides(k: int) -> tuple[Matrix, Matrix]:
    """Two matrices that take each machine to its negative class, and to its positive class."""
    negative, positive = np.eye(k)[np.array(duels("ava", k)).T]
    return negative, positive


def votes(f: Matrix, k: int) -> Matrix:
    negative, positive = _sides(k)
    counts: Matrix = (f > 0).astype(float) @ (positive - negative) + negative.sum(axis=0)
    return counts


def summed(f: Matrix, k: int) -> Matrix:
    """Each class's decision values, turned so that more is better for it, and added up."""
    negative, positive = _sides(k)
    return f @ (positive - negative)


def scores(scheme: Scheme, f: Matrix, k: int) -> Matrix:
    """A column for each class; the largest wins. Summed decision values break tied votes."""
    if scheme == "ova" and k > 2:
        return f
    sums = summed(f, k)
    nudge: Matrix = sums / (3 * (np.abs(sums) + 1))  # less than a third of a vote
    return votes(f, k) + nudge


def leads(scheme: Scheme, f: Matrix, k: int) -> Matrix:
    """By how much each class beats its closest rival. It is positive where the class beats all.

    Here the machines and the classes are on the first axis.
    """
    against = np.full((k, k, *f.shape[1:]), np.inf)
    first, second = np.array(duels("ava", k)).T
    ahead = f[second] - f[first] if scheme == "ova" and k > 2 else f
    against[second, first], against[first, second] = ahead, -ahead
    return np.asarray(against.min(axis=1))


def verdicts(scheme: Scheme, f: Matrix, k: int) -> tuple[Indices, NDArray[np.bool_]]:
    """For each row the winner, and whether the signs alone name none: the votes tie, or not just
    one machine says yes.
    """
    score = scores(scheme, f, k)
    winners = score.argmax(axis=1)
    if scheme == "ova" and k > 2:
        claims = f > 0
    else:
        claims = (count := np.rint(score)) == count[np.arange(len(f)), winners][:, None]
    return winners, claims.astype(float) @ np.ones(k) != 1  # faster than a sum along short rows
