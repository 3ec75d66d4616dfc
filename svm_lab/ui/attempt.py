"""A student's attempt at one problem: the answer form, the verdict, the hint and the solution."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from svm_lab.exercises import topics
from svm_lab.exercises.arithmetic import LONGEST
from svm_lab.exercises.problem import Problem, Verdict, check
from svm_lab.exercises.writing import markdown
from svm_lab.scenes.document import with_view
from svm_lab.scenes.exercise import Exercise
from svm_lab.scenes.scene import Scene, View
from svm_lab.ui import fields, frame, still
from svm_lab.views.examples import with_layers


@dataclass
class Attempt:
    name: str  # of its problem
    typed: dict[str, Any] = field(default_factory=dict)
    verdict: Verdict | None = None
    hinted: bool = False
    solved: bool = False  # whether the worked solution is on show

    def pick(self, points: list[int]) -> None:
        self.typed["points"], self.verdict = sorted(points), None


def current(state: Exercise) -> Attempt:
    name = f"{state.topic} {state.seed}"
    if "attempt" not in st.session_state or st.session_state["attempt"].name != name:
        st.session_state["attempt"] = Attempt(name)
    attempt: Attempt = st.session_state["attempt"]
    return attempt


def form(problem: Problem, attempt: Attempt) -> None:
    if "points" in problem.fields:
        assert problem.scene
        fields.field(
            st.pills,
            "Click them on the picture, or here",
            attempt.typed.get("points", []),
            attempt.pick,
            key=f"picked {attempt.name}",
            options=range(len(problem.scene.data.points)),
            format_func=lambda i: str(i + 1),
            selection_mode="multi",
        )
    with st.form(f"answer {attempt.name}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for name, each in problem.fields.items():
                kept: dict[str, Any] = {"key": f"{name} of {attempt.name}"}
                st.session_state.setdefault(kept["key"], attempt.typed.get(name))
                if each.choices:
                    attempt.typed[name] = st.segmented_control(each.label, each.choices, **kept)
                elif not each.is_pick:
                    attempt.typed[name] = st.text_input(
                        each.label, max_chars=LONGEST, width=96, autocomplete="off", **kept
                    )
        if st.form_submit_button("Check", type="primary"):
            attempt.verdict = check(problem, attempt.typed)


def feedback(problem: Problem, attempt: Attempt) -> None:
    """A hint comes first. The solution is offered after it, or after a right answer."""
    verdict = attempt.verdict
    is_right = verdict is not None and verdict.name == "right"
    if is_right:
        st.success("Right.")
    elif verdict:
        if verdict.fields:
            st.markdown(
                "Look again at: " + ", ".join(problem.fields[n].label for n in verdict.fields)
            )
        frame.alert(verdict.text)
    if attempt.hinted:
        st.info(problem.hint)
    if not (attempt.hinted or is_right):
        st.button("Hint", on_click=setattr, args=[attempt, "hinted", True])
    elif not attempt.solved:
        st.button("Worked solution", on_click=setattr, args=[attempt, "solved", True])


def solution(problem: Problem) -> None:
    key = ";&emsp;".join(each.answered for each in problem.fields.values())
    st.markdown(f"**Answer.** {key}\n\n{markdown(problem.solution)}")


def shown_scene(state: Exercise, problem: Problem, attempt: Attempt) -> Scene | None:
    """Once the solution is on show, so is the machine, if it is what the problem was about."""
    if not problem.scene:
        return None
    scene = problem.scene
    if attempt.solved and state.topic not in ("slack", "smo"):
        scene = with_layers(scene, "grid", *View().layers)
    return with_view(scene, title=state.scene.view.title).scene


def picture(scene: Scene, problem: Problem, attempt: Attempt) -> None:
    answer = attempt.verdict and attempt.verdict.answer
    line = problem.own_line(answer) if problem.own_line and answer else None
    picked = attempt.typed.get("points", []) if "points" in problem.fields else None

    def toggle(spot: dict[str, Any]) -> None:
        attempt.pick(list({*attempt.typed.get("points", [])} ^ {spot["point"]}))

    still.single(topics.picture(scene, line, picked), "problem picture", toggle)
