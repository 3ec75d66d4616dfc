"""Where the solver begins. Any feasible α will do; a good one saves steps."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Matrix, Vector
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve

PROBES = 8  # points at which a guess is tried before it is trusted


class Start(NamedTuple):
    """The solution of a neighbouring problem."""

    a: Vector
    bounds: Vector  # of its α


def cold_start(K: Gram, signs: Vector, bounds: Vector) -> Vector:
    """α = 0, unless nearly every point will be a support vector: SMO adds only two a step."""
    n = len(signs)
    if n < 4 * PROBES:
        return np.zeros(n)
    rows = K.rows(np.arange(PROBES) * n // PROBES)
    if np.isfinite(bounds).all():
        # C is so small that even with every α at C, f hardly reaches the margins.
        alpha = _balanced(bounds.copy(), signs)
        if np.ptp(rows @ (signs * alpha)) < 4:
            return alpha
    if K.diagonal.min() > 0:
        # The kernel is so narrow that each point must hold up its own margin.
        alpha = np.minimum(bounds, 1 / K.diagonal)
        if (np.abs(rows) @ alpha).sum() < 3 * PROBES:
            return _balanced(alpha, signs)
    return np.zeros(n)


def warm_start(start: Start, signs: Vector, bounds: Vector) -> Vector:
    """Its α, made feasible for this problem."""
    old_a, old_bounds = start
    shared = min(len(signs), len(old_a))
    kept = (old_a[:shared] * signs[:shared] > 0).nonzero()[0]
    alpha = np.zeros(len(signs))
    alpha[kept] = np.abs(old_a[kept])
    if (alpha[kept] == old_bounds[kept]).any() and np.isfinite(bounds).all():
        # An α at C tends to stay at C as C moves, so every α keeps its share of its bound.
        alpha[kept] = alpha[kept] / old_bounds[kept] * bounds[kept]
    return _balanced(np.minimum(alpha, bounds), signs)


def _balanced(alpha: Vector, signs: Vector) -> Vector:
    """Restore Σαy = 0 by emptying the smallest α of the heavier class."""
    surplus = float(alpha @ signs)
    if abs(surplus) > 1e-14 * alpha.sum():
        heavy = (signs * surplus > 0).nonzero()[0]
        heavy = heavy[alpha[heavy].argsort(kind="stable")]
        rising = alpha[heavy]
        alpha[heavy] = np.minimum(np.maximum(rising.cumsum() - abs(surplus), 0), rising)
    return alpha


def balanced_halves(alpha: Matrix) -> Matrix:
    """Restore Σαy = 0 in rows that have a class in each half, by emptying the heavier's last α."""
    halves = alpha.reshape(len(alpha), 2, -1)
    lighter = halves.sum(axis=2).min(axis=1)
    return filled(lighter[:, None, None], halves).reshape(alpha.shape)


def filled(total: float | Matrix, bounds: Matrix) -> Matrix:
    """An α with this sum, in which the first are at their bounds. Rows may be problems."""
    return np.clip(total - (np.cumsum(bounds, axis=-1) - bounds), 0, bounds)


def _start_at_larger_c(a: Vector, old_bounds: Vector, signs: Vector, bounds: Vector) -> Vector:
    """Where very many α are free, the few at C will mostly join them. Left as they are, they are
    free at once, and need no SMO step each.
    """
    at_bound = int(np.count_nonzero(np.abs(a) == old_bounds))
    is_mostly_free = np.count_nonzero(a) - at_bound > max(100, 2 * at_bound)
    return np.abs(a) if is_mostly_free else warm_start(Start(a, old_bounds), signs, bounds)


def along_c(
    K: Gram, z: Vector, signs: Vector, weights: Vector, Cs: Sequence[float]
) -> tuple[Matrix, Vector]:
    """a and b for each C, solved in rising order, each from the one before."""
    a, b = np.empty((len(Cs), len(z))), np.empty(len(Cs))
    last, old_bounds = None, weights
    for k in np.argsort(Cs):
        bounds = Cs[k] * weights
        if last is None or (np.abs(last.a) == old_bounds).any():  # or a larger C changes nothing
            if last is None:
                alpha = cold_start(K, signs, bounds)
            else:
                alpha = _start_at_larger_c(last.a, old_bounds, signs, bounds)
            problem = DualProblem.signed(K, z, signs, bounds)
            last = solve(problem, signs * alpha, newton_first=last is not None)
            old_bounds = bounds
        a[k], b[k] = last.a, last.bias
    return a, b
