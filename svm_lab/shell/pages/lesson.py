"""The page of a lesson: the live canvas, which shows its steps, over the action bar."""

from collections.abc import Callable

import streamlit as st

from svm_lab.documents.topics import step_of
from svm_lab.plane.lesson import Lesson
from svm_lab.shell import layout, session
from svm_lab.shell.menus import actions, data_menu, details, share
from svm_lab.shell.widgets import canvas


def show(kind: type[Lesson], more: Callable[[Lesson], object] = id) -> None:
    """`more` may add to the action bar."""
    now = session.enter(kind)
    state = now.state
    assert isinstance(state, Lesson)
    step = step_of(state)
    with layout.notices():
        share.keep_in_address_bar(state)
    canvas.live_plane()
    with layout.action_bar():
        if not state.scene.view.present:
            if step.most_points and step.offers:
                data_menu.show(state)
                st.button("Edit points", on_click=details.open_panel, args=["points"])
            more(state)
            if step.most_points and state.scenes():
                st.button("To Playground", on_click=lambda: now.open(session.current().scene))
        actions.show(state)
    details.show_open_panel()
