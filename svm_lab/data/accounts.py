"""What became of a file's lines and columns, in words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from svm_lab.data.choices import Role
from svm_lab.data.columns import Column
from svm_lab.data.grids import LeftOut
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted

_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b")
_WITH_UNIT = re.compile(r"[-+]?\d[\d.,]{0,20} ?([^\W\d]{1,8}|°[cf])")


def tally(table: Table, unusable: LeftOut) -> str:
    """`unusable` are rows of the table."""
    read, used = len(table.lines) + len(table.left_out), len(table.lines) - len(unusable)
    header = table.found.header
    besides = f", besides the header on line {header}" * isinstance(header, int)
    return f"{read:,} line{'s' * (read != 1)} read, {used:,} used{besides}."


def lines_left_out(table: Table, unusable: LeftOut) -> list[str]:
    """Every one of them, with its reason."""
    by_reason: dict[str, list[list[int]]] = defaultdict(list)
    for line, reason in sorted((table.left_out | unusable).items()):
        if (runs := by_reason[reason]) and runs[-1][-1] == line - 1:
            runs[-1][1:] = [line]
        else:
            runs.append([line])
    return [
        f"Left out line{'s' * (runs != [runs[0][:1]])} "
        f"{', '.join('–'.join(map(str, run)) for run in runs)} ({reason})."
        for reason, runs in by_reason.items()
    ]


def on_columns(table: Table, label: str, roles: Mapping[str, Role]) -> list[str]:
    """Those that are left out, and those that may not be meant as they are taken."""
    notes = []
    for column in table.columns:
        name, role = quoted(column.name), roles[column.name]
        if role == "ignore" and column.name != label:
            notes += [f"Left out the column {name}: {column.why_ignored or 'it is to be ignored'}."]
        elif column.name != label and _is_constant(column):
            notes += [
                f"The column {name} has only one value. It teaches nothing, and another value "
                "in new rows could spoil their predictions: better ignore it."
            ]
        elif not column.is_numeric:
            notes += [f"In the column {name}, {doubt}" for doubt in _doubts(column)][:1]
    return notes


def _is_constant(column: Column) -> bool:
    if not column.is_numeric or len(column.cells) <= 4:
        return False
    return bool(np.nanmin(column.numbers) == np.nanmax(column.numbers))


def _doubts(column: Column) -> Iterator[str]:
    known = column.spellings
    if len(known) > 2 and all(map(_DATE.match, known)):
        yield "each date is taken as a category. For their order, give a number such as the year."
    units = {found and found[1] for found in map(_WITH_UNIT.fullmatch, known)}
    if len(known) > 2 and len(units) == 1 and None not in units:
        example = quoted(next(iter(known.values())))
        yield f"cells such as {example} are taken as categories. For numbers, remove the unit."
    for key, cell in known.items():
        if key.endswith(".") and key[:-1] in known:
            yield f"{quoted(cell)} and {quoted(known[key[:-1]])} count as different."
