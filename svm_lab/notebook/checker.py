"""Whether a student's α and b solve the dual, and if not, why.

It tests the KKT conditions, and compares with no α of its own: the optimum need not be unique.
"""

import math
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from svm_core import SVC, InvalidInput, NotSeparable, Precomputed
from svm_core.arrays import Indices, Matrix, Vector
from svm_core.kernels.given import Lookup, as_matrix
from svm_core.labels import as_numbers
from svm_core.machines.checks import positive_C
from svm_core.solver.precision import is_nearly_semidefinite

Cause: TypeAlias = Literal[
    "labels", "not finite", "box", "equality", "sign of b", "b", "stopped early", "not separable"
]
NEGLIGIBLE = 1e-5  # beside the largest α: what a QP library leaves between an α and its bound
NAMED_POINTS = 8
CLOSE = 0.05  # a smaller violation is a matter of patience rather than a mistake


@dataclass(frozen=True, repr=False)
class Report:
    """It is true if the answer is optimal, and it prints as its message."""

    cause: Cause | None
    message: str
    points: tuple[int, ...] = ()  # those at fault, the worst first
    gap: float | None = None  # primal less dual objective, for a feasible α

    def __bool__(self) -> bool:
        return self.cause is None

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return "\n".join(textwrap.fill(line, 88) for line in self.message.splitlines())


def check_solution(
    K: ArrayLike, y: ArrayLike, C: float, alpha: ArrayLike, b: Any, tolerance: float = 1e-3
) -> Report:
    """Judge α and b, for f(xᵢ) = Σⱼ αⱼ yⱼ K[i, j] + b. `C=math.inf` is a hard margin.

    A point may miss its KKT condition by `tolerance`, in units of f, as in Platt's SMO.
    """
    matrix, C = as_matrix(K), positive_C(C)
    signs, alpha = as_numbers(y, len(matrix), "y"), _numbers(alpha, len(matrix), "alpha")
    bias = _numbers(b, 1, "b").item()
    if not tolerance > 0:
        raise InvalidInput(f"tolerance must be a positive number, not {tolerance!r}.")
    if len(labels := np.unique(signs)) != 2:
        raise InvalidInput(f"y must have two different labels, but it has {len(labels)}.")
    if labels.tolist() != [-1, 1]:
        mended = check_solution(matrix, np.where(signs == labels[0], -1, 1), C, alpha, b, tolerance)
        return Report(
            "labels",
            f"The labels are {labels[0]:g} and {labels[1]:g}, but the dual needs −1 and +1. "
            f"Solve it with np.where(y == {labels[0]:g}, -1, 1)."
            + " For those labels, this answer is optimal."
            * bool(mended),
        )
    if not np.isfinite([*alpha, bias]).all():
        culprit = "b" if np.isfinite(alpha).all() else "α"
        return Report(
            "not finite",
            f"{culprit} is NaN or infinite. Look for a division by 0: the curvature of two equal "
            "points is 0, and there may be no free α over which to take the mean for b.",
            tuple(np.flatnonzero(~np.isfinite(alpha)).tolist()),
        )
    answer = _Answer(matrix, signs, C, alpha, bias, tolerance)
    for fault in (answer.box_fault, answer.equality_fault):
        if (report := fault()) is not None:
            return report
    return answer.verdict()


def _numbers(values: Any, n: int, name: str) -> Vector:
    """NaN is let through, since it is a result to explain."""
    try:
        numbers = np.asarray(values, dtype=float).ravel()
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"{name} must be numeric, not {values!r:.40}.") from error
    if values is None or len(numbers) != n:
        wanted = f"{n} numbers, one for each point, be it 0" if name == "alpha" else "one number"
        raise InvalidInput(
            f"{name} must be {wanted}, not {'None' if values is None else len(numbers)}."
        )
    return numbers


@dataclass(frozen=True)
class _Answer:
    K: Matrix
    y: Vector
    C: float
    alpha: Vector
    b: float
    tolerance: float

    @property
    def negligible(self) -> float:
        return NEGLIGIBLE * min(float(np.abs(self.alpha).max()), self.C)

    @property
    def on_margin(self) -> Vector:
        """For each point, the b at which y·f = 1."""
        return self.y - self.K @ (self.alpha * self.y)

    def box_fault(self) -> Report | None:
        alpha, y = self.alpha, self.y
        excess = np.maximum(-alpha, alpha - self.C)
        if not len(outside := _worst(excess, self.negligible)):
            return None
        if (alpha < -self.negligible).any() and (alpha * y >= -self.negligible).all():
            hint = "Every α has the sign of its label. If these are αy, multiply them by y."
        else:
            hint = "Clip each step, so that both of its α stay within the box."
        values = _listed(f"α[{i}] = {alpha[i]:.7g}" for i in outside)
        return Report(
            "box", f"The box 0 ≤ α ≤ C = {self.C:g} is broken: {values}.\n{hint}", _ints(outside)
        )

    def equality_fault(self) -> Report | None:
        total = float(self.alpha @ self.y)
        if abs(total) <= 10 * self.negligible:
            return None
        hint = (
            "When α[j] changes by d, α[i] must change by −y[i]·y[j]·d, where d is taken after "
            "clipping. To clip α[i] as well undoes that."
        )
        if not self.alpha[self.y > 0].any():
            hint = "Only the class −1 has any α. That happens if the solver saw labels 0 and 1."
        if abs(total) < 1e-3 * self.alpha.max():
            hint = "That is slight. If α has been rounded or cut off, pass it as it was."
        return Report("equality", f"The constraint Σαy = 0 is broken: Σαy = {total:.4g}.\n{hint}")

    def misses(self, b: float) -> Vector:
        """By how much each point misses KKT: α < C needs y·f ≥ 1, and α > 0 needs y·f ≤ 1."""
        shortfall = self.y * (self.on_margin - b)
        has_room, is_used = self.alpha < self.C - self.negligible, self.alpha > self.negligible
        return np.maximum(shortfall * has_room, -shortfall * is_used)

    def bias_range(self) -> tuple[float, float]:
        """The b that KKT allows. Unless α is optimal, the ends cross."""
        misses_if_low, misses_if_high = (self.misses(b) > 0 for b in (-1e300, 1e300))
        return (
            float(self.on_margin[misses_if_low].max(initial=-math.inf)),
            float(self.on_margin[misses_if_high].min(initial=math.inf)),
        )

    def objectives(self) -> tuple[float, float]:
        """Dual and primal. A hard margin's w must first be stretched until every y·f ≥ 1."""
        a = self.alpha * self.y
        half_square, slack = a @ self.K @ a / 2, np.maximum(0, self.y * (self.on_margin - self.b))
        if math.isfinite(self.C):
            primal = half_square + self.C * slack.sum()
        else:
            primal = half_square / (1 - slack.max()) ** 2 if slack.max() < 1 else math.inf
        return float(self.alpha.sum() - half_square), float(primal)

    def verdict(self) -> Report:
        (dual, primal), misses = self.objectives(), self.misses(self.b)
        gap, allowed = max(0.0, primal - dual), 1.01 * self.tolerance  # LIBSVM's K is float32
        violators, (low, high) = _worst(misses, allowed), self.bias_range()
        if not len(violators):
            return Report(None, self._praise(dual, float(misses.max())), gap=gap)
        is_unfinished = low - high > 2 * allowed
        report = (
            self._unfinished(violators, dual, gap)
            if is_unfinished
            else self._bias_fault(violators, low, high, gap)
        )
        return replace(report, message=report.message + self._hint(report.cause, misses.max()))

    def _hint(self, cause: Cause | None, worst: float) -> str:
        if cause in ("sign of b", "not separable"):
            return ""
        if worst < CLOSE:
            unit = 10.0 ** math.floor(math.log10(worst))
            return (
                f"\nIt is close: it passes with tolerance={math.ceil(worst / unit) * unit:.1g}. "
                "More passes, or a stricter test for stopping, should close the rest."
            )
        if cause == "b":
            return (
                "\nOnly a point with 0 < α < C is sure to lie on its margin, where b = y − Σ αyK. "
                "If there is none, any b that keeps KKT will do."
            )
        if not self.alpha.any():
            return "\nEvery α is still 0, so no step was taken. Check L and H, and the sign of η."
        if replace(self, K=self.K * np.outer(self.y, self.y)).misses(self.b).max() < CLOSE:
            return (
                "\nIt would suit K[i, j]·y[i]·y[j]. If that is the plain kernel matrix, pass that."
            )
        return ""

    def _bias_fault(self, violators: Indices, low: float, high: float, gap: float) -> Report:
        right = f"{(low + high) / 2:.6g}"
        if high - low > self.tolerance:
            right = f"from {low:.6g} to {high:.6g}"
        opening = f"α is optimal, but b = {self.b:.6g}"
        if self.misses(-self.b).max() <= 1.01 * self.tolerance:
            message = (
                f"{opening} has the wrong sign: it must be {right}.\nHere f = Σ αyK + b. "
                "Platt's paper has f = Σ αyK − b, and LIBSVM's rho is also −b."
            )
            return Report("sign of b", message, _ints(violators), gap)
        return Report("b", f"{opening} is wrong: it must be {right}.", _ints(violators), gap)

    def _praise(self, dual: float, worst: float) -> str:
        used = self.alpha > self.negligible
        at_C = int((used & (self.alpha >= self.C - self.negligible)).sum())
        is_convex = is_nearly_semidefinite(
            Lookup(self.K, mercer=False), np.arange(len(used)), 1_000
        )
        local = " But K is indefinite, so a better α may exist elsewhere."
        return (
            f"Optimal: every point keeps its KKT condition to within {max(worst, 1e-15):.1g}. "
            f"The dual objective is {dual:.6g}, with {used.sum()} support vectors, {at_C} at C."
            + local
            * (not is_convex)
        )

    def _unfinished(self, violators: Indices, dual: float, gap: float) -> Report:
        try:
            best = SVC(Precomputed(), self.C).fit(self.K, self.y).certificate_.dual
        except NotSeparable as error:
            return Report("not separable", f"No α is optimal. {error}", _ints(violators), gap)
        margins = 1 - self.y * (self.on_margin - self.b)
        needs = {True: "is below C, so it needs y·f ≥ 1", False: "is above 0, so it needs y·f ≤ 1"}
        lines = [
            f"  point {i}: α = {self.alpha[i]:.6g} {needs[bool(margins[i] < 1)]}, "
            f"but y·f = {margins[i]:.5g}"
            for i in violators[:NAMED_POINTS]
        ]
        opening = (
            "Stopped early: α is feasible, but no b makes it optimal. With yours, KKT is violated "
            f"by more than {self.tolerance:g} at {len(violators)} of the {len(margins)} points"
            f"{', the worst being' * (len(violators) > NAMED_POINTS)}:"
        )
        reachable = f", and {best:.7g} can be reached" * (best > dual)
        closing = f"The duality gap is {gap:.4g}. Your dual objective is {dual:.7g}{reachable}."
        return Report("stopped early", "\n".join([opening, *lines, closing]), _ints(violators), gap)


def _worst(faults: Vector, allowed: float) -> Indices:
    order = np.argsort(-faults, kind="stable")
    return order[faults[order] > allowed]


def _ints(indices: Indices) -> tuple[int, ...]:
    return tuple(indices.tolist())


def _listed(items: Iterable[str]) -> str:
    every = list(items)
    more = len(every) - NAMED_POINTS
    return ", ".join(every[:NAMED_POINTS]) + f" and {more} more" * (more > 0)
