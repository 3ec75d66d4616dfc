"""What the output of a LIBSVM command may replace: an earlier file of the same kind."""

import re
from pathlib import Path

from svm_lab.cli.files import require_replaceable

_MODEL = re.compile(rb"svm_type |svm_lab_version |SVM-light Version")
_RANGES = re.compile(rb"[xy]\r?\n\S+ \S+\r?\n")
# One number on each line, or a line that names the classes and then their probabilities.
_PREDICTIONS = re.compile(rb"labels( -?[0-9]+)+\r?\n.*|(?:[-+.0-9einfa]++\r?\n)++", re.DOTALL)


def require_model(output: Path, force: bool) -> None:
    require_replaceable(output, lambda old: bool(_MODEL.match(old)), force, "is not a model")


def require_ranges(output: Path, force: bool) -> None:
    loss = "is not a file of ranges"
    require_replaceable(output, lambda old: bool(_RANGES.match(old)), force, loss)


def require_predictions(output: Path, force: bool) -> None:
    loss = "is not a file of predictions"
    require_replaceable(output, lambda old: bool(_PREDICTIONS.fullmatch(old)), force, loss)
