"""Print a table (CSV, TSV or xlsx) in SVM-light format, with its categories one-hot."""

import argparse
import sys
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

from svm_core import InvalidInput
from svm_lab.cli import files
from svm_lab.cli.notes import warn
from svm_lab.data import datasets, tables
from svm_lab.data.preparation import Preparation, Recipe
from svm_lab.data.text import MAX_BYTES, quoted
from svm_lab.data.writers import exactly, svmlight_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE")
    add(
        "--label",
        metavar="COLUMN",
        help="its name or number; default: label, class, …, or the last",
    )
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns",
    )
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, . or ,")
    add("--category", action="append", default=[], metavar="COLUMN", help="one-hot encode it")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave it out")
    add(
        "--like",
        type=Path,
        metavar="TRAIN",
        help="number the features and classes as for this table",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    reader = partial(tables.read, header=options.header, mark=options.decimal)
    read = partial(files.read_bytes, reader=reader, most=MAX_BYTES)
    own: tables.Table = read(options.table)
    table, own = tables.aligned(read(options.like), own) if options.like else (own, own)
    label = _column(table, options.label) if options.label else table.usual_label
    roles = datasets.usual_roles(table)
    roles |= {_column(table, name): "category" for name in options.category}
    roles |= {_column(table, name): "ignore" for name in options.ignore}
    training = data = datasets.build(table, label, datasets.usual_task(table[label]), roles)
    if options.like:
        data = datasets.build_test(own, table, training)
    prepare = Preparation(Recipe("none"), training)

    notes = [*own.notes, f"The label is {quoted(label)}.", *data.notes]
    notes += [
        f"Left out {quoted(n)}." for n, role in roles.items() if role == "ignore" and n != label
    ]
    if not data.is_wide and (gaps := int(data.X.isna().sum().sum())):
        notes.append(f"Missing numbers filled with their column's median: {gaps:,}.")
    if data.task == "classes":
        numbers = datasets.label_numbers(training, table[label])
        notes += [
            f"{quoted(name)} is {n}." for name, n in numbers.items() if len(table[label].strays)
        ]
        labels = [numbers.get(name, "0") for name in data.y]
        if unknown := sum(name not in numbers for name in data.y):
            if "0" in numbers.values():
                raise InvalidInput(
                    f"Rows with no label, or with a new one: {unknown:,}. "
                    f"They cannot be written as 0, which is a class."
                )
            notes.append(f"Rows with no label, or with a new one, are written as 0: {unknown:,}.")
    else:
        labels = [exactly(value) for value in np.nan_to_num(data.y)]
    for note in notes:
        warn(note)

    X, first = sparse.csr_array(prepare(data)), 0 if data.is_wide else 1
    if not data.is_wide:  # the features keep the order of the table's columns
        X = sparse.csr_array(X[:, np.argsort(prepare.feature_columns(), kind="stable")])
        X.sort_indices()
    for row, start in enumerate(labels):
        span = slice(X.indptr[row], X.indptr[row + 1])
        sys.stdout.write(
            svmlight_line(start, zip(X.indices[span] + first, X.data[span], strict=True))
        )


def _column(table: tables.Table, typed: str) -> str:
    """By its name, in any case, or else by its number."""
    names = [column.name for column in table.columns]
    numbered = {str(k): name for k, name in enumerate(names, start=1)}
    known = numbered | {name.casefold(): name for name in names} | {name: name for name in names}
    return table[known.get(typed) or known.get(typed.casefold().strip(), typed)].name
