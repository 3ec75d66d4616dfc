"""The one way in for a user's table: the file, how it is read, and what became of every line."""

import dataclasses
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from svm_core import InvalidInput
from svm_lab.data import accounts, column_checks, datasets, tables, totals, workbooks
from svm_lab.data.choices import (
    ENCODINGS,
    GUESSED,
    SEPARATORS,
    Ambiguous,
    Reading,
    Role,
    lines_named,
)
from svm_lab.data.columns import Column
from svm_lab.data.grids import LeftOut
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted
from svm_lab.drawing.wording import number, shortened
from svm_lab.plane.blocks import (
    QUICK_BYTES,
    Block,
    Blocks,
    Button,
    Changes,
    Choice,
    File,
    Fold,
    Host,
    Preview,
    Roles,
    Row,
    Switch,
    Typed,
    Upload,
    Words,
    titled,
)
from svm_lab.plane.board import Board

PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 40
HEADER_LINES = 30  # that are offered
LONGEST_NOTES = 900  # characters, with 60 more for each line; the rest are folded away
MOST_VALUES_NAMED = 4


# For each option that can differ by column: its title, and those of its values.
BY_COLUMN = {
    "na": ("NA, null and -", {"guess": "Guess", "gap": "are gaps", "value": "are categories"}),
    "spellings": ("AA and Aa", {"guess": "Guess", "same": "are the same", "different": "differ"}),
}


def read(host: Host, name: str, file: File, reading: Reading, known: tuple[str, ...] = ()) -> Table:
    """`known` are the names of the training file's columns, if this is a second file."""
    job, is_small = partial(_read, file, reading, known), len(file.content) < QUICK_BYTES
    return host.result(f"Reading the {name} file", (file, reading, known), job, quick=is_small)


def _read(file: File, reading: Reading, known: tuple[str, ...]) -> Table:
    with datasets.prefaced(f"{quoted(file.name or 'What is pasted')} cannot be read."):
        table = tables.read(file.content, reading, known)
    datasets.usual_roles(table)  # its columns keep what this works out, while it is still a job
    return table


class SecondFileQuestion(Ambiguous):
    field: str  # of the state, which holds that file's Reading


@contextmanager
def asking(field: str, about: str) -> Iterator[None]:
    """Any question within is about a second file, whose Reading is in this field."""
    try:
        yield
    except Ambiguous as question:
        named = SecondFileQuestion(f"{about} {question}", *question.answers)
        named.field = field
        raise named from question


def remedies(state: Board, error: InvalidInput) -> list[Button]:
    """What one press can do about a refusal: answer a question, or ignore a column."""
    if isinstance(error, Ambiguous):
        field = error.field if isinstance(error, SecondFileQuestion) else "reading"
        said = state.readings()[field]
        return [
            Button(label, state.rereading(field, said.changed(*change)))
            for label, *change in error.answers
        ]
    if isinstance(error, datasets.WrongRole) and error.column:
        roles = dict(state.roles) | {error.column: "ignore"}
        label = f"Ignore the column {quoted(error.column)}"
        return [Button(label, {"roles": tuple(roles.items())})]
    return []


def uploaded(
    state: Board, host: Host, upload: Upload, field: str = "reading", known: tuple[str, ...] = ()
) -> Generator[Block, None, Table]:
    """The ways to read it are on show even if it cannot be read, since one may mend that."""
    yield dataclasses.replace(upload, on_removal=state.rereading(field, GUESSED))
    file = host.file(upload.name)
    try:
        table = read(host, upload.name, file, state.readings()[field], known)
    except InvalidInput:
        yield _ways_to_read(state, field, file, None)
        raise
    yield _ways_to_read(state, field, file, table)
    return table


def _ways_to_read(state: Board, field: str, file: File, table: Table | None) -> Fold:
    said, found = state.readings()[field], table.found if table else GUESSED

    def changes(name: str, value: Any, column: str | None = None) -> Changes:
        return state.rereading(field, said.changed(name, value, column))

    def choice(label: str, name: str, titles: Mapping[Any, str]) -> Choice:
        value, guess = getattr(said, name), titles.get(getattr(found, name))
        options = {"guess": f"Guess: {guess}" if guess and value == "guess" else "Guess", **titles}
        sets = partial(changes, name)
        return Choice(label, f"{field} {name}", options, "list", value=value, sets=sets)

    lines = sorted(
        {
            *range(1, HEADER_LINES + 1),
            *(h for h in (said.header, found.header) if isinstance(h, int)),
        }
    )
    headers = {"no": "none", "yes": "the first row"} | {n: f"line {n}" for n in lines}
    choices = [
        choice("Header", "header", headers),
        choice("Decimal mark", "mark", titled(tables.MARKS)),
    ]
    if workbooks.is_workbook(file.content):
        choices[:0] = _sheets(file, table, f"{field} sheet", said, partial(changes, "sheet"))
    else:
        choices[:0] = [choice("Separator", "separator", titled(SEPARATORS))]
        choices += [choice("Encoding", "encoding", ENCODINGS)]
        if table and found.header == said.separator == "guess":  # its format says all the rest
            choices = choices[-1:]
    blocks: list[Block] = [Row(choices)]
    if len(choices) > 1:
        blocks += [
            Typed(
                "Lines to leave out, such as 2, 5-7",
                f"{field} skipped",
                value=", ".join(map(str, said.skipped)),
                sets=lambda typed: changes("skipped", lines_named(typed)),
            )
        ]
    by_column = []
    for option, (title, titles) in BY_COLUMN.items():
        for column in dict.fromkeys(["", *dict(getattr(said, option) or ())]):
            label = f"{title}, in {quoted(column)}" if column else title
            value, sets = said.for_column(option, column), partial(changes, option, column=column)
            by_column.append(
                Choice(label, f"{field} {option} {column}", titles, "list", value=value, sets=sets)
            )
    blocks += [Row(by_column)]
    if said.keeps_totals or (
        table and any(totals.REASON in why for why in table.left_out.values())
    ):
        label, sets = "Keep the rows that sum up the others", partial(changes, "keeps_totals")
        blocks += [Switch(label, f"{field} totals", value=said.keeps_totals, sets=sets)]
    return Fold("Change how it is read", blocks, not table or said != GUESSED, minor=True)


def _sheets(file: File, table: Table | None, name: str, said: Reading, sets: Any) -> list[Choice]:
    with suppress(InvalidInput):
        sheets = table.sheets if table else workbooks.sheet_names(file.content)
        chosen = table.found.sheet if table else said.sheet
        options = ({} if chosen in sheets else {"": "Choose one"}) | titled(sheets)
        return [
            Choice(
                "Sheet", name, options, "list", value=chosen if chosen in sheets else "", sets=sets
            )
        ]
    return []


def known(name: str | None, table: Table) -> str | None:
    """Settings outlive their file."""
    return name if any(column.name == name for column in table.columns) else None


def absences(state: Board, table: Table) -> Blocks:
    for name in sorted(set(state.named_columns) - {column.name for column in table.columns})[:1]:
        said = f"This table has no column {quoted(name)}, so what was set for it is not used."
        yield Words(said, "remark", minor=True)
        kept = {field: known(getattr(state, field), table) for field in ("label", "text_column")}
        roles = tuple(each for each in state.roles if known(each[0], table))
        yield Button("Forget those settings", {**kept, "roles": roles}, minor=True)


def column_choice(label: str, field: str, table: Table, chosen: str, sets: Any = None) -> Choice:
    names = titled(column.name for column in table.columns)
    return Choice(label, field, names, "list", value=chosen, sets=sets, minor=True)


def account(
    table: Table, roles: Mapping[str, str], unusable: LeftOut, notes: Sequence[str] = ()
) -> Blocks:
    """`roles` has a word for each column that is used."""
    yield Words(accounts.tally(table, unusable), "strong", minor=True)
    columns = table.columns
    if len(columns) > PREVIEW_COLUMNS:
        columns = [*columns[: PREVIEW_COLUMNS - 2], Column("…", ["…"] * PREVIEW_ROWS), columns[-1]]
    rows = [
        [str(line), *(shortened(column.cells[row], 40) for column in columns)]
        for row, line in enumerate(table.lines[:PREVIEW_ROWS])
    ]
    parts = [roles.get(c.name, "not used" if c in table.columns else "") for c in columns]
    yield Preview([shortened(column.name, 30) for column in columns], parts, rows, minor=True)
    yield from remarks([*accounts.notes(table, unusable), *notes])


def remarks(notes: Sequence[str]) -> Blocks:
    every = list(dict.fromkeys(notes))
    count = sum(length <= LONGEST_NOTES for length in accumulate(60 + len(n) for n in every))
    yield Words("\n".join(every[:count]), "remark", minor=True)
    if rest := every[count:]:
        label = f"{'More notes' if count else 'Notes'} ({len(rest):,})"
        yield Fold(label, [Words("\n".join(rest), "remark")], minor=True)


def account_of_features(table: Table, label: str, roles: Mapping[str, Role]) -> Blocks:
    used = {name: role for name, role in roles.items() if role != "ignore"} | {label: "label"}
    notes = list(column_checks.on_columns(table, label, roles))
    yield from account(table, used, datasets.unlabelled(table, label), notes)


def account_like(table: Table, label: str, roles: Mapping[str, Role]) -> Blocks:
    """Of a table that takes its columns from another, by name or else by place."""
    used = {name.casefold(): role for name, role in roles.items() if role != "ignore"}
    parts = used | {label.casefold(): "label"}
    unnamed = "" if table.found.header == "no" else "not used"
    yield from account(
        table, {c.name: parts.get(c.name.casefold(), unnamed) for c in table.columns}, {}
    )


def roles_of(
    state: Board,
    host: Host,
    table: Table,
    label: str,
    roles: Mapping[str, Role],
    options: Sequence[Role],
) -> Fold:
    summary = host.result("Summarising", table, partial(_summary, table), quick=True)
    editor = Roles(
        "Double-click a role to change it.",
        "roles",
        [(name, role, *summary[name]) for name, role in roles.items() if name != label],
        options,
        sets=lambda changed: {"roles": tuple((dict(state.roles) | changed).items())},
    )
    return Fold("Change the columns' roles", [editor], minor=True)


def _summary(table: Table) -> dict[str, tuple[int, str]]:
    return {each.name: (int(each.gaps.sum()), on_values(each)) for each in table.columns}


def on_values(column: Column) -> str:
    if column.is_numeric and not column.strays and len(column.counts) > MOST_VALUES_NAMED:
        return f"{number(np.nanmin(column.numbers), 4)} to {number(np.nanmax(column.numbers), 4)}"
    names = sorted(column.categories)
    listed = ", ".join(shortened(name, 20) for name in names[:MOST_VALUES_NAMED])
    return f"{listed}, … ({len(names):,} in all)" if len(names) > MOST_VALUES_NAMED else listed
