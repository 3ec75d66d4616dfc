"""What each kind of output may replace: an earlier one, which the command can make again."""

import re
from pathlib import Path

from svm_lab.cli.files import require_replaceable
from svm_lab.documents import carriers
from svm_lab.documents.document import with_view
from svm_lab.documents.presets import PRESETS
from svm_lab.documents.topics import State

_MODEL = re.compile(rb"svm_type |svm_lab_version |SVM-light Version")
_RANGES = re.compile(rb"[xy]\r?\n\S+ \S+\r?\n")
# One number on each line, or a line that names the classes and then their probabilities.
_PREDICTIONS = re.compile(rb"labels( -?[0-9]+)+\r?\n.*|(?:[-+.0-9einfa]++\r?\n)++", re.DOTALL)
# How a PDF, an SVG and a PNG name the program that drew them.
_OUR_FIGURE = re.compile(rb"/Creator \(SVM Lab\)|<dc:title>SVM Lab<|Software\0SVM Lab")


def require_model(output: Path, force: bool) -> None:
    require_replaceable(output, lambda old: bool(_MODEL.match(old)), force, "is not a model")


def require_ranges(output: Path, force: bool) -> None:
    loss = "is not a file of ranges"
    require_replaceable(output, lambda old: bool(_RANGES.match(old)), force, loss)


def require_predictions(output: Path, force: bool) -> None:
    loss = "is not a file of predictions"
    require_replaceable(output, lambda old: bool(_PREDICTIONS.fullmatch(old)), force, loss)


def require_figure(output: Path, source: State | None, force: bool) -> None:
    """A figure may hold the only copy of its scene, unless that is the source's or a preset's."""

    def is_remade(old: bytes) -> bool:
        if not carriers.holds_scene(old):
            return bool(_OUR_FIGURE.search(old))
        known = filter(None, [source, *(preset.state for preset in PRESETS.values())])
        return _without_flags(carriers.from_file(old)) in map(_without_flags, known)

    loss = "holds another scene, or is not a figure that SVM Lab can draw again"
    require_replaceable(output, is_remade, force, loss)


def _without_flags(state: State) -> State:
    """Without what `--title` and `--layers` can set."""
    return with_view(state, title="", layers=())
