"""The controls of a Comparison: what varies along each side, and what stays fixed."""

import math
import re
from functools import partial
from typing import Any, get_args

import streamlit as st
from msgspec.structs import replace

from svm_core import InvalidInput
from svm_lab.drawing.wording import symbol
from svm_lab.plane import layers
from svm_lab.plane.rivals import RIVALS
from svm_lab.plane.scene import KERNELS, LIMITS, WHOLE
from svm_lab.shell import session
from svm_lab.shell.widgets import numbers
from svm_lab.shell.widgets.fields import field
from svm_lab.topics.compare.state import (
    HARD,
    MAX_PANELS,
    SVM,
    Axis,
    Comparison,
    Parameter,
    Value,
    with_value,
)

SINGLE_ROW = "none"
NAMED: dict[str, tuple[Value, ...]] = {"kernel": tuple(KERNELS), "classifier": (SVM, *RIVALS)}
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
            texts, varied = [_text(value) for value in axis.values], axis.parameter
            # Numbers come with no suggestions, of which Enter would take the nearest.
            field(
                st.multiselect,
                f"Values of the {side}",
                texts,
                partial(_set_values, side, varied),
                options=list(map(_text, NAMED[varied])) if varied in NAMED else texts,
                accept_new_options=varied not in NAMED,
                max_selections=MAX_PANELS,
                label_visibility="collapsed",
                select_all=False,
                wrap=True,
            )
    used, learner = state.parameters() - set(state.varied), state.scene.learner
    with st.grid(2, min_column_width=120, gap="xsmall"):
        if "kernel" in used:
            kernels = {"options": list(map(_text, KERNELS)), "filter_mode": None}
            field(st.selectbox, "kernel", _text(learner.kernel), partial(_fix, "kernel"), **kernels)
        for name in filter(used.__contains__, LIMITS):
            text = _text(HARD if name == "C" and learner.hard else getattr(learner, name))
            field(st.text_input, symbol(name), text, partial(_fix, name), autocomplete="off")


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


def _text(value: Value) -> str:
    return TITLES.get(value, value) if isinstance(value, str) else numbers.written(value)


def _value(name: str, text: str) -> Value:
    """What the user picked or typed."""
    if name in NAMED:
        return next(value for value in NAMED[name] if _text(value) == text)
    if name == "C" and re.match(r"\s*(∞|inf|hard)", text, re.IGNORECASE):
        return HARD
    value: Value = numbers.read(text, symbol(name), LIMITS[name], whole=name in WHOLE)
    return value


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
    if parameter not in NAMED:
        values.sort(key=lambda value: math.inf if value == HARD else float(value))
    now.replace(replace(now.comparison, **{side: Axis(parameter, tuple(values))}))


def _fix(name: str, text: str) -> None:
    now = session.current()
    try:
        learner = with_value(now.scene.learner, name, _value(name, text))
    except InvalidInput as error:
        now.problem = str(error)
    else:
        now.replace(replace(now.scene, learner=learner))
