"""The rectangle of cells among a file's lines. Each line outside it is kept, with the reason."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from svm_core import InvalidInput
from svm_lab.data.numerals import is_gap, is_number
from svm_lab.data.text import quoted

MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MOST_ASIDES = 100  # above the table, or below it

Line: TypeAlias = tuple[int, list[str]]  # its number, and its cells
LeftOut: TypeAlias = dict[int, str]  # by line, the reason


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]  # all of one length; the first may be a header
    lines: list[int]
    left_out: LeftOut = field(default_factory=dict)


def require_size(rows: int, cells: int, columns: int = 0) -> None:
    if columns > MAX_COLUMNS:
        raise InvalidInput(f"It has more than {MAX_COLUMNS:,} columns.")
    if rows > MAX_ROWS + 1 or cells > MAX_CELLS:
        raise InvalidInput(f"It has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")


def filled(lines: Iterable[Line]) -> tuple[list[Line], list[int]]:
    """The lines with something in a cell, and those with nothing but separators."""
    kept, empty, count = [], [], 0
    for number, cells in lines:
        count += max(len(cells), 5)  # blank lines count too
        cells = [cell.strip() for cell in cells]
        if cells and not cells[-1].strip(","):  # some programs pad a file of semicolons with commas
            cells[-1] = ""
        if any(cells):
            kept.append((number, cells))
        elif len(cells) > 1:
            empty.append(number)
        require_size(len(kept), count)
    return kept, empty


def among(lines: list[Line], header: int | None, is_text: bool) -> Grid:
    """`header` is a line that is known to begin the table."""
    if not lines:
        raise InvalidInput("It has no rows.")
    if header and header not in dict(lines[:header]):
        raise InvalidInput(f"No row begins on line {header}, so it cannot be the header.")
    width = Counter(len(cells) for _, cells in lines).most_common(1)[0][0]
    usual = Counter(sum(map(bool, cells)) for _, cells in lines).most_common(1)[0][0]

    def is_comment(cells: list[str]) -> bool:
        """A row may begin with # too, as an order number or a hashtag does."""
        is_alone = usual > 1 and not any(cells[1:]) and not is_gap(cells[0])
        is_odd = is_text and len(cells) != width and sum(map(bool, cells)) != usual
        return cells[0].startswith("#") and (is_alone or is_odd)

    def is_title(cells: list[str]) -> bool:
        words = [cell for cell in cells if cell]
        return is_comment(cells) or (len(words) <= usual / 2 and not is_number(words[0]))

    def is_footnote(cells: list[str]) -> bool:
        return is_title(cells) and not any(cells[1:]) and (" " in cells[0] or len(cells) == 1)

    start, end = 0, len(lines)
    while start < end - 1 and (lines[start][0] < header if header else is_title(lines[start][1])):
        start += 1
    while start < end - 1 and is_footnote(lines[end - 1][1]):
        end -= 1
    if start > MOST_ASIDES and not header:
        raise InvalidInput(f"No table begins in its first {MOST_ASIDES} lines.")
    if len(lines) - end > MOST_ASIDES:
        raise InvalidInput(f"From line {lines[end][0]} on, the lines have only one cell.")
    left_out = {
        number: f"{where} the table: {quoted(' '.join(cells).strip())}"
        for where, part in (("above", lines[:start]), ("below", lines[end:]))
        for number, cells in part
    }
    left_out |= {
        number: f"a comment: {quoted(' '.join(cells).strip())}"
        for number, cells in lines[start + 1 : end]
        if is_comment(cells)
    }
    kept = [line for line in lines if line[0] not in left_out]
    return Grid(_rectangle(kept, is_text), [number for number, _ in kept], left_out)


def _rectangle(lines: list[Line], is_text: bool) -> list[list[str]]:
    """A workbook's rows simply end early. In text, a row of another length is a fault."""

    def reach(cells: list[str]) -> int:
        return max(k for k, cell in enumerate(cells) if cell) + 1

    width = reach(lines[0][1])
    if not is_text:
        width = max(reach(cells) for _, cells in lines)
    elif len(lines) > 1 and all(reach(cells) == width + 1 for _, cells in lines[1:]):
        if len(lines[0][1]) == width:
            lines[0][1].insert(0, "")  # R gives its row names no heading
        width += 1
    elif len(lines) > 1 and len(lines[0][1]) == len(lines[1][1]):
        width = max(width, min(len(lines[0][1]), max(reach(cells) for _, cells in lines)))
    require_size(len(lines), len(lines) * width, width)
    for number, cells in lines if is_text else ():
        if len(cells) < width or reach(cells) > width:
            advice = "Fill the row, or put quotation marks around a cell that holds the separator."
            if any(cell.startswith('"') for cell in cells):
                advice = "A quotation mark there is never closed."
            raise InvalidInput(
                f"Line {number} has {len(cells)} cell{'s' * (len(cells) > 1)}, "
                f"but line {lines[0][0]} has {width}. " + advice
            )
    used = [k for k in range(width) if any(k < len(cells) and cells[k] for _, cells in lines)]
    return [[cells[k] if k < len(cells) else "" for k in used] for _, cells in lines]
