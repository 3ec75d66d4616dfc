"""The two-class support vector machine.

    minimise  ½‖w‖² + C Σξᵢ   subject to  yᵢ f(xᵢ) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

Its dual has one αᵢ per point, with 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0, and gives f(x) = Σ αᵢyᵢ K(xᵢ, x) + b.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Matrix, Rows, Vector, as_classes, dense
from svm_core.errors import InvalidInput, NotSeparable
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import RBF, Linear
from svm_core.machines import checks
from svm_core.machines.starts import cold_start, warm_start
from svm_core.solver import precision
from svm_core.solver.gram import Gram
from svm_core.solver.problem import DualProblem, Iterate
from svm_core.solver.solve import Solution, solve

THINNEST_MARGIN = 1e-6  # a half-width below this, relative to the longest Φ(x), counts as none
_PLANE = np.empty((0, 2))


class Posed(NamedTuple):
    points: Rows
    classes: NDArray[Any]
    signs: Vector  # y, as −1 or +1
    bounds: Vector  # the upper bound of every α
    dual: DualProblem


@dataclass(eq=False)
class TwoClassSVC:
    """What `SVC` is when it has two classes; `svc.py` lists the attributes."""

    kernel: Kernel = field(default_factory=RBF)
    C: float = 1.0

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        start: "TwoClassSVC | None" = None,
    ) -> Self:
        """Solve the dual. `sample_weight` multiplies C point by point; 0 holds a point out.

        `start` is a machine fitted to nearly the same problem, such as before a point moved.
        It saves time, but where the optimum is not unique it can change which one is found.
        """
        posed = self.pose(X, y, sample_weight)
        return self._solve(posed, start._carried_to(posed) if start else None)

    def _carried_to(self, posed: Posed) -> Vector:
        """This machine's α, made feasible for another problem."""
        checks.require_fitted(self, posed.points)
        return warm_start(self._a, self._bounds, posed.signs, posed.bounds)

    def _solve(self, posed: Posed, guess: Vector | None) -> Self:
        """`guess` is a feasible α near the optimum."""
        signs = posed.signs
        alpha = cold_start(posed.dual.K, signs, posed.bounds) if guess is None else guess
        watch = _require_a_margin if math.isinf(self.C) else None
        solution = solve(
            posed.dual, signs * alpha, newton_first=guess is not None, after_phase=watch
        )
        return self.adopt(posed, solution)

    def pose(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Posed:
        """The first half of `fit`: check the data, and set up the dual problem."""
        points = checks.points_for(self.kernel, X)
        classes, codes = as_classes(y, points.shape[0])
        if len(classes) > 2:
            raise InvalidInput(f"This needs two classes, but y has {len(classes)}.")
        return self._pose(points, classes, codes, sample_weight)

    def _pose(
        self,
        points: Rows,
        classes: NDArray[Any],
        codes: Indices,
        weights: ArrayLike | None,
        K: Gram | None = None,
    ) -> Posed:
        signs, bounds = 2.0 * codes - 1, checks.upper_bounds(self.C, weights, codes)
        dual = DualProblem.signed(K or Gram.of(self.kernel, points), signs, signs, bounds)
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
        self.at_bound_ = (self.alpha_ == bounds) & (bounds > 0)
        self.margins_: Vector = 1 - signs * (solution.g - solution.bias)
        self.certificate_ = solution.certificate
        self.duality_gap_ = solution.certificate.gap
        self.converged_ = solution.certificate.converged
        self.n_iter_ = solution.steps
        self._points = points
        self._a: Vector = solution.a
        self._bounds: Vector = bounds
        self.dual_coef_: Vector = solution.a[self.support_]
        vars(self).pop("support_vectors_", None)
        vars(self).pop("w_norm_", None)
        return self

    @cached_property
    def support_vectors_(self) -> Rows:
        return self._points[self.support_]

    def decision_function(self, X: Any) -> Vector:
        """f(x) for every row of X."""
        points = checks.require_fitted(self, self.kernel.accept(X))
        return self.kernel.expand(self.support_vectors_, self.dual_coef_, points) + self.intercept_

    def decision_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """f over a grid in the plane: entry [row, column] is f(xs[column], ys[row])."""
        checks.require_fitted(self, _PLANE)
        return self.kernel.expand_on_grid(
            self.support_vectors_, self.dual_coef_, self.intercept_, xs, ys
        )

    @property
    def coef_(self) -> Vector:
        """w. With more than two classes, a row for each machine."""
        return linear_weights(self)

    @cached_property
    def w_norm_(self) -> float | None:
        """‖w‖, or None if the kernel matrix is indefinite, so that there is no feature space."""
        if not len(self.support_):
            return 0.0
        # Mercer's condition is about all the points, but ‖w‖ needs only the support vectors.
        chosen = self.support_ if self.kernel.is_mercer else slice(None)
        K = Gram.of(self.kernel, self._points[chosen])
        if not precision.is_positive_semidefinite(K):
            return None
        return math.sqrt(precision.quadratic_form(K, self._a[chosen]))

    @property
    def width_(self) -> float | None:
        """The width of the margin, 2/‖w‖; None where w is 0 or does not exist."""
        return 2 / self.w_norm_ if self.w_norm_ else None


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


def linear_weights(machine: Any) -> Matrix:
    """w = Σ αᵢyᵢxᵢ, of any machine. Only the linear kernel's lives in the input space."""
    if not isinstance(machine.kernel, Linear):
        raise AttributeError("coef_ exists only for the Linear kernel.")
    w: Matrix = dense(machine.dual_coef_.T @ machine.support_vectors_)
    return w
