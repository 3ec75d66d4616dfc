"""The classifier that is set by ν: at most that share of the points lie inside the margin, and at
least that share are support vectors.

    minimise  ½ aᵀKa   subject to  0 ≤ αᵢ ≤ 1,  and Σα = νN/2 within each class

That is the dual problem with z = 0 and two sides. Its margins lie at f = ±ρ. Divided by ρ, it is
the ordinary machine at C = 1/ρ (Chang and Lin 2001), and is kept and certified as that.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svm_core.arrays import Indices, Matrix, Vector
from svm_core.errors import InvalidInput
from svm_core.machines.binary import ByC, Solved, TrainingProblem
from svm_core.machines.starts import Start, filled
from svm_core.solver.batch import Batch, solve_batch
from svm_core.solver.gram import StoredGram
from svm_core.solver.problem import Iterate
from svm_core.solver.solve import Solution, certified, certify, solve

LARGEST_C = 1e9  # times 1 / max K. Beyond it, rounding swamps the margin.


class ImpossibleNu(InvalidInput):
    """With the range of ν that is possible."""

    def __init__(self, nu: float, least: float, most: float) -> None:
        top = f"{_rounded(most, math.floor):g}"
        if nu > most:
            message = (
                f"nu = {nu:g} is infeasible. It must be above 0 and at most {top}: twice the "
                "smaller class's share of the points, for any two classes that meet."
            )
        else:
            bottom = _rounded(least * (1 + 1e-6), math.ceil)
            advice = f"Choose nu from {bottom:g} to {top}; or"
            if bottom > most:
                advice = "No nu leaves one, so"
            message = (
                f"nu = {nu:g} leaves no margin that arithmetic can resolve. Either the classes "
                f"overlap in feature space, or the features need scaling. {advice} use SVC, "
                "or a richer kernel."
            )
        super().__init__(message)
        self.nu, self.least, self.most = nu, least, most

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.nu, self.least, self.most)  # a parallel search pickles errors


def _rounded(value: float, way: Any) -> float:
    """To three digits, in a direction that stays within the range."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 2)
    return float(f"{way(round(value / unit, 9)) * unit:.3g}")


@dataclass(frozen=True)
class ByNu:
    """The bounds are 1 / max K in place of 1, so that f has about the size of 1."""

    nu: float

    def require_at_most(self, most: float) -> None:
        if self.nu > most * (1 + 1e-10):
            raise ImpossibleNu(self.nu, 0, most)

    def solve(
        self, problem: TrainingProblem, start: Start | None = None
    ) -> tuple[TrainingProblem, Solution]:
        most = float(most_nu(*np.bincount(problem.codes, problem.weights)))
        self.require_at_most(most)
        unit, signs = problem.at(1 / problem.K.scale), problem.signs
        dual = replace(unit.dual, z=np.zeros_like(signs), side=signs < 0)
        with certified(apart=True):
            found = solve(dual, signs * self._first_alpha(unit, start), newton_first=bool(start))
        if not (rho := found.offset) > problem.weights.max() / LARGEST_C:
            raise ImpossibleNu(self.nu, max(self.nu, least_nu(problem)), most)
        problem, b = problem.at(unit.C / rho), found.bias / rho
        a = np.where(np.abs(found.a) == unit.bounds, signs * problem.bounds, found.a / rho)
        point = Iterate(problem.dual, a, signs + found.g / rho)
        certificate = point.certificate(b)
        certify([certificate])
        return problem, Solution(a, point.g, b, certificate, found.steps)

    def _first_alpha(self, unit: TrainingProblem, start: Start | None) -> Vector:
        """In each class, Σα goes to the points that are likeliest to need it."""
        signs, bounds = unit.signs, unit.bounds
        alpha, shares = np.zeros((2, len(signs)))
        if start:
            n = min(len(signs), len(start.a))
            np.divide(start.a[:n] * signs[:n], start.bounds[:n], shares[:n], where=start.a[:n] != 0)
            alpha = shares.clip(0, 1) * bounds
        else:  # by how near each is to the other class, as a few points of both tell
            few = np.argsort(signs, kind="stable")[:: 1 + len(signs) // 32]
            counts = np.bincount(unit.codes[few], minlength=2)
            shares = -signs * unit.K.combine(few, signs[few] / counts[unit.codes[few]])
        for sign in (-1, 1):
            own = np.flatnonzero(signs == sign)
            own = own[np.argsort(-shares[own], kind="stable")]
            total = self.nu * bounds.sum() / 2
            alpha[own] = filled(total, alpha[own])
            if (lacking := total - alpha[own].sum()) > 1e-14 * total:
                alpha[own] += filled(lacking, bounds[own] - alpha[own])
        return np.minimum(alpha, bounds)

    def solve_batch(
        self, K: StoredGram, members: Indices, signs: Matrix, weights: Matrix, start: Matrix
    ) -> Solved:
        (count, width), bounds = signs.shape, weights * (1 / K.scale)
        totals = self.nu * bounds.sum(axis=1)[:, None, None] / 2
        a = signs * filled(totals, bounds.reshape(count, 2, -1)).reshape(count, width)
        lo, hi = np.minimum(signs * bounds, 0), np.maximum(signs * bounds, 0)
        unit = Batch(K, 2, members, lo, hi, a, np.zeros_like(a), np.zeros(count, np.intp))
        unit.g -= unit.times(a)
        is_solved = solve_batch(unit)

        negative, positive = unit.biases().T
        rho = (negative - positive) / 2
        has_margin = rho > weights.max(axis=1) / LARGEST_C
        rho = np.where(has_margin, rho, 1)[:, None]
        C = (1 / K.scale) / rho
        reach = signs * (C * weights)
        a = np.where(np.abs(unit.a) == bounds, reach, unit.a / rho)
        lo = np.minimum(reach, 0)
        hi = np.maximum(reach, 0)
        g = signs + unit.g / rho
        batch = Batch(K, 1, members, lo, hi, a, g, unit.steps)
        return Solved(batch, C[:, 0], (negative + positive) / 2 / rho[:, 0], is_solved & has_margin)


def most_nu(weight: Any, rival_weight: Any) -> Any:
    """Σαy = 0, so Σα is at most twice what the lighter class can bring."""
    return 2 * np.minimum(weight, rival_weight) / (weight + rival_weight)


def least_nu(problem: TrainingProblem) -> float:
    """The ν of the machine at the largest C."""
    with certified(apart=True):
        problem, solution = ByC(LARGEST_C / problem.K.scale / problem.weights.max()).solve(problem)
    return float(np.abs(solution.a).sum() / problem.bounds.sum())
