"""A student's attempt at one problem: the answer form, the verdict, the hint and the solution.

The browser keeps what is typed and picked. The verdict follows from what it last sent.
"""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from svm_lab.documents.document import with_view
from svm_lab.plane.examples import with_layers
from svm_lab.plane.scene import Scene, View
from svm_lab.shell import component
from svm_lab.shell.widgets import still, typeset
from svm_lab.topics.exercises import catalogue
from svm_lab.topics.exercises.problem import Field, Problem, Verdict, check
from svm_lab.topics.exercises.state import Exercise
from svm_lab.topics.exercises.writing import plain

FORM = "answer form"


@dataclass
class Attempt:
    name: str  # of its problem
    typed: dict[str, Any] = field(default_factory=dict)
    verdict: Verdict | None = None
    hinted: bool = False
    solved: bool = False  # whether the worked solution is on show


def current(state: Exercise, problem: Problem) -> Attempt:
    name = f"{state.topic} {state.seed}"
    if "attempt" not in st.session_state or st.session_state["attempt"].name != name:
        st.session_state["attempt"] = Attempt(name)
    attempt: Attempt = st.session_state["attempt"]
    if (sent := st.session_state.get(FORM, {}).get("draft")) and sent["name"] == name:
        attempt.typed = sent["typed"]
        attempt.verdict = check(problem, attempt.typed) if sent["checked"] else None
    return attempt


def form(problem: Problem, attempt: Attempt) -> None:
    def described(name: str, each: Field) -> dict[str, Any]:
        points = len(problem.scene.data.points) if each.is_pick and problem.scene else 0
        choices = [(choice, plain(choice)) for choice in each.choices]
        return {"name": name, "label": each.name, "choices": choices, "points": points}

    verdict = attempt.verdict
    data = {
        "name": attempt.name,
        "fields": [described(name, each) for name, each in problem.fields.items()],
        "heard": {"name": attempt.name, "typed": attempt.typed, "checked": bool(verdict)},
        "verdict": verdict
        and {"right": verdict.name == "right", "text": verdict.text, "fields": verdict.fields},
    }
    component.mount("attempt", key=FORM, data=data, on_draft_change=lambda: None)


def help_offered(problem: Problem, attempt: Attempt) -> None:
    """A hint comes first. The solution is offered after it, or after a right answer."""
    is_right = attempt.verdict is not None and attempt.verdict.name == "right"
    if attempt.hinted:
        st.info(problem.hint)
    if attempt.solved:
        return
    if attempt.hinted or is_right:
        st.button("Worked solution", on_click=setattr, args=[attempt, "solved", True])
    else:
        st.button("Hint", on_click=setattr, args=[attempt, "hinted", True])


def solution(problem: Problem) -> None:
    key = ";&emsp;".join(each.answered for each in problem.fields.values())
    typeset.show([f"**Answer.** {key}", *problem.solution], "solution")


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
    still.single(catalogue.picture(scene, line, picked), "problem picture")
    if line and (reason := catalogue.why_undrawn(scene, line)):
        st.caption(reason)
