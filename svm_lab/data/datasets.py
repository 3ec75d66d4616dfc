"""A table with its label chosen and each column given a role: what a machine can learn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svm_core import InvalidInput
from svm_core.arrays import Indices, Vector
from svm_core.machines.multiclass import MOST_CLASSES
from svm_lab.data.choices import Role, Task
from svm_lab.data.columns import MOST_LEVELS, Column, Texts
from svm_lab.data.grids import LeftOut
from svm_lab.data.numerals import MINUS_SIGNS, Mark
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted
from svm_lab.data.writers import exactly

MISSING = "(missing)"  # a gap in a column of categories is one more category
MOST_NUMBERED_CLASSES = 30


class WrongRole(InvalidInput):
    """Another role for a column would mend it."""

    def __init__(self, message: str, column: str | None = None) -> None:
        super().__init__(message)
        self.column = column  # if to ignore it would do


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Any  # a DataFrame of numbers and categories, or wide sparse rows
    y: NDArray[Any]  # names of classes, empty if unknown; or quantities, NaN if unknown
    lines: Indices
    label: str
    task: Task
    notes: tuple[str, ...] = ()
    unused: dict[str, Texts] = field(default_factory=dict)  # the other columns, such as identifiers
    marks: dict[str, Mark] = field(default_factory=dict)  # of every column, in the file's order

    def __len__(self) -> int:
        return len(self.y)

    @property
    def is_wide(self) -> bool:
        return not isinstance(self.X, pd.DataFrame)

    @property
    def labelled(self) -> NDArray[np.bool_]:
        known: NDArray[np.bool_] = self.y != "" if self.task == "classes" else ~np.isnan(self.y)
        return known

    @property
    def gap_count(self) -> int:
        """Of numbers. A missing category is a category."""
        return 0 if self.is_wide else int(self.X.isna().sum().sum())

    def columns(self, role: Role) -> list[str]:
        return [name for name in self.X if (self.X[name].dtype == float) == (role == "number")]

    def take(self, rows: Any) -> "Dataset":
        X = self.X[rows] if self.is_wide else self.X.iloc[rows]
        unused = {name: cells[rows] for name, cells in self.unused.items()}
        return replace(self, X=X, y=self.y[rows], lines=self.lines[rows], unused=unused)


def usual_task(label: Column) -> Task:
    """Many different numbers are a quantity, and so are a few that are not whole."""
    if not label.is_numeric:
        return "classes"
    values = np.unique(label.numbers[~np.isnan(label.numbers)])
    is_whole = bool((values % 1 == 0).all())
    return "classes" if len(values) <= (MOST_NUMBERED_CLASSES if is_whole else 2) else "quantity"


def usual_roles(table: Table) -> dict[str, Role]:
    return {column.name: column.usual_role for column in table.columns}


def unlabelled(table: Table, label: str) -> LeftOut:
    column = table[label]
    cells = {table.lines[row]: column.cells[row] for row in np.flatnonzero(column.gaps)}
    return {n: "no label" + f": {quoted(c)} is a gap" * bool(c) for n, c in cells.items()}


def build(
    table: Table, label: str, task: Task, roles: Mapping[str, Role], needs_features: bool = True
) -> Dataset:
    """The training rows: those that have a label."""
    used = {name: role for name, role in roles.items() if name != label and role != "ignore"}
    if needs_features and not used and table.wide is None:
        raise InvalidInput(
            "Only one column is in use. A label and at least one feature are needed."
        )
    for name, role in used.items():
        if role == "category" and len(table[name].spellings) > MOST_LEVELS:
            raise WrongRole(
                f"{quoted(name)} has more than {MOST_LEVELS} categories. Ignore it.", name
            )
    data = _assemble(table, label, task, used, like=table)
    data = data.take(np.flatnonzero(data.labelled))
    if not (count := len(set(data.y.tolist()))):
        raise InvalidInput(f"No row has a value for the label {quoted(label)}.")
    if task == "classes" and count > MOST_CLASSES:
        raise InvalidInput(
            f"The label {quoted(label)} has {count:,} classes; the limit is {MOST_CLASSES}."
        )
    return data


def build_test(table: Table, training: Table, data: Dataset) -> Dataset:
    """Every row of a test file, in the terms of the training data. It may lack the label.

    The two tables must be `aligned`.
    """
    if data.is_wide != (table.wide is not None):
        raise InvalidInput("It must be in the same format as the training file.")
    roles: dict[str, Role] = {}
    if not data.is_wide:
        roles = {n: "number" if data.X[n].dtype == float else "category" for n in data.X}
    return build_like(table, training, data.label, data.task, roles)


def build_like(
    table: Table, training: Table, label: str, task: Task, roles: Mapping[str, Role]
) -> Dataset:
    """`training` gives the columns' order, and the spelling of their categories."""
    columns, likes = table.columns, training.columns
    if table.found.header == "no":  # it has the training file's columns, perhaps but for the label
        if len(columns) == len(likes) - 1:
            likes = [column for column in likes if column.name != label]
        if len(columns) == len(likes):
            columns = [
                replace(own, name=like.name) for own, like in zip(columns, likes, strict=True)
            ]
    is_blank = table.source and not table.source.labels.any()  # SVM-light's 0 is no label
    if is_blank and task == "classes" and "0" not in training[label].spellings:
        columns = columns[:-1]
    names = {column.name for column in columns}
    if missing := [name for name in roles if name not in names]:
        raise InvalidInput(f"It has no column {quoted(missing[0])}.")
    if label not in names:
        columns = [*columns, Column(label, [""] * len(table.lines))]
    return _assemble(replace(table, columns=columns), label, task, roles, like=training)


def _assemble(
    table: Table, label: str, task: Task, roles: Mapping[str, Role], like: Table
) -> Dataset:
    notes: list[str] = []

    def values(name: str, is_number: bool, gap: str) -> NDArray[Any]:
        return (
            _numbers(table, name, name == label)
            if is_number
            else _categories(table[name], like[name], gap, notes)
        )

    y = values(label, task == "quantity", gap="")
    X = table.wide
    if X is None:
        features = {n: values(n, role == "number", MISSING) for n, role in roles.items()}
        X = pd.DataFrame(features, index=range(len(y)))
    marks = {each.name: each.mark for each in table.columns}
    others = (each for each in table.columns if each.name != label and each.name not in roles)
    unused = {each.name: np.array(each.cells, dtype=object) for each in others if not table.source}
    return Dataset(X, y, np.array(table.lines), label, task, tuple(notes), unused, marks)


def _numbers(table: Table, name: str, is_label: bool) -> Vector:
    column = table[name]
    if len(strays := column.strays):
        remedy = "take the column as classes" if is_label else "ignore the column"
        remedy += ", or take it as categories" * (
            not is_label and len(column.spellings) <= MOST_LEVELS
        )
        raise WrongRole(
            f"Line {table.lines[strays[0]]}: {quoted(column.cells[strays[0]])} in the column "
            f"{quoted(name)} is not a number. Correct it, leave that line out, or {remedy}.",
            None if is_label else name,
        )
    return column.numbers


def _categories(column: Column, like: Column, gap: str, notes: list[str]) -> NDArray[np.object_]:
    """Spelled as in the training file."""
    spelled = column.spellings | like.spellings | {"": gap}
    unseen = sorted(set(column.spellings) - set(like.spellings))
    for key in list(unseen):  # as in the census table, whose test labels end in a full stop
        if (
            len(same := [each for each in like.spellings if each.rstrip(".") == key.rstrip(".")])
            == 1
        ):
            spelled[key] = like.spellings[same[0]]
            unseen.remove(key)
    if unseen:
        known = ", ".join(map(quoted, sorted(like.spellings.values())[:4]))
        notes.append(
            f"{quoted(column.name)} has values that training never saw, such as "
            f"{quoted(spelled[unseen[0]])}. It saw {known}{', …' * (len(like.spellings) > 4)}."
        )
    for key, cell in zip(column.keys, column.cells, strict=True):
        if key and cell != spelled[key]:
            notes.append(
                f"In {quoted(column.name)}, {quoted(cell)} counts as {quoted(spelled[key])}."
            )
            break
    return np.array([spelled[key] for key in column.keys], dtype=object)


def label_numbers(data: Dataset, column: Column) -> dict[str, str]:
    """Each class as SVM-light text wants it. Numbers stay; two names become ∓1, more 1, 2, 3…"""
    if not len(column.strays):
        return {name: exactly(float(key)) for key, name in column.spellings.items()}
    names = negative_first(sorted(set(data.y.tolist()), key=str.casefold))
    numbers = ["-1", "+1"] if len(names) == 2 else [str(k + 1) for k in range(len(names))]
    return dict(zip(names, numbers, strict=True))


def negative_first(names: list[str]) -> list[str]:
    """Sorted classes. The alphabet has + before −, which would make + the class −1."""
    signless = {name.translate(MINUS_SIGNS).replace("+", "-").replace("-1", "-") for name in names}
    return names[::-1] if len(names) == 2 and len(signless) == 1 and "+" in names[0] else names
