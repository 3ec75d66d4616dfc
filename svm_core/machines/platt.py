"""Probabilities from decision values: Platt's sigmoid, P(+1 | f) = 1 / (1 + exp(A f + B))."""

from dataclasses import dataclass, replace

import numpy as np

from svm_core.arrays import Indices, Matrix, Vector
from svm_core.machines.binary import ByC, TrainingProblem
from svm_core.machines.schemes import duels
from svm_core.machines.two_class import TwoClass

FOLDS = 5
FEWEST_TO_HOLD_OUT = 10  # in each class


def falling(z: Matrix) -> Matrix:
    """1 / (1 + eᶻ), with no overflow."""
    p: Matrix = np.exp(-np.logaddexp(0, z))
    return p


@dataclass(frozen=True)
class Platt:
    A: float
    B: float

    def __call__(self, f: Matrix) -> Matrix:
        return falling(self.A * f + self.B)

    @classmethod
    def fit(cls, f: Vector, signs: Vector) -> "Platt":
        """Maximum likelihood by Newton's method. The targets stop short of 0 and 1, so that even
        separable values give a finite slope.
        """
        positives, negatives = (signs > 0).sum(), (signs < 0).sum()
        targets = np.where(signs > 0, (positives + 1) / (positives + 2), 1 / (negatives + 2))
        size = float(np.abs(f).max()) or 1.0
        inputs = np.column_stack([f / size, np.ones(len(f))])

        def loss(theta: Vector) -> float:
            z = inputs @ theta
            return float((np.logaddexp(0, z) - (1 - targets) * z).sum())

        theta = np.array([0.0, np.log((negatives + 1) / (positives + 1))])
        for _ in range(100):
            p = falling(inputs @ theta)
            hessian = (inputs.T * (p * (1 - p))) @ inputs
            step = np.linalg.lstsq(hessian, (p - targets) @ inputs, rcond=1e-12)[0]
            while loss(theta + step) > loss(theta) + 1e-12:
                step /= 2
            theta += step
            if np.abs(step).max() < 1e-10:
                break
        return cls(float(theta[0]) / size, float(theta[1]))


def held_out_values(machine: TwoClass, problem: TrainingProblem) -> Vector:
    """f at each training point, from a machine that has not seen it. The machine's own values
    crowd at ±1 and look too sure, but a small class leaves no choice.
    """
    signs, counted = problem.signs, problem.weights > 0
    if np.bincount(signs[counted] > 0).min() < FEWEST_TO_HOLD_OUT:
        return signs * machine.margins_
    # They are dealt out class by class, those with no weight apart.
    fold: Indices = np.argsort(np.argsort(signs * counted, kind="stable")) % FOLDS
    f = np.empty(len(signs))
    for k in range(FOLDS):
        others = replace(problem, weights=problem.weights * (fold != k))
        _, solution = ByC(machine.C_).solve(
            others, machine._start if problem.K.kernel.is_mercer else None
        )
        f[fold == k] = (signs - solution.g + solution.bias)[fold == k]
    return f


def couple(positive_wins: Matrix, k: int) -> Matrix:
    """Class probabilities from those of every all-versus-all duel (Wu, Lin and Weng 2004).

    With rᵢⱼ = P(i beats j), minimise Σ (rⱼᵢ pᵢ − rᵢⱼ pⱼ)² subject to Σp = 1.
    """
    n, (negative, positive) = len(positive_wins), np.array(duels("ava", k)).T
    r = np.zeros((n, k, k))
    r[:, positive, negative] = np.clip(positive_wins, 1e-7, 1 - 1e-7)
    r[:, negative, positive] = 1 - r[:, positive, negative]
    system = np.ones((n, k + 1, k + 1))
    system[:, :k, :k] = np.eye(k) * (r**2).sum(axis=1)[:, None] - r * r.transpose(0, 2, 1)
    system[:, k, k] = 0
    p: Matrix = np.maximum(np.linalg.solve(system, np.eye(k + 1)[k])[:, :k], 0)
    return p
