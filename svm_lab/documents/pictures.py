"""The pictures of a scene, a comparison or a lesson, with everything that they show."""

from dataclasses import replace

from svm_core import InvalidInput
from svm_lab.documents.exhibits import exhibit
from svm_lab.documents.topics import State
from svm_lab.drawing.picture import Picture
from svm_lab.plane import plot, styling
from svm_lab.plane.board import Board
from svm_lab.plane.fitting import fit
from svm_lab.plane.lesson import Lesson
from svm_lab.topics.compare import comparison
from svm_lab.topics.compare.state import Comparison
from svm_lab.topics.exercises.state import Exercise


def pictures(state: State, cells: int = plot.CELLS) -> list[Picture]:
    """A lesson can have several; any other state has one."""
    assert not isinstance(state, Board)
    if isinstance(state, Lesson):
        shown, scene = exhibit(state), state.scene
        plane = [styling.styled(shown.plane, scene)] if shown.plane else []
        beside = [styling.coloured(each, scene) for each in shown.beside]
        return [replace(each, title=scene.view.title) for each in (*plane, *beside)]
    if isinstance(state, Exercise):
        raise InvalidInput("An exercise is no figure. Export its picture from the Exercises page.")
    if isinstance(state, Comparison):
        return [comparison.picture(state, cells)]
    return [plot.picture(state, fit(state), cells)]
