"""What became of a file's lines and columns, in words."""

from collections import defaultdict
from collections.abc import Mapping

from svm_lab.data.choices import Role
from svm_lab.data.grids import LeftOut
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted


def tally(table: Table, unusable: LeftOut) -> str:
    """`unusable` are rows of the table."""
    read, used = len(table.lines) + len(table.left_out), len(table.lines) - len(unusable)
    header = table.found.header
    besides = f", besides the header on line {header}" * isinstance(header, int)
    return f"{read:,} line{'s' * (read != 1)} read, {used:,} used{besides}."


def lines_left_out(table: Table, unusable: LeftOut) -> list[str]:
    """Every one of them, with its reason."""
    by_reason: dict[str, list[list[int]]] = defaultdict(list)
    for line, reason in sorted((table.left_out | unusable).items()):
        if (runs := by_reason[reason]) and runs[-1][-1] == line - 1:
            runs[-1][1:] = [line]
        else:
            runs.append([line])
    return [
        f"Left out line{'s' * (runs != [runs[0][:1]])} "
        f"{', '.join('–'.join(map(str, run)) for run in runs)} ({reason})."
        for reason, runs in by_reason.items()
    ]


def columns_left_out(table: Table, label: str, roles: Mapping[str, Role]) -> list[str]:
    ignored = (
        each for each in table.columns if roles[each.name] == "ignore" and each.name != label
    )
    return [
        f"Left out the column {quoted(each.name)}: {each.why_ignored or 'it is to be ignored'}."
        for each in ignored
    ]
