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
    return (f <= 0) @ negative + (f > 0) @ positive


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


def undecided(scheme: Scheme, f: Matrix, k: int) -> NDArray[np.bool_]:
    """Where the signs alone name no winner: the votes tie, or not just one machine says yes."""
    if scheme == "ova" and k > 2:
        claims = f > 0
    else:
        count = votes(f, k)
        claims = count == count.max(axis=-1, keepdims=True)
    return np.asarray(claims.sum(axis=-1) != 1)
