"""What a lesson is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from svm_lab.drawing.picture import Picture
from svm_lab.scenes import sources
from svm_lab.scenes.fitting import Fit
from svm_lab.scenes.lessons import LIMITS, Lesson
from svm_lab.scenes.scene import Data
from svm_lab.views import controls
from svm_lab.views.controls import Control, Span
from svm_lab.views.readouts import Note, Readout

L = TypeVar("L", bound=Lesson)
SCENE = ("scene",)
GIVEN = ("class-0", "class-1", "faded-0", "faded-1", "mesh", "grid", "name", "handle", "own")
MERCER = ("linear", "polynomial", "rbf")


@dataclass(frozen=True)
class Table:
    """Working with the current numbers in it. With no `head`, each row is a line of algebra."""

    rows: Sequence[Sequence[str]]
    head: Sequence[str] = ()


@dataclass(frozen=True)
class Exhibit:
    plane: Picture | None  # the one whose points can be edited
    note: Note
    beside: Sequence[Picture] = ()
    readouts: Sequence[Readout] = ()
    working: Sequence[Table] = ()
    controls: Sequence[Control] = ()  # those that depend on the result
    shown: Fit | None = None  # for tooltips, if the plane does not show the scene's own machine
    about_place: Callable[[float, float], str] | None = None  # or if it shows more than one

    @property
    def pictures(self) -> list[Picture]:
        return [picture for picture in (self.plane, *self.beside) if picture]


@dataclass(frozen=True)
class Step(Generic[L]):
    title: str
    start: L
    show: Callable[[L, Any], Exhibit]  # given the scene's fit: a Fitted, if it `needs_machine`
    tries: dict[str, L]  # "try this": a button's label, and the state that it sets up
    controls: Callable[[L], list[Control]] = lambda _: []
    pictures: int = 1
    most_points: int = 500  # 0 for a step with no data
    needs_machine: bool = True
    slow: bool = False  # while a point is dragged, only the plane follows
    own_data: bool = False  # the data menu's two classes in the plane are of no use to it
    flat: bool = False  # its points stay on the first axis
    turns: bool = False  # dragging the second picture turns it
    given: tuple[str, ...] = GIVEN  # the roles that a question version keeps
    handles: dict[str, str] = field(default_factory=dict)  # draggable fields, and their names


def knob(
    label: str, name: str, step: float | None = None, reach: Span | None = None, whole: bool = False
) -> Control:
    """A slider for one of a lesson's own fields."""
    return controls.slider(label, (name,), LIMITS[name], step, reach, whole)


def varied(state: L, data: Data | None = None, **changes: Any) -> L:
    """The state with other points, or other values for its own fields or its learner's."""
    own = {name: changes.pop(name) for name in state.__struct_fields__ if name in changes}
    scene = replace(state.scene, learner=replace(state.scene.learner, **changes))
    return replace(state, scene=sources.with_data(scene, data) if data else scene, **own)
