"""The one reader of a user's table, for every page and command."""

import re
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from svm_core import InvalidInput
from svm_core.arrays import Rows
from svm_lab.data import (
    arff_text,
    delimited,
    grids,
    guesses,
    numerals,
    svmlight,
    text,
    totals,
    workbooks,
)
from svm_lab.data.choices import ENCODINGS, GUESSED, Reading
from svm_lab.data.columns import UNNAMED, Column
from svm_lab.data.grids import LeftOut
from svm_lab.data.numerals import Mark
from svm_lab.data.text import quoted
from svm_lab.data.writers import exactly

MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
WIDEST_SHOWN = 200  # SVM-light text with more features than this is not split into columns
_TREE_LINE = re.compile(r"""[^\s,;"]+[ \t]+(\(.*\)|\|BT\|.*)""")


@dataclass(frozen=True, eq=False)
class Table:
    """Each line of its file is blank, the header, part of a row, or in `left_out`."""

    columns: list[Column]
    lines: list[int]  # where each row begins in the file
    notes: list[str] = field(default_factory=list)
    left_out: LeftOut = field(default_factory=dict)
    found: Reading = GUESSED  # how it was read. What its format has no use for stays a guess.
    sheets: list[str] = field(default_factory=list)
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
        telling = [names[name] for name in guesses.LABEL_NAMES if name in names]
        telling += [column.name for column in self.columns[:1] if column.name in ("y", "Y")]
        in_use = (c.name for c in self.columns[::-1] if (~c.gaps).sum() > (len(self.lines) > 4))
        return telling[0] if telling else next(in_use, self.columns[-1].name)


def read(content: bytes, reading: Reading = GUESSED) -> Table:
    """Delimited text, xlsx, ARFF, SVM-light text, or lines of a label and a tree."""
    text.require_small(len(content))
    if workbooks.is_workbook(content):
        lines, sheet, sheets = workbooks.lines_of(content, reading.sheet)
        table = _from_lines(lines, reading, Reading(sheet=sheet))
        notes = [f"Read the sheet {quoted(sheet)}, one of {len(sheets)}."] * (len(sheets) > 1)
        return replace(table, sheets=sheets, notes=notes + table.notes)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInput("It is an old or a protected Excel file. Save it as xlsx or CSV.")
    encoding = text.encoding_of(content) if reading.encoding == "guess" else reading.encoding
    table = _from_text(text.decode(content, encoding), reading)
    if reading.encoding == "guess" and encoding == "cp1252":
        table.notes.append(
            f"Read as {ENCODINGS[encoding]}. If letters look wrong, name the encoding."
        )
    return replace(table, found=msgspec.structs.replace(table.found, encoding=encoding))


def _from_text(decoded: str, reading: Reading) -> Table:
    if arff_text.looks_like_arff(decoded):
        return _from_arff(*arff_text.read(decoded))
    if (separator := reading.separator) == "guess":
        if svmlight.looks_like_svmlight(decoded):
            return _with_comments(_from_svmlight(svmlight.read(decoded)), decoded)
        if trees := _from_trees(decoded):
            return trees
        separator = delimited.separator_of(decoded)
    lines, empty = grids.filled(delimited.split(decoded, separator))
    left_out = dict.fromkeys(empty if separator != "space" else (), "empty cells")
    if delimited.HINT.match(decoded):
        lines, left_out[1] = [line for line in lines if line[0] > 1], "the separator's name"
    table = _from_lines(lines, reading, Reading(separator))
    if separator != "comma":
        table.notes.insert(0, f"Cells are separated by {separator}s.")
    return replace(table, left_out=left_out | table.left_out)


def _from_arff(grid: grids.Grid, is_nominal: dict[str, bool]) -> Table:
    if not grid.rows:
        raise InvalidInput("It has a header, but no rows.")
    cells = map(list, zip(*grid.rows, strict=True))
    columns = [Column(n, own, ".", is_nominal[n]) for n, own in zip(is_nominal, cells, strict=True)]
    return Table(columns, grid.lines, left_out=grid.left_out)


def _from_trees(decoded: str) -> Table | None:
    if not _TREE_LINE.fullmatch(re.split(r"[\r\n]", decoded.lstrip(), maxsplit=1)[0].rstrip()):
        return None
    filled = {n: line.strip() for n, line in svmlight.numbered_lines(decoded) if line.strip()}
    if sum(bool(_TREE_LINE.fullmatch(line)) for line in filled.values()) <= len(filled) / 2:
        return None
    grids.require_size(len(filled), 0)
    pairs = ([*line.split(maxsplit=1), ""][:2] for line in filled.values())
    return Table([*map(Column, ("label", "tree"), map(list, zip(*pairs, strict=True)))], [*filled])


def _with_comments(table: Table, decoded: str) -> Table:
    lines = ((n, line.strip()) for n, line in svmlight.numbered_lines(decoded))
    return replace(table, left_out={n: f"a comment: {quoted(s)}" for n, s in lines if s[:1] == "#"})


def aligned(training: Table, test: Table) -> tuple[Table, Table]:
    """A test file takes the training file's column names and decimal marks. And SVM-light text
    leaves out the features that are 0, so two such files may differ in width.
    """
    if not (training.source and test.source):
        known = {column.name.casefold(): column for column in training.columns}
        columns = []
        for column in test.columns:
            like = known.get(column.name.casefold(), column)
            inherited = replace(column, name=like.name, mark=like.mark)
            fits = len(inherited.strays) <= len(column.strays)
            columns.append(inherited if fits else replace(column, name=like.name))
        return training, replace(test, columns=columns)
    both = training.source, test.source
    training, test = (
        replace(_from_svmlight(rows, *both), left_out=own.left_out, found=own.found)
        for rows, own in zip(both, (training, test), strict=True)
    )
    return training, test


def with_features(table: Table, names: list[str] | None) -> Table:
    """SVM-light text with just these columns, or else as wide rows."""
    assert table.source
    X, label = table.source.X, table.columns[-1]
    if names is None:
        return replace(table, columns=[label], wide=X)
    grids.require_size(0, X.shape[0] * len(names))
    columns = []
    for name in names:
        if found := re.fullmatch(r"feature ([0-9]{1,8})", name):
            index = int(found[1])
            values = X[:, [index]].toarray()[:, 0] if index < X.shape[1] else np.zeros(X.shape[0])
            columns.append(Column(name, [*map(exactly, values)]))
    return replace(table, columns=[*columns, label], wide=None)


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


def _from_lines(lines: list[grids.Line], reading: Reading, found: Reading) -> Table:
    said, is_text = reading.header, found.separator != "guess"
    skipped = {n: "as you asked" for n, _ in lines if n in reading.skipped}
    lines = [line for line in lines if line[0] not in skipped]
    grid = grids.among(lines, said if isinstance(said, int) else None, is_text)
    rows, left_out, notes = (
        dict(zip(grid.lines, grid.rows, strict=True)),
        grid.left_out | skipped,
        [],
    )
    first = grid.rows[0]
    names = [f"column {k + 1}" for k in range(len(first))]
    if has_header := guesses.has_header(grid.rows) if said == "guess" else said != "no":
        names = _distinct([" ".join(name.rstrip(",").split()) or UNNAMED for name in first])
        del rows[grid.lines[0]]
        left_out |= {n: "the header again" for n, row in rows.items() if row == first}
    else:
        notes.append("The first row is taken as data, not as a header.")
    rows = {n: row for n, row in rows.items() if n not in left_out}
    if not rows:
        raise InvalidInput("It has a header, but no rows.")
    marks = guesses.marks(list(rows.values()), found.separator, MARKS.get(reading.mark), notes)
    if not reading.keeps_totals:
        left_out |= totals.among(rows, marks)
        rows = {n: row for n, row in rows.items() if n not in left_out}
        notes += totals.elsewhere(rows)
    cells = [list(column) for column in zip(*rows.values(), strict=True)]
    found = msgspec.structs.replace(found, header=grid.lines[0] if has_header else "no")
    columns = [*map(Column, names, cells, marks)]
    return Table(columns, [*rows], notes + _oddities(columns, [*rows]), left_out, found)


def _oddities(columns: list[Column], lines: list[int]) -> list[str]:
    notes = {}
    for column in columns:
        for cell in set(column.cells):
            if cell.startswith("#") and cell.lower() in numerals.ERRORS:
                notes[lines[column.cells.index(cell)]] = f"{cell} is a spreadsheet's error"
    said = [f"Line {n}: {notes[n]}. All such cells are gaps." for n in sorted(notes)[:1]]
    for column in columns:
        if re.search(r"[\r\n]", "".join(column.cells)):
            row = next(k for k, cell in enumerate(column.cells) if re.search(r"[\r\n]", cell))
            return [
                *said,
                f"A cell can hold several lines, as on line {lines[row]}. A row counts once.",
            ]
    return said


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        while name in taken:
            name = f"{name} ({position})"
        taken[name] = None
    return list(taken)
