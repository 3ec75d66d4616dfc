"""Working sets, for a problem too large to keep its kernel matrix.

An SMO step looks at every variable, although nearly all of them have settled on a bound. So the
solver works on a small problem: the free variables and the worst violators, with the others held
still. One product with the rows that moved then brings every gradient up to date.
"""

import numpy as np

from svm_core.arrays import Indices
from svm_core.solver.newton import MAX_FREE
from svm_core.solver.problem import DualProblem, Iterate

KEENEST, SPREAD = 96, 32  # newcomers that may rise, and as many that may fall
ENOUGH_SETTLED = 2_000


def pays(point: Iterate) -> bool:
    """With very many free variables, a working set would only be a copy of the problem."""
    free = len(point.free())
    return free <= MAX_FREE and len(point.a) - free >= min(free, ENOUGH_SETTLED)


def choose(point: Iterate) -> Indices:
    """The free variables, those that most want to rise, and those that most want to fall."""
    chosen = [point.free()]
    for part in point.parts():
        cannot_rise, cannot_fall = part.blocked()
        rising, falling = point.g - cannot_rise, -point.g - cannot_fall
        middle = (rising.max() - falling.max()) / 2
        for keenness in (rising - middle, falling + middle):
            keenness[chosen[0]] = -np.inf
            keenest = np.argpartition(keenness, -KEENEST)[-KEENEST:]
            # The keenest are often neighbours, which one step settles. So add a spread of others.
            others = np.flatnonzero(keenness > 0)
            chosen += [keenest[keenness[keenest] > -np.inf], others[:: 1 + len(others) // SPREAD]]
    return np.unique(np.concatenate(chosen))


def restricted(point: Iterate, chosen: Indices) -> Iterate:
    """The same point, in the problem of the chosen variables alone."""
    whole, a, g = point.problem, point.a[chosen], point.g[chosen]
    K = whole.K.copied(chosen)
    side = None if whole.side is None else whole.side[chosen]
    return Iterate(DualProblem(K, g + K.times(a), whole.lo[chosen], whole.hi[chosen], side), a, g)


def take_over(point: Iterate, chosen: Indices, small: Iterate) -> None:
    """Move the chosen variables to where the small problem has put them."""
    change = np.zeros(len(point.a))
    change[chosen] = small.a - point.a[chosen]
    was_free = point.free()
    point.a[chosen] = small.a
    point.problem.K.hold(np.union1d(was_free, point.free()))
    point.g -= point.problem.K.times(change)
