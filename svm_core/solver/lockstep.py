"""The steps of `smo.py` on many small problems at once, as a start for each.

On a few hundred numbers a numpy call costs more than its arithmetic, and the 45 duels between ten
classes can share their calls. Every array here has a row for each problem. A short problem is
padded with variables that have no room to move.
"""

import numpy as np

from svm_core.arrays import Indices, Matrix

TOLERANCE = 0.01  # enough to tell most of the variables that end on a bound
STRAGGLERS = 0.3  # the share of the problems that may be left short of it
MOST_STEPS = 150


def lockstep(K: Matrix, members: Indices, z: Matrix, lo: Matrix, hi: Matrix) -> Matrix:
    """A feasible a with Σa = 0, near the optimum. `members` has each variable's row in K.

    The steps are chosen in K's own precision, which may be low. They keep Σa all the same.
    """
    count, width = members.shape
    firsts = width * np.arange(count)  # `take` and `put` count through all the rows
    diagonal, least_eta = K.diagonal()[members], 1e-6 * K.diagonal().max()
    a, g = np.zeros(z.shape), z.astype(K.dtype)
    no_rise, no_fall = (np.where(room, 0, np.inf).astype(K.dtype) for room in (hi > 0, lo < 0))

    def rows(chosen: Indices) -> Matrix:
        return K.take(len(K) * members.take(chosen)[:, None] + members)

    for _ in range(MOST_STEPS):
        i = firsts + (g - no_rise).argmax(axis=1)
        slopes, row_i = np.maximum(g.take(i)[:, None] - g - no_fall, 0), rows(i)
        etas = np.maximum(diagonal.take(i)[:, None] + diagonal - 2 * row_i, least_eta)
        j = firsts + (slopes * slopes / etas).argmax(axis=1)
        if np.count_nonzero((slope := slopes.take(j)) > TOLERANCE) <= STRAGGLERS * count:
            break

        pair, bounds = np.array([i, j]), np.array([hi.take(i), lo.take(j)])
        before = a.take(pair)
        rooms = np.abs(bounds - before)
        t = np.minimum(slope / etas.take(j), rooms.min(axis=0))
        after = np.where(t == rooms, bounds, before + np.array([t, -t]))
        a.put(pair, after)
        g -= t.astype(K.dtype)[:, None] * (row_i - rows(j))
        no_rise.put(pair, np.where(after < hi.take(pair), 0, np.inf))
        no_fall.put(pair, np.where(after > lo.take(pair), 0, np.inf))
    return a
