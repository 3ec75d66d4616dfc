"""Numbers as spreadsheets write them: 1.5, 1,5, 1,234.5, 1.234,5, 1 234, −3, 12%, $4."""

import math
import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

Mark: TypeAlias = Literal[".", ","]

GAPS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "—", "."})
_DECORATION = str.maketrans(
    {"−": "-", "\u00a0": " ", "\u202f": " ", "’": "'"} | dict.fromkeys("$€£¥", "")
)


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+|[0-9]+"
    return re.compile(
        rf"([-+]?(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?) ?(%?)"
    )


_SIMPLE = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{0,30})?")
_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def is_gap(cell: str) -> bool:
    return cell.lower() in GAPS


def read(cell: str, mark: Mark) -> float:
    """NaN if it is no number with this decimal mark."""
    if mark == "." and _SIMPLE.fullmatch(cell):
        return float(cell)
    found = len(cell) < 60 and _PATTERNS[mark].fullmatch(cell.translate(_DECORATION).strip())
    if not found:
        return math.nan
    value = float(found[1].translate(_PLAIN[mark])) / (100 if found[2] else 1)
    return value if math.isfinite(value) else math.nan


def is_number(cell: str) -> bool:
    return not (math.isnan(read(cell, ".")) and math.isnan(read(cell, ",")))


def evidence(cells: Iterable[str]) -> tuple[dict[Mark, int], str | None]:
    """How many cells can be read with only one of the marks, and one such as 1,234 that can be
    read with either.
    """
    counts: dict[Mark, int] = {".": 0, ",": 0}
    doubtful = None
    for cell in cells:
        if "." in cell or "," in cell:
            as_point, as_comma = (not math.isnan(read(cell, mark)) for mark in (".", ","))
            if as_point != as_comma:
                counts["." if as_point else ","] += 1
            elif as_point and (doubtful is None or "," in cell):
                doubtful = cell
    return counts, doubtful
