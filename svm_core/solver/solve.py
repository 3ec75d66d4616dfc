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
_observer: ContextVar[Watcher | None] = ContextVar("observer", default=None)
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
    point = Iterate(problem, start)
    smo, observer = SMO(point), _observer.get()
    budget = 200 + 2 * len(start) if max_rounds is None else max_rounds
    steps = rounds = polished = 0
    free = newton_phase(point) if newton_first else 0
    if problem.K.fast_product and not newton_first and np.isfinite(problem.hi - problem.lo).all():
        for _ in islice(gradient_steps(point, KKT_TOLERANCE), GRADIENT_STEPS):
            steps += 1
            if observer:
                observer(point, steps)
        free = len(point.free())
    while True:
        rounds += 1
        tolerance = point.rounding() / 10 if polished else max(KKT_TOLERANCE, point.rounding())
        taken = _smo_phase(smo, tolerance, free)
        steps += taken
        if observer:
            observer(point, steps)
        if after_phase:
            after_phase(point, steps)
        if taken or polished:
            free = newton_phase(point)
            if after_phase:
                after_phase(point, steps)
        if taken and not polished and rounds < budget:
            continue

        _snap_to_bounds(point)
        point.refresh(precisely=polished > 0)
        solution = Solution.at(point, steps)
        if (
            solution.certificate.gap <= GAP_TOLERANCE / 10
            or polished == POLISHING_ROUNDS
            or rounds >= budget
        ):
            certify(solution.certificate)
            return solution
        polished += 1


def _smo_phase(smo: SMO, tolerance: float, free: int) -> int:
    """Take SMO steps while they bring in new variables, and stop when they begin to zigzag among
    the free ones: that is Newton's job. Its cost grows with their number, and so does the patience.
    """
    patience = 2 + (free + 8) // 16 + (free // 100) ** 3
    taken = 0
    for _, _, _, both_were_free in islice(smo.steps(tolerance), 50 * patience):
        taken += 1
        patience -= both_were_free
        if not patience:
            break
    return taken


def _snap_to_bounds(point: Iterate) -> None:
    """A variable that only rounding keeps off its bound must not count as a free support vector.

    The distance has to be negligible both beside the other variables and in its effect on f:
    a fixed cut-off would drop the tiny α of a kernel with huge values.
    """
    a, problem = point.a, point.problem
    negligible = min(1e-11 * np.abs(a).max(), 1e-12 / problem.K.scale)
    for bound in (problem.lo, problem.hi):
        np.copyto(a, bound, where=np.abs(a - bound) <= negligible)
