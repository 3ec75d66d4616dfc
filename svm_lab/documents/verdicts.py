"""The verdict on a step's question, from the fits on show."""

import math
from dataclasses import dataclass

from svm_core import InvalidInput
from svm_core.solver.solve import certified
from svm_lab.documents import exhibits
from svm_lab.drawing.wording import number
from svm_lab.plane import convergence
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.questions import Goal, Measure, Prediction
from svm_lab.plane.scene import checked

CHECK = "Check"  # the one thing to say to a goal
ALIKE = 1e-5  # two measurements within this ratio differ only by the solver's rounding


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    headline: str
    fact: str
    why: str = ""


def measured(measure: Measure[Lesson], state: Lesson) -> float:
    fit = exhibits.fit_lesson(state)
    if problem := exhibits.problem(state, fit):
        raise InvalidInput(problem.text)
    with certified(apart=True) as others:
        value = float(measure.of(state, fit))
    if not convergence.are_trusted([*fit.certificates, *others]):
        raise InvalidInput("The solver has not converged, so its numbers cannot be trusted.")
    return round(value, 9)


def on_goal(goal: Goal[Lesson], state: Lesson) -> Verdict:
    try:
        value = measured(goal.measure, state)
    except InvalidInput as error:
        return Verdict(False, "Not yet.", str(error))
    fact = f"{goal.measure.name}: {_written(goal.measure, value)}."
    if goal.is_met(value):
        return Verdict(True, "Done.", fact, goal.why)
    return Verdict(False, "Not yet.", fact)


def on_prediction(asked: Prediction[Lesson], state: Lesson, guess: str) -> tuple[Verdict, Lesson]:
    """With the state that shows what happens."""
    try:
        before, changed = measured(asked.measure, state), _changed(asked, state)
        after = measured(asked.measure, changed)
    except InvalidInput as error:
        return Verdict(False, "It cannot be tried from here.", f"{error} Press Reset."), state
    if math.isclose(before, after, rel_tol=ALIKE):
        outcome, seen = asked.choices[1], f"still {_written(asked.measure, after)}"
    else:
        pairs = ([_written(asked.measure, v, digits) for v in (before, after)] for digits in (3, 7))
        old, new = next(pair for pair in pairs if pair[0] != pair[1])
        outcome, seen = asked.choices[2 if after > before else 0], f"from {old} to {new}"
    headline = "Right." if guess == outcome else f"No. The answer is “{outcome.lower()}”."
    return Verdict(guess == outcome, headline, f"{asked.measure.name}: {seen}.", asked.why), changed


def _changed(asked: Prediction[Lesson], state: Lesson) -> Lesson:
    changed = asked.change(state)
    if changed == state:
        raise InvalidInput("The change has been made already.")
    try:
        return checked(changed)
    except InvalidInput:
        raise InvalidInput("A setting would pass its limit.") from None


def _written(measure: Measure[Lesson], value: float, digits: int = 3) -> str:
    return f"{number(100 * value, digits)}%" if measure.is_share else number(value, digits)
