"""One user's state. It sits under an ordinary key, so it outlives widgets and page switches."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svm_core import InvalidInput
from svm_lab.scenes import document
from svm_lab.scenes.carriers import LINK_PARAMETER
from svm_lab.scenes.comparison import Comparison
from svm_lab.scenes.document import State
from svm_lab.scenes.exercise import Exercise
from svm_lab.scenes.lessons import Lesson
from svm_lab.scenes.scene import Scene
from svm_lab.scenes.sources import default_scene
from svm_lab.views.lessons.catalogue import STEPS

_PAGE_NAMES = {"scene": "playground", "comparison": "compare", "exercise": "exercises"}
# Any other page is named as its kind is.
PAGE_OF = {cls: f"pages/{_PAGE_NAMES.get(kind, kind)}.py" for kind, cls in document.KINDS.items()}


@dataclass
class Session:
    kind: type[State] = Scene  # of the page on show
    shared: Scene = field(default_factory=default_scene)  # by the Playground and Compare
    latest: dict[type[State], State] = field(default_factory=dict)  # of each other kind
    steps: dict[tuple[type[Lesson], str], Lesson] = field(default_factory=dict)  # as they were left
    # The canvas owns the scene, and ignores what Python sends unless the epoch is new. A fresh
    # session has none, so after a server restart the canvas keeps its points.
    epoch: str | None = None
    edit_seen: int = 0  # the number of the canvas's last edit to have arrived
    problem: str = ""  # shown until the scene next changes
    preset: str | None = None  # the one whose sentence is on show
    link: str | None = None  # what the address bar was last given
    destination: type[State] | None = None  # the kind of page to turn to
    entered: bool = False

    @property
    def state(self) -> State:
        if issubclass(self.kind, Lesson):
            return self.latest.get(self.kind) or next(iter(STEPS[self.kind].values())).start
        if self.kind is Exercise:
            return self.latest.get(Exercise, Exercise())
        return self.comparison if self.kind is Comparison else self.shared

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def comparison(self) -> Comparison:
        last = self.latest.get(Comparison)
        return (
            last.with_scene(self.shared)
            if isinstance(last, Comparison)
            else Comparison(self.shared)
        )

    def keep(self, state: State) -> None:
        """Take note of a state that the canvas already has."""
        self.latest[type(state)], self.problem = state, ""
        if isinstance(state, Lesson):
            self.steps[type(state), state.step] = state
        elif isinstance(state, Scene | Comparison):
            self.shared = state.scene

    def replace(self, state: State) -> None:
        self.keep(state)
        self.epoch = secrets.token_hex(4)

    def replace_scene(self, scene: Scene) -> None:
        self.replace(self.state.with_scene(scene))

    def open(self, state: State, preset: str | None = None) -> None:
        """Replace the state, and turn to its page."""
        self.replace(state)
        self.destination, self.preset = type(state), preset

    def change_view(self, **changes: Any) -> None:
        try:
            self.replace(document.with_view(self.state, **changes))
        except InvalidInput as error:
            self.problem = str(error)


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session


def enter(kind: type[State] | None) -> Session:
    """Begin the page that shows this kind of state, or turn to another if one has been opened."""
    session = current()
    _follow_address_bar(session)
    # The destination stands until it is reached: Streamlit forgets a switch that meets a late edit.
    if session.destination and session.destination is not kind:
        st.switch_page(PAGE_OF[session.destination])
    session.kind, session.destination = kind or Scene, None
    return session


def _follow_address_bar(session: Session) -> None:
    """Only on arrival, and after Back or Forward. At other times the address is just an echo of
    the state, and may be an old one still in flight.
    """
    token, arriving = st.query_params.get(LINK_PARAMETER), not session.entered
    session.entered = True
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", True)
    if token is None or token == session.link or not (arriving or went_back):
        return
    try:
        session.open(document.from_token(token))
    except document.BadDocument as error:
        session.problem = f"This link cannot be opened. {error}"
    if arriving:
        session.epoch = None
