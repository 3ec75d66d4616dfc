"""Weka's ARFF, dense or sparse, as liac-arff reads it."""

import re
from collections.abc import Iterator

import arff

from svm_core import InvalidInput
from svm_lab.data import grids
from svm_lab.data.svmlight import numbered_lines
from svm_lab.data.text import quoted
from svm_lab.data.writers import exactly

_START = re.compile(r"(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
_DATE = re.compile(r"""(@attribute +(?:'[^']*'|"[^"]*"|\S+) +)date\b.*""", re.IGNORECASE)


def looks_like_arff(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> tuple[grids.Grid, dict[str, bool]]:
    """The rows, and for each attribute whether it is declared as categories."""
    number, line, comments = 0, "", {}

    def lines() -> Iterator[str]:
        """The library takes them one by one, so the last is the row's, or the fault's."""
        nonlocal number, line
        for number, line in numbered_lines(text):
            if (line := line.strip()).startswith("%"):
                comments[number] = f"a comment: {quoted(line)}"
            elif line.startswith("@"):  # it knows no dates, and is strict about spaces
                comments.clear()
                yield _DATE.sub(r"\1string", line.replace("\t", " ")).replace(" }", "}")
            else:
                yield line

    rows, numbers = [], []
    try:
        file = arff.load(lines(), return_type=arff.DENSE_GEN)
        for row in file["data"]:
            rows.append([_text(value) for value in row])
            numbers.append(number)
            grids.require_size(len(rows), len(rows) * len(row), len(row))
    except InvalidInput:
        raise
    except (arff.ArffException, ValueError, OverflowError, IndexError, TypeError) as error:
        fault = _FAULTS.get(type(error), "cannot be read as ARFF")
        if not line:
            raise InvalidInput("It is ARFF, but has no line “@data”.") from error
        raise InvalidInput(f"Line {number}: {quoted(line)} {fault}.") from error
    declared = {name: isinstance(kind, list) for name, kind in file["attributes"]}
    return grids.Grid(rows, numbers, comments), declared


_FAULTS = {
    arff.BadDataFormat: "does not have one value for each attribute",
    arff.BadNominalValue: "has a value that its attribute does not list",
    arff.BadNumericalValue: "has a word where its attribute wants a number",
    arff.BadAttributeType: "is not numeric, string, date or a list of values",
    arff.BadAttributeName: "repeats a name",
}


def _text(value: str | float | None) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else exactly(value)
