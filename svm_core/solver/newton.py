"""The Newton phase: move all free variables at once to the optimum of their face of the box.

SMO finds out which variables belong on a bound, but at large C it zigzags for tens of thousands
of steps among the rest. For those the problem is an equation, K p = g − b with Σp = 0.
"""

import numpy as np

from svm_core.arrays import EPSILON, Indices, Mask, Matrix, Vector
from svm_core.solver.face import Face, face_of
from svm_core.solver.problem import Iterate

MAX_FREE = 4_000  # the factoring grows with the cube of their number


def newton_phase(point: Iterate) -> int:
    """Returns the number of free variables that it started with."""
    free, side = _movable(point)
    if (m := len(free)) < 2:
        return m
    problem = point.problem
    a, g = point.a[free], point.g[free]
    g -= g.item(0)  # a constant in g has no effect, except on the rounding
    block = problem.K.block(free)
    lo = problem.lo[free]
    hi = problem.hi[free]
    moved = _walk(_ridged_face(block, g, problem.K.scale), a, lo, hi, side)
    point.g -= problem.K.combine(free, moved - a)
    point.a[free] = moved
    return m


def _movable(point: Iterate) -> tuple[Indices, Mask | None]:
    """The free variables, and which of them are on the first side if both sides can move."""
    free, side = point.free(), point.problem.side
    if len(free) > MAX_FREE:  # those furthest from agreeing on b
        free = free[np.argsort(-np.abs(point.g[free] - point.g[free].mean()))[:MAX_FREE]]
    if side is None:
        return free, None
    fewer, more = sorted((free[side[free]], free[~side[free]]), key=len)
    return (more, None) if len(fewer) < 2 else (free, side[free])


def _walk(face: Face, start: Vector, lo: Vector, hi: Vector, side: Mask | None) -> Vector:
    """Follow the Newton step to the first bound, pin that variable, and go on with the rest.
    It overwrites `lo` and `hi`.
    """
    m, a = len(start), start.copy()
    if side is not None:
        face.keep_sum(side)
        unpinned = np.bincount(side).tolist()
    left = 1.0  # the share of the step that is still to go
    for _ in range(m - 1):
        p = face.step()
        bound = hi.copy()
        np.putmask(bound, np.signbit(p), lo)
        shares = np.abs((bound - a) / p)  # infinite where p is 0
        first = int(shares.argmin())
        share = shares.item(first)
        if share >= left:
            a += left * p
            break
        if share > 0:
            a += share * p
            left -= share
        a[first] = bound.item(first)
        lo[first] = -np.inf
        hi[first] = np.inf
        if side is not None:
            unpinned[side.item(first)] -= 1
            if min(unpinned) < 2:  # the last of a side is held by its sum
                break
        face.pin(first)
    # No sum must drift. But to mend its last bit would spoil the smallest variables.
    for own in (True,) if side is None else (side, ~side):
        drift = np.add.reduce(a - start, where=own)
        if abs(drift) > 4 * EPSILON * a.dot(a) ** 0.5:
            moving = own & ((lo > -np.inf) | (hi < np.inf))
            a[moving] -= drift / moving.sum()
    return np.minimum(np.maximum(a, lo), hi)


def _ridged_face(block: Matrix, g: Vector, scale: float) -> Face:
    """The face of block + δI, for a δ that lets it be factored. It overwrites the block.

    A singular block needs no special care: the step along its null space is huge, and a bound
    cuts it short.
    """
    m = len(block)
    diagonal = block.ravel()[:: m + 1]
    ridge = 4 * EPSILON * m**0.5 * scale
    centred = False
    while True:
        diagonal += ridge
        try:
            return face_of(block, g)
        except np.linalg.LinAlgError:
            if centred:
                ridge *= 10
            else:
                # An indefinite kernel. Steps sum to 0, so adding constants to rows and columns
                # changes nothing, and it often removes the negative curvature.
                means = block.mean(axis=0)
                block -= means + means[:, None] - (means.mean() + scale / m)
                centred = True
