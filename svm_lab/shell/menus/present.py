"""Present mode: large type, thick lines, and only the controls that the instructor chose."""

from typing import get_args

import streamlit as st

from svm_lab.documents.topics import State
from svm_lab.plane.scene import ControlName, Scene
from svm_lab.shell import session
from svm_lab.shell.menus import export_menu
from svm_lab.shell.widgets.fields import field, menu

TITLES: dict[ControlName, str] = {
    "kernel": "Kernel",
    "C": "C",
    "gamma": "γ",
    "degree": "Degree",
    "coef0": "coef0",
    "layers": "Layers",
    "tools": "Drawing tools",
    "data": "Data",
    "numbers": "Errors and width",
    "bounds": "VC bounds",
    "note": "Remarks",
}


def show(state: State) -> None:
    """The way in, or the way out. `page.css` hides Streamlit's header while the way out exists."""
    now, view = session.current(), state.scene.view
    if view.present:
        st.button(
            "Stop presenting", key="presenting", on_click=lambda: now.change_view(present=False)
        )
        return
    with (popover := menu("Present")), st.container(width=340):
        if popover.open:
            export_menu.title_field("present title")
            if isinstance(state, Scene):
                field(
                    st.pills,
                    "Keep on screen",
                    list(view.controls),
                    lambda names: now.change_view(controls=tuple(names)),
                    options=get_args(ControlName),
                    selection_mode="multi",
                    format_func=TITLES.get,
                    wrap=True,
                )
            st.button(
                "Start presenting", type="primary", on_click=lambda: now.change_view(present=True)
            )
