"""Present mode: large type, thick lines, and only the controls that the instructor chose."""

from typing import Any

import streamlit as st

from svm_lab.documents.menus.view import kept_on_screen
from svm_lab.documents.topics import State
from svm_lab.plane.scene import Scene
from svm_lab.shell import session
from svm_lab.shell.menus import export_menu
from svm_lab.shell.widgets import forms
from svm_lab.shell.widgets.fields import menu


def show(state: State) -> None:
    """The way in, or the way out. `page.css` hides Streamlit's header while the way out exists."""

    def change(**changes: Any) -> None:
        session.current().change_view(**changes)

    if state.scene.view.present:
        st.button("Stop presenting", key="presenting", on_click=lambda: change(present=False))
        return
    with (popover := menu("Present")), st.container(width=340):
        if popover.open:
            export_menu.title_field("present title")
            if isinstance(state, Scene):
                forms.show(kept_on_screen(state))
            st.button(
                "Start presenting",
                key="start-presenting",
                type="primary",
                on_click=lambda: change(present=True),
            )
