"""Projected gradient steps, for a problem where Ka costs no more than a few rows of K.

That is so for a linear kernel on sparse text, where Ka = X(Xᵀa). Thousands of documents are then
support vectors, and SMO would bring them in two at a time. A gradient step moves them all. Its
length is one of Barzilai and Borwein's two (1988), chosen as by Frassoldati, Zanni and Zanghirati
(2008). The objective need not rise at every step, so the last word stays with SMO and Newton.
"""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from svm_core.arrays import EPSILON, Vector
from svm_core.solver.problem import DualProblem, Iterate

STEPS_BETWEEN_CHECKS = 10


def gradient_steps(point: Iterate, tolerance: float) -> Iterator[None]:
    """Yields after each step, until no pair violates the KKT conditions beyond `tolerance`."""
    problem, total = point.problem, float(point.a.sum())
    length, bias = 1 / problem.K.scale, 0.0
    short_lengths = deque[float](maxlen=4)
    while point.kkt_violation() > tolerance:
        for _ in range(STEPS_BETWEEN_CHECKS):
            moved, shift = _project(point.a + length * (point.g - bias), problem, total)
            bias += shift / length
            step = moved - point.a
            change = problem.K.times(step)
            point.a = moved
            point.g -= change
            yield

            curvature = step.dot(change)
            if not curvature > EPSILON * problem.K.scale * step.dot(step):
                return
            length = step.dot(step) / curvature
            # The short length sees only what the free variables can follow, given Σa.
            free = (moved > problem.lo) & (moved < problem.hi)
            change *= free
            spread = change.dot(change) - change.sum() ** 2 / max(1, np.count_nonzero(free))
            if spread > 0:
                short_lengths.append(curvature / spread)
                if short_lengths[-1] < length / 2:
                    length = min(short_lengths)


def _project(wish: Vector, problem: DualProblem, total: float) -> tuple[Vector, float]:
    """The nearest feasible point is clip(wish − shift), for the shift that restores Σa.

    That sum falls piecewise linearly with the shift: Newton's method, kept within a bracket.
    """
    lo, hi = problem.lo, problem.hi
    shift, below, above = 0.0, -math.inf, math.inf
    while True:
        shifted = wish - shift
        a = np.minimum(np.maximum(shifted, lo), hi)
        surplus = a.sum() - total
        if abs(surplus) <= 4 * EPSILON * np.abs(a).sum():
            return a, shift
        below, above = (shift, above) if surplus > 0 else (below, shift)
        unclipped = np.count_nonzero(a == shifted)
        guess = shift + surplus / unclipped if unclipped else math.nan
        if guess != shift and not below < guess < above:
            below, above = max(below, (wish - hi).min()), min(above, (wish - lo).max())
            guess = (below + above) / 2
        if not below < guess < above:  # the bracket is as narrow as arithmetic allows
            return a, shift
        shift = guess
