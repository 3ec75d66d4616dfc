"""One user's state. It sits under an ordinary key, so it outlives widgets and page switches."""

import secrets
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svm_lab.scenes import document
from svm_lab.scenes.scene import Scene
from svm_lab.scenes.sources import default_scene

LINK_PARAMETER = "scene"


@dataclass
class Session:
    scene: Scene = field(default_factory=default_scene)
    # The canvas owns the scene, and ignores what Python sends unless the epoch is new. A fresh
    # session has none, so after a server restart the canvas keeps its points.
    epoch: str | None = None
    edit_seen: int = 0  # the number of the canvas's last edit to have arrived
    problem: str = ""  # shown until the scene next changes
    link: str | None = None  # what the address bar was last given
    entered: bool = False

    def replace_scene(self, scene: Scene) -> None:
        self.scene, self.epoch, self.problem = scene, secrets.token_hex(4), ""


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session


def enter() -> Session:
    """Begin a page: follow the address bar on arrival, and after Back or Forward.

    At other times the address is only an echo of the scene, and may be an old one still in flight.
    """
    session, token = current(), st.query_params.get(LINK_PARAMETER)
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", True)
    if token is not None and token != session.link and (went_back or not session.entered):
        try:
            scene = document.from_token(token)
        except document.BadDocument as error:
            session.problem = f"This link cannot be opened. {error}"
        else:
            if session.entered:
                session.replace_scene(scene)
            else:
                session.scene = scene
    session.entered = True
    return session
