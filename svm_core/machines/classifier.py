"""The two-class support vector machine.

    minimise  ½‖w‖² + C Σξᵢ   subject to  yᵢ f(xᵢ) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

Its dual has one αᵢ per point, with 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0, and gives f(x) = Σ αᵢyᵢ K(xᵢ, x) + b.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Matrix, Points, Vector, as_points
from svm_core.errors import InvalidInput, NotSeparable
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import RBF, Linear
from svm_core.machines.starts import cold_start, warm_start
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem, Iterate
from svm_core.solver.solve import Solution, solve

THINNEST_MARGIN = 1e-6  # a half-width below this, relative to the longest Φ(x), counts as none


class Posed(NamedTuple):
    points: Points
    classes: NDArray[Any]
    signs: Vector  # y, as −1 or +1
    bounds: Vector  # the upper bound of every α
    dual: DualProblem


@dataclass(eq=False)
class SVC:
    """A support vector classifier. `C=math.inf` asks for a hard margin.

    After `fit`:
        classes_      the two labels, sorted; f > 0 means `classes_[1]`
        alpha_        α ≥ 0 for every training point
        intercept_    b
        support_      the indices with α > 0
        at_bound_     for every training point, whether its α is at C
        margins_      y·f for every training point
        certificate_  primal and dual objective, gap, KKT violation
        duality_gap_  the relative gap
        converged_    whether the gap is at most 1e-8 and rounding leaves f trustworthy
    """

    kernel: Kernel = field(default_factory=RBF)
    C: float = 1.0

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        start: "SVC | None" = None,
    ) -> Self:
        """Solve the dual. `sample_weight` multiplies C point by point; 0 holds a point out.

        `start` is a machine fitted to nearly the same problem, such as before a point moved.
        It saves time, but where the optimum is not unique it can change which one is found.
        """
        posed = self.pose(X, y, sample_weight)
        signs, bounds = posed.signs, posed.bounds
        if start is None:
            alpha = cold_start(posed.dual.K, signs, bounds)
        else:
            start._require_features(posed.points.shape[1])
            alpha = warm_start(start._a, start._bounds, signs, bounds)
        watch = _require_a_margin if math.isinf(self.C) else None
        solution = solve(
            posed.dual, signs * alpha, newton_first=start is not None, after_phase=watch
        )
        return self.adopt(posed, solution)

    def pose(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Posed:
        """The first half of `fit`: check the data, and set up the dual problem."""
        if not isinstance(self.kernel, Kernel):
            raise InvalidInput(
                f"kernel must be a kernel such as RBF(gamma=1), not {self.kernel!r}."
            )
        points = as_points(X)
        classes, signs = _signs(y, len(points))
        bounds = _bounds(self.C, sample_weight, signs)
        dual = DualProblem(
            K=Gram(self.kernel, points),
            z=signs,
            lo=np.where(signs > 0, 0.0, -bounds),
            hi=np.where(signs > 0, bounds, 0.0),
        )
        return Posed(points, classes, signs, bounds, dual)

    def adopt(self, posed: Posed, solution: Solution) -> Self:
        """The second half: become the machine that this α gives, be it optimal or not."""
        points, classes, signs, bounds, _ = posed
        self.classes_ = classes
        self.alpha_: Vector = np.abs(solution.a)
        # Far from all points an RBF machine is just b, so rounding must not give b a sign.
        is_zero = abs(solution.bias) <= min(1e-12, 4 * solution.certificate.rounding)
        self.intercept_ = 0.0 if is_zero else solution.bias
        self.support_ = self.alpha_.nonzero()[0]
        self.support_vectors_ = points[self.support_]
        self.at_bound_ = (self.alpha_ == bounds) & (bounds > 0)
        self.margins_: Vector = 1 - signs * (solution.g - solution.bias)
        self.certificate_ = solution.certificate
        self.duality_gap_ = solution.certificate.gap
        self.converged_ = solution.certificate.converged
        self.n_iter_ = solution.smo_steps
        self._points = points
        self._a: Vector = solution.a
        self._bounds: Vector = bounds
        self._weights: Vector = solution.a[self.support_]
        vars(self).pop("w_norm_", None)
        return self

    def decision_function(self, X: ArrayLike) -> Vector:
        """f(x) for every row of X."""
        points = as_points(X)
        self._require_features(points.shape[1])
        return self.kernel.expand(self.support_vectors_, self._weights, points) + self.intercept_

    def decision_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """f over a grid in the plane: entry [row, column] is f(xs[column], ys[row])."""
        self._require_features(2)
        return self.kernel.expand_on_grid(
            self.support_vectors_, self._weights, self.intercept_, xs, ys
        )

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        positive = self.decision_function(X) > 0
        labels: NDArray[Any] = self.classes_[positive.astype(int)]
        return labels

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are classified correctly."""
        predicted = self.predict(X)
        return float(np.mean(predicted == _one_per_point(y, len(predicted), "y")))

    @property
    def coef_(self) -> Vector:
        """w = Σ αᵢyᵢxᵢ. Only the linear kernel's w lives in the input space."""
        if not isinstance(self.kernel, Linear):
            raise AttributeError("coef_ exists only for the Linear kernel.")
        return self._weights @ self.support_vectors_

    @cached_property
    def w_norm_(self) -> float | None:
        """‖w‖, or None if the kernel matrix is indefinite, so that there is no feature space."""
        if not len(self.support_):
            return 0.0
        # Mercer's condition is about all the points, but ‖w‖ needs only the support vectors.
        chosen = self.support_ if self.kernel.is_mercer else slice(None)
        K = Gram(self.kernel, self._points[chosen])
        if not K.is_positive_semidefinite():
            return None
        return math.sqrt(K.quadratic_form(self._a[chosen]))

    @property
    def width_(self) -> float | None:
        """The width of the margin, 2/‖w‖; None where w is 0 or does not exist."""
        return 2 / self.w_norm_ if self.w_norm_ else None

    def _require_features(self, count: int) -> None:
        if not hasattr(self, "support_vectors_"):
            raise InvalidInput("This SVC has not been fitted yet: call fit(X, y) first.")
        if count != (expected := self.support_vectors_.shape[1]):
            raise InvalidInput(f"The SVC was fitted on {expected} features, but X has {count}.")


def _one_per_point(values: ArrayLike, n: int, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape != (n,):
        raise InvalidInput(f"X has {n} rows, so {name} needs {n} values, not shape {array.shape}.")
    return array


def _signs(y: ArrayLike, n: int) -> tuple[NDArray[Any], Vector]:
    """The sorted classes, and −1 or +1 for every label."""
    labels = _one_per_point(y, n, "y")
    if (labels != labels).any():
        raise InvalidInput("y has a missing label. Fill it in or drop the row.")
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise InvalidInput("y has missing labels, or mixes numbers and text.") from error
    if len(classes) == 1:
        raise InvalidInput(f"There is only one class ({classes[0]}). Add a point of another.")
    if len(classes) > 2:
        raise InvalidInput(f"SVC separates two classes, but y has {len(classes)}.")
    return classes, 2.0 * (labels == classes[1]) - 1


def _bounds(C: float, sample_weight: ArrayLike | None, signs: Vector) -> Vector:
    """The upper bound of every α."""
    if not isinstance(C, Real) or not C > 0:
        raise InvalidInput(f"C must be a positive number (math.inf: hard margin), not {C!r}.")
    if sample_weight is None:
        return np.full(len(signs), float(C))
    weights = _one_per_point(sample_weight, len(signs), "sample_weight")
    if weights.dtype.kind not in "biuf" or not ((weights >= 0) & (weights < math.inf)).all():
        raise InvalidInput("Every sample_weight must be a finite number, 0 or more.")
    if len(np.unique(signs[weights > 0])) < 2:
        raise InvalidInput("sample_weight leaves fewer than two classes with any weight.")
    return np.where(weights > 0, float(C), 0.0) * weights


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
