"""A classifier for any number of classes, with class weights and probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Matrix, Rows, Selection, Vector, dense, in_blocks
from svm_core.errors import InvalidInput, Unavailable
from svm_core.labels import (
    ClassWeight,
    as_classes,
    as_weights,
    class_weights,
    require_weight,
    without_held_out_classes,
)
from svm_core.machines import checks, schemes
from svm_core.machines.binary import Formulation, TrainingProblem
from svm_core.machines.binary_problems import SIGNS, BinaryProblems
from svm_core.machines.convergence import warn_not_converged
from svm_core.machines.platt import Platt, couple, held_out_values
from svm_core.machines.samples import Sample, require_alike
from svm_core.machines.scores import Accuracy
from svm_core.machines.two_class import Summary, TwoClass
from svm_core.solver.gram import Gram

MAX_CLASSES = 200
OF_TWO_CLASSES = (
    "alpha_",
    "b_",
    "w_",
    "width_",
    "w_norm_",
    "at_bound_",
    "margins_",
    "certificate_",
    "C_",
)


class Classifier(Accuracy, TwoClass, ABC):
    """With two classes it is itself the machine. With more, it lets several vote."""

    class_weight: ClassWeight
    multiclass: schemes.Scheme
    probability: bool
    decision_function_shape: Literal["ovr", "ovo"]
    break_ties: bool

    @abstractmethod
    def _formulation(self) -> Formulation: ...

    @abstractmethod
    def _two_class_machine(self) -> TwoClass:
        """An unfitted machine with the kernel and the C or ν of this one's fit."""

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
        checks.one_of("multiclass", self.multiclass, "ava", "ova")
        checks.one_of("decision_function_shape", self.decision_function_shape, "ovr", "ovo")
        formulation, sample = self._formulation(), self._read(X).centred()
        classes, codes = as_classes(y, sample.size)
        if len(classes) > MAX_CLASSES:
            raise InvalidInput(
                f"y has {len(classes):,} classes, and the limit is {MAX_CLASSES}. "
                "To predict a quantity, use regression: SVR."
            )
        by_class = class_weights(self.class_weight, classes, codes)
        weights = by_class[codes]
        if sample_weight is not None:
            by_point, every_class = as_weights(sample_weight, len(codes)), classes
            classes, codes = without_held_out_classes(classes, codes, by_point)
            by_class = by_class[every_class.searchsorted(classes)]
            weights = weights * by_point
        require_weight(classes, codes, weights)
        if len(classes) > 2:
            self._fit_many(sample, classes, codes, weights)
        else:
            if start is not None:
                start._require_two_classes("a warm start")
                require_alike(sample, start._sample, "the machine to start from")
            earlier = None if start is None else start._start
            K = Gram.of(sample.kernel, sample.points, start=earlier.a if earlier else None)
            problem = TrainingProblem(sample, classes, codes, weights, K)
            self.adopt(*formulation.solve(problem, earlier))
        self.class_weight_ = by_class
        if self._wants_probabilities:
            self.sigmoids_ = self._sigmoids(weights)
        if not self.converged_:
            warn_not_converged(type(self).__name__, sample, "C" if hasattr(self, "C") else "nu")
        return self

    def _fit_many(
        self, sample: Sample, classes: NDArray[Any], codes: Indices, weights: Vector
    ) -> None:
        problems = BinaryProblems(sample, codes, weights, self.multiclass)
        problems.solve(self._formulation())
        self._begin(sample)
        self._problems, self.classes_, self._codes = problems, classes, codes
        used = np.flatnonzero(problems.a.any(axis=0))
        # Between two classes of many, LIBSVM's f is positive for the earlier one.
        sign = -1 if self.multiclass == "ava" else 1
        self.support_ = problems.order[used]
        self._dual_coef = sign * problems.a[:, used] + 0.0
        self.intercept_ = sign * problems.biases
        if sample.centre is not None:
            self.intercept_ -= self._sums(self._vectors.T).T @ sample.centre
        self.duality_gap_, self.converged_ = problems.largest_gap, problems.converged
        self.n_iter_ = problems.steps

    @cached_property
    def machines_(self) -> list[TwoClass]:
        """The two-class machines, in the order of `schemes.class_pairs`."""
        self._require_fitted()
        if len(self.classes_) == 2:
            return [self]
        machines: list[TwoClass] = []
        for number in range(len(self.intercept_)):
            rows, codes, weights, C, solution = self._problems.result(number)
            sample = self._sample._replace(points=Selection(self._sample.points, rows))
            machine = self._two_class_machine()
            machines.append(machine._become(sample, SIGNS, codes, weights, C, solution))
        return machines

    def summaries(self) -> list[Summary]:
        """One for each of `machines_`, which for many classes would take far longer to build."""
        self._require_fitted()
        if len(self.classes_) > 2:
            return self._problems.summaries()
        steps, counts = self.n_iter_.item(), (len(self.support_), int(self.at_bound_.sum()))
        return [Summary(steps, self.certificate_.dual, self.C_, self.alpha_.sum(), *counts)]

    @property
    def machine_weights_(self) -> Matrix:
        """αy, with a row for each of `support_` and a column for each of `machines_`."""
        self._require_fitted()
        if not self._is_by_pairs:
            return self._dual_coef.T
        weights = np.zeros((len(self.support_), len(self.intercept_)))
        pairs = schemes.pairs_of_each(len(self.classes_))[self._codes[self.support_]]
        np.put_along_axis(weights, pairs, -self._dual_coef.T, axis=1)
        return weights

    @property
    def coef_(self) -> Rows:
        """A row for each machine."""
        self._require_linear("coef_")
        return self._like_X(self._sums(self._vectors.T).T)

    @property
    def _is_by_pairs(self) -> bool:
        return len(self.classes_) > 2 and self._settings["multiclass"] == "ava"

    def _sums(self, values: Rows) -> Matrix:
        """From a column for each support vector, one for each machine, in scikit-learn's signs."""
        if self._is_by_pairs:
            return schemes.pair_sums(values, self.n_support_, self._dual_coef)
        return np.asarray(dense(values @ self._dual_coef.T))

    def _require_two_classes(self, wanted: str) -> None:
        self._require_fitted()
        if len(self.classes_) > 2:
            raise Unavailable(
                f"With {len(self.classes_)} classes, {wanted} belongs to each of the "
                f"{len(self.intercept_)} two-class machines in machines_."
            )

    if not TYPE_CHECKING:  # a type checker would take any name for an attribute

        def __getattr__(self, name):
            """Only for an attribute that is not there, to say why."""
            if name in OF_TWO_CLASSES:
                self._require_two_classes(name)
            return object.__getattribute__(self, name)

    def machine_values(self, X: Any) -> Matrix:
        """The f of each of `machines_`, a column each."""
        return self._from_values(lambda f: f, X)

    def _from_values(self, conclude: Callable[[Matrix], NDArray[Any]], X: Any) -> NDArray[Any]:
        kernel, points, *_ = self._new_sample(X)
        vectors, b = self._vectors, self.intercept_
        if not self._is_by_pairs:
            return conclude(kernel.expand(vectors, self._dual_coef.T, points) + b)
        values = schemes.pair_values(kernel, vectors, self.n_support_, self._dual_coef)
        height = schemes.block_height(len(b))
        return in_blocks(lambda block: conclude(-b - values(block)), points, height)

    def decision_function(self, X: Any) -> Matrix:
        """f(x) for every row of X. With more classes, a score for each: the largest wins.

        With `decision_function_shape="ovo"`, it is each pair's f, positive for its earlier class.
        """
        self._require_fitted()
        if len(self.classes_) == 2:
            return self.machine_values(X)[:, 0]
        if self.decision_function_shape == "ovr":
            scheme = self._settings["multiclass"]
            return self._from_values(lambda f: schemes.scores(scheme, f, len(self.classes_)), X)
        if not self._is_by_pairs:
            raise InvalidInput('decision_function_shape="ovo" needs pairs: use multiclass="ava".')
        return -self.machine_values(X)

    def predict(self, X: Any) -> NDArray[Any]:
        """Tied votes go to the first class, or with `break_ties` to the best sum of f."""
        if self.break_ties and self.decision_function_shape == "ovo":
            raise InvalidInput('break_ties must be False when decision_function_shape is "ovo".')

        def winners(f: Matrix) -> Indices:
            scheme, k = self._settings["multiclass"], len(self.classes_)
            return schemes.winners(scheme, f, k, self.break_ties)

        codes = self._from_values(winners, X)
        return self.classes_.take(codes)

    @property
    def _wants_probabilities(self) -> bool:
        """scikit-learn's own default is the word "deprecated", which means no."""
        return bool(self.probability) and not isinstance(self.probability, str)

    def _sigmoids(self, weights: Vector) -> list[Platt]:
        if len(self.classes_) > 2:
            return self._problems.sigmoids()
        K = Gram.stored(self._sample.kernel, self._sample.points)
        problem = TrainingProblem(self._sample, self.classes_, self._codes, weights, K)
        return [Platt.fit(held_out_values(self, problem), problem.signs * (weights > 0))]

    @property
    def probA_(self) -> Vector:
        """With `probB_`, the sigmoids as LIBSVM has them: for the earlier class of each pair."""
        self._require_fitted()
        return np.array([sigmoid.A for sigmoid in vars(self).get("sigmoids_", [])])

    @property
    def probB_(self) -> Vector:
        self._require_fitted()
        return np.array([-sigmoid.B for sigmoid in vars(self).get("sigmoids_", [])])

    @property
    def predict_proba(self) -> Callable[[Any], Matrix]:
        """A column for each of `classes_`. Near a boundary the likeliest class can differ from
        `predict`'s, since p = ½ need not lie at f = 0.

        Without `probability` the method is absent, so that scikit-learn turns to f instead.
        """
        lacks_sigmoids = self.__sklearn_is_fitted__() and "sigmoids_" not in vars(self)
        if lacks_sigmoids or not self._wants_probabilities:
            name = type(self).__name__
            raise Unavailable(f"Probabilities need {name}(..., probability=True) before fit.")

        def predict_proba(X: Any) -> Matrix:
            return self._from_values(self._probabilities, X)

        return predict_proba

    @property
    def predict_log_proba(self) -> Callable[[Any], Matrix]:
        probabilities = self.predict_proba

        def predict_log_proba(X: Any) -> Matrix:
            return np.log(probabilities(X))

        return predict_log_proba

    def _probabilities(self, f: Matrix) -> Matrix:
        p = np.column_stack([sigmoid(f[:, m]) for m, sigmoid in enumerate(self.sigmoids_)])
        if len(self.classes_) == 2:
            return np.hstack([1 - p, p])
        if self._is_by_pairs:
            return couple(p, len(self.classes_))
        p += 1e-300
        shares: Matrix = p / p.sum(axis=1, keepdims=True)
        return shares
