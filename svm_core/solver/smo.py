"""Sequential minimal optimisation, with the second-order selection of Fan, Chen and Lin (2005).

A step raises one aᵢ and lowers one aⱼ by the same t, which keeps Σa. Along that line the objective
gains t(gᵢ − gⱼ) − ½ηt², with curvature η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. The best t is (gᵢ − gⱼ)/η, clipped to
the box.
"""

from collections.abc import Iterator
from math import inf

import numpy as np
from scipy.linalg.blas import daxpy, dcopy

from svm_core.arrays import Vector
from svm_core.solver.problem import Iterate

# On a few hundred numbers a call costs more than its arithmetic, and a BLAS call costs a quarter
# of a numpy one. `daxpy(x, y, n, c)` is y += c·x and `dcopy(x, y)` is y[:] = x.


class SMO:
    def __init__(self, point: Iterate) -> None:
        self._point = point
        problem, n = point.problem, len(point.a)
        self._lo, self._hi = problem.lo.tolist(), problem.hi.tolist()
        self._ones = np.ones(n)
        self._least_eta = np.full(n, 1e-14 * problem.K.scale)  # sends equal points to a bound
        self._distance_rows: dict[int, Vector] = {}

    def steps(self, tolerance: float) -> Iterator[tuple[int, int, float, bool]]:
        """Take steps until no pair violates the KKT conditions by more than `tolerance`.

        Yields each step's i, j and t, and whether both variables were free before it.
        Start a new run after anything else has moved the point.
        """
        a, g, lo, hi = self._point.a, self._point.g, self._lo, self._hi
        n, row = len(a), self._point.problem.K.row
        may_rise, may_fall = self._point.movable()
        score = np.empty(n)
        while True:
            i = int(may_rise.argmax())
            g_i, lowest = may_rise.item(i), int(may_fall.argmin())
            if g_i - may_fall.item(lowest) <= tolerance:
                return

            # The gain of a pair is (gᵢ − gⱼ)² / 2η, so the best j has the least (gⱼ − gᵢ)/√η.
            distances = self._distances(i)
            daxpy(self._ones, dcopy(may_fall, score), n, -g_i)
            score /= distances
            j = int(score.argmin())
            if g_i - may_fall.item(j) <= tolerance:  # a twin of i, with only rounding to gain
                j = lowest
            slope = g_i - may_fall.item(j)

            a_i, a_j = a.item(i), a.item(j)
            room_i, room_j = hi[i] - a_i, a_j - lo[j]
            t = min(slope / distances.item(j) ** 2, room_i, room_j)
            change = dcopy(row(j), score)
            daxpy(row(i), change, n, -1.0)  # Kⱼ − Kᵢ
            daxpy(change, g, n, t)
            daxpy(change, may_rise, n, t)
            daxpy(change, may_fall, n, t)
            may_fall[i], may_rise[j] = g.item(i), g.item(j)

            # A clipped variable lands exactly on its bound, whatever the rounding.
            a[i], a[j] = a_i + t, a_j - t
            if t == room_i:
                a[i], may_rise[i] = hi[i], -inf
            if t == room_j:
                a[j], may_fall[j] = lo[j], inf
            yield i, j, t, a_i > lo[i] and a_j < hi[j]

    def _distances(self, i: int) -> Vector:
        """√ηᵢⱼ = ‖Φ(xᵢ) − Φ(xⱼ)‖ for every j."""
        if i not in self._distance_rows:
            K, n = self._point.problem.K, len(self._ones)
            if len(self._distance_rows) >= K.height:
                self._distance_rows.clear()
            eta = daxpy(self._ones, K.diagonal.copy(), n, K.diagonal.item(i))
            daxpy(K.row(i), eta, n, -2.0)
            self._distance_rows[i] = np.sqrt(np.maximum(eta, self._least_eta), eta)
        return self._distance_rows[i]
