"""The Playground: place points, drag them, and watch an exact SVM follow."""

import streamlit as st

from svm_lab.ui import canvas, data_menu, details, export_menu, frame, opener, session, share

scene = session.enter().scene
with frame.notices():
    share.keep_in_address_bar(scene)

canvas.live_plane(on_explain=details.open_panel)

with frame.action_bar():
    data_menu.show(scene)
    st.button("Edit points", on_click=details.open_panel, args=["points"])
    st.button("Solution", on_click=details.open_panel, args=["solution"])
    st.space("stretch")
    opener.show()
    export_menu.show(scene)
    share.show(scene)

details.show_open_panel()
