"""Support vector regression: errors within a tube of ±ε are free, and the rest cost C each.

    minimise  ½‖w‖² + C Σ max(0, |tᵢ − f(xᵢ)| − ε)

Each point enters the dual twice: once to pull f up to t − ε, and once to push it down to t + ε.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Matrix, Rows, Vector, as_numbers
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import RBF
from svm_core.machines import checks
from svm_core.machines.starts import along_c
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve


@dataclass(eq=False)
class SVR:
    """After `fit`, f(x) = Σ dual_coef_ᵢ K(support_vectors_ᵢ, x) + intercept_."""

    kernel: Kernel = field(default_factory=RBF)
    C: float = 1.0
    epsilon: float = 0.1

    def fit(self, X: Any, y: ArrayLike) -> Self:
        points = checks.points_for(self.kernel, X)
        K, z, signs, middle = self._doubled(points, y)
        problem = DualProblem.signed(K, z, signs, np.full(len(z), checks.finite_C(self.C)))
        solution = solve(problem, np.zeros(len(z)))
        net = solution.a.reshape(2, -1).sum(axis=0)
        self.support_ = net.nonzero()[0]
        self.support_vectors_ = points[self.support_]
        self.dual_coef_: Vector = net[self.support_]
        self.intercept_ = solution.bias + middle
        self.certificate_ = solution.certificate
        self.duality_gap_ = solution.certificate.gap
        self.converged_ = solution.certificate.converged
        self.n_iter_ = solution.steps
        return self

    def _doubled(self, points: Rows, y: ArrayLike) -> tuple[Gram, Vector, Vector, float]:
        """The targets are centred, since a large offset would only cost digits."""
        if not isinstance(self.epsilon, Real) or not 0 <= self.epsilon < math.inf:
            raise InvalidInput(f"epsilon must be a number, 0 or more, not {self.epsilon!r}.")
        targets = as_numbers(y, n := points.shape[0], "y")
        middle, signs = float(np.median(targets)), np.repeat([1.0, -1.0], n)
        z = np.tile(targets - middle, 2) - signs * self.epsilon
        return Gram.of(self.kernel, points[np.tile(np.arange(n), 2)]), z, signs, middle

    def predict(self, X: Any) -> Vector:
        points = checks.require_fitted(self, self.kernel.accept(X))
        return self.kernel.expand(self.support_vectors_, self.dual_coef_, points) + self.intercept_

    def score(self, X: Any, y: ArrayLike) -> float:
        """R²: 1 for a perfect fit, and 0 for always predicting the mean."""
        predicted = self.predict(X)
        return float(r_squared(predicted, as_numbers(y, len(predicted), "y")))

    def scores_along_c(
        self, X: Rows, y: Vector, X_test: Rows, y_test: Vector, Cs: Sequence[float]
    ) -> Vector:
        """The test R² for each C in place of its own."""
        K, z, signs, middle = self._doubled(X, y)
        a, b = along_c(K, z, signs, np.ones(len(z)), Cs)
        net = a.reshape(len(Cs), 2, -1).sum(axis=1)
        return r_squared(net @ self.kernel(X, X_test) + b[:, None] + middle, y_test)


def r_squared(predicted: Matrix, targets: Vector) -> Vector:
    errors, spread = ((predicted - targets) ** 2).mean(axis=-1), targets.var()
    return np.asarray(1 - errors / spread if spread else 1.0 * (errors < 1e-20))
