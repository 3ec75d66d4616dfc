"""The classifier that is set by C."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Rows, Vector
from svm_core.kernels.given import as_kernel
from svm_core.machines import checks, schemes, together
from svm_core.machines.classifier import TwoClassSVC
from svm_core.machines.multiclass import Classifier, ClassWeight, point_weights
from svm_core.machines.starts import along_c
from svm_core.solver.gram import Gram


@dataclass(eq=False, repr=False)
class SVC(Classifier, TwoClassSVC):
    """A support vector classifier. `C=math.inf` asks for a hard margin.

    `class_weight` multiplies C by class: a mapping from labels, or "balanced".
    `multiclass` is "ava" (all versus all) or "ova" (one versus all).

    After `fit`:
        classes_      the labels, sorted
        support_      the indices with α > 0 in any machine
        machines_     the two-class machines, in the order of `schemes.duels`
        duality_gap_  the (largest) relative gap
        converged_    whether the gap is at most 1e-8 and rounding leaves f trustworthy
    and with two classes, where f > 0 means `classes_[1]`:
        alpha_        α ≥ 0 for every training point
        intercept_    b
        at_bound_     for every training point, whether its α is at C
        margins_      y·f for every training point
        certificate_  primal and dual objective, gap, KKT violation
    """

    class_weight: ClassWeight = None
    multiclass: schemes.Scheme = "ava"
    probability: bool = False

    def _duellist(self) -> TwoClassSVC:
        return TwoClassSVC(self.kernel, self.C)

    def _guesses(self, K: Gram, duels: list[together.Duel]) -> Iterator[Vector]:
        return together.guesses(K, checks.positive_C(self.C), duels)

    def scores_along_c(
        self, X: Rows, y: NDArray[Any], X_test: Rows, y_test: NDArray[Any], Cs: Sequence[float]
    ) -> Vector:
        """The test accuracy for each C in place of its own, far faster than fit by fit."""
        classes, codes = np.unique(y, return_inverse=True)
        if (k := len(classes)) == 1:
            return np.full(len(Cs), np.mean(y_test == classes[0]))
        kernel, weights = as_kernel(self.kernel), point_weights(self.class_weight, classes, codes)
        K, K_test, columns = Gram.of(kernel, X, whole=True), kernel(X_test, X), []
        for rows, signs in schemes.subproblems(self.multiclass, codes, k):
            z = signs.astype(float)
            a, b = along_c(K.among(rows), z, z, weights[rows], Cs)
            columns.append(a @ K_test[:, rows].T + b[:, None])
        winners = schemes.scores(self.multiclass, np.stack(columns, axis=-1), k).argmax(axis=-1)
        accuracy: Vector = (classes[winners] == y_test).mean(axis=1)
        return accuracy
