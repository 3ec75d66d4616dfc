"""Solving a `LinearProblem` for w itself.

Under a squared loss each a is a plain function of w. The primal is then a piecewise quadratic, on
which Newton's method ends in a few steps.

A hinge has a corner. Adding −½ρ(a − a₀)² to the dual rounds the corner off, and the problem is
solved again from each result a₀. That converges to the hinge's optimum (Rockafellar 1976).

On sparse rows `active_set.py` goes first, and usually leaves nothing more to do.
"""

import math
from collections.abc import Callable

import numpy as np

from svm_core.arrays import EPSILON, Rows, Vector, is_sparse
from svm_core.solver import active_set
from svm_core.solver.conjugate import conjugate_gradients
from svm_core.solver.linear_problem import LinearProblem, LinearSolution
from svm_core.solver.problem import GAP_TOLERANCE
from svm_core.solver.solve import certify

MAX_STEPS, MAX_ROUNDS = 2_000, 80  # a large C on separable rows takes many short Newton steps
LARGEST_FACTORED = 1_500  # a larger Newton equation, or a sparse one, goes to conjugate gradients
SHARPEST = 1e-7  # the narrowest rounded corner, beside the first


def solve_linear(problems: LinearProblem) -> list[LinearSolution]:
    goal, (count, n) = _goal(problems), problems.z.shape
    if active_set.pays(problems):
        w, a, gaps, rounds = active_set.improve(problems, goal)
    else:  # at w = 0 and a = 0, the whole objective is gap
        w, a = np.zeros((count, problems.X.shape[1])), np.zeros((count, n))
        gaps, rounds = np.ones(count), 0
    steps = [rounds] * count
    for k in np.flatnonzero(gaps > goal).tolist():
        problem = problems.only(k)
        if problem.is_squared:
            w[k], a[k], more = _newton(problem, w[k], problem.z, 2 * problem.C, math.inf, goal)
        else:
            w[k], a[k], more = _hinge(problem, w[k], a[k], goal)
        steps[k] += more
    certify(certificates := problems.certificates(w, a))
    return list(map(LinearSolution, w, a, certificates, steps))


def _goal(problems: LinearProblem) -> float:
    """The relative gap to aim for. Iterative methods pay for every digit. A factoring does not."""
    if not _is_iterative(problems.X):
        return 1e-14
    # Under a squared loss, the error in w is about the root of the gap.
    return 1e-11 if problems.is_squared else GAP_TOLERANCE / 2


def _hinge(problem: LinearProblem, w: Vector, a: Vector, goal: float) -> tuple[Vector, Vector, int]:
    gap, steps, C = problem.gap(w, a), 0, problem.C
    width = widest = float(np.abs(problem.z).max())
    sharpening = 2 if _is_iterative(problem.X) else 5  # conjugate gradients pay for a sharp corner
    for _ in range(MAX_ROUNDS):
        if gap <= goal:
            break
        z = problem.z + width * a * problem.inverse_C
        w, a, more = _newton(problem, w, z, C / width, C, max(goal, gap**1.5 / 10))
        earlier, gap, steps = gap, problem.gap(w, a), steps + more
        if GAP_TOLERANCE / 10 >= gap > earlier / 2:  # rounding allows no better
            break
        if more == MAX_STEPS:  # a sharper corner would only be harder
            break
        width = max(width / sharpening, SHARPEST * widest)
    return w, a, steps


def _newton(
    problem: LinearProblem, w: Vector, z: Vector, slope: Vector, C: Vector | float, goal: float
) -> tuple[Vector, Vector, int]:
    """Find the w with w = Xᵀa, where a = slope · excess(z − Xw), cut off at ±C."""

    def a_at(r: Vector) -> Vector:
        a = slope * problem.excess(r)
        return a if problem.is_squared else np.minimum(np.maximum(a, -C), C)

    X, Xt = problem.X, problem.Xt
    r = z - X @ w
    for step in range(MAX_STEPS):
        a = a_at(r)
        gradient = w - Xt @ a
        # Half the gradient's square is this problem's duality gap.
        size = float(w @ w + a @ problem.excess(r)) / 2
        if (square := gradient @ gradient) <= 2 * goal * size:
            break
        curvature = slope * ((a != 0) & (np.abs(a) < C))
        gain = max(goal * size / square, min(0.01, square / size))
        p = _direction(X, Xt, curvature, gradient, gain)
        change = X @ p
        t = _step_length(lambda t: (w + t * p) @ p - a_at(r - t * change) @ change, gradient @ p)  # noqa: B023
        if t * np.abs(change).max() <= 4 * EPSILON * np.abs(z - r).max() and step:
            break
        w, r = w + t * p, r - t * change
    return w, a_at(r), step + 1


def _is_iterative(X: Rows) -> bool:
    return is_sparse(X) or min(X.shape) > LARGEST_FACTORED


def _direction(X: Rows, Xt: Rows, curvature: Vector, gradient: Vector, gain: float) -> Vector:
    """Solve (I + Xᵀ diag(curvature) X) p = −gradient, by the smaller of X's two sides."""
    curved = np.flatnonzero(curvature)
    if _is_iterative(X):
        if 2 * len(curved) < len(curvature):
            X, curvature = X[curved], curvature[curved]
            Xt = X.T
        return conjugate_gradients(
            lambda v: v + Xt @ (curvature * (X @ v)), -gradient, gain, MAX_STEPS
        )
    B = X[curved] * np.sqrt(curvature[curved])[:, None]
    if 2 * len(B) > B.shape[1] or B.shape[1] < 200:
        return np.asarray(np.linalg.solve(_plus_identity(B.T @ B), -gradient), float)
    p: Vector = np.linalg.solve(_plus_identity(B @ B.T), B @ gradient) @ B - gradient
    return p


def _plus_identity(square: Vector) -> Vector:
    """With a trace of the diagonal too, in case the 1 is lost beside it."""
    diagonal = square.ravel()[:: len(square) + 1]
    diagonal += 1 + 4 * EPSILON * diagonal
    return square


def _step_length(derivative: Callable[[float], float], at_start: float) -> float:
    """The whole step, or else about where the objective stops falling: by the Illinois method."""
    (t0, d0), (t1, d1) = (0.0, at_start), (1.0, derivative(1.0))
    if d1 <= 0 or at_start >= 0:
        return 1.0 if at_start < 0 else 0.0
    for _ in range(60):
        if abs(d1) <= -0.01 * at_start:
            break
        t = t1 - d1 * (t1 - t0) / (d1 - d0)
        d = derivative(t)
        (t0, d0), (t1, d1) = (t1, d1) if d * d1 < 0 else (t0, d0 / 2), (t, d)
    return t1
