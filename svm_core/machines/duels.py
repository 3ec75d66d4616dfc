"""Training all the two-class machines of a scheme, which share one kernel matrix."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Indices, Matrix, Rows, Selection, Vector
from svm_core.kernels.base import Kernel
from svm_core.machines import checks
from svm_core.machines.classifier import TwoClassSVC
from svm_core.machines.starts import cold_start
from svm_core.solver.gram import Gram, WholeGram
from svm_core.solver.lockstep import lockstep

SIGNS = np.array([-1, 1])
SHARED_ROWS = 1_500  # up to here, one kernel matrix is cheaper than one for each pair of classes
# Steps in lockstep pay for at least so many machines, of at most so many rows.
FEWEST_TOGETHER, MOST_TOGETHER, MOST_ROWS = 10, 100, 500


class Duel(NamedTuple):
    rows: Indices
    signs: Indices
    weights: Vector | None


def train(kernel: Kernel, C: float, points: Rows, duels: Sequence[Duel]) -> list[TwoClassSVC]:
    n = points.shape[0]
    are_small = len(duels) >= FEWEST_TOGETHER and max(len(d.rows) for d in duels) <= MOST_ROWS
    K = Gram.of(kernel, points, whole=n <= SHARED_ROWS * (2 if are_small else 1))
    guesses: Iterator[Vector] = iter(())
    if (
        are_small
        and isinstance(K, WholeGram)
        and kernel.is_mercer
        and 1e-9 < K.scale < 1e9
        and _needs_many_steps(K, C, duels[0])
    ):
        guesses = _guesses(K.matrix.astype(np.float32), C, duels)
    machines = []
    for rows, signs, weights in duels:
        machine = TwoClassSVC(kernel, C)
        posed = machine._pose(
            Selection(points, rows), SIGNS, 1 * (signs > 0), weights, K.among(rows)
        )
        machines.append(machine._solve(posed, next(guesses, None)))
    return machines


def _bounds(C: float, duel: Duel) -> Vector:
    return checks.upper_bounds(C, duel.weights, duel.signs)


def _needs_many_steps(K: Gram, C: float, duel: Duel) -> bool:
    """Whether its α must be built up from 0, and cannot run away."""
    bounds = _bounds(C, duel)
    return (
        math.isfinite(C)
        and not cold_start(K.among(duel.rows), duel.signs.astype(float), bounds).any()
    )


def _guesses(K: Matrix, C: float, duels: Sequence[Duel]) -> Iterator[Vector]:
    """An α for each."""
    for first in range(0, len(duels), MOST_TOGETHER):
        batch = duels[first : first + MOST_TOGETHER]
        shape = len(batch), max(len(duel.rows) for duel in batch)
        members, z, reach = np.zeros(shape, np.intp), np.zeros(shape), np.zeros(shape)
        for k, duel in enumerate(batch):
            own = k, slice(len(duel.rows))
            members[own], z[own], reach[own] = duel.rows, duel.signs, duel.signs * _bounds(C, duel)
        a = lockstep(K, members, z, np.minimum(reach, 0), np.maximum(reach, 0))
        yield from (np.abs(row[: len(duel.rows)]) for row, duel in zip(a, batch, strict=True))
