"""Predict a table's labels with a model from the Your data page."""

import argparse
import sys
from pathlib import Path

from svm_core import InvalidInput
from svm_lab.cli import files, reading
from svm_lab.cli.notes import warn
from svm_lab.data import predictions, table_model_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="the model.json that the page saved")
    add("table", type=Path, metavar="TABLE", help="with the same columns; it needs no label")
    add("-o", "--output", type=Path, metavar="OUT", help="a CSV file; default: print it")
    reading.add_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.output:
        files.require_writable(options.output, options.model, options.table)
    model = files.read_bytes(options.model, table_model_files.read, table_model_files.MAX_BYTES)
    table = reading.table(options.table, options)
    try:
        data, predicted = model.applied(table)
    except InvalidInput as error:
        raise InvalidInput(f"{options.table} does not fit the model. {error}") from error
    notes = [*reading.account(table, {}), *data.notes, model.terms.caveat]
    for note in filter(None, [*notes, predictions.score(data, predicted)]):
        warn(note)
    content = predictions.as_csv(data, predicted)
    if options.output:
        files.write_atomically(options.output, content)
    else:
        sys.stdout.write(content.decode("utf-8-sig").replace("\r\n", "\n"))
