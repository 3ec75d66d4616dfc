"""The controls of a Comparison: what varies along each side, and what stays fixed."""

import math
import re
from functools import partial
from typing import Any, get_args

import streamlit as st
from msgspec.structs import replace

from svm_core import InvalidInput
from svm_lab.scenes.comparison import (
    HARD,
    MAX_PANELS,
    SVM,
    Axis,
    Comparison,
    Parameter,
    Value,
    with_value,
)
from svm_lab.scenes.rivals import RIVALS
from svm_lab.scenes.scene import KERNELS, LIMITS, Learner
from svm_lab.ui import session
from svm_lab.ui.fields import field
from svm_lab.views import layers
from svm_lab.views.wording import symbol

SINGLE_ROW = "none"
OFFERED: dict[str, tuple[Value, ...]] = {  # any other value within the limits can be typed
    "kernel": tuple(KERNELS),
    "classifier": (SVM, *RIVALS),
    "C": (*(10.0**k for k in range(-3, 7)), HARD),
    "gamma": (0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 3, 10, 30, 100),
    "degree": (1, 2, 3, 4, 5, 6),
    "coef0": (-1, 0, 1, 2),
}
TITLES = {SVM: "SVM"} | {name: each.title for name, each in (KERNELS | RIVALS).items()}
USUAL: dict[Parameter, tuple[Value, ...]] = {
    "kernel": ("linear", "polynomial", "rbf"),
    "C": (0.01, 1, 100, 10_000),
    "gamma": (0.1, 1, 10),
    "degree": (1, 2, 3, 5),
    "classifier": (SVM, "neighbours", "tree", "network"),
}


def show(state: Comparison) -> None:
    for side, choices in (
        ("columns", get_args(Parameter)),
        ("rows", (*get_args(Parameter), SINGLE_ROW)),
    ):
        axis: Axis | None = getattr(state, side)
        shown = axis.parameter if axis else SINGLE_ROW
        names = {"options": choices, "format_func": symbol, "required": True, "wrap": True}
        field(st.segmented_control, side.capitalize(), shown, partial(_vary, side), **names)
        if axis:
            texts = [_text(value) for value in axis.values]
            field(
                st.multiselect,
                f"Values of the {side}",
                texts,
                partial(_set_values, side, axis.parameter),
                max_selections=MAX_PANELS,
                label_visibility="collapsed",
                select_all=False,
                wrap=True,
                **_menu(axis.parameter, texts),
            )
    used = state.parameters()
    with st.grid(2, min_column_width=120, gap="xsmall"):
        for name in OFFERED:
            if name in used and name not in (*state.varied, "classifier"):
                learner = state.scene.learner
                text = _text(HARD if name == "C" and learner.hard else getattr(learner, name))
                field(st.selectbox, symbol(name), text, partial(_fix, name), **_menu(name, [text]))


def layer_choice(state: Comparison) -> None:
    offered = layers.applicable(state.scenes())
    field(
        st.pills,
        "Layers",
        [name for name in state.scene.view.layers if name in offered],
        lambda names: session.current().change_view(layers=tuple(names)),
        options=offered,
        selection_mode="multi",
        format_func=layers.still_title,
        label_visibility="collapsed",
        width=300,
        wrap=True,
    )


def _menu(name: str, in_use: list[str]) -> dict[str, Any]:
    options = dict.fromkeys([*map(_text, OFFERED[name]), *in_use])
    return {"options": list(options), "accept_new_options": name in LIMITS}


def _text(value: Value) -> str:
    if isinstance(value, str):
        return TITLES.get(value, value)
    return f"{value:.12g}"


def _value(name: str, text: str) -> Value:
    """What the user picked or typed. A comma is a decimal point, unless it could be either."""
    known = {_text(value).lower(): value for value in OFFERED[name] if isinstance(value, str)}
    typed = text.strip().lower().replace("−", "-")
    if (word := HARD if typed in ("inf", "∞") else typed) in known:
        return known[word]
    try:
        value = (
            math.nan
            if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed)
            else float(typed.replace(",", "."))
        )
        with_value(Learner(), name, number := int(value) if value.is_integer() else value)
    except ValueError as error:
        kind, (low, high) = "a whole number" if name == "degree" else "a number", LIMITS[name]
        raise InvalidInput(
            f"{symbol(name)} must be {kind} from {_text(low)} to {_text(high)}, "
            f"with no thousands separator, not “{text}”."
        ) from error
    return number


def _vary(side: str, parameter: Any) -> None:
    now = session.current()
    state, axis = now.comparison, Axis(parameter, USUAL[parameter]) if parameter in USUAL else None
    if axis and parameter == "classifier":  # a rival would look the same in every row
        state = replace(state, columns=axis, rows=None)
    elif state.rows and parameter in state.varied:  # taking the other side's parameter swaps them
        state = replace(state, columns=state.rows, rows=state.columns)
    elif parameter in state.varied:  # and with a single row, that side needs something else
        other: Parameter = "kernel" if parameter != "kernel" else "C"
        state = replace(state, columns=Axis(other, USUAL[other]), rows=state.columns)
    else:
        state = replace(state, **{side: axis})
    now.replace(state)


def _set_values(side: str, parameter: Parameter, texts: list[str]) -> None:
    now = session.current()
    try:
        values = list(dict.fromkeys(_value(parameter, text) for text in texts))
        if not values:
            raise InvalidInput(f"The {side} need at least one value. Add a new one first.")
    except InvalidInput as error:
        now.problem = str(error)
        return
    if parameter != "kernel":
        values.sort(key=lambda value: math.inf if value == HARD else float(value))
    now.replace(replace(now.comparison, **{side: Axis(parameter, tuple(values))}))


def _fix(name: str, text: str | None) -> None:
    now = session.current()
    try:
        learner = with_value(now.scene.learner, name, _value(name, text or ""))
    except InvalidInput as error:
        now.problem = str(error)
    else:
        now.replace(replace(now.scene, learner=learner))
