"""A table with its label chosen and each column given a role: what a machine can learn from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svm_core import InvalidInput
from svm_core.arrays import Indices, Vector
from svm_core.labels import as_classes
from svm_core.machines.multiclass import MOST_CLASSES
from svm_lab.data.choices import Role, Task
from svm_lab.data.tables import MOST_LEVELS, Column, Table, read
from svm_lab.data.text import quoted
from svm_lab.data.writers import exactly

MISSING = "(missing)"  # a gap in a column of categories is one more category
MOST_NUMBERED_CLASSES = 30


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Any  # a DataFrame of numbers and categories, or wide sparse rows
    y: NDArray[Any]  # names of classes, empty if unknown; or quantities, NaN if unknown
    lines: Indices
    label: str
    task: Task
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @property
    def is_wide(self) -> bool:
        return not isinstance(self.X, pd.DataFrame)

    @property
    def labelled(self) -> NDArray[np.bool_]:
        known: NDArray[np.bool_] = self.y != "" if self.task == "classes" else ~np.isnan(self.y)
        return known

    def columns(self, role: Role) -> list[str]:
        return [name for name in self.X if (self.X[name].dtype == float) == (role == "number")]

    def take(self, rows: Any) -> "Dataset":
        X = self.X[rows] if self.is_wide else self.X.iloc[rows]
        return replace(self, X=X, y=self.y[rows], lines=self.lines[rows])


def usual_task(label: Column) -> Task:
    """Many different numbers are a quantity, and so are a few that are not whole."""
    if label.usual_role == "category" or len(label.strays) > (~label.gaps).sum() / 2:
        return "classes"
    values = np.unique(label.numbers[~np.isnan(label.numbers)])
    is_whole = bool((values % 1 == 0).all())
    return "classes" if len(values) <= (MOST_NUMBERED_CLASSES if is_whole else 2) else "quantity"


def usual_roles(table: Table) -> dict[str, Role]:
    return {column.name: column.usual_role for column in table.columns}


def build(table: Table, label: str, task: Task, roles: Mapping[str, Role]) -> Dataset:
    """The training rows: those that have a label."""
    used = {name: role for name, role in roles.items() if name != label and role != "ignore"}
    if not used and table.wide is None:
        raise InvalidInput(
            "Only one column is in use. A label and at least one feature are needed."
        )
    for name, role in used.items():
        if role == "category" and len(table[name].spellings) > MOST_LEVELS:
            raise InvalidInput(f"{quoted(name)} has more than {MOST_LEVELS} categories. Ignore it.")
    data = _assemble(table, label, task, used, like=table)
    notes = list(data.notes)
    if unlabelled := int((~data.labelled).sum()):
        notes.append(f"Rows left out for lack of a label: {unlabelled:,}.")
    data = replace(data.take(np.flatnonzero(data.labelled)), notes=tuple(notes))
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
        raise InvalidInput("The test file must be in the same format as the training file.")
    roles: dict[str, Role] = {}
    if not data.is_wide:
        roles = {n: "number" if data.X[n].dtype == float else "category" for n in data.X}
    names, columns = {column.name for column in table.columns}, list(table.columns)
    if not table.has_header and len(columns) == len(training.columns) - 1:  # all but the label
        others = [column for column in training.columns if column.name != data.label]
        columns = [replace(own, name=like.name) for own, like in zip(columns, others, strict=True)]
        names = {column.name for column in columns}
    if (
        table.source
        and not table.source.labels.any()
        and data.task == "classes"
        and "0" not in data.y
    ):  # 0: unlabelled
        columns, names = columns[:-1], names - {data.label}
    if missing := [name for name in roles if name not in names]:
        raise InvalidInput(f"The test file has no column {quoted(missing[0])}.")
    if data.label not in names:
        columns.append(Column(data.label, [""] * len(table.lines)))
    return _assemble(replace(table, columns=columns), data.label, data.task, roles, like=training)


def _assemble(
    table: Table, label: str, task: Task, roles: Mapping[str, Role], like: Table
) -> Dataset:
    notes: list[str] = []

    def values(name: str, is_number: bool, gap: str) -> NDArray[Any]:
        return (
            _numbers(table, name) if is_number else _categories(table[name], like[name], gap, notes)
        )

    y = values(label, task == "quantity", gap="")
    X = table.wide
    if X is None:
        X = pd.DataFrame({n: values(n, role == "number", MISSING) for n, role in roles.items()})
    return Dataset(X, y, np.array(table.lines), label, task, tuple(notes))


def _numbers(table: Table, name: str) -> Vector:
    column = table[name]
    if len(strays := column.strays):
        raise InvalidInput(
            f"Line {table.lines[strays[0]]}: {quoted(column.cells[strays[0]])} in the column "
            f"{quoted(name)} is not a number. "
            f"Correct it, or take the column as categories or classes."
        )
    return column.numbers


def _categories(column: Column, like: Column, gap: str, notes: list[str]) -> NDArray[np.object_]:
    """Spelled as in the training file."""
    spelled = column.spellings | like.spellings | {"": gap}
    if column is not like and (unseen := sorted(set(column.spellings) - set(like.spellings))):
        notes.append(
            f"{quoted(column.name)} has values that training never saw, such as "
            f"{quoted(spelled[unseen[0]])}."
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
    names = sorted(set(data.y.tolist()), key=str.casefold)
    numbers = ["-1", "+1"] if len(names) == 2 else [str(k + 1) for k in range(len(names))]
    return dict(zip(names, numbers, strict=True))


def as_codes(
    content: bytes, most_rows: int = 1_000, most_columns: int = 60
) -> tuple[Indices, Indices, str]:
    """A file whose every column is taken as categories: their codes, each row's class, and the
    name of the label.
    """
    table = read(content)
    roles: dict[str, Role] = {
        n: "category" for n, role in usual_roles(table).items() if role != "ignore"
    }
    data = build(table, table.usual_label, "classes", roles)
    if data.is_wide or len(data) > most_rows or data.X.shape[1] > most_columns:
        raise InvalidInput(f"The limits here are {most_rows:,} rows and {most_columns} columns.")
    codes = np.column_stack([pd.factorize(data.X[name])[0] for name in data.X])
    return codes, as_classes(data.y, len(data))[1], data.label
