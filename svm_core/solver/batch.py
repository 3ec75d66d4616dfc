"""Many small duals at once, such as the 1,225 between fifty classes.

On a few dozen numbers a numpy call costs more than its arithmetic, so here the problems share their
calls. The method is that of `solve.py`: SMO steps, then Newton steps on the free variables. Every
array has a row for each problem. Each half of a row is a run of neighbouring points of K, so that
kernel values can be copied a run at a time. A short run is padded with variables that cannot move.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import EPSILON, Indices, Mask, Matrix, Vector
from svm_core.solver.gram import StoredGram
from svm_core.solver.problem import INFINITE_IF
from svm_core.solver.solve import KKT_TOLERANCE

MAX_ROUNDS = 20
FEWEST = 3  # fewer problems are quicker one by one
MAX_STEPS, MAX_PINS = 30, 3  # in a round
GAIN = 0.02  # a round's SMO steps aim for this share of the KKT violation,
STRAGGLERS = 0.2  # and may leave this share of the problems short of it
PRODUCT_ENTRIES = 250_000  # kernel values that are copied out at once
MAX_VIEW_BYTES = np.iinfo(np.intp).max  # only 2 GB in a browser, where numpy has 32 bits


@dataclass
class Batch:
    """Σa is constant within each of `sides` equal parts of a row."""

    K: StoredGram
    sides: int
    members: Indices  # each variable's point in K
    lo: Matrix
    hi: Matrix
    a: Matrix
    g: Matrix
    steps: Indices

    def only(self, chosen: Indices) -> "Batch":
        lo, hi, a, g = (each[chosen] for each in (self.lo, self.hi, self.a, self.g))
        return Batch(self.K, self.sides, self.members[chosen], lo, hi, a, g, self.steps[chosen])

    @cached_property
    def _runs(self) -> NDArray[np.void]:
        """Item r is the run of kernel values that begins at entry r of K. It is only a view.

        numpy copies one item of many bytes several times faster than a short row of numbers.
        """
        length, values = self.members.shape[1] // 2, self.K.matrix.ravel()
        run = f"V{length * values.itemsize}"
        return np.ndarray(len(values) - length + 1, run, values, strides=values.strides)

    @cached_property
    def _run_starts(self) -> Indices:
        return self.members[:, :: self.members.shape[1] // 2].copy()

    def rows(self, points: Indices) -> Matrix:
        """Each problem's own columns of rows of K. The last axis of `points` is the problem."""
        length = self.members.shape[1] // 2
        row_starts = self.K.places(points) * len(self.K.diagonal)
        starts: Indices = row_starts[..., None] + self._run_starts
        if self.K.matrix.nbytes * length > MAX_VIEW_BYTES:  # numpy counts each overlapping run
            entries = starts[..., None] + np.arange(length)
            return self.K.matrix.take(entries.reshape(*points.shape, -1))
        return self._runs[starts].view(np.float64)

    def times(self, a: Matrix) -> Matrix:
        """Each problem's Ka."""
        used = _first(a != 0)
        return self.combine(self.members.take(used), a.take(used))

    def combine(self, points: Indices, weights: Matrix) -> Matrix:
        """For each problem the sum of these rows, each times its weight."""
        points = np.where(weights != 0, points, points[:, :1])  # an idle row need not be computed
        product, height = np.zeros(self.a.shape), 1 + PRODUCT_ENTRIES // self.a.size
        for first in range(0, points.shape[1], height):
            some = np.s_[:, first : first + height]
            rows = self.rows(points[some].T.copy()).swapaxes(0, 1)
            product += (weights[some][:, None] @ rows)[:, 0]
        return product

    def bias_intervals(self) -> tuple[Matrix, Matrix]:
        """The least and the most that the KKT conditions allow b, with a column for each side."""
        shape = len(self.a), self.sides, -1
        rising = np.where(self.a < self.hi, self.g, -np.inf).reshape(shape)
        falling = np.where(self.a > self.lo, -self.g, -np.inf).reshape(shape)
        return _largest(rising), -_largest(falling)

    def kkt_violations(self) -> Vector:
        lowest, highest = self.bias_intervals()
        violations: Vector = np.maximum(_largest(lowest - highest), 0)
        return violations

    def biases(self) -> Matrix:
        """The middle of each interval, which at the optimum is a point if any variable is free."""
        lowest, highest = self.bias_intervals()
        ends = np.where(np.isinf([lowest, highest]), [highest, lowest], [lowest, highest])
        middles: Matrix = ends.mean(axis=0)
        return middles

    def roundings(self) -> Vector:
        roundings: Vector = EPSILON * self.K.scale * np.sqrt(np.vecdot(self.a, self.a))
        return roundings

    def certificates(self, z: Matrix, bias: Vector) -> Matrix:
        """For problems of one side, the fields of each one's `Certificate`."""
        excess = self.g - bias[:, None]
        gap = np.vecdot(np.where(excess > 0, self.hi, self.lo) - self.a, excess)
        dual = np.vecdot(self.a, z + self.g) / 2
        relative = gap / np.maximum(np.abs(dual), np.abs(dual + gap))
        fields = dual, dual + gap, relative, self.kkt_violations(), self.roundings()
        return np.column_stack(fields)


@np.errstate(all="ignore")
def solve_batch(batch: Batch) -> Mask:
    """Improve every problem, and tell which reached their optimum. The others stay feasible."""
    is_solved, left = np.zeros(len(batch.a), bool), np.arange(len(batch.a))
    violations = batch.kkt_violations()
    for _ in range(MAX_ROUNDS):
        part = batch.only(left)
        _round(part, GAIN * violations)
        batch.a[left], batch.g[left], batch.steps[left] = part.a, part.g, part.steps
        violations = part.kkt_violations()
        is_solved[left] = is_done = violations <= np.maximum(KKT_TOLERANCE, part.roundings())
        left, violations = left[~is_done], violations[~is_done]
        if len(left) < FEWEST:
            break
    return is_solved


def _round(batch: Batch, tolerances: Vector) -> None:
    _smo_steps(batch, tolerances)
    _snap(batch)
    with suppress(np.linalg.LinAlgError):
        _newton_steps(batch)
    _snap(batch)


def _snap(batch: Batch) -> None:
    """What only rounding keeps off its bound is not free."""
    negligible = np.minimum(1e-11 * _largest(np.abs(batch.a)), 1e-12 / batch.K.scale)[:, None]
    for bound in (batch.lo, batch.hi):
        np.copyto(batch.a, bound, where=np.abs(batch.a - bound) <= negligible)


def _smo_steps(batch: Batch, tolerances: Vector) -> None:
    """The steps of `smo.py`, on each side in turn. Here j is the partner that gains most before it
    meets its bound. `take` and `put` count through all the rows.
    """
    a, g, lo, hi, members = batch.a, batch.g, batch.lo, batch.hi, batch.members
    count, width = a.shape
    diagonal = batch.K.diagonal[members] + 1e-14 * batch.K.scale
    cannot_rise, starts = INFINITE_IF.take(a >= hi), width * np.arange(count)
    is_second = np.arange(width) >= width // 2
    for number in range(MAX_STEPS):
        barred = cannot_rise
        if batch.sides == 2:
            elsewhere = INFINITE_IF.take(is_second == number % 2)
            barred = cannot_rise + elsewhere
        rising = g - barred
        i = starts + rising.argmax(axis=1)
        slopes = rising.take(i)[:, None] - (g if batch.sides == 1 else g + elsewhere)
        np.maximum(slopes, 0, out=slopes)
        row_i = batch.rows(members.take(i))
        etas = np.abs(diagonal.take(i)[:, None] + diagonal - 2 * row_i)
        reaches = np.minimum(slopes / etas, a - lo)
        j = starts + (reaches * slopes).argmax(axis=1)

        a_i = a.take(i)
        room_i = hi.take(i) - a_i
        t = np.minimum(reaches.take(j), room_i)
        a.put(i, a_i + t)
        a.put(j, a.take(j) - t)
        cannot_rise.put(j, 0)
        cannot_rise.put(i, INFINITE_IF.take(t == room_i))
        row_i -= batch.rows(members.take(j))
        row_i *= t[:, None]
        g -= row_i
        batch.steps += t > 0
        if number % 2 and np.count_nonzero(slopes.take(j) > tolerances) <= STRAGGLERS * count:
            return


def _newton_steps(batch: Batch) -> None:
    """Solve K p = g − b among the free variables, go as far as the first bound, and pin that."""
    count, width = batch.a.shape
    is_free = (batch.lo < batch.a) & (batch.a < batch.hi)
    at, scale = _first(is_free), batch.K.scale
    if (m := at.shape[1]) < 2:
        return
    a, lo, hi = (each.take(at) for each in (batch.a, batch.lo, batch.hi))
    points, is_moving = batch.members.take(at), is_free.take(at)
    starts = batch.K.places(np.where(is_moving, points, points[:, :1])) * len(batch.K.diagonal)
    on_side = at[:, None, :] % width // (width // batch.sides) == np.arange(batch.sides)[:, None]

    # The sides' sums border the matrix. A variable is held still by a vast diagonal entry.
    size = m + batch.sides
    system = np.zeros((count, size, size))
    system[:, :m, :m] = batch.K.matrix.take(starts[:, :, None] + points[:, None, :])
    system[:, m:, :m], system[:, :m, m:] = scale * on_side, scale * on_side.transpose(0, 2, 1)
    diagonal = system.reshape(count, -1)[:, :: size + 1]
    diagonal[:, :m] += scale * np.where(is_moving, 4 * EPSILON * m**0.5, 1e40)
    diagonal[:, m:] = scale * -1e-30
    right = np.zeros((count, size, 1))
    right[:, :m, 0] = batch.g.take(at)

    left: Indices | slice = slice(None)
    for _ in range(MAX_PINS):
        moving = on_side[left] & is_moving[left, None]
        p = np.linalg.solve(system[left], right[left])[:, :m, 0] * is_moving[left]
        surplus = np.vecdot(moving, p[:, None]) / np.maximum(moving.sum(axis=2), 1)
        p -= (surplus[:, None] @ moving)[:, 0]  # rounding must not change the sums
        bounds = np.where(p > 0, hi[left], lo[left])
        shares = np.where(p != 0, (bounds - a[left]) / p, np.inf)
        share = np.minimum(-_largest(-shares), 1)[:, None]
        is_pinned = shares == share
        a[left] = np.where(is_pinned, bounds, a[left] + share * p)
        right[left] *= 1 - share[:, :, None]
        is_moving[left] &= ~is_pinned
        diagonal[left, :m] += 1e40 * scale * is_pinned
        left = np.arange(count)[left][share[:, 0] < 1]
        if not len(left):
            break
    batch.g -= batch.combine(points, a - batch.a.take(at))
    batch.a.put(at, a)


def _first(is_wanted: Mask) -> Indices:
    """Each row's wanted entries, for `take`, filled up with others to the length of the longest."""
    columns = (~is_wanted).argsort(axis=1, kind="stable")[:, : is_wanted.sum(axis=1).max()]
    return columns + np.arange(0, is_wanted.size, is_wanted.shape[1])[:, None]


def _largest(values: Matrix) -> Matrix:
    """The maximum along the last axis. On short rows, numpy's argmax is far faster than max."""
    length = values.shape[-1]
    rows = values.reshape(-1, length)
    largest: Matrix = rows.take(length * np.arange(len(rows)) + rows.argmax(axis=1))
    return largest.reshape(values.shape[:-1])
