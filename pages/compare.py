"""Compare: the Playground's points under a grid of settings."""

from functools import partial

import streamlit as st

from svm_lab.drawing.picture import Picture
from svm_lab.drawing.wire import to_wire
from svm_lab.scenes.comparison import Comparison
from svm_lab.ui import actions, data_menu, frame, grid_controls, session, share, still, work
from svm_lab.ui.fields import menu
from svm_lab.ui.worker import report
from svm_lab.views import comparison


def solved(state: Comparison) -> Picture:
    draw = partial(comparison.picture, state, 120)
    if not comparison.is_quick(state):
        return work.worked_out("Solving", state, partial(draw, report))
    with work.progress("Solving…") as progress:
        return draw(progress)


now = session.enter(Comparison)
state = now.comparison
presenting = state.scene.view.present
with frame.notices():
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
            picture = solved(state)
        still.show(
            to_wire(picture),
            key="panels",
            on_click=lambda index: now.open(state.scenes()[index]),
            size="present" if presenting else "page",
        )

with frame.action_bar():
    if not presenting:
        data_menu.show(state.scene)
        with (layers := menu("Layers")):
            if layers.open:
                grid_controls.layer_choice(state)
    actions.show(state)
