"""What all machines are: f(x) = Σ dual_coef_ᵢ K(support_vectors_ᵢ, x) + b, with a certificate."""

from dataclasses import fields
from typing import Any

import numpy as np

from svm_core.arrays import Indices, Matrix, Rows, Vector, dense
from svm_core.errors import Unavailable
from svm_core.kernels.given import as_kernel
from svm_core.kernels.vector import Linear
from svm_core.machines.estimator import Estimator
from svm_core.machines.samples import Sample, require_alike
from svm_core.solver.precision import is_nearly_semidefinite
from svm_core.solver.solve import Solution


class Machine(Estimator):
    support_: Indices
    dual_coef_: Rows

    def _keep(self, sample: Sample) -> None:
        """Forget any earlier fit, and become a machine of these points."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            del vars(self)[name]
        self._sample, self.kernel_ = sample, as_kernel(self.kernel)
        self._settings = self.get_params(deep=False)
        if sample.features is not None:
            self.n_features_in_ = sample.features
        if sample.names:
            self.feature_names_in_ = np.array(sample.names, dtype=object)

    def _vouch(self, solution: Solution) -> None:
        self.certificate_ = solution.certificate
        self.duality_gap_ = solution.certificate.gap
        self.converged_ = solution.certificate.converged
        self.n_iter_ = solution.steps

    def __sklearn_is_fitted__(self) -> bool:
        return "support_" in vars(self)

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            name = type(self).__name__
            raise Unavailable(f"This {name} has not been fitted yet: call fit(X, y) first.")

    def _new_sample(self, X: Any) -> Sample:
        """Points to predict, if they are like those of the fit."""
        self._require_fitted()
        require_alike(sample := Sample.of(self.kernel_, X), self._sample, type(self).__name__)
        return sample

    def _expansion(self, X: Any) -> Vector:
        """f − b."""
        kernel, points, *_ = self._new_sample(X)
        return kernel.expand(self.support_vectors_, self.dual_coef_, points)

    @property
    def support_vectors_(self) -> Rows:
        self._require_fitted()
        return self._sample.points[self.support_]

    @property
    def n_support_(self) -> Indices:
        self._require_fitted()
        return np.array([len(self.support_)])

    @property
    def coef_(self) -> Matrix:
        """w = Σ αᵢyᵢxᵢ. With more than two classes, a row for each machine."""
        self._require_fitted()
        if not isinstance(self.kernel_, Linear):  # the others' w is not in the input space
            raise Unavailable("coef_ exists only for the Linear kernel.")
        w: Matrix = dense(self.dual_coef_.T @ self.support_vectors_)
        return w

    def __repr__(self) -> str:
        kernel, *others = fields(self)  # type: ignore[arg-type]
        changed = [f for f in others if repr(getattr(self, f.name)) != repr(f.default)]
        shown = dict.fromkeys([kernel, others[0], *changed])
        arguments = ", ".join(f"{f.name}={getattr(self, f.name)!r}" for f in shown)
        call = f"{type(self).__name__}({arguments})"
        if not self.__sklearn_is_fitted__():
            return call
        if any(getattr(self, name) is not value for name, value in self._settings.items()):
            return f"<{call}: fitted with other settings>"
        count = f"{len(self.support_):,} of {self._sample.size:,} points"
        return f"<{call}: {count} support it, {self._verdict()}>"

    def _verdict(self) -> str:
        if not self.converged_:
            return f"NOT converged (gap {self.duality_gap_:.1g})"
        kernel, points, *_ = self._sample
        if kernel.is_mercer or is_nearly_semidefinite(kernel, points, most=300):
            return "optimal"
        return "only locally optimal, since K is indefinite"
