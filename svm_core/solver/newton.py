"""The Newton phase: move all free variables at once to the optimum of their face of the box.

SMO finds out which variables belong on a bound, but at large C it zigzags for tens of thousands
of steps among the rest. For those the problem is an equation, K p = g − b with Σp = 0.

With K = LLᵀ and w = L⁻¹g, the unconstrained step is p = L⁻ᵀw. A constraint eᵀp = 0 just removes
from w its component along L⁻¹e. So one factoring serves the whole phase, however many variables
run into a bound on the way.
"""

from contextlib import suppress

import numpy as np

from svm_core.arrays import EPSILON, Matrix, Vector
from svm_core.solver.problem import Iterate

MOST_FREE = 3_000  # the factoring grows with the cube of their number


def newton_phase(point: Iterate) -> int:
    """Returns the number of free variables that it started with."""
    free = point.free()
    m = len(free)
    if m < 2:
        return m
    problem = point.problem
    if m > (most := min(MOST_FREE, problem.K.height)):  # those furthest from agreeing on b
        free = free[np.argsort(-np.abs(point.g[free] - point.g[free].mean()))[:most]]
    rows = problem.K.rows(free)
    L = _factor(rows.take(free, axis=1), problem.K.scale)
    a, lo, hi, g = point.a[free], problem.lo[free], problem.hi[free], point.g[free]

    moved = np.minimum(np.maximum(_walk(L, g, a, lo, hi), lo), hi)
    point.g -= (moved - a).dot(rows)
    point.a[free] = moved
    return m


def _walk(L: Matrix, g: Vector, start: Vector, lo: Vector, hi: Vector) -> Vector:
    """Follow the Newton step to the first bound, pin that variable, and go on with the rest."""
    m = len(start)
    a, lo = start.copy(), lo.copy()
    R = np.linalg.inv(L.T).T
    w = R.dot(g - g[0])  # a constant in g has no effect, except on the rounding
    constraints = np.empty((m, m))  # orthonormal rows that span every L⁻¹e so far
    moving = np.ones(m)  # 0 once a variable is pinned
    normal = moving  # the first constraint is Σp = 0
    for pinned in range(m - 1):
        constraints[pinned] = q = _orthonormalise(R.dot(normal), constraints[:pinned])
        w -= q.dot(w) * q
        step = w.dot(R) * moving
        step -= moving * (step.sum() / (m - pinned))  # rounding must not change Σa

        bound = lo.copy()
        np.putmask(bound, step > 0, hi)
        fractions = np.abs((bound - a) / step)  # infinite where the step is 0
        first = fractions.argmin()
        fraction = fractions.item(first)
        if fraction >= 1:
            return np.asarray(a + step)
        if fraction > 0:
            a += fraction * step
            w *= 1 - fraction
        a[first], moving[first], lo[first] = bound[first], 0.0, -np.inf
        normal = np.zeros(m)
        normal[first] = 1.0
    return a


def _factor(block: Matrix, scale: float) -> Matrix:
    """The Cholesky factor of block + δI.

    A singular block needs no special care: the step along its null space is huge, and a bound
    cuts it short.
    """
    m = len(block)
    ridge = 4 * EPSILON * m**0.5 * scale
    centred = False
    while True:
        shifted = block.copy()
        shifted.ravel()[:: m + 1] += ridge
        with suppress(np.linalg.LinAlgError):
            return np.asarray(np.linalg.cholesky(shifted.T), float)
        if centred:
            ridge *= 10
        else:
            # An indefinite kernel. Steps sum to 0, so adding constants to rows and columns changes
            # nothing, and it often removes the negative curvature.
            means = block.mean(axis=0)
            block = block - means - means[:, None] + (means.mean() + scale / m)
            centred = True


def _orthonormalise(vector: Vector, basis: Matrix) -> Vector:
    if len(basis):
        for _ in range(2):  # one pass of Gram–Schmidt leaves too much rounding
            vector -= basis.dot(vector).dot(basis)
    unit: Vector = vector / vector.dot(vector) ** 0.5
    return unit
