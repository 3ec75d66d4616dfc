"""Numbers as people write them: 1.5, 1,5, 1,234.5, 1.234,5, 1 234, −3, 12%, $4.

Tables, typed fields and the answers to exercises are all read with this.
"""

import math
import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

Mark: TypeAlias = Literal[".", ","]
MARKS: tuple[Mark, ...] = ".", ","

ERRORS = frozenset({"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"})
GAPS = ERRORS | {"", "na", "n/a", "nan", "null", "?", "-", "–", "—", "."}
MINUS_SIGNS = str.maketrans("−–", "--")
_DECORATION = MINUS_SIGNS | str.maketrans("\u00a0\u202f’", "  '", "$€£¥")


def _unsigned(marks: str, groups: str = "") -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{3}})+|" * bool(groups)
    return rf"(?:(?:{grouped}[0-9]+)(?:[{marks}][0-9]*)?|[{marks}][0-9]+)(?:[eE][-+]?[0-9]+)?"


IN_FORMULA = _unsigned(".,")  # there a number has either mark, and no groups of thousands
_SIMPLE = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{0,30})?")
_ONLY_POINT = re.compile(r"-?(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]{1,25}\.[0-9]{0,30}")
_PATTERNS = {
    mark: re.compile(rf"([-+]?{_unsigned(mark, groups)}) ?(%?)")
    for mark, groups in ((".", ", '"), (",", ". '"))
}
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


def read_in_formula(numeral: str) -> float:
    """One that matches IN_FORMULA. It may be infinite."""
    return float(numeral.translate(_PLAIN["," if "," in numeral else "."]))


def readings(cell: str) -> dict[Mark, float]:
    """Its value with each mark that makes it a number, the point first."""
    return {mark: value for mark in MARKS if not math.isnan(value := read(cell, mark))}


def is_number(cell: str) -> bool:
    return not (math.isnan(read(cell, ".")) and math.isnan(read(cell, ",")))


def evidence(cells: Iterable[str]) -> tuple[dict[Mark, int], str | None]:
    """How many cells can be read with only one of the marks, and one such as 1,234 that can be
    read with either.
    """
    counts: dict[Mark, int] = {".": 0, ",": 0}
    doubtful = None
    for cell in cells:
        if _ONLY_POINT.fullmatch(cell):  # the usual case, told quickly
            counts["."] += 1
        elif "." in cell or "," in cell:
            if len(marks := list(readings(cell))) == 1:
                counts[marks[0]] += 1
            elif marks and (doubtful is None or "," in cell):
                doubtful = cell
    return counts, doubtful
