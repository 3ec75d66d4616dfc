"""A head start for the many small machines between five or more classes."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from svm_core.arrays import Indices, Vector
from svm_core.machines.starts import cold_start
from svm_core.solver.gram import Gram, WholeGram
from svm_core.solver.lockstep import lockstep

# Steps in lockstep pay for at least so many machines, of at most so many rows.
FEWEST_TOGETHER, MOST_TOGETHER, MOST_ROWS = 10, 100, 500


class Duel(NamedTuple):
    places: Indices  # in the shared kernel matrix
    signs: Indices
    weights: Vector


def guesses(K: Gram, C: float, duels: Sequence[Duel]) -> Iterator[Vector]:
    """A feasible α near each one's optimum; or none at all, where it would not pay."""
    if not (isinstance(K, WholeGram) and _pays(K, C, duels)):
        return
    matrix: Any = np.asarray(K.matrix, np.float32)
    for first in range(0, len(duels), MOST_TOGETHER):
        batch = duels[first : first + MOST_TOGETHER]
        shape = len(batch), max(len(duel.places) for duel in batch)
        members, z, reach = np.zeros(shape, np.intp), np.zeros(shape), np.zeros(shape)
        for k, (places, signs, weights) in enumerate(batch):
            own = k, slice(len(places))
            members[own], z[own], reach[own] = places, signs, signs * C * weights
        a = lockstep(matrix, members, z, np.minimum(reach, 0), np.maximum(reach, 0))
        yield from (np.abs(row[: len(duel.places)]) for row, duel in zip(a, batch, strict=True))


def _pays(K: Gram, C: float, duels: Sequence[Duel]) -> bool:
    """α must be built up from 0 and cannot run away, and single precision must hold K."""
    places, signs, weights = duels[0]
    return (
        len(duels) >= FEWEST_TOGETHER
        and max(len(duel.places) for duel in duels) <= MOST_ROWS
        and K.kernel.is_mercer
        and 1e-9 < K.scale < 1e9
        and math.isfinite(C)
        and not cold_start(K.among(places), signs.astype(float), C * weights).any()
    )
