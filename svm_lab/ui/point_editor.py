"""The table for typing exact coordinates."""

import pandas as pd
import streamlit as st

from svm_core import InvalidInput
from svm_lab.scenes import sources
from svm_lab.scenes.scene import DECIMALS, MAX_COORDINATE, MAX_POINTS, Data, checked
from svm_lab.ui import frame, session

# The table keeps its rows from when it opened. New ones would reset it and lose the cursor.
OPENED_WITH = "points when the editor opened"
LABELS = ["-1", "+1"]


def forget() -> None:
    st.session_state.pop(OPENED_WITH, None)


def show() -> None:
    now = session.current()
    if len(now.scene.data.classes) != len(LABELS):
        st.info("This table is for two classes.")
        return
    rows = st.session_state.setdefault(OPENED_WITH, now.scene.data.points)
    table = pd.DataFrame([(x, y, LABELS[k]) for x, y, k in rows], columns=["x₁", "x₂", "y"])
    coordinate = st.column_config.NumberColumn(format="plain")
    edited = st.data_editor(
        table.astype({"x₁": float, "x₂": float, "y": object}),
        num_rows="dynamic",
        hide_index=True,
        height=420,
        row_height=30,
        placeholder="",
        column_config={
            "x₁": coordinate,
            "x₂": coordinate,
            "y": st.column_config.SelectboxColumn(options=LABELS, default="+1", required=True),
        },
    )
    scene, complete = now.scene, edited.dropna()
    try:
        points = sources.labelled(complete[["x₁", "x₂"]], complete["y"], LABELS)
        if (points := checked(Data(points)).points) != scene.data.points:
            scene = sources.with_points(scene, points)
    except (InvalidInput, OverflowError):
        frame.alert(
            f"Not applied: a scene holds at most {MAX_POINTS:,} points, "
            f"with coordinates between ±{MAX_COORDINATE:,}."
        )
    if len(complete) < len(edited):
        st.caption("A row counts once all three of its cells are filled.")
    st.caption(
        "Click the first blank row to add a point; tick a row and press Delete to remove it. "
        f"Coordinates are kept to {DECIMALS} decimals."
    )
    if st.button("Fit the axes to the points"):
        scene = sources.with_fitted_axes(scene)
    if scene != now.scene:
        now.replace_scene(scene)
        st.rerun()
