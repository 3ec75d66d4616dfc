"""The table of topics: each kind of state by its stored name, and each lesson's steps."""

from typing import Any, TypeAlias

from svm_lab.plane.board import Board
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.scene import MAX_POINTS, Scene
from svm_lab.plane.step import Step
from svm_lab.topics.beyond import many_classes, probabilities, quantities, thresholds
from svm_lab.topics.beyond.state import BeyondLesson
from svm_lab.topics.compare.state import Comparison
from svm_lab.topics.diffusion import categories, triangle
from svm_lab.topics.diffusion.state import CategoriesBoard, DiffusionLesson
from svm_lab.topics.digits import pixels, reading, support, weights
from svm_lab.topics.digits.state import DigitsLesson
from svm_lab.topics.exercises.state import Exercise
from svm_lab.topics.generalisation import calculator, risk, shattering, truth
from svm_lab.topics.generalisation.state import GeneralisationLesson
from svm_lab.topics.kernels import kernel_matrix, kernel_trick, landscape, lifting, own_kernel
from svm_lab.topics.kernels.state import KernelsLesson
from svm_lab.topics.language.state import StringsBoard, TextBoard, TreesBoard
from svm_lab.topics.margin import duality, lagrangian, margin
from svm_lab.topics.margin.state import MarginLesson
from svm_lab.topics.relatives import losses, online, shares
from svm_lab.topics.relatives.state import RelativesLesson
from svm_lab.topics.slack import box, slack
from svm_lab.topics.slack.state import SlackLesson
from svm_lab.topics.solver import decomposition, replay
from svm_lab.topics.solver.state import SolverLesson
from svm_lab.topics.start import idea
from svm_lab.topics.start.state import StartLesson
from svm_lab.topics.study.state import StudyBoard

State: TypeAlias = Scene | Comparison | Lesson | Exercise | Board
KINDS: dict[str, type[State]] = {
    "scene": Scene,
    "comparison": Comparison,
    "start": StartLesson,
    "margin": MarginLesson,
    "slack": SlackLesson,
    "kernels": KernelsLesson,
    "generalisation": GeneralisationLesson,
    "solver": SolverLesson,
    "beyond": BeyondLesson,
    "relatives": RelativesLesson,
    "digits": DigitsLesson,
    "diffusion": DiffusionLesson,
    "exercise": Exercise,
    "data": StudyBoard,
    "text": TextBoard,
    "strings": StringsBoard,
    "trees": TreesBoard,
    "categories": CategoriesBoard,
}
KIND_OF = {cls: kind for kind, cls in KINDS.items()}


def _in_order(*steps: Step[Any]) -> dict[str, Step[Any]]:
    return {step.start.step: step for step in steps}


STEPS: dict[type[Lesson], dict[str, Step[Any]]] = {
    StartLesson: _in_order(idea.SPLIT, idea.STREET, idea.BEND),
    MarginLesson: _in_order(
        margin.LINE,
        margin.WIDTH,
        margin.HULLS,
        lagrangian.LAGRANGIAN,
        lagrangian.DERIVATIVES,
        lagrangian.SUBSTITUTION,
        duality.DUAL,
        duality.PROBE,
    ),
    SlackLesson: _in_order(slack.OUTLIER, box.BOX, slack.LOSS, slack.PATH),
    KernelsLesson: _in_order(
        lifting.LINE,
        lifting.SPACE,
        kernel_trick.TRICK,
        kernel_trick.COUNT,
        landscape.BUMPS,
        kernel_matrix.GRAM,
        own_kernel.OWN,
    ),
    GeneralisationLesson: _in_order(
        calculator.CALCULATOR, shattering.SHATTERING, risk.RISK, truth.TRUTH
    ),
    SolverLesson: _in_order(replay.SMO, replay.NEWTON, decomposition.CHUNKS, decomposition.MERGE),
    DiffusionLesson: _in_order(triangle.TRIANGLE, categories.HEAT, categories.CONTEST),
    BeyondLesson: _in_order(
        many_classes.CLASSES,
        probabilities.WEIGHTS,
        thresholds.ROC_STEP,
        probabilities.PLATT,
        quantities.REGRESSION,
        quantities.RANKING,
    ),
    RelativesLesson: _in_order(
        online.PERCEPTRON, losses.LOSSES, online.PEGASOS, shares.NU, shares.NOVELTY
    ),
    DigitsLesson: _in_order(pixels.PIXELS, weights.WEIGHTS, support.SUPPORT, reading.DRAWING),
}


def step_of(state: Lesson) -> Step[Any]:
    return STEPS[type(state)][state.step]


def most_points(state: State) -> int:
    return step_of(state).most_points if isinstance(state, Lesson) else MAX_POINTS
