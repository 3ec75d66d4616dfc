"""A choice among options that depend on the data. It is remembered while it is not on offer."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from svm_lab.shell.widgets.fields import field


def pick(
    label: str,
    options: Iterable[Any],
    key: str,
    usual: Any = None,
    widget: Callable[..., Any] = st.selectbox,
    **look: Any,
) -> Any:
    """The user's last choice if it is among the options, or else the usual one, or the first."""
    listed, picked = list(options), st.session_state.setdefault("picks", {})
    value = next(each for each in (picked.get(key), usual, listed[0]) if each in listed)
    field(widget, label, value, partial(picked.__setitem__, key), key=key, options=listed, **look)
    return value
