"""The Playground: place points, drag them, and watch an exact SVM follow."""

import streamlit as st

from svm_lab.scenes.scene import Scene
from svm_lab.ui import actions, canvas, data_menu, details, frame, session, share

scene = session.enter(Scene).scene
with frame.notices():
    share.keep_in_address_bar(scene)

canvas.live_plane()

with frame.action_bar():
    if scene.view.shows("data"):
        data_menu.show(scene)
    if not scene.view.present:
        st.button("Edit points", on_click=details.open_panel, args=["points"])
        st.button("Solution", on_click=details.open_panel, args=["solution"])
        st.button("Worked solution", on_click=details.open_panel, args=["worked"])
    actions.show(scene)

details.show_open_panel()
