"""A class's names: one to a line, or a table whose headings say which columns hold them."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from svm_core import InvalidInput
from svm_lab.data import grids, text, workbooks

MAX_BYTES = 1_000_000
LONGEST_NAME = 80
NAME_HEADING = re.compile(
    r"(student|(student|full|first|given|last|family|sur|fore|vor|nach)?[ _]?name"
    r"|(pré)?nom|nombre|apellido)s?"
)
NOT_STUDENTS = {"Points Possible", "Student, Test"}  # rows of Canvas's gradebook


def names(content: bytes) -> list[str]:
    text.require_small(len(content), MAX_BYTES)
    if workbooks.is_workbook(content):
        rows = grids.among(workbooks.lines_of(content)[0], None, is_text=False).rows
    else:
        rows = _rows(content)
    columns = [k for row in rows[:1] for k, cell in enumerate(row) if _is_heading(cell)]
    if columns:
        numbered = [
            k for k in columns if all("".join(row[k : k + 1]).isdigit() for row in rows[1:])
        ]
        columns = [k for k in columns if k not in numbered] or columns
        found = [" ".join(row[k] for k in columns if k < len(row)) for row in rows[1:]]
    elif any(len(row) > 2 for row in rows):
        raise InvalidInput("It has several columns. Head the one with the names “Name”.")
    else:
        found = [", ".join(filter(None, row)) for row in rows]  # such as: Surname, Given name
    found = [unicodedata.normalize("NFC", " ".join(name.split())) for name in found]
    for name in found:
        if len(name) > LONGEST_NAME or re.search(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", name):
            raise InvalidInput(f"{text.quoted(name)} is no name of up to {LONGEST_NAME} letters.")
    if "" in found:
        raise InvalidInput(f"Student {found.index('') + 1} has no name.")
    if not (found := [name for name in found if name not in NOT_STUDENTS]):
        raise InvalidInput("It holds no names.")
    return found


def whose(names: Sequence[str]) -> str:
    """So that a heading that was taken for a student shows."""
    if len(names) < 2:
        return "".join(f", for {text.quoted(name)}" for name in names)
    return f", for {len(names)} names, from {text.quoted(names[0])} to {text.quoted(names[-1])}"


def _is_heading(cell: str) -> bool:
    return bool(NAME_HEADING.fullmatch(cell.strip().lower()))


def _rows(content: bytes) -> list[list[str]]:
    """Never at spaces, as a table's reader would."""
    lines = text.decode(content).lstrip()
    separator = next((mark for mark in "\t;" if mark in lines.partition("\n")[0]), ",")
    try:
        rows = csv.reader(io.StringIO(lines, newline=""), delimiter=separator)
        return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    except csv.Error as error:
        raise InvalidInput("A quotation mark is never closed, or a cell is huge.") from error
