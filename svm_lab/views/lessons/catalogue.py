"""Every lesson's steps, and the one way from a lesson's state to what is on show."""

from typing import Any

from svm_lab.scenes import lessons
from svm_lab.scenes.fitting import Fit, Unfitted, fit
from svm_lab.scenes.lessons import Lesson
from svm_lab.views import plane, readouts
from svm_lab.views.lessons import (
    calculator,
    categories,
    decomposition,
    duality,
    kernel_matrix,
    kernel_trick,
    lifting,
    many_classes,
    margin,
    probabilities,
    quantities,
    replay,
    risk,
    shattering,
    slack,
    triangle,
    truth,
)
from svm_lab.views.lessons.step import Exhibit, Step
from svm_lab.views.readouts import Note

START_OVER = "Change the points, or press Reset."


def _in_order(*steps: Step[Any]) -> dict[str, Step[Any]]:
    return {step.start.step: step for step in steps}


STEPS: dict[type[Lesson], dict[str, Step[Any]]] = {
    lessons.MarginLesson: _in_order(
        margin.LINE, margin.WIDTH, margin.HULLS, duality.DUAL, duality.PROBE
    ),
    lessons.SlackLesson: _in_order(slack.OUTLIER, slack.LOSS, slack.PATH),
    lessons.KernelsLesson: _in_order(
        lifting.LINE,
        lifting.SPACE,
        kernel_trick.TRICK,
        kernel_trick.COUNT,
        lifting.BUMPS,
        kernel_matrix.GRAM,
    ),
    lessons.GeneralisationLesson: _in_order(
        calculator.CALCULATOR, shattering.SHATTERING, risk.RISK, truth.TRUTH
    ),
    lessons.SolverLesson: _in_order(
        replay.SMO, replay.NEWTON, decomposition.CHUNKS, decomposition.MERGE
    ),
    lessons.DiffusionLesson: _in_order(triangle.TRIANGLE, categories.HEAT, categories.CONTEST),
    lessons.BeyondLesson: _in_order(
        many_classes.CLASSES,
        probabilities.WEIGHTS,
        probabilities.PLATT,
        quantities.REGRESSION,
        quantities.RANKING,
    ),
}


def step_of(state: Lesson) -> Step[Any]:
    return STEPS[type(state)][state.step]


def fit_lesson(state: Lesson, previous: Fit | None = None) -> Fit:
    return fit(state.scene, previous, state.kernel())


def exhibit(state: Lesson, result: Fit | None = None) -> Exhibit:
    step, scene, result = step_of(state), state.scene, result or fit_lesson(state)
    lacks_points = step.most_points and not len(result.X)
    if 0 < step.most_points < len(result.X):
        problem = Note(
            f"This step takes at most {step.most_points} points. {START_OVER}", warning=True
        )
    elif len(scene.data.classes) != 2 and not isinstance(state, lessons.BeyondLesson):
        problem = Note("This step needs two classes. Press Reset.", warning=True)
    elif isinstance(result, Unfitted) and (step.needs_machine or lacks_points):
        way_out = any("infinite" in control for control in step.controls(state))
        advice = "Switch the hard margin off." if way_out else START_OVER
        problem = readouts.obstacle(scene, result, advice)
    else:
        return step.show(state, result)
    return Exhibit(plane.picture(scene, result), problem)
