"""Any state as a figure for a slide, a paper or an exam, with its caption and alt text."""

from dataclasses import dataclass

from svm_lab.drawing.picture import Picture
from svm_lab.drawing.sheets import SHEETS
from svm_lab.scenes import carriers
from svm_lab.scenes.comparison import Comparison
from svm_lab.scenes.document import State, with_view
from svm_lab.scenes.fitting import fit
from svm_lab.views import captions, comparison, plane

MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png"}


def picture(state: State, cells: int = plane.CELLS) -> Picture:
    if isinstance(state, Comparison):
        return comparison.picture(state, cells)
    return plane.picture(state, fit(state), cells)


@dataclass(frozen=True)
class Figure:
    """A question shows the points alone, and neither carries the scene nor tells the result."""

    state: State
    style: str = "slide"
    legend: bool = True
    question: bool = False

    @property
    def shown(self) -> State:
        return with_view(self.state, layers=()) if self.question else self.state

    def file(self, format: str) -> bytes:
        from svm_lab.drawing.figure import render  # matplotlib is slow to load and rarely needed

        keywords = "" if self.question else carriers.keywords(self.state)
        return render(picture(self.shown), format, SHEETS[self.style], self.legend, keywords)

    def caption(self) -> str:
        state = self.shown
        if isinstance(state, Comparison):
            return comparison.caption(state)
        return captions.caption(state, fit(state), picture(state))

    def alt_text(self) -> str:
        state = self.shown
        if isinstance(state, Comparison):
            return comparison.alt_text(state)
        return captions.alt_text(state, fit(state))
