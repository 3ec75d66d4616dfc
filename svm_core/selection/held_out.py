"""Exact leave-one-out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Rows, Vector
from svm_core.machines.classifier import Posed
from svm_core.machines.svc import SVC, point_weights
from svm_core.solver.precision import is_positive_semidefinite
from svm_core.solver.problem import DualProblem
from svm_core.solver.solve import solve

ZERO = 1e-9  # a smaller |f| is rounding, and f = 0 predicts the first class


def leave_one_out(svc: SVC, X: Any, y: ArrayLike) -> NDArray[Any]:
    """For every point, what a machine like `svc` predicts when it is trained on all the others.

    The result is exact, but with two classes few machines need training.
    Leaving out a point with α = 0 changes
    nothing, and leaving out a misclassified one cannot help it. `svc` itself is not changed.
    """
    svc = replace(svc, probability=False)  # which has no part in a prediction
    points, whole = svc.kernel.accept(X), replace(svc).fit(X, y)
    codes = whole.classes_.searchsorted(y)
    is_simple = len(whole.classes_) == 2 and svc.class_weight != "balanced"
    weights = point_weights(svc.class_weight, whole.classes_, codes)
    posed = whole.pose(points, y, weights) if is_simple else None
    if posed and is_positive_semidefinite(posed.dual.K):
        predicted = _from_the_optimum(whole, posed)
    else:  # the weights depend on every point, or the optimum on where the solver starts
        predicted = np.array(
            [_refitted(svc, points, whole.classes_, codes, i) for i in range(len(codes))]
        )
    labels: NDArray[Any] = whole.classes_[predicted]
    return labels


def _refitted(svc: SVC, points: Rows, classes: NDArray[Any], codes: Indices, i: int) -> int:
    others = np.delete(np.arange(len(codes)), i)
    if len(set(codes[others].tolist())) == 1:
        return int(codes[others[0]])
    weights = svc.class_weight
    if isinstance(weights, Mapping):  # this fold may lack a class
        weights = {c: weights[c] for c in classes[codes[others]].tolist() if c in weights}
    fold = replace(svc, class_weight=weights).fit(points[others], classes[codes[others]])
    if len(fold.classes_) == 2:
        return int(
            classes.searchsorted(
                fold.classes_[int(fold.decision_function(points[[i]]).item() > ZERO)]
            )
        )
    return int(classes.searchsorted(fold.predict(points[[i]])[0]))


def _from_the_optimum(whole: SVC, posed: Posed) -> Indices:
    f = posed.signs * whole.margins_
    in_doubt = (whole.alpha_ > 0) & (whole.margins_ > -ZERO)
    if whole.at_bound_[whole.support_].all():  # b depends on every point
        in_doubt[:] = True
    for i in np.flatnonzero(in_doubt):
        if (posed.signs == posed.signs[i]).sum() == 1:
            f[i] = -posed.signs[i]  # only the other class is left
        else:
            f[i] = _held_out(posed, posed.signs * whole.alpha_, int(i))
    return (f > ZERO).astype(np.intp)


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
