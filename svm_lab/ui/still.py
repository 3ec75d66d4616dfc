"""A Picture that is looked at, not edited. Its panels can be clicked."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from svm_lab.drawing.picture import Picture
from svm_lab.drawing.wire import to_wire
from svm_lab.ui import component


def single(picture: Picture, key: str, on_spot: Callable[[dict[str, Any]], object] = len) -> None:
    """One panel with its legend. `on_spot` hears what a clicked spot sets, by name."""
    component.mount(
        "single",
        key=key,
        data={"picture": to_wire(picture)},
        on_spot_change=lambda: on_spot({path[-1]: v for path, v in st.session_state[key]["spot"]}),
    )


def show(
    wire: dict[str, Any],
    key: str,
    on_click: Callable[[int], object],
    size: Literal["thumbnail", "page", "present"],
    name: str = "",
) -> None:
    """`on_click` hears a panel's index. A thumbnail is one button, called `name`."""
    component.mount(
        "still",
        key=key,
        data={"picture": wire, "size": size, "name": name},
        on_panel_change=lambda: on_click(st.session_state[key]["panel"]["index"]),
    )
