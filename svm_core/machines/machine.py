"""What all kernel machines are: f(x) = Σ aᵢ K(xᵢ, x) + b, with a certificate.

The textbook's names are `w_`, `b_` and `alpha_`. Beside them stand scikit-learn's, in its shapes.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np

from svm_core.arrays import Indices, Matrix, Rows, Vector, dense
from svm_core.errors import Unavailable
from svm_core.kernels import names
from svm_core.kernels.base import Kernel, KernelLike
from svm_core.kernels.vector import Linear
from svm_core.machines.estimator import Estimator
from svm_core.machines.samples import Sample
from svm_core.solver.precision import is_nearly_semidefinite
from svm_core.solver.solve import Solution


@dataclass(eq=False, repr=False)
class Machine(Estimator):
    kernel: KernelLike | str = "rbf"
    _: KW_ONLY
    degree: int = 3
    gamma: float | Literal["scale", "auto"] = "scale"
    coef0: float = 0.0
    # These tune LIBSVM's approximation. They cannot change an exact result, and have no effect.
    tol: float = 1e-3
    max_iter: int = -1
    shrinking: bool = True
    cache_size: float = 200
    verbose: bool = False

    def _read(self, X: Any) -> Sample:
        """The training points, with the kernel that the arguments mean for them."""
        sample = Sample.to_fit(names.reader_for(self.kernel), X)
        if sample.given.is_precomputed:  # the sample's own kernel looks values up in X
            return sample
        kernel = names.chosen(self.kernel, sample.points, self.gamma, self.degree, self.coef0)
        return sample if kernel is sample.given else sample._replace(kernel=kernel, given=kernel)

    def _store(self, sample: Sample, support: Indices, a: Vector, solution: Solution) -> None:
        """Become f(x) = Σ aᵢ K(xᵢ, x), where `a` has an entry for each of the points `support`."""
        self._begin(sample)
        self.support_, self._dual_coef = support, a[None]
        self._store_certificate(solution.certificate)
        self.n_iter_: Any = solution.steps

    def _store_bias(self, bias: float) -> None:
        """The solver's bias is for centred points."""
        centre = self._sample.centre
        self.b_ = bias if centre is None else bias - float(self.w_ @ centre)
        self.intercept_ = np.array([self.b_])

    @property
    def _vectors(self) -> Rows:
        """The support vectors as the solver had them. Since Σa = 0, centring leaves w as it is."""
        return self._sample.points[self.support_]

    def _expansion(self, X: Any) -> Vector:
        """f − b."""
        kernel, points, *_ = self._new_sample(X)
        return kernel.expand(self._vectors, self._dual_coef[0], points)

    @property
    def kernel_(self) -> Kernel:
        self._require_fitted()
        return self._sample.given

    @property
    def centre_(self) -> Vector | None:
        """What a linear fit took from every row before it solved, if anything."""
        self._require_fitted()
        return self._sample.centre

    @property
    def w_(self) -> Vector:
        """w = Σ αᵢyᵢxᵢ."""
        self._require_linear("w_")
        return np.asarray(self._dual_coef[0] @ self._vectors)

    @property
    def coef_(self) -> Rows:
        """w, as a matrix of one row."""
        self._require_linear("coef_")
        return self._like_X(self.w_[None])

    @property
    def dual_coef_(self) -> Rows:
        """αy, with a column for each support vector."""
        self._require_fitted()
        return self._like_X(self._dual_coef)

    @property
    def support_vectors_(self) -> Rows:
        self._require_fitted()
        centre = self._sample.centre
        return self._like_X(self._vectors if centre is None else self._vectors + centre)

    @property
    def n_support_(self) -> Indices:
        self._require_fitted()
        return np.array([len(self.support_)])

    @property
    def shape_fit_(self) -> tuple[int, ...]:
        self._require_fitted()
        size, features = self._sample.size, self._sample.features
        return (size,) if features is None else (size, features)

    @property
    def fit_status_(self) -> int:
        self._require_fitted()
        return 0 if self.converged_ else 1

    def _require_linear(self, wanted: str) -> None:
        if not isinstance(self.kernel_, Linear):  # the others' w is not in the input space
            raise Unavailable(f"{wanted} exists only for the linear kernel.")

    def _like_X(self, matrix: Matrix) -> Rows:
        """After a fit to sparse rows, scikit-learn's attributes are sparse too."""
        if not self._sample.was_sparse:
            return dense(matrix)
        from scipy.sparse import csr_matrix

        return csr_matrix(matrix)

    def _result(self) -> str:
        kernel, points, *_ = self._sample
        count = f"{len(self.support_):,} of {self._sample.size:,} points support it"
        if self.converged_ and not (
            kernel.is_mercer or is_nearly_semidefinite(kernel, points, 300)
        ):
            return f"{count}, only locally optimal, since K is indefinite"
        return f"{count}, {super()._result()}"
