"""LIBLINEAR's machines, for very many rows or features.

They differ from `SVC` and `SVR` with a linear kernel in two ways. The bias b is the weight of one
more feature, whose value is `intercept_scaling`, and so is penalised with w. And the loss may be
squared.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Matrix, Rows, Vector, dense, is_sparse, sparse_rows
from svm_core.errors import InvalidInput
from svm_core.kernels.vector import Linear
from svm_core.labels import (
    ClassWeight,
    as_classes,
    as_numbers,
    as_weights,
    class_weights,
    without_held_out_classes,
)
from svm_core.machines import checks
from svm_core.machines.convergence import warn_not_converged
from svm_core.machines.estimator import Estimator
from svm_core.machines.samples import Sample
from svm_core.machines.scores import Accuracy, RSquared
from svm_core.solver.linear_problem import LinearProblem
from svm_core.solver.primal import solve_linear

SHARED_VARIABLES = 30_000  # classes are solved together until they have so many
Task = tuple[Matrix, Matrix]  # z, and the factors of C, with a row for each of some machines


@dataclass(eq=False, repr=False, kw_only=True)
class LinearMachine(Estimator):
    C: float = 1.0
    fit_intercept: bool = True
    intercept_scaling: float = 1
    # These choose and tune LIBLINEAR's approximation, and have no effect on an exact result.
    dual: bool | Literal["auto"] = "auto"
    tol: float = 1e-4
    max_iter: int = 1000
    verbose: int = 0
    random_state: Any = None

    def _fit(
        self, sample: Sample, weights: Vector, tasks: Iterable[Task], epsilon: float, loss: str
    ) -> None:
        """`certificate_` is the weakest machine's. The training rows are not kept."""
        constant, (n, d), rows = self._constant(), sample.points.shape, np.flatnonzero(weights)
        X = sample.points if len(rows) == n else sample.points[rows]
        columns: Indices | slice = slice(None)
        if is_sparse(X) and X.nnz < d:  # as when words are hashed
            columns = np.flatnonzero(np.bincount(X.indices))  # `np.unique` is far slower
            X = X[:, columns]
        X, C = _with_column(X, constant), checks.finite_C(self.C) * weights
        kind = isinstance(self, LinearSVC), epsilon, loss.startswith("squared")
        solutions = []
        for z, factors in tasks:
            z, bounds = z.take(rows, axis=1), (C * factors).take(rows, axis=1)
            solutions += solve_linear(LinearProblem(X, X.T, z, bounds, *kind))

        self._begin(sample._replace(points=None))
        w = np.array([solution.w for solution in solutions])
        self.coef_: Rows = np.zeros((len(w), d))
        self.coef_[:, columns] = w[:, :-1]
        self.intercept_: Any = constant * w[:, -1] if constant else 0.0
        self.n_iter_ = max(solution.steps for solution in solutions)
        certificates = [solution.certificate for solution in solutions]
        self._store_certificate(max(certificates, key=lambda each: (not each.converged, each.gap)))
        if len(solutions) == 1:
            self.w_, self.b_ = self.coef_[0], float(np.ravel(self.intercept_)[0])
            self.alpha_ = np.zeros(n)
            self.alpha_[rows] = np.abs(solutions[0].a)
        if not self.converged_:
            warn_not_converged(type(self).__name__, sample)

    def _constant(self) -> float:
        """The value of the feature whose weight is the bias."""
        if not self.fit_intercept:
            return 0.0
        scale = self.intercept_scaling
        if not isinstance(scale, Real) or not 0 < scale < math.inf:
            raise InvalidInput(f"intercept_scaling must be a positive number, not {scale!r}.")
        return float(scale)

    def _values(self, X: Any) -> Matrix:
        points = self._new_sample(X).points
        return np.asarray(dense(points @ self.coef_.T) + self.intercept_)


@dataclass(eq=False, repr=False)
class LinearSVC(Accuracy, LinearMachine):
    """With more than two classes, each has a machine against all the others."""

    penalty: Literal["l2"] = "l2"
    loss: Literal["squared_hinge", "hinge"] = "squared_hinge"
    _: KW_ONLY
    multi_class: Literal["ovr"] = "ovr"
    class_weight: ClassWeight = None

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        checks.one_of("penalty", self.penalty, "l2")
        checks.one_of("loss", self.loss, "squared_hinge", "hinge")
        checks.one_of("multi_class", self.multi_class, "ovr")
        sample = Sample.of(Linear(), X)
        classes, codes = as_classes(y, sample.size)
        weights = as_weights(sample_weight, sample.size)
        classes, codes = without_held_out_classes(classes, codes, weights)
        by_point = class_weights(self.class_weight, classes, codes, weights)[codes]
        self._fit(sample, weights, _against_the_rest(codes, len(classes), by_point), 0, self.loss)
        self.classes_ = classes
        return self

    def decision_function(self, X: Any) -> Matrix:
        """f(x) for every row of X. With more classes, each one's f: the largest wins."""
        f = self._values(X)
        return f[:, 0] if f.shape[1] == 1 else f

    def predict(self, X: Any) -> NDArray[Any]:
        f = self.decision_function(X)
        return self.classes_.take(f.argmax(axis=1) if f.ndim > 1 else (f > 0).astype(np.intp))

    def sparsify(self) -> Self:
        """Keep `coef_` as a sparse matrix."""
        from scipy.sparse import csr_matrix

        self._require_fitted()
        self.coef_ = csr_matrix(self.coef_)
        return self

    def densify(self) -> Self:
        self._require_fitted()
        self.coef_ = dense(self.coef_)
        return self


@dataclass(eq=False, repr=False, kw_only=True)
class LinearSVR(RSquared, LinearMachine):
    epsilon: float = 0.0
    loss: Literal["epsilon_insensitive", "squared_epsilon_insensitive"] = "epsilon_insensitive"

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        checks.one_of("loss", self.loss, "epsilon_insensitive", "squared_epsilon_insensitive")
        sample = Sample.of(Linear(), X)
        epsilon = checks.tube_epsilon(self.epsilon)
        z = as_numbers(y, sample.size, "y")
        weights = as_weights(sample_weight, sample.size)
        self._fit(sample, weights, [(z[None], np.ones((1, 1)))], epsilon, self.loss)
        self.coef_ = self.w_
        return self

    def predict(self, X: Any) -> Vector:
        return self._values(X)


def _against_the_rest(codes: Indices, k: int, by_point: Vector) -> Iterator[Task]:
    """As in LIBLINEAR, a class's weight does not count where it is only one of the others."""
    owners, together = np.arange(k) if k > 2 else np.array([1]), 1 + SHARED_VARIABLES // len(codes)
    for first in range(0, len(owners), together):
        is_own = codes == owners[first : first + together, None]
        yield np.where(is_own, 1.0, -1.0), np.where(is_own | (k == 2), by_point, 1)


def _with_column(X: Rows, value: float) -> Rows:
    column = np.full((X.shape[0], 1), value)
    if not is_sparse(X):
        return np.hstack([X, column])
    from scipy.sparse import hstack

    starts = np.arange(len(column) + 1, dtype=X.indptr.dtype)
    return hstack([X, sparse_rows((column[:, 0], 0 * starts[1:], starts))])
