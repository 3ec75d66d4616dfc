"""What became of a file's lines and columns, in words."""

from collections import defaultdict
from collections.abc import Iterator

from svm_lab.data.columns import Column
from svm_lab.data.grids import LeftOut
from svm_lab.data.numerals import ERRORS
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted


def tally(table: Table, unusable: LeftOut) -> str:
    """`unusable` are rows of the table."""
    read, used = len(table.lines) + len(table.left_out), len(table.lines) - len(unusable)
    header = table.found.header
    besides = f", besides the header on line {header}" if isinstance(header, int) else ""
    return f"{read:,} {'line' if read == 1 else 'lines'} read, {used:,} used{besides}."


def notes(table: Table, unusable: LeftOut) -> list[str]:
    """Every line that was left out, with its reason, and how the rest were read."""
    by_reason: dict[str, list[list[int]]] = defaultdict(list)
    for line, reason in sorted((table.left_out | unusable).items()):
        if (runs := by_reason[reason]) and runs[-1][-1] == line - 1:
            runs[-1][1:] = [line]
        else:
            runs.append([line])
    said = []
    for reason, runs in by_reason.items():
        lines = ", ".join("–".join(map(str, run)) for run in runs)
        said.append(f"Left out {'line' if lines.isdigit() else 'lines'} {lines} ({reason}).")
    said += table.notes + [note for column in table.columns for note in _on_cells(column)]
    return list(dict.fromkeys(said))


def _on_cells(column: Column) -> Iterator[str]:
    if errors := ERRORS & column.gap_cells & column.counts.keys():
        yield f"{min(errors)} is a spreadsheet's error. All such cells are gaps."
    if column.is_numeric and not column.is_mark_doubtful and "," in "".join(column.counts):
        meaning = "decimal marks" if column.mark == "," else "thousands separators"
        yield f"Commas in numbers are read as {meaning}."
    if column.is_numeric and "(" in "".join(column.counts):
        yield "Numbers in brackets are read as negative."
    if column.spelling == "same":
        for cell, name in [pair for pair in column.category_of.items() if pair[0] != pair[1]][:1]:
            yield f"In {quoted(column.name)}, {quoted(cell)} counts as {quoted(name)}."
