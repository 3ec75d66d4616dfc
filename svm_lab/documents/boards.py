"""Each board's view. They need pandas and scipy, so they are kept from the table of topics."""

from collections.abc import Callable
from typing import Any

from svm_lab.plane.blocks import Blocks, Host
from svm_lab.plane.board import Board
from svm_lab.topics.diffusion import own_table
from svm_lab.topics.diffusion.state import CategoriesBoard
from svm_lab.topics.language import strings, text, trees
from svm_lab.topics.language.state import StringsBoard, TextBoard, TreesBoard
from svm_lab.topics.study import steps
from svm_lab.topics.study.state import StudyBoard

VIEWS: dict[type[Board], Callable[[Any, Host], Blocks]] = {
    StudyBoard: steps.show,
    TextBoard: text.show,
    StringsBoard: strings.show,
    TreesBoard: trees.show,
    CategoriesBoard: own_table.show,
}


def blocks(state: Board, host: Host) -> Blocks:
    return VIEWS[type(state)](state, host)
