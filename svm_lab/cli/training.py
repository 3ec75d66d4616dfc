"""What `train` and `learn` share: from rows to a model, with progress and a report."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeAlias, TypeVar

import numpy as np

from svm_core import (
    RBF,
    SVC,
    SVR,
    InvalidInput,
    Kernel,
    Linear,
    NuSVC,
    NuSVR,
    OneClassSVM,
    Polynomial,
    RankSVM,
    Sigmoid,
)
from svm_core.arrays import Rows, Vector
from svm_core.labels import point_weights, require_weight
from svm_core.machines.two_class import TwoClass
from svm_core.selection.folds import Split, cross_validate, shuffled_folds
from svm_core.solver.precision import is_nearly_semidefinite
from svm_core.solver.problem import Iterate
from svm_core.solver.solve import certified, observed
from svm_lab.cli.notes import warn
from svm_lab.scene.convergence import caveat
from svm_lab.tables import models
from svm_lab.tables.svmlight import SparseRows

Predictor: TypeAlias = SVC | NuSVC | OneClassSVM | SVR | NuSVR
Machine: TypeAlias = Predictor | RankSVM
Classifier = TypeVar("Classifier", bound=SVC | NuSVC)
SAMPLED_ROWS = 1_500


def kernel_of(type: str, degree: int, scale: float, gamma: float, coef0: float) -> Kernel:
    """Both programs number the kernels alike."""
    if type == "1":
        return Polynomial(degree, scale, coef0)
    return Linear() if type == "0" else RBF(gamma) if type == "2" else Sigmoid(scale, coef0)


def mention_if_indefinite(kernel: Kernel, X: Rows) -> None:
    if not (kernel.is_mercer or is_nearly_semidefinite(kernel, kernel.accept(X), SAMPLED_ROWS)):
        warn(
            "The kernel matrix is indefinite, so the problem is not convex: this optimum may be "
            "a local one, and another solver may find another."
        )


@contextmanager
def watched(quiet: bool = False) -> Iterator[None]:
    """Progress, and then a warning if any fit within did not converge, be it only a fold's."""
    with certified() as certificates, _progress(quiet):
        yield
    if doubt := caveat(certificates):
        warn(f"{doubt} Scale the features, or lower C.")


@contextmanager
def _progress(quiet: bool) -> Iterator[None]:
    """On a terminal, a line that tells how far the solver is, once it has taken a second."""
    start = shown = time.monotonic()

    def show(point: Iterate, steps: int) -> None:
        nonlocal shown
        if (
            (now := time.monotonic()) > max(start + 1, shown + 0.2)
            and not quiet
            and sys.stderr.isatty()
        ):
            shown = now
            line = (
                f"{now - start:.0f} s, {steps:,} steps, KKT violation {point.kkt_violation():.1e}"
            )
            print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)

    try:
        with observed(show):
            yield
    finally:
        if shown > start:
            print("\r\033[K", end="", file=sys.stderr)


def class_labels(rows: SparseRows, regression_flag: str) -> list[int]:
    odd = np.flatnonzero((rows.labels % 1 != 0) | (np.abs(rows.labels) >= 2**31))
    if len(odd):
        raise InvalidInput(
            f"Line {rows.lines[odd[0]]}: the label {rows.labels[odd[0]]:g} is no class number. "
            f"For regression, give {regression_flag}."
        )
    if len(labels := models.label_order(rows.labels)) < 2:
        raise InvalidInput(f"Every row has the label {labels[0]}. Training needs two classes.")
    return labels


def fit_classifier(svc: Classifier, rows: SparseRows) -> tuple[Classifier, models.Model]:
    """`svc.class_weight` is by label. The fit is to positions in the model file's labels."""
    labels = models.label_order(rows.labels)
    places = {label: code for code, label in enumerate(labels)}
    codes = np.array([places[label] for label in rows.labels.astype(int).tolist()])
    weights = point_weights(svc.class_weight, np.array(labels), codes, rows.costs)
    require_weight(np.array(labels), codes, weights)
    fitted = replace(svc, class_weight=None)
    fitted.fit(rows.X, codes, weights)
    return fitted, models.from_classifier(fitted, rows.X, labels)


def cross_validated(machine: Predictor, rows: SparseRows, folds: int) -> Vector:
    """Each row's prediction from the fold that holds it out. The shuffle is seeded."""
    y = rows.labels
    parts = shuffled_folds(y * isinstance(machine, TwoClass), min(folds, len(y)))
    [each] = cross_validate(parts, partial(Split.of, rows.X, y), [machine], _predictions)
    return np.concatenate(each)[np.concatenate([test for _, test in parts]).argsort()]


def _predictions(machine: Predictor, split: Split) -> Vector:
    if isinstance(machine, SVC | NuSVC):
        if len(set(split.y.tolist())) == 1:
            return np.full(len(split.y_test), split.y[0])
        weights = machine.class_weight if isinstance(machine.class_weight, Mapping) else {}
        present = {c: w for c, w in weights.items() if c in split.y}
        machine = replace(machine, class_weight=present, probability=False, break_ties=True)
    return np.asarray(replace(machine).fit(split.X, split.y).predict(split.X_test))


def report(machine: Machine, model: models.Model, quiet: bool) -> None:
    """In LIBSVM's words."""
    if isinstance(machine, RankSVM) and machine.sampled_:
        warn(f"Trained on a sample of the {machine.pairs_:,} pairs.")
    if quiet:
        return
    if isinstance(machine, SVC | NuSVC):
        lines = _classifier_lines(machine, model.rho)
    else:
        lines = _scorer_lines(machine, model.rho.item())
    print("\n".join([*lines, f"Total nSV = {len(model.coefficients)}"]))


def _classifier_lines(machine: SVC | NuSVC, rhos: Vector) -> Iterator[str]:
    for part, rho in zip(machine.summaries(), rhos.tolist(), strict=True):
        yield f"optimization finished, #iter = {part.steps}"
        objective = -part.dual
        if isinstance(machine, NuSVC):
            yield f"C = {part.C:.6f}"
            objective += part.alpha_sum  # its objective is ½‖w‖² alone
        yield f"obj = {objective:.6f}, rho = {rho + 0.0:.6f}"
        yield f"nSV = {part.support_vectors}, nBSV = {part.at_bound}"


def _scorer_lines(machine: OneClassSVM | SVR | NuSVR | RankSVM, rho: float) -> Iterator[str]:
    yield f"optimization finished, #iter = {machine.n_iter_}"
    if isinstance(machine, NuSVR):
        yield f"epsilon = {machine.epsilon_:.6f}"
    yield f"obj = {-machine.certificate_.dual:.6f}, rho = {rho + 0.0:.6f}"
    if isinstance(machine, OneClassSVM):
        yield f"nSV = {len(machine.support_)}, nBSV = {machine.at_bound_.sum()}"
