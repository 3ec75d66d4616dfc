"""Novelty detection: in feature space, the plane that parts most of the points from the origin.

    minimise  ½ aᵀKa   subject to  0 ≤ aᵢ ≤ 1,  Σa = νN

That is the one dual problem with z = 0. At most νN points lie outside, and at least νN support it.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import EPSILON, Indices, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.base import KernelLike
from svm_core.kernels.vector import RBF
from svm_core.labels import as_weights
from svm_core.machines import checks
from svm_core.machines.machine import Machine
from svm_core.machines.samples import Sample
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve


@dataclass(eq=False, repr=False)
class OneClassSVM(Machine):
    """f ≥ 0 where points are like the training points. It is scaled as in LIBSVM."""

    _estimator_type = "outlier_detector"
    kernel: KernelLike = RBF()
    nu: float = 0.5

    def fit(self, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """There are no labels: `y` is for a pipeline's sake."""
        sample = Sample.to_fit(self.kernel, X)
        weights, K = as_weights(sample_weight, sample.size), Gram.of(sample.kernel, sample.points)
        total = checks.share_nu(self.nu) * weights.sum()
        start = np.clip(total - (np.cumsum(weights) - weights), 0, weights)  # fill the first ones
        solution = solve(DualProblem(K, 0 * weights, 0 * weights, weights), start)
        noise = 64 * EPSILON * K.scale * total  # in f
        doubt = 1e-6 * K.scale * total if K.kernel.is_looked_up else noise
        if np.abs(solution.g).max() <= max(doubt, 10 * solution.certificate.kkt_violation):
            raise InvalidInput(
                "With this kernel the points surround the origin, so no plane parts them from it, "
                "and f is 0 everywhere. Use RBF()."
            )
        self._keep(sample)
        self.alpha_: Vector = solution.a
        self.at_bound_ = (solution.a == weights) & (weights > 0)
        self.support_ = solution.a.nonzero()[0]
        self.dual_coef_ = solution.a[self.support_]
        # A free support vector has f = 0. Rounding must not make it an outlier.
        self.intercept_: float = solution.bias + solution.certificate.kkt_violation + noise
        self.offset_ = -self.intercept_
        self._vouch(solution)
        return self

    def score_samples(self, X: Any) -> Vector:
        """f − b: the lower, the more unusual."""
        return self._expansion(X)

    def decision_function(self, X: Any) -> Vector:
        return self._expansion(X) + self.intercept_

    def predict(self, X: Any) -> Indices:
        """+1 for a usual point, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def fit_predict(self, X: Any, y: object = None, **options: Any) -> Indices:
        return self.fit(X, y, **options).predict(X)
