"""Any state as a figure for a slide, a paper or an exam, with its caption and alt text."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from svm_core import InvalidInput
from svm_lab.documents import carriers
from svm_lab.documents.document import with_view
from svm_lab.documents.exhibits import exhibit
from svm_lab.documents.topics import State, step_of
from svm_lab.drawing.files import drawn
from svm_lab.drawing.picture import Panel, Picture
from svm_lab.drawing.wire import to_wire
from svm_lab.plane import captions, plot, styling
from svm_lab.plane.blocks import Host, Shown
from svm_lab.plane.board import Board
from svm_lab.plane.fitting import fit
from svm_lab.plane.lesson import Lesson
from svm_lab.topics.compare import comparison
from svm_lab.topics.compare.state import Comparison
from svm_lab.topics.exercises.state import Exercise

QUICK_POINTS = 8_000  # in all the panels together


def is_quick(state: State) -> bool:
    """Whether it can be solved without waiting in line behind heavy jobs."""
    return len(state.scene.data.points) * len(state.scenes()) <= QUICK_POINTS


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


def picture_names(state: State) -> list[str]:
    if not isinstance(state, Lesson):
        return ["The picture"]
    return [each.headings[0] if each.headings else "The points" for each in pictures(state)]


def thumbnail(state: State, part: int) -> dict[str, Any]:
    return to_wire(pictures(state, cells=70)[part])


@dataclass(frozen=True)
class Figure:
    """A question shows the points alone, and neither carries the scene nor tells the result."""

    state: State
    style: str = "slide"
    legend: bool = True
    question: bool = False
    part: int = 0  # which of the state's pictures
    on_screen: list[Shown] | None = field(default=None, compare=False)  # a board's, if it is open

    @cached_property
    def of_board(self) -> list[Shown]:
        from svm_lab.documents import boards  # a site has none of their libraries

        assert isinstance(self.state, Board)
        if self.question:
            raise InvalidInput("Only a picture of points has a question version.")
        blocks = self.on_screen or boards.blocks(self.state, Host())
        return [block for block in blocks if isinstance(block, Shown)]

    @property
    def shown(self) -> State:
        neutral = self.state.scene.view.neutral_layers
        return with_view(self.state, layers=neutral) if self.question else self.state

    @cached_property
    def pictures(self) -> list[Picture]:
        if isinstance(self.state, Board):
            return [replace(s.picture, title=self.state.scene.view.title) for s in self.of_board]
        every = pictures(self.shown)
        if self.question and isinstance(self.state, Lesson):
            return [self._given(self.state, each, part) for part, each in enumerate(every)]
        return every

    @property
    def picture(self) -> Picture:
        if not 0 <= self.part < len(self.pictures):
            raise InvalidInput(
                f"There is no picture {self.part + 1}: this has {len(self.pictures) or 'none'}."
            )
        return self.pictures[self.part]

    @staticmethod
    def _given(state: Lesson, chosen: Picture, part: int) -> Picture:
        """A lesson draws more than its layers."""
        kept = tuple(m for m in chosen.marks() if m.role in step_of(state).given)
        has_points = any(mark.role.startswith("class-") for mark in kept)
        about = "Axes, to be filled in."
        if has_points:
            is_plane = part == 0 and step_of(state).most_points
            about = (
                captions.points(state.scene) if is_plane and chosen.framed else "The points alone."
            )
        return replace(chosen, panels=((Panel(kept),),), description=about)

    def file(self, format: str) -> bytes:
        keywords = "" if self.question else carriers.keywords(self.state)
        return drawn(self.picture, format, self.style, self.legend, keywords)

    def caption(self) -> str:
        state = self.shown
        if isinstance(state, Lesson):
            remark = "" if self.question else exhibit(state).note.text
            sentences = [self.alt_text(), remark * (remark not in self.alt_text())]
            return " ".join(filter(None, [*sentences, captions.source(state.scene.data)]))
        if isinstance(state, Board):
            return f"{self.alt_text()} {self.of_board[self.part].origin}"
        if isinstance(state, Comparison):
            return comparison.caption(state)
        return captions.caption(state.scene, fit(state.scene), self.picture)

    def words(self) -> tuple[str, str]:
        return self.caption(), self.alt_text()

    def alt_text(self) -> str:
        return self.picture.description
