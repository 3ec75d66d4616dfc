"""The flags that overrule how a table is read, as the page's pickers do."""

import argparse
from functools import partial
from pathlib import Path

from svm_core import InvalidInput
from svm_lab.cli import files
from svm_lab.data import accounts, tables
from svm_lab.data.choices import SEPARATORS, Reading, lines_named
from svm_lab.data.grids import LeftOut
from svm_lab.data.tables import Table
from svm_lab.data.text import MAX_BYTES

_SEPARATORS = {n: n for n in SEPARATORS} | {c: n for n, c in SEPARATORS.items()} | {"\\t": "tab"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--separator", metavar="NAME", help=f"{', '.join(SEPARATORS)}, or the character")
    header = parser.add_mutually_exclusive_group().add_argument
    header(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns",
    )
    header(
        "--header-row", type=int, metavar="N", help="the line that does; those above are left out"
    )
    add(
        "--sheet", metavar="NAME", help="of a workbook, by name or number; default: the first table"
    )
    add("--encoding", metavar="NAME", help="such as cp1251; default: UTF-8, UTF-16 or cp1252")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, . or ,")
    add("--skip", default="", metavar="LINES", help="leave these lines out, such as 2,5-7")
    add("--keep-totals", action="store_true", help="keep last rows that look like totals")


def table(path: Path, options: argparse.Namespace, sheet: str | None = None) -> Table:
    if options.separator not in (None, *_SEPARATORS):
        raise InvalidInput(f"--separator must be one of: {', '.join(SEPARATORS)}.")
    if options.header_row is not None and options.header_row < 1:
        raise InvalidInput("--header-row counts from 1.")
    reading = Reading(
        _SEPARATORS.get(options.separator, "guess"),  # type: ignore[arg-type]
        options.header_row or {None: "guess", True: "yes", False: "no"}[options.header],  # type: ignore[arg-type]
        {None: "guess", ".": "point", ",": "comma"}[options.decimal],  # type: ignore[arg-type]
        options.encoding or "guess",
        sheet or options.sheet,
        options.keep_totals,
        lines_named(options.skip) if path == options.table else (),
    )
    return files.read_bytes(path, partial(tables.read, reading=reading), MAX_BYTES)


def account(table: Table, unusable: LeftOut) -> list[str]:
    return [
        accounts.tally(table, unusable),
        *accounts.lines_left_out(table, unusable),
        *table.notes,
    ]
