"""Judging a machine on points that it has not seen."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Vector
from svm_core.machines.classifier import SVC, Posed
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve

ZERO = 1e-9  # a smaller |f| is rounding, and f = 0 predicts the first class


def leave_one_out(svc: SVC, X: ArrayLike, y: ArrayLike) -> NDArray[Any]:
    """For every point, what a machine like `svc` predicts when it is trained on all the others.

    The result is exact, but few machines need training. Leaving out a point with α = 0 changes
    nothing, and leaving out a misclassified one cannot help it. `svc` itself is not changed.
    """
    whole = replace(svc).fit(X, y)
    posed = whole.pose(X, y)
    f = posed.signs * whole.margins_
    convex = posed.dual.K.is_positive_semidefinite()
    if convex and (~whole.at_bound_[whole.support_]).any():
        in_doubt = (whole.alpha_ > 0) & (whole.margins_ > -ZERO)
    else:  # b depends on every point, or the optimum on where the solver starts
        in_doubt = np.ones(len(f), dtype=bool)
    for i in np.flatnonzero(in_doubt):
        if (posed.signs == posed.signs[i]).sum() == 1:
            f[i] = -posed.signs[i]  # only the other class is left
        elif convex:
            f[i] = _held_out(posed, posed.signs * whole.alpha_, int(i))
        else:
            others = np.arange(len(f)) != i
            fold = replace(svc).fit(posed.points[others], posed.signs[others])
            f[i] = fold.decision_function(posed.points[[i]]).item()
    labels: NDArray[Any] = posed.classes[(f > ZERO).astype(int)]
    return labels


def _held_out(posed: Posed, optimum: Vector, i: int) -> float:
    """f(xᵢ) at the optimum without point i, which is near the optimum with it."""
    lo, hi = posed.dual.lo.copy(), posed.dual.hi.copy()
    lo[i] = hi[i] = 0.0
    problem = replace(posed.dual, lo=lo, hi=hi)
    solution = solve(problem, _handed_over(problem, optimum, i), newton_first=True)
    return float(problem.z[i] - solution.g[i] + solution.bias)


def _handed_over(problem: DualProblem, a: Vector, i: int) -> Vector:
    """A feasible start: aᵢ goes to the variables that have room for it, the free ones first."""
    a, surplus = a.copy(), a[i]
    a[i] = 0.0
    room = problem.hi - a if surplus > 0 else a - problem.lo
    is_free = (a > problem.lo) & (a < problem.hi)
    for j in np.lexsort((-problem.K.row(i), ~is_free, room == 0)):
        if room[j] >= abs(surplus):
            a[j] += surplus
            break
        surplus -= np.sign(surplus) * room[j]
        a[j] = (problem.hi if surplus > 0 else problem.lo)[j]
    return a
