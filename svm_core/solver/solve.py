"""The solver: rounds of SMO steps, each followed by a Newton phase, until the certificate holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice

import numpy as np

from svm_core.arrays import Vector
from svm_core.solver.gradient import gradient_steps
from svm_core.solver.newton import newton_phase
from svm_core.solver.problem import GAP_TOLERANCE, Certificate, DualProblem, Iterate
from svm_core.solver.smo import SMO

KKT_TOLERANCE = 1e-11
GRADIENT_STEPS = 2_000
POLISHING_ROUNDS = 6  # rounding can keep a gap open for ever, so only this many may try to close it

Watcher = Callable[[Iterate, int], None]


def _unwatched(_point: Iterate, _steps: int) -> None:
    pass


_observer: ContextVar[Watcher] = ContextVar("observer", default=_unwatched)
_logs: ContextVar[tuple[list[Certificate], ...]] = ContextVar("logs", default=())


@contextmanager
def observed(observer: Watcher) -> Iterator[None]:
    """Every solve within reports each round to `observer`, which can show progress, or raise."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


@contextmanager
def certified(apart: bool = False) -> Iterator[list[Certificate]]:
    """A list that gains the certificate of every solve within, such as each fold's of a search.
    The lists around it gain them too, unless it is `apart`.
    """
    log: list[Certificate] = []
    token = _logs.set((log,) if apart else (*_logs.get(), log))
    try:
        yield log
    finally:
        _logs.reset(token)


def certify(*certificates: Certificate) -> None:
    for log in _logs.get():
        log.extend(certificates)


@dataclass(frozen=True)
class Solution:
    a: Vector
    g: Vector
    bias: float
    certificate: Certificate
    steps: int  # of SMO, and of the gradient where there were any

    @classmethod
    @np.errstate(invalid="ignore")  # a hard margin has infinite room
    def at(cls, point: Iterate, steps: int) -> "Solution":
        bias = point.bias()
        return cls(point.a, point.g, bias, point.certificate(bias), steps)


# Infinities are expected: in Newton's ratio test, and where an unbounded problem runs away.
@np.errstate(all="ignore")
def solve(
    problem: DualProblem,
    start: Vector,
    *,
    newton_first: bool = False,
    max_rounds: int | None = None,
    after_phase: Watcher | None = None,
) -> Solution:
    """Improve the feasible point `start`, which also fixes the constant Σa.

    `newton_first` suits a warm start, which usually has the right variables free already.
    The budget counts rounds (200 + 2n by default) and not seconds, so the result is deterministic.
    `after_phase` sees the point and the SMO steps so far. It may raise to abandon the problem.
    """
    run = _Run(Iterate(problem, start), after_phase)
    run.head_start(newton_first)
    for _ in range(200 + 2 * len(start) if max_rounds is None else max_rounds):
        if not run.smo_phase(max(KKT_TOLERANCE, run.point.rounding())):
            return run.finish(POLISHING_ROUNDS)
        run.newton_phase()
    return run.finish(0)


class _Run:
    """The phases of one solve, and what they count."""

    def __init__(self, point: Iterate, after_phase: Watcher | None) -> None:
        self.point, self._smo = point, SMO(point)
        self._after_phase, self._observer = after_phase or _unwatched, _observer.get()
        self._steps = self._free = 0

    def head_start(self, is_warm: bool) -> None:
        """It only saves rounds."""
        point, problem = self.point, self.point.problem
        if is_warm:
            self._free = newton_phase(point)
        elif problem.K.fast_product and np.isfinite(problem.hi - problem.lo).all():
            for _ in islice(gradient_steps(point, KKT_TOLERANCE), GRADIENT_STEPS):
                self._steps += 1
                self._observer(point, self._steps)
            self._free = len(point.free())

    def smo_phase(self, tolerance: float) -> bool:
        """Take SMO steps while they bring in new variables, and stop when they begin to zigzag
        among the free ones: that is Newton's job. Its cost grows with their number, and so does
        the patience. Returns whether there was any step to take.
        """
        patience, before = 2 + (self._free + 8) // 16 + (self._free // 100) ** 3, self._steps
        for _, _, _, both_were_free in islice(self._smo.steps(tolerance), 50 * patience):
            self._steps += 1
            patience -= both_were_free
            if not patience:
                break
        self._observer(self.point, self._steps)
        self._after_phase(self.point, self._steps)
        return self._steps > before

    def newton_phase(self) -> None:
        self._free = newton_phase(self.point)
        self._after_phase(self.point, self._steps)

    def finish(self, polishing_rounds: int) -> Solution:
        """Where rounding has left the gap open, rounds with a precise gradient may close it."""
        solution = self._certified(precisely=False)
        for _ in range(polishing_rounds):
            if solution.certificate.gap <= GAP_TOLERANCE / 10:
                break
            self.smo_phase(self.point.rounding() / 10)
            self.newton_phase()
            solution = self._certified(precisely=True)
        certify(solution.certificate)
        return solution

    def _certified(self, precisely: bool) -> Solution:
        _snap_to_bounds(self.point)
        self.point.refresh(precisely)
        return Solution.at(self.point, self._steps)


def _snap_to_bounds(point: Iterate) -> None:
    """A variable that only rounding keeps off its bound must not count as a free support vector.

    The distance has to be negligible both beside the other variables and in its effect on f:
    a fixed cut-off would drop the tiny α of a kernel with huge values.
    """
    a, problem = point.a, point.problem
    negligible = min(1e-11 * np.abs(a).max(), 1e-12 / problem.K.scale)
    for bound in (problem.lo, problem.hi):
        np.copyto(a, bound, where=np.abs(a - bound) <= negligible)
