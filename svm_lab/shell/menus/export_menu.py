"""The one menu under every picture: the figure, its words, and its data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from svm_lab.documents import takeaways
from svm_lab.documents.document import with_view
from svm_lab.documents.figures import Figure, is_quick, pictures
from svm_lab.documents.presets import PRESETS
from svm_lab.documents.topics import State
from svm_lab.drawing.files import MEDIA_TYPES, drawn
from svm_lab.drawing.picture import Picture
from svm_lab.drawing.sheets import SHEETS
from svm_lab.plane import layers
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.scene import as_title
from svm_lab.shell import layout, session
from svm_lab.shell.menus import details
from svm_lab.shell.widgets import numbers, saver, slow
from svm_lab.shell.widgets.fields import KEPT, menu, typed

WIDTH = 400


def show(state: State, name: str = "") -> None:
    """`name` is for its files, unless the state has a title."""
    name = layout.file_name(state, name)
    with (popover := menu("Export")):
        if popover.open and session.current().frozen:
            st.info(details.FROZEN, width=WIDTH)
        elif popover.open:
            figure_tab, words_tab, data_tab = st.tabs(
                ["Figure", "Caption", "Take it further"],
                width=WIDTH,
                key="export tab",
                on_change="rerun",
            )
            with figure_tab, st.container(gap="xsmall"):
                figure = _figure(state, name)
            quick = is_quick(state)
            if words_tab.open:
                with words_tab:
                    words = slow.result("Describing", figure, figure.words, quick=quick)
                    _copyable("Caption", words[0])
                    _copyable("Alt text", words[1])
            if data_tab.open:
                with data_tab:
                    script = partial(takeaways.script, state)
                    _takeaways(state, slow.result("Writing", state, script, quick=quick), name)


def title_field(key: str) -> str:
    """Returns any complaint, which it has shown."""
    now = session.current()

    def rename(text: str) -> None:
        now.change_view(title=as_title(text))

    return numbers.complain(typed("Title", now.scene.view.title, rename, key))


def show_plain(picture: Picture, name: str) -> None:
    """For a chart of a user's own data, which no figure may carry, and so none can reopen."""
    with (popover := st.popover("Export", key=f"menu export {name}", on_change="rerun")):
        if popover.open:
            with st.container(width=WIDTH, gap="xsmall"):
                style = _style()
                titles = st.session_state.setdefault("titles", {})

                def rename(text: str) -> None:
                    titles[name] = as_title(text)

                title = titles.get(name, "")
                refusal = numbers.complain(typed("Title", title, rename, f"title of {name}"))
                legend = bool(picture.legend()) and st.checkbox(
                    "Legend", True, key="export legend", **KEPT
                )
                titled = replace(picture, title=title)
                _downloads(partial(drawn, titled, style=style, legend=legend), name, refusal)
                _copyable("Caption and alt text", picture.description)


def _style() -> str:
    titles: dict[str, Any] = {
        "format_func": lambda name: SHEETS[name].title,
        "default": "slide",
        "required": True,
    }
    return (
        st.segmented_control("Style", list(SHEETS), key="export style", **titles, **KEPT) or "slide"
    )


def _downloads(file: Callable[[str], bytes], name: str, refusal: str) -> None:
    look: dict[str, Any] = {"type": "primary", "width": "stretch", "disabled": bool(refusal)}
    with st.container(horizontal=True):
        pressed = [f for f in MEDIA_TYPES if st.button(f.upper(), **look) and not refusal]
    for format in pressed:
        draw = partial(slow.heavy, "Drawing…", partial(file, format))
        saver.save(draw, f"{name}.{format}", MEDIA_TYPES[format])


def _figure(state: State, name: str) -> Figure:
    style = _style()
    preset = session.current().own_preset
    usual_part = PRESETS[preset].part if preset else 0
    part = _choose_picture(state, usual_part)
    refusal = title_field("export title")
    offered = layers.applicable([state.scene] if isinstance(state, Lesson) else state.scenes())
    on_screen = [name for name in state.scene.view.layers if name in offered]
    chosen = st.pills(
        "Layers",
        offered,
        selection_mode="multi",
        default=on_screen,
        format_func=layers.still_title,
        key=f"export layers {offered} {on_screen}",  # they start again from what is on screen
        **KEPT,
        disabled=st.session_state.get("export question", False),
        wrap=True,
    )
    with st.container(horizontal=True):
        legend = st.checkbox("Legend", True, key="export legend", **KEPT)
        about = "The points alone, on the same axes, with no scene inside the file."
        question = st.checkbox("Question version", key="export question", help=about, **KEPT)
    if set(chosen) != set(on_screen):
        state = with_view(state, layers=tuple(chosen))
    figure = Figure(state, style, legend, question, part)
    name += f"-{part + 1}" * (part != usual_part) + "-question" * question
    _downloads(figure.file, name, refusal)
    return figure


def _choose_picture(state: State, usual: int) -> int:
    if not isinstance(state, Lesson) or len(every := pictures(state)) < 2:
        return 0
    names = [picture.headings[0] if picture.headings else "The points" for picture in every]
    key = f"export picture {session.place_of(state)} {usual}"
    look = {"format_func": names.__getitem__, "horizontal": True, **KEPT}
    return st.radio("Picture", range(len(names)), usual, key=key, **look) or 0


def _copyable(label: str, text: str) -> None:
    st.caption(label)
    st.code(text, language=None, wrap_lines=True, height=140)


def _takeaways(state: State, script: str | None, name: str) -> None:
    no_points = "" if state.scene.data.points else "This picture has no points."
    no_script = no_points or ("" if script else "There is no script for this picture as it stands.")
    for label, make, suffix, media_type, refusal in (
        ("Points as CSV", takeaways.csv_text, "csv", "text/csv", no_points),
        ("Points as SVM-light text", takeaways.svmlight_text, "svm", "text/plain", no_points),
        ("scikit-learn script", lambda _: script or "", "py", "text/x-python", no_script),
    ):
        file = partial(make, state)
        saver.button(label, file, f"{name}.{suffix}", media_type, refusal, width="stretch")
    if no_script:
        st.caption(no_script)
