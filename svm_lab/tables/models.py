"""LIBSVM's model file, and predicting from one by LIBSVM's rules.

Labels stand in order of first appearance, f = Σ coef·K − rho, and f > 0 votes for the first label
of a pair. What LIBSVM cannot express adds `svm_lab_version` and further header lines.
"""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from typing import Any, Literal, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from svm_core import (
    RBF,
    SVR,
    InformationDiffusion,
    InvalidInput,
    Kernel,
    Linear,
    Normalized,
    NuSVC,
    NuSVR,
    OneClassSVM,
    Polynomial,
    RankSVM,
    Sigmoid,
    Subsequence,
    SubsetTree,
)
from svm_core.arrays import Indices, Matrix, Rows, Vector, dense, in_blocks, is_sparse, sparse_rows
from svm_core.machines import schemes
from svm_core.machines.classifier import MAX_CLASSES, Classifier
from svm_core.machines.machine import Machine
from svm_core.machines.platt import Platt, couple
from svm_lab.tables import lines as text_lines
from svm_lab.tables import precomputed, svmlight
from svm_lab.tables.precomputed import Numbered
from svm_lab.tables.writers import svmlight_line
from svm_lab.text.wording import quoted

VERSION = 1
LIBSVM_KERNELS: dict[str, Any] = {
    "linear": Linear,
    "polynomial": Polynomial,
    "rbf": RBF,
    "sigmoid": Sigmoid,
    "precomputed": Numbered,
}
KERNEL_TYPES: dict[str, Any] = LIBSVM_KERNELS | {
    "information_diffusion": InformationDiffusion,
    "subsequence": Subsequence,
    "subset_tree": SubsetTree,
}
Task: TypeAlias = Literal["classes", "novelty", "quantity", "ranking"]
TASKS: dict[str, Task] = {  # by svm_type
    "c_svc": "classes",
    "nu_svc": "classes",
    "one_class": "novelty",
    "epsilon_svr": "quantity",
    "nu_svr": "quantity",
}
_KEYS = (
    *("normalized", "t", "length", "decay", "exact_length"),
    *("svm_lab_version", "task", "svm_type", "kernel_type", "degree", "gamma", "coef0"),
    *("nr_class", "total_sv", "rho", "label", "probA", "probB", "nr_sv", "prob_density_marks"),
)


@dataclass(frozen=True)
class Model:
    svm_type: str
    kernel: Kernel
    vectors: Rows  # or texts; for a classifier, grouped by class
    coefficients: Matrix  # a row for each vector, with a column for each other class
    rho: Vector  # for each pair of classes
    labels: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)  # of each class's vectors
    sigmoids: list[Platt] = field(default_factory=list)  # P(the first of a pair)
    is_ranking: bool = False

    @property
    def task(self) -> Task:
        return "ranking" if self.is_ranking else TASKS[self.svm_type]

    def from_values(self, conclude: Callable[[Matrix], NDArray[Any]], X: Rows) -> NDArray[Any]:
        """Return conclude(f), where f has a column for each pair. An absent feature is 0."""
        if not len(self.coefficients):
            return conclude(np.zeros((X.shape[0], 1)) - self.rho)
        both = [self.vectors, X]
        if isinstance(self.kernel, Numbered):
            precomputed.require_values_for(self.vectors, X)
        if not text_lines.takes_text(self.kernel):
            both = [svmlight.widened(rows, max(each.shape[1] for each in both)) for rows in both]
        vectors, points = map(self.kernel.accept, both)
        sums = partial(self.kernel.expand, vectors, self.coefficients)
        if len(self.labels) > 2:
            sums = schemes.pair_values(self.kernel, vectors, self.counts, self.coefficients.T)  # type: ignore[assignment]

        def of_block(block: Rows) -> NDArray[Any]:
            with np.errstate(over="ignore", invalid="ignore"):
                f = sums(block) - self.rho
            if not np.isfinite(f).all():
                raise InvalidInput(
                    "The kernel values overflow. Scale the rows as the training rows were."
                )
            return conclude(f)

        return in_blocks(of_block, points, schemes.block_height(len(self.rho)))

    def values(self, X: Rows) -> Matrix:
        return self.from_values(lambda f: f, X)

    def decisions(self, f: Matrix) -> Vector:
        """Labels, or quantities."""
        if self.labels:
            return np.array(self.labels, dtype=float).take(self.winners(f))
        return np.where(f[:, 0] > 0, 1.0, -1.0) if self.task == "novelty" else f[:, 0]

    def winners(self, f: Matrix) -> Indices:
        """Positions in `labels`. A tie in the votes goes to the first."""
        votes = schemes.votes(np.where(f > 0, -1.0, 1.0), len(self.labels))
        winners: Indices = votes.argmax(axis=1)
        return winners

    def probabilities(self, f: Matrix) -> Matrix:
        first_wins = np.column_stack([sigmoid(f[:, k]) for k, sigmoid in enumerate(self.sigmoids)])
        return couple(1 - first_wins, len(self.labels))


def label_order(y: Vector) -> list[int]:
    labels = list(dict.fromkeys(y.astype(int).tolist()))
    return [1, -1] if set(labels) == {1, -1} else labels


def from_classifier(svc: Classifier, X: Rows, labels: list[int]) -> Model:
    """`svc` was fitted to the positions in `labels`. With just two, its f has the opposite sign."""
    sign = -1 if len(labels) == 2 else 1
    return Model(
        "nu_svc" if isinstance(svc, NuSVC) else "c_svc",
        svc.kernel_,
        _vectors(svc, X),
        sign * dense(svc.dual_coef_).T,
        -sign * svc.intercept_,
        labels,
        svc.n_support_.tolist(),
        list(map(Platt, svc.probA_.tolist(), svc.probB_.tolist())),
    )


def from_scorer(machine: SVR | NuSVR | RankSVM | OneClassSVM, X: Rows) -> Model:
    names = {OneClassSVM: "one_class", NuSVR: "nu_svr"}
    return Model(
        names.get(type(machine), "epsilon_svr"),
        machine.kernel_,
        _vectors(machine, X),
        dense(machine.dual_coef_).T,
        np.zeros(1) if isinstance(machine, RankSVM) else -machine.intercept_,
        is_ranking=isinstance(machine, RankSVM),
    )


def _vectors(machine: Machine, X: Rows) -> Rows:
    """Centred, if the fit was: Σ coef·x is the same w, but without the rounding."""
    if machine.centre_ is None:
        return X[machine.support_]
    return sparse_rows(dense(X[machine.support_]) - machine.centre_)


def to_text(model: Model) -> str:
    kernel = model.kernel.kernel if isinstance(model.kernel, Normalized) else model.kernel
    name = next(name for name, cls in KERNEL_TYPES.items() if type(kernel) is cls)
    header: dict[str, Any] = {}
    if model.task == "ranking":
        header["task"] = "ranking"
    if isinstance(model.kernel, Normalized):
        header["normalized"] = 1
    if header or name not in LIBSVM_KERNELS:
        header = {"svm_lab_version": VERSION} | header
    header |= {
        "svm_type": model.svm_type,
        "kernel_type": name,
        **asdict(kernel),  # type: ignore[call-overload]
        "nr_class": len(model.labels) or 2,
        "total_sv": len(model.coefficients),
        "rho": model.rho.tolist(),
        "label": model.labels,
        "probA": [sigmoid.A for sigmoid in model.sigmoids],
        "probB": [sigmoid.B for sigmoid in model.sigmoids],
        "nr_sv": model.counts,
    }
    lines = [f"{key} {_words(value)}\n" for key, value in header.items() if value != []] + ["SV\n"]
    X = model.vectors[:, [0]] if isinstance(kernel, Numbered) else model.vectors
    for row, coefficients in enumerate(model.coefficients):
        if text_lines.takes_text(kernel):
            lines.append(f"{_words(coefficients)} {X[row]}".rstrip() + "\n")
            continue
        lines.append(svmlight_line(_words(coefficients), _features(X, row)))
    return "".join(lines)


def _features(X: Rows, row: int) -> Iterable[tuple[int, float]]:
    if not is_sparse(X):
        return ((index, value) for index, value in enumerate(X[row].tolist()) if value)
    span = slice(X.indptr[row], X.indptr[row + 1])
    return zip(X.indices[span].tolist(), X.data[span].tolist(), strict=True)


def _words(value: Any) -> str:
    """The shortest text that reads back as each number. `repr` would take five times as long."""
    if isinstance(value, str):
        return value
    listed = msgspec.json.encode((np.atleast_1d(value) + 0.0).tolist()).decode()
    return f"{listed[1:-1]},".replace(".0,", ",").replace(",", " ")[:-1]


class _Header(dict[str, list[str]]):
    def word(self, key: str, known: Any) -> str:
        if (word := " ".join(self.get(key, []))) not in known:
            raise InvalidInput(
                f"Its {key} is {quoted(word)}, and SVM Lab reads: {', '.join(known)}."
            )
        return word

    def numbers(self, key: str, count: int) -> list[float]:
        if len(self.get(key, [])) != count:
            noun = "numbers" if count > 1 else "number"
            raise InvalidInput(f"Its header needs a line “{key}” with {count} {noun}.")
        return [svmlight.finite(word) for word in self[key]]

    def parameter(self, key: str, type: Any) -> Any:
        return self.numbers(key, 1)[0] if type is float else type(self.wholes(key, 1, 0, 1000)[0])

    def wholes(self, key: str, count: int, minimum: int = 0, maximum: int = 2**31) -> list[int]:
        values = self.numbers(key, count)
        if any(value % 1 or not minimum <= value <= maximum for value in values):
            raise InvalidInput(f"Its {key} must be whole, from {minimum} to {maximum}.")
        return [int(value) for value in values]


def from_text(text: str) -> Model:
    lines, header = svmlight.numbered_lines(text), _Header()
    for number, line in lines:
        key, *words = line.split() or [""]
        if key == "SV":
            break
        if key == "svm_lab_version" and words != [str(VERSION)]:
            raise InvalidInput("It was made by a newer SVM Lab. Update SVM Lab.")
        if key == "{":
            raise InvalidInput(
                "It is JSON. A model from the Your data page goes to `svm-lab apply`."
            )
        if key == "SVM-light":
            raise InvalidInput(
                "It is a model of SVM-light's own, which is not supported. "
                "Train it again with `svm-lab learn`."
            )
        if key and key not in _KEYS:
            raise InvalidInput(f"Line {number}: {quoted(key)} has no place in a model's header.")
        header[key] = words
    else:
        raise InvalidInput("It is no model, or it is cut short: it has no line “SV”.")

    is_classifier = TASKS[svm_type := header.word("svm_type", TASKS)] == "classes"
    cls: Any = KERNEL_TYPES[header.word("kernel_type", KERNEL_TYPES)]
    kernel = cls(*(header.parameter(each.name, each.type) for each in fields(cls)))
    if "normalized" in header and header.word("normalized", ["1"]):
        kernel = Normalized(kernel)
    [k] = header.wholes("nr_class", 1, 2, MAX_CLASSES if is_classifier else 2)
    [total] = header.wholes("total_sv", 1)
    pairs, rows = k * (k - 1) // 2, text_lines.read_for(kernel, lines, leading=k - 1)
    if len(rows.lines) != total:
        raise InvalidInput(
            f"It should have {total:,} support vectors, but has {len(rows.lines):,}."
        )
    if isinstance(kernel, Numbered):
        precomputed.require_numbered(rows, svmlight.MAX_INDEX)
    rho = np.array(header.numbers("rho", pairs))
    if not is_classifier:
        is_ranking = "task" in header and bool(header.word("task", ["ranking"]))
        return Model(svm_type, kernel, rows.X, rows.leading, rho, is_ranking=is_ranking)
    if sum(counts := header.wholes("nr_sv", k)) != total:
        raise InvalidInput("Its nr_sv do not add up to its total_sv.")
    sigmoids = []
    if "probA" in header:
        sigmoids = list(map(Platt, header.numbers("probA", pairs), header.numbers("probB", pairs)))
    labels = header.wholes("label", k, -(2**31))
    return Model(svm_type, kernel, rows.X, rows.leading, rho, labels, counts, sigmoids)
