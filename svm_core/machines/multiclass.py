"""A classifier for any number of classes, with class weights and probabilities."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Matrix, Rows, Selection, Vector, from_entries, in_blocks
from svm_core.errors import InvalidInput, Unavailable
from svm_core.labels import as_classes, as_labels_like, as_weights, require_weight
from svm_core.machines import schemes
from svm_core.machines.classifier import Posed, TwoClass
from svm_core.machines.platt import Platt, couple, held_out_values
from svm_core.machines.samples import Sample
from svm_core.machines.together import Duel
from svm_core.solver.gram import Gram

MOST_CLASSES = 200
SHARED_ROWS = 1_500  # up to here, one kernel matrix is cheaper than one for each pair of classes
SIGNS = np.array([-1, 1])
OF_TWO_CLASSES = "alpha_", "intercept_", "at_bound_", "margins_", "certificate_", "C_"
ClassWeight: TypeAlias = Mapping[Any, float] | Literal["balanced"] | None


class Classifier(TwoClass):
    """With two classes it is itself the machine. With more, it lets several vote."""

    class_weight: ClassWeight
    multiclass: schemes.Scheme
    probability: bool

    @abstractmethod
    def _duellist(self) -> TwoClass:
        """An unfitted two-class machine with the same settings."""

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        start: TwoClass | None = None,
    ) -> Self:
        """Solve the dual. `sample_weight` multiplies C point by point; 0 holds a point out.

        `start` is a machine fitted to nearly the same problem, such as before a point moved.
        It saves time, but where the optimum is not unique it can change which one is found.
        """
        sample = Sample.to_fit(self.kernel, X)
        classes, codes = as_classes(y, sample.size)
        if self.multiclass not in ("ava", "ova"):
            raise InvalidInput(f'multiclass must be "ava" or "ova", not {self.multiclass!r}.')
        if len(classes) > MOST_CLASSES:
            raise InvalidInput(
                f"y has {len(classes):,} classes, and the limit is {MOST_CLASSES}. "
                "To predict a quantity, use regression: SVR."
            )
        weights = point_weights(self.class_weight, classes, codes, sample_weight)
        require_weight(classes, codes, weights)
        if len(classes) == 2:
            K = Gram.of(sample.kernel, sample.points, start=getattr(start, "_a", None))
            self._solve(Posed(sample, classes, codes, weights, K), start)
        else:
            self._fit_many(sample, classes, codes, weights)
        if self.probability:
            self._calibrate(codes, weights)
        return self

    def _posed_duels(
        self, sample: Sample, codes: Indices, weights: Vector
    ) -> Iterator[tuple[Indices, Posed]]:
        """Each two-class machine's training rows, and its problem."""
        order, k = np.argsort(codes, kind="stable"), codes.max() + 1  # a duel is then 4 blocks
        is_shared = len(codes) <= SHARED_ROWS * (2 if k >= 10 else 1)
        K = Gram.of(sample.kernel, sample.points[order], whole=is_shared)
        problems = schemes.subproblems(self.multiclass, codes[order], k)
        duels = [Duel(places, signs, weights[order[places]]) for places, signs in problems]
        guesses = self._guesses(K, duels)
        for places, signs, own_weights in duels:
            own = sample._replace(points=Selection(sample.points, rows := order[places]))
            guess = next(guesses, None)
            part = K.among(places) if guess is None else K.for_rows(places, len(guess.nonzero()[0]))
            yield rows, Posed(own, SIGNS, 1 * (signs > 0), own_weights, part, guess=guess)

    def _guesses(self, K: Gram, duels: list[Duel]) -> Iterator[Vector]:
        return iter(())

    def _fit_many(
        self, sample: Sample, classes: NDArray[Any], codes: Indices, weights: Vector
    ) -> None:
        duels = [
            (rows, self._duellist()._solve(posed, None))
            for rows, posed in self._posed_duels(sample, codes, weights)
        ]
        self._keep(sample)
        self._duels, self.classes_, self._codes = duels, classes, codes
        used = [rows[machine.support_] for rows, machine in duels]
        self.support_ = np.unique(np.concatenate(used))
        # The machines share their support vectors, so that each kernel value is computed once.
        self.dual_coef_ = from_entries(
            np.concatenate([machine.dual_coef_ for _, machine in duels]),
            np.repeat(np.arange(len(used)), list(map(len, used))),
            self.support_.searchsorted(np.concatenate(used)),
            shape=(len(used), len(self.support_)),
        ).T
        self.duality_gap_ = max(machine.duality_gap_ for _, machine in duels)
        self.converged_ = all(machine.converged_ for _, machine in duels)
        self.n_iter_ = sum(machine.n_iter_ for _, machine in duels)

    def _calibrate(self, codes: Indices, weights: Vector) -> None:
        self.sigmoids_ = []
        duels = self._duels if len(self.classes_) > 2 else [(np.arange(len(codes)), self)]
        pairs = schemes.duels(self.multiclass, len(self.classes_))
        kernel, points, *_ = self._sample
        for (rows, machine), (_, positive) in zip(duels, pairs, strict=True):
            counted, sides = weights[rows] > 0, 1 * (codes[rows] == positive)
            own = self._sample._replace(points=points[rows])
            posed = Posed(own, SIGNS, sides, weights[rows], Gram.of(kernel, own.points))
            f = held_out_values(machine, posed)
            self.sigmoids_.append(Platt.fit(f[counted], posed.signs[counted]))

    @property
    def machines_(self) -> list[TwoClass]:
        self._require_fitted()
        return [machine for _, machine in self._duels] if len(self.classes_) > 2 else [self]

    @property
    def machine_weights_(self) -> Rows:
        """αy, with a row for each of `support_` and a column for each machine. It may be sparse."""
        self._require_fitted()
        return self.dual_coef_ if len(self.classes_) > 2 else self.dual_coef_[:, None]

    def _require_two_classes(self, wanted: str) -> None:
        self._require_fitted()
        if len(self.classes_) > 2:
            raise Unavailable(
                f"With {len(self.classes_)} classes, {wanted} belongs to each of the "
                f"{len(self._duels)} two-class machines in machines_."
            )

    if not TYPE_CHECKING:  # a type checker would take any name for an attribute

        def __getattr__(self, name):
            """Only for an attribute that is not there, to say why."""
            if name in OF_TWO_CLASSES:
                self._require_two_classes(name)
            return object.__getattribute__(self, name)

    def machine_values(self, X: Any) -> Matrix:
        """Every two-class machine's f, a column each."""
        return self._from_values(lambda f: f, X)

    def _from_values(self, conclude: Callable[[Matrix], NDArray[Any]], X: Any) -> NDArray[Any]:
        kernel, points, *_ = self._new_sample(X)
        b = np.array([machine.intercept_ for machine in self.machines_])
        vectors, weights = self.support_vectors_, self.machine_weights_

        def of_block(block: Rows) -> NDArray[Any]:
            return conclude(kernel.expand(vectors, weights, block) + b)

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

    @property
    def predict_proba(self) -> Callable[[Any], Matrix]:
        """A column for each of `classes_`. Near a boundary the likeliest class can differ from
        `predict`'s, since p = ½ need not lie at f = 0.

        Without `probability` the method is absent, so that scikit-learn turns to f instead.
        """
        if not self.probability or (self.__sklearn_is_fitted__() and "sigmoids_" not in vars(self)):
            name = type(self).__name__
            raise Unavailable(f"Probabilities need {name}(..., probability=True) before fit.")

        def predict_proba(X: Any) -> Matrix:
            return self._from_values(self._probabilities, X)

        return predict_proba

    def _probabilities(self, f: Matrix) -> Matrix:
        p = np.column_stack([sigmoid(f[:, m]) for m, sigmoid in enumerate(self.sigmoids_)])
        if len(self.classes_) == 2:
            return np.hstack([1 - p, p])
        if self.multiclass == "ava":
            return couple(p, len(self.classes_))
        p += 1e-300
        shares: Matrix = p / p.sum(axis=1, keepdims=True)
        return shares

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of rows that are classified correctly."""
        predicted = self.predict(X)
        is_right = predicted == as_labels_like(self.classes_, y, len(predicted))
        return float(np.average(is_right, weights=as_weights(sample_weight, len(predicted))))


def point_weights(
    class_weight: ClassWeight,
    classes: NDArray[Any],
    codes: Indices,
    sample_weight: ArrayLike | None = None,
) -> Vector:
    """What multiplies each point's C."""
    weights = as_weights(sample_weight, len(codes))
    if class_weight is None:
        return weights
    labels = classes.tolist()
    if isinstance(class_weight, Mapping):
        if unknown := [label for label in class_weight if label not in labels]:
            raise InvalidInput(f"class_weight names {unknown[0]!r}, which is not in y.")
        listed = [class_weight.get(label, 1) for label in labels]
        by_class = as_weights(listed, len(labels), "class_weight")
    elif class_weight == "balanced":
        by_class = len(codes) / (len(labels) * np.bincount(codes))
    else:
        raise InvalidInput('class_weight must map labels to weights, or be "balanced".')
    return by_class[codes] * weights
