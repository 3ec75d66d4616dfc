"""The live canvas. Its frames come from `server.py`; here Streamlit hears of finished gestures."""

from collections.abc import Callable
from functools import partial

import msgspec
import streamlit as st

from svm_lab.scenes.document import KIND_OF, State
from svm_lab.scenes.scene import DECIMALS, MAX_COORDINATE, Data
from svm_lab.ui import component, session


def live_plane(on_explain: Callable[[str], None] = lambda _: None) -> None:
    """`on_explain` hears the name of a readout that was clicked."""
    now = session.current()
    key = f"canvas {KIND_OF[now.kind]}"
    component.mount(
        "canvas",
        key=key,
        data={
            "kind": KIND_OF[now.kind],
            "state": msgspec.to_builtins(now.state),
            "epoch": now.epoch,
            "editSeen": now.edit_seen,
            "rules": {
                "emptyData": msgspec.to_builtins(Data()),
                "maxCoordinate": MAX_COORDINATE,
                "decimals": DECIMALS,
            },
        },
        on_edit_change=partial(_accept_edit, key, now.kind),
        on_explain_change=lambda: on_explain(st.session_state[key]["explain"]),
    )


def _accept_edit(key: str, kind: type[State]) -> None:
    now, edit = session.current(), st.session_state[key]["edit"]
    if not edit:
        return
    now.edit_seen = edit["number"]
    if now.epoch in (None, edit["epoch"]):  # otherwise Python has replaced the state since
        try:
            now.keep(msgspec.convert(edit["state"], kind))
        except msgspec.ValidationError as error:
            now.replace(now.state)
            now.problem = f"That change was undone. {error}."
