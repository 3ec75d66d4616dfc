"""The way in for what a user gives beside the points: labels, targets and weights."""

import math
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.arrays import Indices, Vector, is_missing
from svm_core.errors import InvalidInput

ClassWeight: TypeAlias = Mapping[Any, float] | Literal["balanced"] | None


def one_per_point(values: ArrayLike | None, n: int, name: str) -> NDArray[Any]:
    """A table of one column will do."""
    if values is None:
        raise InvalidInput(f"This requires {name} to be passed, but the target {name} is None.")
    array = np.asarray(values)
    if array.shape not in ((n,), (n, 1)):
        raise InvalidInput(f"X has {n} rows, so {name} needs {n} values, not shape {array.shape}.")
    if array.dtype.kind == "c":
        raise InvalidInput(f"Complex data not supported: {name} must be real.")
    if array.dtype.kind == "U" and not hasattr(values, "dtype"):  # numpy has made NaN a word
        _require_present(np.asarray(values, dtype=object).reshape(n), name)
    return _require_present(array.reshape(n), name)


def _require_present(values: NDArray[Any], name: str) -> NDArray[Any]:
    gaps = np.array([*map(is_missing, values)]) if values.dtype == object else values != values
    if gaps.any():
        what = "label" if name == "y" else "value"
        raise InvalidInput(
            f"{name} has a missing {what} (NaN) in row {gaps.argmax()}. Fill it in or drop the row."
        )
    return values


def as_numbers(values: ArrayLike, n: int, name: str) -> Vector:
    array = one_per_point(values, n, name)
    try:
        numbers = array.astype(float)
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"{name} must be numbers.") from error
    if (infinite := ~np.isfinite(numbers)).any():
        raise InvalidInput(f"{name}[{infinite.argmax()}] is infinite. Mend it or drop the row.")
    return numbers


def as_weights(values: ArrayLike | None, n: int, name: str = "sample_weight") -> Vector:
    if values is None:
        return np.ones(n)
    weights = one_per_point(values, n, name)
    if weights.dtype.kind not in "biuf" or not ((weights >= 0) & (weights < math.inf)).all():
        raise InvalidInput(f"Every {name} must be a finite number, 0 or more.")
    if not weights.any():
        raise InvalidInput(f"Every {name} is zero, so no point has any weight.")
    return weights.astype(float)


def as_classes(y: ArrayLike, n: int) -> tuple[NDArray[Any], Indices]:
    """The sorted classes, and each label's position among them."""
    labels = one_per_point(y, n, "y")
    try:
        ordered = np.sort(labels)  # np.unique is slow enough to show in a warm fit
    except TypeError as error:
        raise InvalidInput("y mixes numbers and text.") from error
    classes = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    if len(classes) == 1:
        raise InvalidInput(f"There is only one class ({classes[0]}). Add a point of another.")
    if classes.dtype.kind == "f":
        as_numbers(labels, n, "y")
    codes = classes.searchsorted(labels)
    if len(classes) > 2 and _are_measurements(classes, np.bincount(codes)):
        some = ", ".join(f"{value:g}" for value in classes[:3])
        raise InvalidInput(
            f"y looks continuous: most of its values ({some}…) occur once. "
            "To predict a quantity, use SVR."
        )
    return classes, codes


def _are_measurements(classes: NDArray[Any], counts: Indices) -> bool:
    has_fractions = any(isinstance(c, float) and not c.is_integer() for c in classes.tolist())
    return has_fractions and bool(np.mean(counts == 1) > 0.5)


def class_weights(
    class_weight: ClassWeight, classes: NDArray[Any], codes: Indices, weights: Vector | None = None
) -> Vector:
    """What multiplies each class's C. "balanced" counts the points, or else their `weights`."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, Mapping):
        labels = classes.tolist()
        # A fold may lack a class. But beside a class with no weight, a strange name is a slip.
        unknown = [label for label in class_weight if label not in labels]
        if unknown and not all(label in class_weight for label in labels):
            raise InvalidInput(f"class_weight names {unknown[0]!r}, which is not in y.")
        listed = [class_weight.get(label, 1) for label in labels]
        return as_weights(listed, len(labels), "class_weight")
    if class_weight != "balanced":
        raise InvalidInput('class_weight must map labels to weights, or be "balanced".')
    totals = np.bincount(codes, weights)
    balanced: Vector = totals.sum() / (len(classes) * totals)
    return balanced


def point_weights(
    class_weight: ClassWeight,
    classes: NDArray[Any],
    codes: Indices,
    sample_weight: ArrayLike | None = None,
) -> Vector:
    """What multiplies each point's C."""
    by_class = class_weights(class_weight, classes, codes)
    return by_class[codes] * as_weights(sample_weight, len(codes))


def require_weight(classes: NDArray[Any], codes: Indices, weights: Vector) -> None:
    if not (totals := np.bincount(codes, weights)).all():
        raise InvalidInput(
            f"The class {classes.tolist()[totals.argmin()]!r} has no weight. "
            "Give one of its points some, or drop its rows."
        )


def without_held_out_classes(
    classes: NDArray[Any], codes: Indices, weights: Vector
) -> tuple[NDArray[Any], Indices]:
    """A class none of whose points has weight is as good as absent, as in a bootstrap sample that
    missed it. Its points are counted with the first class that is left, where they have no effect.
    """
    is_present = np.bincount(codes, weights) > 0
    if is_present.sum() < 2:
        require_weight(classes, codes, weights)
    new_codes = np.where(is_present, np.cumsum(is_present) - 1, 0)
    return classes[is_present], new_codes[codes]


def as_labels_like(classes: NDArray[Any], y: ArrayLike, n: int) -> NDArray[Any]:
    """Labels that can be compared with these classes: no "1" is ever equal to 1."""
    labels = one_per_point(y, n, "y")
    known = classes[:1].tolist()[0]
    for label in labels.tolist():
        if any(isinstance(label, text) != isinstance(known, text) for text in (str, bytes)):
            raise InvalidInput(
                f"The labels' types differ: the machine was fitted on ones like {known!r}, "
                f"but y has {label!r}."
            )
    return labels
