"""The two-class support vector machine.

    minimise  ½‖w‖² + C Σξᵢ   subject to  yᵢ f(xᵢ) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

Its dual has one αᵢ per point, with 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0, and gives f(x) = Σ αᵢyᵢ K(xᵢ, x) + b.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Matrix, Vector
from svm_core.errors import InvalidInput, NotSeparable
from svm_core.kernels.base import KernelLike
from svm_core.kernels.vector import RBF
from svm_core.labels import as_classes, as_weights, require_weight
from svm_core.machines import checks
from svm_core.machines.machine import Machine
from svm_core.machines.samples import Sample, require_alike
from svm_core.machines.starts import cold_start, warm_start
from svm_core.solver import precision
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem, Iterate
from svm_core.solver.solve import Solution, solve

THINNEST_MARGIN = 1e-6  # a half-width below this, relative to the longest Φ(x), counts as none


@dataclass
class Posed:
    sample: Sample
    classes: NDArray[Any]
    codes: Indices  # each point's class, 0 or 1
    weights: Vector
    K: Gram
    C: float = 1.0
    guess: Vector | None = None  # a feasible α near the optimum

    def at(self, C: float) -> "Posed":
        return Posed(self.sample, self.classes, self.codes, self.weights, self.K, C, self.guess)

    @cached_property
    def signs(self) -> Vector:
        return 2.0 * self.codes - 1

    @cached_property
    def bounds(self) -> Vector:
        """The upper bound of every α."""
        if math.isinf(self.C):
            return np.where(self.weights > 0, self.C, 0.0)
        return self.C * self.weights

    @cached_property
    def dual(self) -> DualProblem:
        return DualProblem.signed(self.K, self.signs, self.signs, self.bounds)


class TwoClass(Machine, ABC):
    """What a classifier is when it has two classes; `svc.py` lists the attributes."""

    _estimator_type = "classifier"
    C_: float

    @abstractmethod
    def _solve(self, posed: Posed, start: "TwoClass | None") -> Self:
        """Choose C, solve, and `adopt` the result."""

    def adopt(self, posed: Posed, solution: Solution) -> Self:
        """Become the machine that this α gives, be it optimal or not."""
        self._keep(posed.sample)
        self._a, self._bounds = solution.a, posed.bounds
        self.classes_, self._codes = posed.classes, posed.codes
        self.alpha_: Vector = np.abs(solution.a)
        # Far from all points an RBF machine is just b, so rounding must not give b a sign.
        is_zero = abs(solution.bias) <= min(1e-12, 4 * solution.certificate.rounding)
        self.intercept_ = 0.0 if is_zero else solution.bias
        self.support_ = self.alpha_.nonzero()[0]
        self.dual_coef_ = solution.a[self.support_]
        self.at_bound_ = (self.alpha_ == self._bounds) & (self._bounds > 0)
        self.margins_: Vector = 1 - posed.signs * (solution.g - solution.bias)
        self._vouch(solution)
        return self

    def decision_function(self, X: Any) -> Vector:
        """f(x) for every row of X."""
        return self._expansion(X) + self.intercept_

    def decision_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """f over a grid in the plane: entry [row, column] is f(xs[column], ys[row])."""
        self._require_two_classes("decision_grid")
        require_alike(Sample(self.kernel_, None, 2, None), self._sample, type(self).__name__)
        return self.kernel_.expand_on_grid(
            self.support_vectors_, self.dual_coef_, self.intercept_, xs, ys
        )

    @property
    def n_support_(self) -> Indices:
        """How many support vectors each of `classes_` has."""
        self._require_fitted()
        return np.bincount(self._codes[self.support_], minlength=len(self.classes_))

    def _require_two_classes(self, _wanted: str) -> None:
        self._require_fitted()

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
        return math.sqrt(precision.quadratic_form(K, self._a[chosen]))

    @property
    def width_(self) -> float | None:
        """The width of the margin, 2/‖w‖; None where w is 0 or does not exist."""
        self._require_two_classes("width_")
        return 2 / self.w_norm_ if self.w_norm_ else None


@dataclass(eq=False, repr=False)
class TwoClassSVC(TwoClass):
    kernel: KernelLike = RBF()
    C: float = 1.0

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        start: TwoClass | None = None,
    ) -> Self:
        return self._solve(self.pose(X, y, sample_weight), start)

    def pose(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Posed:
        """Check the data and set up the dual problem, for those who would watch it being solved."""
        sample = Sample.to_fit(self.kernel, X)
        classes, codes = as_classes(y, sample.size)
        if len(classes) > 2:
            raise InvalidInput(f"This needs two classes, but y has {len(classes)}.")
        weights, K = as_weights(sample_weight, len(codes)), Gram.of(sample.kernel, sample.points)
        require_weight(classes, codes, weights)
        return Posed(sample, classes, codes, weights, K, checks.positive_C(self.C))

    def _solve(self, posed: Posed, start: TwoClass | None) -> Self:
        posed = posed.at(checks.positive_C(self.C))
        signs, bounds = posed.signs, posed.bounds
        guess = posed.guess
        if start is not None:
            start._require_two_classes("a warm start")
            require_alike(posed.sample, start._sample, "the machine to start from")
            guess = warm_start(start._a, start._bounds, signs, bounds)
        alpha = cold_start(posed.K, signs, bounds) if guess is None else guess
        watch = _require_a_margin if math.isinf(self.C) else None
        solution = solve(
            posed.dual, signs * alpha, newton_first=guess is not None, after_phase=watch
        )
        self.adopt(posed, solution).C_ = float(self.C)
        return self


def _require_a_margin(point: Iterate, _steps: int) -> None:
    """Any feasible α names a point in each class's convex hull. The two are 2‖w‖/Σα apart,
    and no margin can be wider than that.
    """
    total = np.abs(point.a).sum()
    if total == 0:
        return
    half_width_squared = (point.a / total) @ ((point.problem.z - point.g) / total)
    thinnest = THINNEST_MARGIN**2 * point.problem.K.scale
    if not half_width_squared > -thinnest:  # negative, or α has run away to infinity
        raise NotSeparable(
            "This kernel matrix is indefinite, and the hard-margin problem has no optimum. "
            "Use a finite C."
        )
    if half_width_squared < thinnest:
        raise NotSeparable(
            "Not separable: the convex hulls of the two classes meet in feature space, or come "
            "closer than arithmetic can resolve. Use a finite C or a richer kernel.",
            weights=2 * np.abs(point.a) / total,
        )
