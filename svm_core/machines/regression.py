"""Support vector regression: errors within a tube of ±ε are free, and the rest cost C each.

    minimise  ½‖w‖² + C Σ max(0, |tᵢ − f(xᵢ)| − ε)

Each point enters the dual twice: once to pull f up to t − ε, and once to push it down to t + ε.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Matrix, Rows, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.base import KernelLike
from svm_core.kernels.vector import RBF
from svm_core.labels import as_numbers, as_weights
from svm_core.machines import checks
from svm_core.machines.machine import Machine
from svm_core.machines.samples import Sample
from svm_core.machines.starts import along_c
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve


@dataclass(eq=False, repr=False)
class SVR(Machine):
    """After `fit`, f(x) = Σ dual_coef_ᵢ K(support_vectors_ᵢ, x) + intercept_."""

    _estimator_type = "regressor"
    kernel: KernelLike = RBF()
    C: float = 1.0
    epsilon: float = 0.1

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """`sample_weight` multiplies C point by point."""
        sample = Sample.to_fit(self.kernel, X)
        K, z, signs, middle = self._doubled(sample, y)
        bounds = checks.finite_C(self.C) * np.tile(as_weights(sample_weight, sample.size), 2)
        solution = solve(DualProblem.signed(K, z, signs, bounds), np.zeros(len(z)))
        net = solution.a.reshape(2, -1).sum(axis=0)
        self._keep(sample)
        self.support_ = net.nonzero()[0]
        self.dual_coef_ = net[self.support_]
        self.intercept_ = solution.bias + middle
        self._vouch(solution)
        return self

    def _doubled(self, sample: Sample, y: ArrayLike) -> tuple[Gram, Vector, Vector, float]:
        """The targets are centred, since a large offset would only cost digits."""
        if not isinstance(self.epsilon, Real) or not 0 <= self.epsilon < math.inf:
            raise InvalidInput(f"epsilon must be a number, 0 or more, not {self.epsilon!r}.")
        targets = as_numbers(y, n := sample.size, "y")
        middle, signs = float(np.median(targets)), np.repeat([1.0, -1.0], n)
        z = np.tile(targets - middle, 2) - signs * self.epsilon
        return Gram.of(sample.kernel, sample.points[np.tile(np.arange(n), 2)]), z, signs, middle

    def predict(self, X: Any) -> Vector:
        return self._expansion(X) + self.intercept_

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R²: 1 for a perfect fit, and 0 for always predicting the mean."""
        n = len(predicted := self.predict(X))
        return float(r_squared(predicted, as_numbers(y, n, "y"), as_weights(sample_weight, n)))

    def scores_along_c(
        self, X: Rows, y: Vector, X_test: Rows, y_test: Vector, Cs: Sequence[float]
    ) -> Vector:
        """The test R² for each C in place of its own."""
        K, z, signs, middle = self._doubled(Sample.to_fit(self.kernel, X), y)
        a, b = along_c(K, z, signs, np.ones(len(z)), Cs)
        net = a.reshape(len(Cs), 2, -1).sum(axis=1)
        return r_squared(net @ K.kernel(X, X_test) + b[:, None] + middle, y_test)


def r_squared(predicted: Matrix, targets: Vector, weights: Vector | None = None) -> Vector:
    errors = np.average((predicted - targets) ** 2, axis=-1, weights=weights)
    spread = np.average((targets - np.average(targets, weights=weights)) ** 2, weights=weights)
    return np.asarray(1 - errors / spread if spread else 1.0 * (errors < 1e-20))
