"""The dual problem, a point in it, and the proof that the point is optimal.

    maximise    zᵀa − ½ aᵀKa
    subject to  Σa = constant,  lo ≤ a ≤ hi

For classification a = yα and z = y, and this is the textbook's Σα − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ.
The gradient g = z − Ka is then y − (f − b): for each point, the bias that puts it on its margin.

The machines that are set by ν also fix the sum on one side of the variables, and so on the other.
Each side then has a bias of its own.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core.arrays import EPSILON, Indices, Mask, Vector
from svm_core.solver.gram import Gram
from svm_core.solver.precision import times_precisely

GAP_TOLERANCE = 1e-8
ROUNDING_TOLERANCE = 1e-5
INFINITE_IF = np.array([0.0, np.inf])


@dataclass(frozen=True)
class DualProblem:
    K: Gram
    z: Vector
    lo: Vector
    hi: Vector
    side: Mask | None = None  # the variables whose own sum is constant too

    @classmethod
    def signed(cls, K: Gram, z: Vector, signs: Vector, bounds: Vector) -> "DualProblem":
        """a = signs · α, with 0 ≤ α ≤ bounds."""
        reach = signs * bounds
        return cls(K, z, np.minimum(reach, 0.0), np.maximum(reach, 0.0))

    @cached_property
    def sides(self) -> list["DualProblem"]:
        """The problem of each side: the other's variables can neither rise nor fall."""
        return [
            DualProblem(
                self.K, self.z, np.where(on, self.lo, np.inf), np.where(on, self.hi, -np.inf)
            )
            for on in (() if self.side is None else (self.side, ~self.side))
        ]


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

    def __init__(self, problem: DualProblem, a: Vector, g: Vector | None = None) -> None:
        """Given its gradient too, it takes both arrays as its own. Otherwise it copies a."""
        self.problem = problem
        if g is None:
            self.a = a.copy()
            self.refresh()
        else:
            self.a, self.g = a, g

    def parts(self) -> list["Iterate"]:
        """This very point, as seen by each group of variables whose sum is constant."""
        if self.problem.side is None:
            return [self]
        return [Iterate(side, self.a, self.g) for side in self.problem.sides]

    def refresh(self, precisely: bool = False) -> None:
        """Recompute the gradient, which drifts as steps are added to it."""
        K = self.problem.K
        self.g = self.problem.z - (times_precisely(K, self.a) if precisely else K.times(self.a))

    def free(self) -> Indices:
        return ((self.a > self.problem.lo) & (self.a < self.problem.hi)).nonzero()[0]

    def blocked(self) -> tuple[Vector, Vector]:
        """∞ where aᵢ cannot rise, and ∞ where it cannot fall; elsewhere 0."""
        at_top, at_bottom = self.a >= self.problem.hi, self.a <= self.problem.lo
        return INFINITE_IF.take(at_top), INFINITE_IF.take(at_bottom)

    def bias_interval(self) -> tuple[float, float]:
        """The KKT conditions: b ≥ gᵢ wherever aᵢ may rise, and b ≤ gᵢ wherever it may fall."""
        cannot_rise, cannot_fall = self.blocked()
        rising, falling = self.g - cannot_rise, self.g + cannot_fall
        return rising.item(rising.argmax()), falling.item(falling.argmin())

    def kkt_violation(self) -> float:
        if self.problem.side is not None:
            return max(part.kkt_violation() for part in self.parts())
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

    def certificate(self, bias: float | Vector) -> Certificate:
        a = self.a
        problem = self.problem
        violation = self.kkt_violation()
        excess, dual = self.g - bias, float(a.dot(problem.z + self.g)) / 2
        # Each variable adds its KKT violation times the room that it has in that direction.
        room = np.where(excess > 0, problem.hi, problem.lo) - a
        gap = float(room.dot(excess))
        if not math.isfinite(gap) or (gap > 1e-9 * dual and self._has_margins(violation)):
            # With no bound (a hard margin), or a vast one, the primal had better scale w until
            # every point is outside the margin. To first order that costs Σ|a| per unit.
            gap = float(np.minimum(np.abs(room), np.abs(a).sum()).dot(np.abs(excess)))
        size = max(abs(dual), abs(dual + gap))
        relative_gap = gap / size if size else 0.0
        return Certificate(dual, dual + gap, relative_gap, violation, self.rounding())

    def _has_margins(self, violation: float) -> bool:
        """Whether this is a classifier whose constraints y·f ≥ 1 hold but for rounding."""
        is_classifier = self.problem.side is None and (np.abs(self.problem.z) == 1).all()
        return bool(is_classifier and violation < 1e-9)
