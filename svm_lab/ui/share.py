"""Handing a scene on: the address bar, the link, and the scene file."""

import streamlit as st

from svm_lab.scenes import document
from svm_lab.ui import session
from svm_lab.ui.fields import menu

TOO_LONG = (
    "This scene is too large for a link, so the address bar does not hold it and a reload would "
    "lose it. Keep it as a scene file."
)


def keep_in_address_bar(state: document.State) -> None:
    token = session.current().link = _token(state)
    if token is None:
        st.query_params.pop(session.LINK_PARAMETER, None)
        with st.container(horizontal=True, vertical_alignment="center", key="too-long"):
            st.warning(TOO_LONG)
            _scene_file(state, key="scene file in place of a link")
    elif st.query_params.get(session.LINK_PARAMETER) != token:  # each write is a history entry
        st.query_params[session.LINK_PARAMETER] = token


def show(state: document.State) -> None:
    with (popover := menu("Share")):
        if popover.open:
            if token := _token(state):
                st.code(
                    f"{st.context.url}?{session.LINK_PARAMETER}={token}", language=None, width=300
                )
            _scene_file(state, key="scene file")


def _token(state: document.State) -> str | None:
    token = document.to_token(state)
    return token if len(token) <= document.MAX_TOKEN else None


def _scene_file(state: document.State, key: str) -> None:
    st.download_button(
        "Download the scene file",
        lambda: document.to_json(state),
        "svm-lab-scene.json",
        "application/json",
        key=key,
        on_click="ignore",
    )
