"""Widgets that show a value of the state and change it, however else the value may change."""

from collections.abc import Callable
from typing import Any

import streamlit as st

KEPT: dict[str, Any] = {"persist_state": "session"}  # for a widget whose value outlives its page


def field(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    apply: Callable[[Any], object],
    **options: Any,
) -> None:
    key = options.pop("key", f"field {label}")
    st.session_state[key] = value
    widget(label, key=key, on_change=lambda: apply(st.session_state[key]), **options)


def menu(label: str) -> Any:
    """A popover whose contents cost nothing while it is shut. Fill it only if it is `.open`."""
    return st.popover(label, key=f"menu {label}", on_change="rerun")


def open_menus() -> set[str]:
    state = st.session_state
    return {key for key in map(str, state) if key.startswith("menu ") and state[key]}
