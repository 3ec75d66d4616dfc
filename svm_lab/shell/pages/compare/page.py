"""Compare: the Playground's points under a grid of settings."""

from functools import partial
from typing import Any

import streamlit as st

from svm_lab.canvas import frames
from svm_lab.documents.figures import is_quick
from svm_lab.jobs import runner
from svm_lab.shell import layout, session
from svm_lab.shell.menus import actions, data_menu, share
from svm_lab.shell.pages.compare import grid_controls
from svm_lab.shell.widgets import slow, still
from svm_lab.shell.widgets.fields import menu
from svm_lab.topics.compare import comparison
from svm_lab.topics.compare.state import Comparison


def solved(state: Comparison) -> dict[str, Any]:
    job = partial(frames.of_comparison, state)
    if not is_quick(state):
        return slow.result("Solving", state, job)
    with st.spinner("Solving…"):
        return slow.remembered("Solving", state, lambda: runner.slow_frame(job).result())


def show() -> None:
    now = session.enter(Comparison)
    state = now.comparison
    presenting = state.scene.view.present
    with layout.notices():
        share.keep_in_address_bar(state)

    with st.container(horizontal=True, key="compare"):
        if not presenting:
            with st.container(width=310, gap="xsmall", key="grid-controls"):
                grid_controls.show(state)
                for name in comparison.idle_parameters(state):
                    st.info(f"No kernel here uses {name}, so varying it changes nothing.")
                if "classifier" in state.varied:
                    st.caption(f"{comparison.RIVALS_ARE_FIXED} The script under Export lists them.")
                st.caption(
                    "To add a value, type it and press Enter; C can be `hard`. "
                    "Click an SVM's panel to open it in the Playground."
                )
        with st.container(key="grid", gap=None):
            with st.container(key="progress"):
                picture = solved(state)["picture"]
            still.show(
                picture,
                key="panels",
                on_click=lambda index: now.open(state.scenes()[index]),
                size="present" if presenting else "page",
            )

    with layout.action_bar():
        if not presenting:
            data_menu.show(state.scene)
            with (layers := menu("Layers")):
                if layers.open:
                    grid_controls.layer_choice(state)
        actions.show(state)
