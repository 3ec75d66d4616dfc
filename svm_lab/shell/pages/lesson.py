"""The page of a lesson: its steps and their text beside the live canvas."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from msgspec.structs import replace

from svm_lab.documents.exhibits import borrowed
from svm_lab.documents.topics import STEPS, step_of
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.scene import Scene
from svm_lab.shell import layout, session
from svm_lab.shell.menus import actions, data_menu, details, share
from svm_lab.shell.widgets import canvas
from svm_lab.shell.widgets.fields import field


def show(kind: type[Lesson], title: str, more: Callable[[Lesson], object] = id) -> None:
    """`more` may add to the action bar."""
    now = session.enter(kind)
    state = _state()
    step, presenting = step_of(state), state.scene.view.present
    with layout.notices():
        share.keep_in_address_bar(state)

    with st.container(horizontal=True, gap="small"):
        with st.container(width="content" if presenting else 285, gap=None, key="teaching"):
            if not presenting:
                st.title(title, anchor=False)
                _step_choice(state)
                st.space("xsmall")
                st.markdown(step.text)
                st.caption("Try this")
                _tries(state)
        with st.container(key="exhibit"):
            canvas.live_plane()

    def reset() -> None:
        st.button("Reset", on_click=_set_up, args=[step.start], help="Start this step again")

    with layout.action_bar():
        if presenting:
            _step_choice(state)
            with st.popover("Try this"):
                _tries(state)
            reset()
        else:
            if step.most_points and step.offers:
                data_menu.show(state.scene, step.offers)
                st.button("Edit points", on_click=details.open_panel, args=["points"])
            more(state)
            reset()
            if step.most_points and state.scenes():
                st.button("To Playground", on_click=lambda: now.open(now.scene))
        actions.show(state)
    details.show_open_panel()


def _state() -> Lesson:
    state = session.current().state
    assert isinstance(state, Lesson)
    return state


def _step_choice(state: Lesson) -> None:
    steps = STEPS[type(state)]
    field(
        st.pills,
        "Step",
        state.step,
        _turn_to,
        key=f"step of {type(state).__name__}",
        options=list(steps),
        format_func=lambda name: steps[name].title,
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )


def _tries(state: Lesson) -> None:
    buttons = step_of(state).buttons()
    for other in reversed(session.current().kept.values()):
        is_sibling = isinstance(other, type(state)) and other.step != state.step
        if isinstance(other, Lesson) and is_sibling and (loan := borrowed(state, other)):
            buttons[loan[0]] = partial(_with_problem, loan[1].scene)
            break
    with st.container(gap=None, key="tries"):
        for label, change in buttons.items():
            st.button(f"→ {label}", type="tertiary", on_click=_try, args=[change])


def _with_problem(scene: Scene, state: Lesson) -> Lesson:
    return state.with_scene(scene)


def _try(change: Callable[[Lesson], Lesson]) -> None:
    """On the state at the press, which may be newer than the button."""
    _set_up(change(_state()))


def _turn_to(name: str) -> None:
    """A step is as it was left."""
    start = STEPS[type(_state())][name].start
    state = session.current().kept.get(session.place_of(start), start)
    assert isinstance(state, Lesson)
    _set_up(state)


def _set_up(state: Lesson) -> None:
    now = session.current()
    kept = {name: getattr(now.scene.view, name) for name in ("present", "title")}
    now.replace(state.with_scene(replace(state.scene, view=replace(state.scene.view, **kept))))
    now.preset = None
