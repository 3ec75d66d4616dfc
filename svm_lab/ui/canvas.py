"""The live canvas. Its frames come from `server.py`; here Streamlit hears of finished gestures."""

from collections.abc import Callable

import msgspec
import streamlit as st

from svm_lab.scenes.scene import DECIMALS, MAX_COORDINATE, MAX_POINTS, Data, Scene
from svm_lab.ui import component, session

KEY = "canvas"


def live_plane(on_explain: Callable[[str], None]) -> None:
    """`on_explain` hears the name of a readout that was clicked."""
    now = session.current()
    component.mount(
        "canvas",
        key=KEY,
        data={
            "scene": msgspec.to_builtins(now.scene),
            "epoch": now.epoch,
            "editSeen": now.edit_seen,
            "rules": {
                "emptyData": msgspec.to_builtins(Data()),
                "maxPoints": MAX_POINTS,
                "maxCoordinate": MAX_COORDINATE,
                "decimals": DECIMALS,
            },
        },
        on_edit_change=_accept_edit,
        on_explain_change=lambda: on_explain(st.session_state[KEY]["explain"]),
    )


def _accept_edit() -> None:
    now, edit = session.current(), st.session_state[KEY]["edit"]
    if not edit:
        return
    now.edit_seen = edit["number"]
    if now.epoch in (None, edit["epoch"]):  # otherwise Python has replaced the scene since
        try:
            now.scene, now.problem = msgspec.convert(edit["scene"], Scene), ""
        except msgspec.ValidationError as error:
            now.replace(now.scene)
            now.problem = f"That change was undone. {error}."
