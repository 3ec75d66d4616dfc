"""The dual problem, a point in it, and the proof that the point is optimal.

    maximise    zᵀa − ½ aᵀKa
    subject to  Σa = constant,  lo ≤ a ≤ hi

For classification a = yα and z = y, and this is the textbook's Σα − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ.
The gradient g = z − Ka is then y − (f − b): for each point, the bias that puts it on its margin.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import EPSILON, Indices, Vector
from svm_core.solver.gram import Gram
from svm_core.solver.precision import times_precisely

GAP_TOLERANCE = 1e-8
ROUNDING_TOLERANCE = 1e-5
_INFINITE_IF = np.array([0.0, np.inf])


@dataclass(frozen=True)
class DualProblem:
    K: Gram
    z: Vector
    lo: Vector
    hi: Vector

    @classmethod
    def signed(cls, K: Gram, z: Vector, signs: Vector, bounds: Vector) -> "DualProblem":
        """a = signs · α, with 0 ≤ α ≤ bounds."""
        reach = signs * bounds
        return cls(K, z, np.minimum(reach, 0.0), np.maximum(reach, 0.0))


@dataclass(frozen=True)
class Certificate:
    """How far from the optimum a solution can be. Weak duality: dual ≤ optimum ≤ primal."""

    dual: float
    primal: float
    gap: float  # (primal − dual), relative to the larger of the two
    kkt_violation: float  # in units of f
    rounding: float  # the error in f that the rounding of K alone can cause

    @property
    def converged(self) -> bool:
        return self.gap <= GAP_TOLERANCE and self.rounding <= ROUNDING_TOLERANCE


class Iterate:
    """A feasible a with its gradient. The SMO and Newton steps change both in place."""

    def __init__(self, problem: DualProblem, start: Vector) -> None:
        self.problem = problem
        self.a = start.copy()
        self.refresh()

    def refresh(self, precisely: bool = False) -> None:
        """Recompute the gradient, which drifts as steps are added to it."""
        K = self.problem.K
        self.g = self.problem.z - (times_precisely(K, self.a) if precisely else K.times(self.a))

    def free(self) -> Indices:
        return ((self.a > self.problem.lo) & (self.a < self.problem.hi)).nonzero()[0]

    def blocked(self) -> tuple[Vector, Vector]:
        """∞ where aᵢ cannot rise, and ∞ where it cannot fall; elsewhere 0."""
        at_top, at_bottom = self.a >= self.problem.hi, self.a <= self.problem.lo
        return _INFINITE_IF.take(at_top), _INFINITE_IF.take(at_bottom)

    def bias_interval(self) -> tuple[float, float]:
        """The KKT conditions: b ≥ gᵢ wherever aᵢ may rise, and b ≤ gᵢ wherever it may fall."""
        cannot_rise, cannot_fall = self.blocked()
        rising, falling = self.g - cannot_rise, self.g + cannot_fall
        return rising.item(rising.argmax()), falling.item(falling.argmin())

    def kkt_violation(self) -> float:
        lowest, highest = self.bias_interval()
        return max(0.0, lowest - highest)

    def bias(self) -> float:
        """The mean over free variables; with none, the middle of the interval that KKT allows."""
        free = self.free()
        if len(free):
            return float(self.g[free].sum() / len(free))
        ends = [end for end in self.bias_interval() if np.isfinite(end)]
        return sum(ends) / len(ends)

    def rounding(self) -> float:
        return EPSILON * self.problem.K.scale * math.sqrt(self.a.dot(self.a))

    def certificate(self, bias: float) -> Certificate:
        a, problem = self.a, self.problem
        excess = self.g - bias
        # Each variable adds its KKT violation times the room that it has in that direction.
        room = np.where(excess > 0, problem.hi, problem.lo) - a
        gap = float(room.dot(excess))
        if not math.isfinite(gap):
            # Without a bound (hard margin) the primal must scale w until every point is outside
            # the margin. To first order that costs Σ|a| per unit of violation.
            room[np.isinf(room)] = np.abs(a).sum()
            gap = float(np.abs(room).dot(np.abs(excess)))
        dual = float(a.dot(problem.z + self.g)) / 2
        size = max(abs(dual), abs(dual + gap))
        relative_gap = gap / size if size else 0.0
        return Certificate(dual, dual + gap, relative_gap, self.kkt_violation(), self.rounding())
