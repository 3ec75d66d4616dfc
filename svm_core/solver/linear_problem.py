"""The linear machine whose b is one more weight, so that Σa is free and no K is needed.

    maximise  zᵀa − ε Σ|aᵢ| − ½ Σ Dᵢaᵢ² − ½‖Xᵀa‖²   subject to  lo ≤ a ≤ hi

A hinge has D = 0, and |a| ≤ C. A squared loss has D = 1/2C, and no C in its bounds.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svm_core.arrays import EPSILON, Matrix, Rows, Vector
from svm_core.solver.problem import Certificate


@dataclass(frozen=True)
class LinearProblem:
    """It stands for several problems on the same X if z, C and their a have a row for each."""

    X: Rows
    Xt: Rows  # scipy is slow to transpose
    z: Matrix
    C: Matrix
    is_classifier: bool  # then each a must have the sign of its z
    epsilon: float
    is_squared: bool

    def only(self, number: int) -> "LinearProblem":
        return replace(self, z=self.z[number], C=self.C[number])

    @cached_property
    def inverse_C(self) -> Matrix:
        """Where C is 0, so is a, and any number would do."""
        return 1 / np.where(self.C > 0, self.C, 1)

    @cached_property
    def D(self) -> Matrix:
        return self.inverse_C / 2 * self.is_squared

    @cached_property
    def bounds(self) -> tuple[Matrix, Matrix]:
        reach = np.where(self.C > 0, np.inf, 0) if self.is_squared else self.C
        sign = self.z * self.is_classifier
        return np.where(sign > 0, 0, -reach), np.where(sign < 0, 0, reach)

    def excess(self, r: Matrix) -> Matrix:
        """The part of each residual r = z − f that is charged for."""
        if self.is_classifier:
            return r * (self.z * r > 0)
        return r - np.minimum(np.maximum(r, -self.epsilon), self.epsilon)

    def objectives(self, w: Matrix, r: Matrix, a: Matrix, Xt_a: Matrix) -> tuple[Vector, Vector]:
        """The primal objective at w, whose residuals are r, and its gap to the dual one at a."""
        excess, missing = np.abs(self.excess(r)), w - Xt_a
        loss = np.vecdot(self.C, excess**2 if self.is_squared else excess)
        gain = np.vecdot(a, r - self.D * a / 2 if self.is_squared else r)
        if self.epsilon:
            gain -= self.epsilon * np.abs(a).sum(axis=-1)
        gap = np.vecdot(missing, missing) / 2 + loss - gain
        return np.vecdot(w, w) / 2 + loss, np.maximum(gap, 0)

    def gap(self, w: Vector, a: Vector) -> float:
        """As in the certificate, but sooner."""
        primal, gap = self.objectives(w, self.z - self.X @ w, a, self.Xt @ a)
        return float(gap / primal) if primal else 0.0

    def certificates(self, w: Matrix, a: Matrix) -> list[Certificate]:
        """For several problems, with a row of w and of a for each."""
        r, Xt_a = self.z - times_each(self.X, w), times_each(self.Xt, a)
        primal, gap = self.objectives(w, r, a, Xt_a)
        (lo, hi), g = self.bounds, r - self.D * a
        rising = (g - np.where(a < 0, -self.epsilon, self.epsilon)) * (a < hi)
        falling = (-g - np.where(a > 0, -self.epsilon, self.epsilon)) * (a > lo)
        astray = np.abs(times_each(self.X, w - Xt_a))
        violation = np.max([rising, falling, astray], axis=(0, 2))
        rounding = EPSILON * np.abs(self.z - r).max(axis=1)
        fields = primal - gap, primal, gap / np.where(primal > 0, primal, 1), violation, rounding
        return [Certificate(*each) for each in np.column_stack(fields).tolist()]


@dataclass(frozen=True)
class LinearSolution:
    w: Vector
    a: Vector
    certificate: Certificate
    steps: int


def times_each(X: Rows, vectors: Matrix) -> Matrix:
    """X times each row of `vectors`."""
    return np.ascontiguousarray((X @ vectors.T).T)
