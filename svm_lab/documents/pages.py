"""The table of pages, for both hosts."""

from svm_lab.documents.topics import KIND_OF, KINDS, STEPS, State
from svm_lab.plane.board import Board
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.sources import default_scene
from svm_lab.topics.compare.state import Comparison
from svm_lab.topics.exercises.state import Exercise

PAGES = {  # by group; each is named as its file in pages/ is, and so is its address
    "": {
        "playground": "Playground",
        "compare": "Compare",
        "gallery": "Gallery",
        "data": "Your data",
        "deck": "Deck",
    },
    "Learn": {
        "start": "Start here",
        "margin": "Margin",
        "slack": "Slack",
        "kernels": "Kernels",
        "generalisation": "Generalisation",
        "solver": "Solver",
        "beyond": "Beyond two classes",
        "relatives": "Relatives",
        "digits": "Digits",
        "exercises": "Exercises",
    },
    "Language (advanced)": {
        "text": "Text",
        "strings": "Strings",
        "trees": "Trees",
        "diffusion": "Diffusion",
    },
}
TITLES = {name: title for titles in PAGES.values() for name, title in titles.items()}

_PAGE_NAMES = {  # any other page is named as its kind is
    "scene": "playground",
    "comparison": "compare",
    "exercise": "exercises",
    "categories": "diffusion",
}
PAGE_OF = {cls: _PAGE_NAMES.get(kind, kind) for kind, cls in KINDS.items()}


def opening(kind: type[State]) -> State:
    """What its page shows at first."""
    if issubclass(kind, Lesson):
        start: Lesson = next(iter(STEPS[kind].values())).start
        return start
    if issubclass(kind, Board):
        return kind.opening()
    if issubclass(kind, Exercise):
        return kind()
    return Comparison(default_scene()) if kind is Comparison else default_scene()


def place_of(state: State) -> str:
    """Each page, each step of a lesson and each source of a board keeps one state."""
    if isinstance(state, Board):
        return f"{KIND_OF[type(state)]}/{state.source}"
    return KIND_OF[type(state)] + (f"/{state.step}" if isinstance(state, Lesson) else "")
