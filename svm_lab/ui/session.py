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
from svm_lab.scenes.scene import Scene
from svm_lab.scenes.sources import default_scene

PAGE_OF: dict[type[State], str] = {Scene: "pages/playground.py", Comparison: "pages/compare.py"}


@dataclass
class Session:
    scene: Scene = field(default_factory=default_scene)  # all pages share it
    last_comparison: Comparison | None = None  # kept for its rows and columns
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
    def comparison(self) -> Comparison:
        return (self.last_comparison or Comparison(self.scene)).with_scene(self.scene)

    def replace(self, state: State) -> None:
        self.scene, self.epoch, self.problem = state.scene, secrets.token_hex(4), ""
        if isinstance(state, Comparison):
            self.last_comparison = state

    def open(self, state: State, preset: str | None = None) -> None:
        """Replace the state, and turn to its page."""
        self.replace(state)
        self.destination, self.preset = type(state), preset

    def change_view(self, **changes: Any) -> None:
        try:
            self.replace(document.with_view(self.scene, **changes))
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
    destination, session.destination = session.destination, None
    if destination and destination is not kind:
        st.switch_page(PAGE_OF[destination])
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
