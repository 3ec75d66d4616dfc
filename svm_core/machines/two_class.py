"""What a classifier knows once it has been fitted to two classes."""

import math
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Indices, Matrix, Vector
from svm_core.machines.binary import TrainingProblem, bounds_at
from svm_core.machines.machine import Machine
from svm_core.machines.samples import Sample, require_alike
from svm_core.machines.starts import Start
from svm_core.solver import precision
from svm_core.solver.gram import Gram
from svm_core.solver.solve import Solution


class Summary(NamedTuple):
    """What LIBSVM reports of a two-class machine."""

    steps: int
    dual: float
    C: float
    alpha_sum: float
    support_vectors: int
    at_bound: int


class TwoClass(Machine):
    """`svc.py` lists the attributes."""

    def adopt(self, problem: TrainingProblem, solution: Solution) -> Self:
        """Become the machine that this α gives, be it optimal or not."""
        sample, classes, codes = problem.sample, problem.classes, problem.codes
        return self._become(sample, classes, codes, problem.weights, problem.C, solution)

    def _become(
        self,
        sample: Sample,
        classes: NDArray[Any],
        codes: Indices,
        weights: Vector,
        C: float,
        solution: Solution,
    ) -> Self:
        a, bounds = solution.a, bounds_at(C, weights)
        support = np.concatenate([(a < 0).nonzero()[0], (a > 0).nonzero()[0]])  # class by class
        self._store(sample, support, a[support], solution)
        # Far from all points an RBF machine is just b, so rounding must not give b a sign.
        is_zero = abs(solution.bias) <= min(1e-12, 4 * solution.certificate.rounding)
        self.classes_ = classes
        self._codes = codes
        self._start = Start(a, bounds)
        self._store_bias(0.0 if is_zero else solution.bias)
        self.C_, self.n_iter_ = C, np.array([solution.steps])
        self.alpha_: Vector = np.abs(a)
        self.at_bound_ = (self.alpha_ == bounds) & (bounds > 0)
        self.margins_: Vector = 1 - (2.0 * codes - 1) * (solution.g - solution.bias)
        return self

    def decision_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """f over a grid in the plane: entry [row, column] is f(xs[column], ys[row])."""
        self._require_two_classes("decision_grid")
        plane = self._sample._replace(features=2, names=None)
        require_alike(plane, self._sample, type(self).__name__)
        return self.kernel_.expand_on_grid(self._vectors, self._dual_coef[0], self.b_, xs, ys)

    @property
    def n_support_(self) -> Indices:
        """How many support vectors each of `classes_` has."""
        self._require_fitted()
        return np.bincount(self._codes[self.support_], minlength=len(self.classes_))

    def _require_two_classes(self, _wanted: str) -> None:
        self._require_fitted()

    @property
    def w_(self) -> Vector:
        self._require_two_classes("w_")
        return super().w_

    @cached_property
    def w_norm_(self) -> float | None:
        """‖w‖, or None if the kernel matrix is indefinite, so that there is no feature space."""
        self._require_two_classes("w_norm_")
        if not len(self.support_):
            return 0.0
        # Mercer's condition is about all the points, but ‖w‖ needs only the support vectors.
        kernel, points, *_ = self._sample
        chosen = self.support_ if kernel.is_mercer else slice(None)
        K = Gram.of(kernel, points[chosen])
        if not precision.is_positive_semidefinite(K):
            return None
        return math.sqrt(precision.quadratic_form(K, self._start.a[chosen]))

    @property
    def width_(self) -> float | None:
        """The width of the margin, 2/‖w‖; None where w is 0 or does not exist."""
        self._require_two_classes("width_")
        return 2 / self.w_norm_ if self.w_norm_ else None
