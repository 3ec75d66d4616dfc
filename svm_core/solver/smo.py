"""Sequential minimal optimisation, with the second-order selection of Fan, Chen and Lin (2005).

A step raises one aᵢ and lowers one aⱼ by the same t, which keeps Σa. Along that line the objective
gains t(gᵢ − gⱼ) − ½ηt², with curvature η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. The best t is (gᵢ − gⱼ)/η, clipped to
the box.

These are the steps of `simple_smo`. They are faster since g, and who may move, are kept up to date
instead of being worked out afresh.
"""

from collections.abc import Iterator
from math import inf

from svm_core.solver.problem import Iterate


class SMO:
    def __init__(self, point: Iterate) -> None:
        self._point = point

    def steps(self, tolerance: float) -> Iterator[tuple[int, int, float, bool]]:
        """Take steps until no pair violates the KKT conditions by more than `tolerance`.

        Yields each step's i, j and t, and whether both variables were free before it.
        Start a new run after anything else has moved the point.
        """
        a, g, K = self._point.a, self._point.g, self._point.problem.K
        lo, hi = self._point.problem.lo.data, self._point.problem.hi.data  # give plain floats
        cannot_rise, cannot_fall = self._point.blocked()
        while True:
            # A pair gains (gᵢ − gⱼ)² / 2η, so the best partner has the greatest slope / √η.
            rising = g - cannot_rise
            i = int(rising.argmax())
            slopes, distances = rising.item(i) - g - cannot_fall, K.distances(i)
            j = int((slopes / distances).argmax())
            if slopes.item(j) <= tolerance:  # j may be a twin of i, with only rounding to gain
                j = int(slopes.argmax())
                if slopes.item(j) <= tolerance:
                    return

            a_i, a_j = a.item(i), a.item(j)
            room_i, room_j = hi[i] - a_i, a_j - lo[j]
            t = min(slopes.item(j) / distances.item(j) ** 2, room_i, room_j)
            g += t * K.difference(j, i)

            # A clipped variable lands exactly on its bound, whatever the rounding.
            a[i], cannot_rise[i] = (hi[i], inf) if t == room_i else (a_i + t, 0.0)
            a[j], cannot_fall[j] = (lo[j], inf) if t == room_j else (a_j - t, 0.0)
            cannot_fall[i] = cannot_rise[j] = 0.0
            yield i, j, t, a_i > lo[i] and a_j < hi[j]
