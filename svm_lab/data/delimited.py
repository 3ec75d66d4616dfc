"""Text that a separator cuts into cells. CleverCSV finds the separator, and `csv` cuts."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import clevercsv

from svm_core import InvalidInput
from svm_lab.data.choices import SEPARATORS, Separator
from svm_lab.data.grids import Line

SAMPLE_LINES, SAMPLE_CHARACTERS = 200, 100_000
HINT = re.compile(r'"?sep=([\t;|,])"?[\r\n]')  # Excel's own, on the first line
_QUOTED_AMONG_SPACES = re.compile(r'(?<= )"(?:[^"\r\n]|"")*+"(?!\S)')  # holds no separator
_NAMES = {character: name for name, character in SEPARATORS.items()}


def separator_of(text: str) -> Separator:
    """Among those that cut many of the first rows. Any prose has spaces, so they come last."""
    if hint := HINT.match(text):
        return _NAMES[hint[1]]
    sample = _QUOTED_AMONG_SPACES.sub("text", text[:SAMPLE_CHARACTERS])
    cuts = {name: _share_cut(sample, name) for name in SEPARATORS}
    spaces, most = cuts.pop("space"), max(cuts.values())
    if most < min(spaces, 0.3):
        return "space"
    if len(likely := [name for name, share in cuts.items() if share >= most / 2]) == 1 or not most:
        return likely[0]
    lines = "".join(islice(io.StringIO(sample, newline=None), SAMPLE_LINES))
    dialect = clevercsv.Detector().detect(lines, [SEPARATORS[name] for name in likely])
    if not (dialect and dialect.delimiter):
        raise InvalidInput(f"Its separator could be the {' or the '.join(likely)}. Say which.")
    return _NAMES[dialect.delimiter]


def _share_cut(sample: str, separator: Separator) -> float:
    with suppress(InvalidInput):
        rows = [cells for _, cells in islice(split(sample, separator), SAMPLE_LINES) if any(cells)]
        rows = [cells for cells in rows if not cells[0].startswith("#")] or rows
        return sum(len(cells) > 1 for cells in rows) / max(1, len(rows))
    return 0


def split(text: str, separator: Separator) -> Iterator[Line]:
    """A quoted cell may span lines. But a text may also just begin with a quotation mark, and
    must not swallow the rows up to the next one.
    """
    lines, cut = [*io.StringIO(text, newline=""), "\n"], SEPARATORS[separator]
    if not lines[-2:][0].endswith(("\r", "\n")):
        lines[-2] += "\n"
    reader, start = _reader(lines, cut), 0
    try:
        for cells in reader:
            own = lines[start : reader.line_num]
            if len(own) == 1 or _is_one_row(own, cut, len(cells)):
                yield start + 1, cells
            else:
                yield from enumerate((_alone(line, cut) for line in own), start + 1)
            start = reader.line_num
    except csv.Error:
        raise InvalidInput(
            f"Line {start + 1}: a quotation mark is never closed, or a cell is huge."
        ) from None


def _reader(lines: list[str], cut: str, **options: Any) -> Any:
    return csv.reader(lines, delimiter=cut, skipinitialspace=True, **options)


def _is_one_row(lines: list[str], cut: str, width: int) -> bool:
    """Prose has commas, but no tabs: so lines that each have a row's tabs are rows."""
    if cut in "\t|" and all(line.count(cut) == width - 1 for line in lines if line.strip()):
        return False
    with suppress(csv.Error):
        return bool(next(_reader([*lines[:-1], lines[-1].rstrip()], cut, strict=True)))
    return False


def _alone(line: str, cut: str) -> list[str]:
    with suppress(csv.Error):
        return list(next(_reader([line], cut, strict=True)))
    return list(next(_reader([line], cut, quoting=csv.QUOTE_NONE)))
