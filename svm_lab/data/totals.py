"""The rows at the foot of a spreadsheet that sum up the others."""

import math
import re

from svm_lab.data import numerals
from svm_lab.data.grids import LeftOut
from svm_lab.data.numerals import Mark, is_gap, is_number
from svm_lab.data.text import quoted

REASON = "a summary of the rows above"
MOST, LEAST_ROWS = 8, 3  # of such rows; and of those that they sum up
_WORD = re.compile(r"((grand |sub-?)?totals?|sum|mean|average|median)(:| \(.*\))?", re.I)
_SEQUEL = re.compile(
    r"sd|se|sem|(std|st\.? ?dev|standard ).*|variance|(min|max)(imum)?|count|n", re.I
)


def among(rows: dict[int, list[str]], marks: list[Mark]) -> LeftOut:
    """The first is known by a word such as "Total", or by its sums. Such rows as "SD" may follow.
    Each has only numbers, but for a word that its column has nowhere above.
    """
    numbers, every = list(rows), list(rows.values())
    start = len(every)
    for k in range(len(every) - 1, max(0, len(every) - MOST - 1), -1):
        row, above = every[k], every[:k]
        words = _words(row)
        if len(words) > 1 or any(
            each[j].casefold() == row[j].casefold() for j in words for each in above
        ):
            break
        if _is_named(row) or (k >= LEAST_ROWS and _adds_up(row, above, marks)):
            start = k
        elif not any(_SEQUEL.fullmatch(row[j]) for j in words):
            break
    return {n: f"{REASON}: {_shown(rows[n])}" for n in numbers[start:]}


def elsewhere(rows: dict[int, list[str]]) -> list[str]:
    """A note on those that stand among the rows, since they may be rows too."""
    found = [n for n, row in rows.items() if _WORD.fullmatch(row[0]) and _is_named(row)]
    if not found or len(found) > len(rows) / 3:
        return []
    more = f", like {len(found) - 1:,} more" * (len(found) > 1)
    return [f"Line {found[0]} looks like a total ({_shown(rows[found[0]])}){more}, but is used."]


def _shown(row: list[str]) -> str:
    return quoted(" ".join(filter(None, row)))


def _words(row: list[str]) -> list[int]:
    return [k for k, cell in enumerate(row) if not is_gap(cell) and not is_number(cell)]


def _is_named(row: list[str]) -> bool:
    first, *rest = [cell for cell in row if cell] or [""]
    return bool(_WORD.fullmatch(first) and rest and not _words(rest))


def _adds_up(row: list[str], above: list[list[str]], marks: list[Mark]) -> bool:
    """One column may do so by chance, so a row with no gap needs two."""
    count = 0
    for k, mark in enumerate(marks):
        if (total := numerals.read(row[k], mark)) > 0:
            terms, so_far = 0, 0.0
            for value in filter(lambda v: v == v and v, (numerals.read(r[k], mark) for r in above)):
                terms, so_far = terms + 1, so_far + value if value > 0 else math.inf
                if so_far > 2 * total:
                    break
            count += terms >= LEAST_ROWS and math.isclose(so_far, total)
    return count > all(row)
