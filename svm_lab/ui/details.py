"""The panels that are one click from the canvas: the points, the solution, the bounds' formulas."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from svm_lab.scenes.fitting import Fitted, fit
from svm_lab.ui import point_editor, session, worked_panel
from svm_lab.views import bounds, readouts, solution

OPEN = "open panel"


def open_panel(name: str) -> None:
    st.session_state[OPEN] = name
    point_editor.forget()


def show_open_panel() -> None:
    if (name := st.session_state.get(OPEN)) in PANELS:
        title, body, look = PANELS[name]
        st.dialog(title, on_dismiss=lambda: open_panel(""), **look)(_show)(body)


def _show(body: Callable[[], None]) -> None:
    body()


def _fitted() -> Fitted | None:
    scene = session.current().scene
    if isinstance(result := fit(scene), Fitted):
        return result
    st.info(f"There is no machine yet. {readouts.note(scene, result, None).text}")
    return None


def _solution() -> None:
    if result := _fitted():
        columns = {name: st.column_config.NumberColumn(format="%.4g") for name in ("α", "y·f", "ξ")}
        st.dataframe(solution.point_table(result), column_config=columns, height=340, row_height=30)
        st.markdown(f"**Certificate.** {solution.verdict(result)}")
        with st.grid(3, min_column_width=130, gap="xsmall"):
            for name, value in solution.certificate(result).items():
                st.markdown(f":small[{name}]  \n**{value}**")


def _bound(kind: str) -> None:
    if result := _fitted():
        st.markdown(bounds.explanation(kind, result))


PANELS: dict[str, tuple[str, Callable[[], None], dict[str, Any]]] = {
    "points": ("Edit points", point_editor.show, {"position": "right", "width": 340}),
    "solution": ("Solution", _solution, {"position": "right", "width": 580}),
    "worked": ("Worked solution", worked_panel.show, {"position": "right", "width": 640}),
    **{
        name: (kind.title, partial(_bound, name), {"width": "medium"})
        for name, kind in bounds.BOUNDS.items()
    },
}
