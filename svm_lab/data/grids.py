"""A spreadsheet or delimited text as a rectangle of cells, without what surrounds the table."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from svm_core import InvalidInput
from svm_lab.data.numerals import is_number
from svm_lab.data.text import quoted

MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MAX_UNPACKED = 100_000_000
# Commas come late, since the files that have the others use them as decimal marks.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]  # all of one length; the first may be a header
    lines: list[int]
    separator: str | None  # None for a workbook
    notes: list[str]


def from_text(text: str) -> Grid:
    named = re.match(r'"?sep=([\t;|,])"?[\r\n]', text)  # Excel's own hint
    separator = named[1] if named else max(SEPARATORS, key=lambda each: _fit(text[:200_000], each))
    lines = _split(text, separator)
    notes = [f"Cells are separated by {SEPARATORS[separator]}."] * (separator != ",")
    return _trimmed(islice(lines, bool(named), None), separator, notes)


def _split(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(cell.count("\n") + cell.count("\r") > 20 for cell in cells if len(cell) > 40):
                raise csv.Error
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InvalidInput(
            f"Line {number}: a quotation mark is never closed, or a cell is huge."
        ) from None


def _fit(text: str, separator: str) -> bool | float:
    """The share of the first lines that this separator cuts into the same several cells."""
    rows = []
    try:
        for _, cells in islice(_split(text, separator), 200):
            if "".join(cells).strip() and not cells[0].startswith("#"):
                rows.append(cells)
    except InvalidInput:
        pass
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    share = max(widths.values(), default=0) / max(1, len(rows))
    return min(share, {",": 0.6, " ": 0.3}.get(separator, 0.61))  # past that, the order decides


def from_workbook(content: bytes) -> Grid:
    import openpyxl  # slow to load, and rarely needed

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MAX_UNPACKED
        ):
            raise InvalidInput(
                f"It unpacks to more than {MAX_UNPACKED // 10**6} MB. Save it as CSV."
            )
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            sheet.reset_dimensions()  # a file's own claim can be wrong, or vast
            rows = islice(sheet.iter_rows(values_only=True), 2 * MAX_ROWS)
            lines = _filled(
                (n, ["" if v is None else str(v) for v in row]) for n, row in enumerate(rows, 1)
            )
            if len(lines) > 1 and max(len(cells) for _, cells in lines) > 1:
                notes = [f"Read the sheet {quoted(sheet.title)}."] * (len(book.worksheets) > 1)
                return _trimmed(lines, None, notes)
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise InvalidInput(
            "It is not a whole xlsx workbook. Save it again as xlsx or CSV."
        ) from error
    raise InvalidInput("No sheet of it holds a table.")


def _filled(lines: Iterable[Line]) -> list[Line]:
    """Without empty rows. Some programs pad a file of semicolons with commas."""
    kept, count = [], 0
    for number, cells in lines:
        count += max(len(cells), 10)  # empty rows count too
        cells = [cell.strip() for cell in cells]
        if cells and not any(cells[-1:][0].strip(",")):
            cells[-1] = ""
        if any(cells):
            kept.append((number, cells))
        if len(kept) > MAX_ROWS + 1 or count > MAX_CELLS:
            raise InvalidInput(f"It has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
    return kept


def _trimmed(raw: Iterable[Line], separator: str | None, notes: list[str]) -> Grid:
    lines = _filled(raw)
    if not lines:
        raise InvalidInput("It has no rows.")
    usual = Counter(sum(map(bool, cells)) for _, cells in lines).most_common(1)[0][0]

    def is_remark(cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        is_short = len(filled) <= usual / 2 and not is_number(filled[0])
        return is_short or (cells[0].startswith("#") and len(filled) != usual)

    def is_footnote(cells: list[str]) -> bool:
        """Only prose, since a row with many gaps must not vanish."""
        return is_remark(cells) and not any(cells[1:]) and (" " in cells[0] or len(cells) == 1)

    for end, where, is_aside in ((0, "above", is_remark), (-1, "below", is_footnote)):
        while len(lines) > 1 and is_aside(lines[end][1]):
            number, cells = lines.pop(end)
            notes.append(
                f"Skipped line {number}, {where} the table: {quoted(' '.join(cells).strip())}."
            )
            if len(notes) > 100:
                raise InvalidInput("No table begins in its first 100 lines.")
    first, *rest = lines
    rest = [line for line in rest if not (line[1][0].startswith("#") and is_remark(line[1]))]
    return _rectangle([first, *rest], separator, notes)


def _rectangle(lines: list[Line], separator: str | None, notes: list[str]) -> Grid:
    """A workbook's rows simply end early. In text, a row of another length is a fault."""

    def reach(cells: list[str]) -> int:
        return max(k for k, cell in enumerate(cells) if cell) + 1

    width = reach(lines[0][1])
    if separator is None:
        width = max(reach(cells) for _, cells in lines)
    elif len(lines) > 1 and all(reach(cells) == width + 1 for _, cells in lines[1:]):
        lines[0][1].insert(0, "")  # R gives its row names no heading
        width += 1
    elif len(lines) > 1 and len(lines[0][1]) == len(lines[1][1]):
        width = max(width, min(len(lines[0][1]), max(reach(cells) for _, cells in lines)))
    if width > MAX_COLUMNS:
        raise InvalidInput(f"It has more than {MAX_COLUMNS:,} columns.")
    for number, cells in lines if separator else ():
        if len(cells) < width or reach(cells) > width:
            raise InvalidInput(
                f"Line {number} has {len(cells)} cells, but line {lines[0][0]} has {width}. "
                "Fill the row, or put quotation marks around a cell that holds the separator."
            )
    used = [k for k in range(width) if any(k < len(cells) and cells[k] for _, cells in lines)]
    rows = [[cells[k] if k < len(cells) else "" for k in used] for _, cells in lines]
    return Grid(rows, [number for number, _ in lines], separator, notes)
