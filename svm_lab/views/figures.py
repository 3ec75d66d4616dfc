"""Any state as a figure for a slide, a paper or an exam, with its caption and alt text."""

from dataclasses import dataclass, replace
from functools import cached_property

from svm_core import InvalidInput
from svm_lab.drawing.picture import Panel, Picture
from svm_lab.drawing.sheets import SHEETS
from svm_lab.scenes import carriers
from svm_lab.scenes.comparison import Comparison
from svm_lab.scenes.document import State, with_view
from svm_lab.scenes.exercise import Exercise
from svm_lab.scenes.fitting import fit
from svm_lab.scenes.lessons import Lesson
from svm_lab.views import captions, comparison, plane
from svm_lab.views.lessons.catalogue import exhibit, step_of

MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png"}


def pictures(state: State, cells: int = plane.CELLS) -> list[Picture]:
    """A lesson can have several; any other state has one."""
    if isinstance(state, Lesson):
        return [replace(p, title=state.scene.view.title) for p in exhibit(state).pictures]
    if isinstance(state, Exercise):
        raise InvalidInput("An exercise is no figure. Export its picture from the Exercises page.")
    if isinstance(state, Comparison):
        return [comparison.picture(state, cells)]
    return [plane.picture(state, fit(state), cells)]


def drawn(picture: Picture, format: str, style: str, legend: bool, keywords: str = "") -> bytes:
    from svm_lab.drawing.figure import render  # matplotlib is slow to load and rarely needed

    return render(picture, format, SHEETS[style], legend, keywords)


@dataclass(frozen=True)
class Figure:
    """A question shows the points alone, and neither carries the scene nor tells the result."""

    state: State
    style: str = "slide"
    legend: bool = True
    question: bool = False
    part: int = 0  # which of the state's pictures

    @property
    def shown(self) -> State:
        neutral = self.state.scene.view.neutral_layers
        return with_view(self.state, layers=neutral) if self.question else self.state

    @cached_property
    def picture(self) -> Picture:
        every = pictures(self.shown)
        if not 0 <= self.part < len(every):
            raise InvalidInput(f"There is no picture {self.part + 1}: this has {len(every)}.")
        chosen = every[self.part]
        if not (self.question and isinstance(self.state, Lesson)):
            return chosen
        # A lesson draws more than its layers.
        kept = tuple(m for m in chosen.marks() if m.role in step_of(self.state).given)
        has_points = any(mark.role.startswith("class-") for mark in kept)
        about = "Axes, to be filled in."
        if has_points:
            is_plane = self.part == 0 and step_of(self.state).most_points
            about = (
                captions.points(self.state.scene)
                if is_plane and chosen.framed
                else "The points alone."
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
        if isinstance(state, Comparison):
            return comparison.caption(state)
        return captions.caption(state.scene, fit(state.scene), self.picture)

    def words(self) -> tuple[str, str]:
        return self.caption(), self.alt_text()

    def alt_text(self) -> str:
        return self.picture.description
