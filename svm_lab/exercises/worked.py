"""A Scene solved in exact fractions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from svm_core import InvalidInput
from svm_core.arrays import Vector
from svm_core.theory.exact import ExactSolution, solve_exactly
from svm_core.theory.rational import Exact, exact, fraction
from svm_lab.scenes.fitting import Unfitted, fit
from svm_lab.scenes.scene import Point, Scene
from svm_lab.views.layers import NUMBERED_POINTS
from svm_lab.views.notes import obstacle

MOST_DIGITS = 40


@dataclass(frozen=True)
class Worked:
    """K(u, v) = (gamma u·v + coef0)^degree, which by default is linear."""

    points: Sequence[Point]
    C: Fraction | float = math.inf
    degree: int = 1
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(0)
    guess: Vector | None = None

    @property
    def is_linear(self) -> bool:
        return self.degree == 1 and self.gamma == 1 and not self.coef0

    @property
    def is_hard(self) -> bool:
        return math.inf == self.C

    @cached_property
    def X(self) -> Exact:
        return exact([point[:2] for point in self.points])

    @cached_property
    def y(self) -> Exact:
        return exact([2 * point[2] - 1 for point in self.points])

    @cached_property
    def K(self) -> Exact:
        K: Exact = (self.gamma * (self.X @ self.X.T) + self.coef0) ** self.degree
        return K

    @cached_property
    def solution(self) -> ExactSolution:
        return solve_exactly(self.K, self.y, self.C, self.guess)

    @property
    def w(self) -> Exact:
        """Of a linear machine."""
        w: Exact = (self.y * self.solution.alpha) @ self.X
        return w


def work_out(scene: Scene) -> Worked:
    """Raises InvalidInput, with the reason, for a scene that has no readable exact solution."""
    learner, points = scene.learner, scene.data.points
    if len(points) > NUMBERED_POINTS:
        raise InvalidInput(
            f"A worked solution takes up to {NUMBERED_POINTS} points, and here are {len(points):,}."
        )
    if learner.kernel not in ("linear", "polynomial"):
        raise InvalidInput("Only the linear and the polynomial kernel have values in fractions.")
    if not learner.build_kernel().is_mercer:
        raise InvalidInput("With coef0 < 0 the kernel has no feature space, and so no w or width.")
    if isinstance(result := fit(scene), Unfitted):
        raise InvalidInput(obstacle(scene, result).beside(["hard", "tools"]).text)
    parameters: dict[str, Any] = {
        name: value if name == "degree" else fraction(value)
        for name, value in learner.kernel_parameters().items()
    }
    C = math.inf if learner.hard else fraction(learner.C)
    worked = Worked(points, C, guess=result.svc.alpha_, **parameters)
    if _too_long(worked.K.ravel()) or _too_long(worked.solution.alpha):
        raise InvalidInput(
            f"The exact fractions have more than {MOST_DIGITS} digits. "
            "Round the points to the grid, or choose a lower degree or a rounder γ."
        )
    return worked


def _too_long(values: Exact) -> bool:
    return any(max(abs(v.numerator), v.denominator) >= 10**MOST_DIGITS for v in values)
