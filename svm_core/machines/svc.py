"""The classifier for any number of classes, with class weights and probabilities."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import (
    Indices,
    Matrix,
    Rows,
    Selection,
    Vector,
    as_classes,
    from_entries,
    in_blocks,
    one_per_point,
)
from svm_core.errors import InvalidInput
from svm_core.machines import checks, schemes
from svm_core.machines.classifier import TwoClassSVC
from svm_core.machines.platt import Platt, couple, held_out_values
from svm_core.machines.starts import along_c
from svm_core.solver.gram import Gram

MOST_CLASSES = 200
SHARED_ROWS = 1_500  # up to here, one kernel matrix is cheaper than one for each pair of classes
SIGNS = np.array([-1, 1])
ClassWeight: TypeAlias = Mapping[Any, float] | Literal["balanced"] | None


@dataclass(eq=False)
class SVC(TwoClassSVC):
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

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        start: TwoClassSVC | None = None,
    ) -> Self:
        points = checks.points_for(self.kernel, X)
        classes, codes = as_classes(y, points.shape[0])
        if self.multiclass not in ("ava", "ova"):
            raise InvalidInput(f'multiclass must be "ava" or "ova", not {self.multiclass!r}.')
        if len(classes) > MOST_CLASSES:
            raise InvalidInput(
                f"y has {len(classes):,} classes, and the limit is {MOST_CLASSES}. "
                "To predict a quantity, use regression."
            )
        if hasattr(self, "classes_") and start is not self:  # leave nothing of an earlier fit
            self.__dict__ = {name: getattr(self, name) for name in self.__dataclass_fields__}
        self.classes_ = classes
        weights = point_weights(self.class_weight, classes, codes, sample_weight)
        if len(classes) == 2:
            posed = self._pose(points, classes, codes, weights)
            self._solve(posed, start._carried_to(posed) if start else None)
        else:
            self._fit_many(points, codes, weights)
        if self.probability:
            self._calibrate(points, codes, np.ones(len(codes)) if weights is None else weights)
        return self

    @property
    def machines_(self) -> list[TwoClassSVC]:
        return self._duels if len(self.classes_) > 2 else [self]

    def _fit_many(self, points: Rows, codes: Indices, weights: Vector | None) -> None:
        order, k = np.argsort(codes, kind="stable"), len(self.classes_)  # a duel is then 4 blocks
        is_shared = len(codes) <= SHARED_ROWS * (2 if k >= 10 else 1)
        K = Gram.of(self.kernel, points[order], whole=is_shared)
        self._duels: list[TwoClassSVC] = []
        self._duel_rows: list[Indices] = []
        for places, signs in schemes.subproblems(self.multiclass, codes[order], k):
            machine, rows = TwoClassSVC(self.kernel, self.C), order[places]
            own = None if weights is None else weights[rows]
            posed = machine._pose(
                Selection(points, rows), SIGNS, 1 * (signs > 0), own, K.among(places)
            )
            self._duels.append(machine._solve(posed, None))
            self._duel_rows.append(rows)
        used = [rows[m.support_] for rows, m in zip(self._duel_rows, self._duels, strict=True)]
        self.support_ = np.unique(np.concatenate(used))
        self.support_vectors_ = points[self.support_]
        # The machines share their support vectors, so that each kernel value is computed once.
        self.dual_coef_ = from_entries(
            np.concatenate([machine.dual_coef_ for machine in self._duels]),
            np.repeat(np.arange(len(used)), list(map(len, used))),
            self.support_.searchsorted(np.concatenate(used)),
            shape=(len(used), len(self.support_)),
        ).T
        self.duality_gap_ = max(machine.duality_gap_ for machine in self._duels)
        self.converged_ = all(machine.converged_ for machine in self._duels)
        self.n_iter_ = sum(machine.n_iter_ for machine in self._duels)

    def _calibrate(self, points: Rows, codes: Indices, weights: Vector) -> None:
        self.sigmoids_ = []
        each_ones_rows = self._duel_rows if len(self.classes_) > 2 else [np.arange(len(codes))]
        pairs = schemes.duels(self.multiclass, len(self.classes_))
        for rows, (_, positive), machine in zip(each_ones_rows, pairs, self.machines_, strict=True):
            y, counted = np.where(codes[rows] == positive, 1.0, -1.0), weights[rows] > 0
            f = held_out_values(machine, points[rows], y, weights[rows])
            self.sigmoids_.append(Platt.fit(f[counted], y[counted]))

    @property
    def machine_weights_(self) -> Rows:
        """αy, with a row for each of `support_` and a column for each machine. It may be sparse."""
        return self.dual_coef_ if len(self.classes_) > 2 else self.dual_coef_[:, None]

    def machine_values(self, X: Any) -> Matrix:
        """Every two-class machine's f, a column each."""
        return self._from_values(lambda f: f, X)

    def _from_values(self, conclude: Callable[[Matrix], NDArray[Any]], X: Any) -> NDArray[Any]:
        points = checks.require_fitted(self, self.kernel.accept(X))
        b = np.array([machine.intercept_ for machine in self.machines_])

        def of_block(block: Rows) -> NDArray[Any]:
            return conclude(
                self.kernel.expand(self.support_vectors_, self.machine_weights_, block) + b
            )

        return in_blocks(of_block, points, schemes.block_height(len(b)))

    def decision_function(self, X: Any) -> Matrix:
        """f(x) for every row of X. With more classes, a score for each: the largest wins."""
        return self._from_values(self._scores, X)

    def _scores(self, f: Matrix) -> Matrix:
        return schemes.scores(self.multiclass, f, len(self.classes_)) if f.shape[1] > 1 else f[:, 0]

    def predict(self, X: Any) -> NDArray[Any]:
        f = self.decision_function(X)
        labels: NDArray[Any] = self.classes_[f.argmax(axis=1) if f.ndim > 1 else 1 * (f > 0)]
        return labels

    def predict_proba(self, X: Any) -> Matrix:
        """A column for each of `classes_`. Near a boundary the likeliest class can differ from
        `predict`'s, since p = ½ need not lie at f = 0.
        """
        return self._from_values(self._probabilities, X)

    def _probabilities(self, f: Matrix) -> Matrix:
        if not hasattr(self, "sigmoids_"):
            raise InvalidInput("Probabilities need SVC(..., probability=True) before fit.")
        p = np.column_stack([sigmoid(f[:, m]) for m, sigmoid in enumerate(self.sigmoids_)])
        if len(self.classes_) == 2:
            return np.hstack([1 - p, p])
        if self.multiclass == "ava":
            return couple(p, len(self.classes_))
        p += 1e-300
        shares: Matrix = p / p.sum(axis=1, keepdims=True)
        return shares

    def score(self, X: Any, y: ArrayLike) -> float:
        """The share of rows that are classified correctly."""
        predicted = self.predict(X)
        return float(np.mean(predicted == one_per_point(y, len(predicted), "y")))

    def scores_along_c(
        self, X: Rows, y: NDArray[Any], X_test: Rows, y_test: NDArray[Any], Cs: Sequence[float]
    ) -> Vector:
        """The test accuracy for each C in place of its own, far faster than fit by fit."""
        classes, codes = np.unique(y, return_inverse=True)
        if (k := len(classes)) == 1:
            return np.full(len(Cs), np.mean(y_test == classes[0]))
        weights = point_weights(self.class_weight, classes, codes, np.ones(len(codes)))
        assert weights is not None
        K, K_test, columns = Gram.of(self.kernel, X, whole=True), self.kernel(X_test, X), []
        for rows, signs in schemes.subproblems(self.multiclass, codes, k):
            z = signs.astype(float)
            a, b = along_c(K.among(rows), z, z, weights[rows], Cs)
            columns.append(a @ K_test[:, rows].T + b[:, None])
        winners = schemes.scores(self.multiclass, np.stack(columns, axis=-1), k).argmax(axis=-1)
        accuracy: Vector = (classes[winners] == y_test).mean(axis=1)
        return accuracy


def point_weights(
    class_weight: ClassWeight,
    classes: NDArray[Any],
    codes: Indices,
    sample_weight: ArrayLike | None = None,
) -> Vector | None:
    """What multiplies each point's C; None if nothing does."""
    weights = None if sample_weight is None else checks.as_weights(sample_weight, len(codes))
    if class_weight is None:
        return weights
    labels = classes.tolist()
    if isinstance(class_weight, Mapping):
        if unknown := [label for label in class_weight if label not in labels]:
            raise InvalidInput(f"class_weight names {unknown[0]!r}, which is not in y.")
        listed = [class_weight.get(label, 1) for label in labels]
        by_class = checks.as_weights(listed, len(labels), "class_weight")
    elif class_weight == "balanced":
        by_class = len(codes) / (len(labels) * np.bincount(codes))
    else:
        raise InvalidInput('class_weight must map labels to weights, or be "balanced".')
    return by_class[codes] * (1 if weights is None else weights)
