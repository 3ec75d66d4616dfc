"""The rows at the foot of a spreadsheet that sum up the others."""

import math
import re
from itertools import islice

from svm_lab.data import numerals
from svm_lab.data.grids import LeftOut
from svm_lab.data.numerals import Mark, is_gap, is_number
from svm_lab.data.text import quoted

REASON = "a summary of the rows above"
MOST, LEAST_ROWS = 6, 3  # of such rows; and of those that they sum up
_WORD = re.compile(r"((grand |sub-?)?totals?|sum|mean|average|median):?", re.I)


def among(rows: dict[int, list[str]], marks: list[Mark]) -> LeftOut:
    """Each is a word that its column has nowhere else, and then only numbers. The word must be one
    such as "Total", unless the row has gaps and a number in it is its column's sum.
    """
    found, above = {}, list(rows.values())
    for number in islice(reversed(rows), MOST):
        row = above.pop()
        if not (words := [k for k, c in enumerate(row) if not is_gap(c) and not is_number(c)]):
            if len(above) < LEAST_ROWS or not _adds_up(row, above, marks):
                break
        elif not _is_summary(row, words, above, marks):
            break
        found[number] = f"{REASON}: {quoted(' '.join(filter(None, row)))}"
    return found


def _is_summary(
    row: list[str], words: list[int], above: list[list[str]], marks: list[Mark]
) -> bool:
    k, *others = words
    if others or not above or any(each[k].casefold() == row[k].casefold() for each in above):
        return False
    if _WORD.fullmatch(row[k]):
        return not any(row[:k]) and any(row[k + 1 :])
    return len(above) >= LEAST_ROWS and _adds_up(row, above, marks)


def _adds_up(row: list[str], above: list[list[str]], marks: list[Mark]) -> bool:
    if all(row):
        return False
    for k, mark in enumerate(marks):
        if (total := numerals.read(row[k], mark)) > 0:
            terms = [v for each in above if (v := numerals.read(each[k], mark)) == v and v]
            if len(terms) >= LEAST_ROWS and min(terms) > 0 and math.isclose(sum(terms), total):
                return True
    return False
