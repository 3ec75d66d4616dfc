"""The page of a lesson: its steps and their text beside the live canvas."""

from collections.abc import Callable, Mapping

import streamlit as st
from msgspec.structs import replace

from svm_lab.scenes.fitting import Fitted
from svm_lab.scenes.lessons import Lesson
from svm_lab.ui import actions, canvas, data_menu, details, frame, session, share
from svm_lab.ui.fields import field
from svm_lab.views.lessons.catalogue import STEPS, fit_lesson, step_of


def show(
    kind: type[Lesson], title: str, texts: Mapping[str, str], more: Callable[[Lesson], object] = id
) -> None:
    """`texts` has Markdown for every step. `more` may add to the action bar."""
    now = session.enter(kind)
    state = _state()
    step, presenting = step_of(state), state.scene.view.present
    with frame.notices():
        share.keep_in_address_bar(state)

    with st.container(horizontal=True, gap="small"):
        with st.container(width="content" if presenting else 285, gap=None, key="teaching"):
            if not presenting:
                st.title(title, anchor=False)
                _step_choice(state)
                st.space("xsmall")
                st.markdown(texts[state.step])
                st.caption("Try this")
                _tries(state)
        with st.container(key="exhibit"):
            canvas.live_plane()

    with frame.action_bar():
        if presenting:
            _step_choice(state)
            with st.popover("Try this"):
                _tries(state)
        else:
            if step.most_points and not step.own_data:
                data_menu.show(state.scene)
                st.button("Edit points", on_click=details.open_panel, args=["points"])
            more(state)
            st.button("Reset", on_click=_set_up, args=[step.start], help="Start this step again")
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
    with st.container(gap=None, key="tries"):
        for label, outcome in step_of(state).tries.items():
            st.button(f"→ {label}", type="tertiary", on_click=_set_up, args=[outcome])


def _turn_to(name: str) -> None:
    """A step is as it was left. If it starts like the last, the user's own points come along."""
    old = _state()
    step, left = STEPS[type(old)][name], step_of(old)
    state = session.current().steps.get((type(old), name), step.start)
    is_own = all(old.scene.data != ready.scene.data for ready in (left.start, *left.tries.values()))
    if step.start.scene == left.start.scene and is_own and isinstance(fit_lesson(old), Fitted):
        state = state.with_scene(old.scene)
    _set_up(state)


def _set_up(state: Lesson) -> None:
    now = session.current()
    kept = {name: getattr(now.scene.view, name) for name in ("present", "title")}
    now.replace(state.with_scene(replace(state.scene, view=replace(state.scene.view, **kept))))
    now.preset = None
