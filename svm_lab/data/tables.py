"""The one reader of a user's table, for the page and for `svm-lab convert`."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from svm_core import InvalidInput
from svm_core.arrays import Rows, Vector
from svm_lab.data import grids, numerals, svmlight, text
from svm_lab.data.choices import Role
from svm_lab.data.numerals import Mark, is_gap, is_number
from svm_lab.data.text import quoted
from svm_lab.data.writers import exactly

Texts: TypeAlias = NDArray[np.object_]

LABEL_NAMES = (
    "label",
    "class",
    "target",
    "species",
    "diagnosis",
    "outcome",
    "sense",
    "topic",
    "kind",
)
ID_NAMES = ("id", "index", "#", "no", "no.", "row", "unnamed: 0")
UNNAMED = "(no name)"
MOST_LEVELS = 100
WIDEST_SHOWN = 200  # SVM-light text with more features than this is not split into columns
EVIDENCE_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str]
    mark: Mark = "."

    @cached_property
    def numbers(self) -> Vector:
        """NaN for a gap, and for a cell that is no number."""
        values = {cell: numerals.read(cell, self.mark) for cell in set(self.cells)}
        return np.array([values[cell] for cell in self.cells])

    @cached_property
    def gaps(self) -> NDArray[np.bool_]:
        """A dash is a gap among numbers, but beside “+” it is a label."""
        distinct = set(self.cells)
        gaps = set(filter(is_gap, distinct)) - ({"-", "–"} if "+" in distinct else set())
        return np.array([cell in gaps for cell in self.cells])

    @property
    def strays(self) -> NDArray[np.intp]:
        """The rows that hold neither a number nor a gap."""
        return np.flatnonzero(np.isnan(self.numbers) & ~self.gaps)

    @cached_property
    def keys(self) -> Texts:
        """What decides a cell's category, whatever its case and spacing. A gap's is empty."""
        if not len(self.strays):
            keys = ["" if np.isnan(value) else exactly(value) for value in self.numbers]
        else:
            tidy = {c: _folded(c) for c in set(self.cells)}
            keys = ["" if gap else tidy[c] for c, gap in zip(self.cells, self.gaps, strict=True)]
        return np.array(keys, dtype=object)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest spelling of each category."""
        counted = Counter(zip(self.keys.tolist(), self.cells, strict=True)).most_common()
        return {key: cell for (key, cell), _ in reversed(counted) if key}

    @property
    def usual_role(self) -> Role:
        filled = int((~self.gaps).sum())
        counts_up = len(self.cells) > 2 and bool((np.diff(self.numbers) == 1).all())
        is_named_id = self.name.casefold() in ID_NAMES or self.name.casefold().endswith(
            ("_id", " id")
        )
        if (
            filled <= (len(self.cells) > 4)
            or (is_named_id and len(self.spellings) == filled)
            or (counts_up and (self.name == UNNAMED or self.name.endswith(("Id", "ID"))))
        ):
            return "ignore"
        if len(self.strays) < filled / 2:
            return "number"
        levels = len(self.spellings)
        return "ignore" if levels > MOST_LEVELS or levels == filled > 20 else "category"


def _folded(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    lines: list[int]  # where each row is in the file
    notes: list[str] = field(default_factory=list)
    has_header: bool = True
    wide: Rows | None = None  # the features of wide SVM-light text, which has only a label column
    source: svmlight.SparseRows | None = None  # if it is SVM-light text

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        names = ", ".join(quoted(column.name) for column in self.columns[:30])
        raise InvalidInput(f"It has no column {quoted(name)}. It has {names}.")

    @property
    def usual_label(self) -> str:
        """A column with a telling name, a first one called y, or else the last that is in use."""
        names = {column.name.casefold(): column.name for column in self.columns}
        telling = [names[name] for name in LABEL_NAMES if name in names]
        telling += [column.name for column in self.columns[:1] if column.name in ("y", "Y")]
        in_use = (c.name for c in self.columns[::-1] if (~c.gaps).sum() > (len(self.lines) > 4))
        return telling[0] if telling else next(in_use, self.columns[-1].name)


def read(content: bytes, header: bool | None = None, mark: Mark | None = None) -> Table:
    """CSV, TSV, xlsx or SVM-light text. `header` and the decimal `mark` are guessed if None."""
    text.require_small(len(content))
    if content.startswith(b"PK\x03\x04"):
        return _from_grid(grids.from_workbook(content), header, mark)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInput("It is an old or a protected Excel file. Save it as xlsx or CSV.")
    if svmlight.looks_like_svmlight(decoded := text.decode(content)):
        return _from_svmlight(svmlight.read(decoded))
    return _from_grid(grids.from_text(decoded), header, mark)


def aligned(training: Table, test: Table) -> tuple[Table, Table]:
    """A test file takes the training file's column names and decimal marks. And SVM-light text
    leaves out the features that are 0, so two such files may differ in width.
    """
    if not (training.source and test.source):
        known = {column.name.casefold(): column for column in training.columns}
        columns = []
        for column in test.columns:
            like = known.get(column.name.casefold(), column)
            inherited = Column(like.name, column.cells, like.mark)
            fits = len(inherited.strays) <= len(column.strays)
            columns.append(inherited if fits else replace(column, name=like.name))
        return training, replace(test, columns=columns)
    both = training.source, test.source
    return _from_svmlight(training.source, *both), _from_svmlight(test.source, *both)


def _from_svmlight(rows: svmlight.SparseRows, *others: svmlight.SparseRows) -> Table:
    every = [each.X for each in (rows, *others)]
    height, width = np.max([X.shape for X in every], axis=0).tolist()
    label, X = Column("label", [exactly(y) for y in rows.labels]), svmlight.widened(rows.X, width)
    lines, notes = (
        rows.lines.tolist(),
        ["The qid values are not used here."] * bool(rows.queries.any()),
    )
    if width > WIDEST_SHOWN or height * width > grids.MAX_CELLS / 10:
        return Table([label], lines, notes, wide=X, source=rows)
    first = 0 if any(0 in each.indices for each in every) else 1
    features = [
        Column(f"feature {index}", [exactly(value) for value in values])
        for index, values in enumerate(X.toarray().T.tolist()[first:], start=first)
    ]
    return Table([*features, label], lines, notes, source=rows)


def _from_grid(grid: grids.Grid, header: bool | None, mark: Mark | None) -> Table:
    rows, lines, notes = grid.rows, grid.lines, list(grid.notes)
    names = [f"column {k + 1}" for k in range(len(rows[0]))]
    if header := _has_header(rows) if header is None else header:
        names = _distinct([" ".join(name.rstrip(",").split()) or UNNAMED for name in rows[0]])
        kept = [k for k, row in enumerate(rows) if row != rows[0]]  # joined files repeat it
        rows, lines = [rows[k] for k in kept], [lines[k] for k in kept]
    else:
        notes.append("The first row is taken as data, not as a header.")
    if not rows:
        raise InvalidInput("It has a header, but no rows.")
    cells = [list(column) for column in zip(*rows, strict=True)]
    marks = [mark] * len(cells) if mark else _marks(cells, grid.separator, notes)
    return Table([*map(Column, names, cells, marks)], lines, notes, bool(header))


def _has_header(rows: list[list[str]]) -> bool:
    """A header has a word over a column of numbers, or only words that never come again."""
    first, below = rows[0], [*zip(*rows[1:EVIDENCE_ROWS], strict=True)]
    if first == [str(k) for k in range(len(first))] and len(first) > 2:  # as pandas numbers them
        return True
    if any(
        name.casefold() in LABEL_NAMES and name not in cells
        for name, cells in zip(first, below, strict=False)
    ):
        return True
    numeric = [
        sum(map(is_number, cells)) > sum(not is_gap(c) for c in cells) / 2 for cells in below
    ]
    if any(numeric):
        return any(
            n and not is_gap(c) and not is_number(c) for c, n in zip(first, numeric, strict=True)
        )
    recurring = sum(name in cells for name, cells in zip(first, below, strict=False))
    return not any(map(is_number, first)) and recurring <= len(first) / 3


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        while name in taken:
            name = f"{name} ({position})"
        taken[name] = None
    return list(taken)


def _marks(columns: list[list[str]], separator: str | None, notes: list[str]) -> list[Mark]:
    """A column's own numbers decide its decimal mark, or else the whole file's."""
    found = [numerals.evidence(set(cells[: 5 * EVIDENCE_ROWS])) for cells in columns]
    points, commas = (sum(counts[mark] for counts, _ in found) for mark in (".", ","))
    doubtful = next((d for counts, d in found if d and "," in d and not any(counts.values())), None)
    usual: Mark = "," if commas > points and separator is not None else "."
    if doubtful and not points and not commas:
        if separator not in (",", ";"):
            raise InvalidInput(
                f"{quoted(doubtful)} could have a decimal comma or a thousands separator. "
                "Say which decimal mark the file uses."
            )
        usual = "," if separator == ";" else "."
    if doubtful or usual == ",":
        notes.append(
            "Commas in numbers are read as "
            + ("decimal marks." if usual == "," else "thousands separators.")
        )
    return [
        "." if counts["."] > counts[","] else "," if counts[","] > counts["."] else usual
        for counts, _ in found
    ]
