"""The table of demos: each topic's steps, in order.

A topic is imported when it is first looked up, so that a site's first fit waits for no other.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from svm_lab.demos.beyond.state import BeyondState
from svm_lab.demos.diffusion.state import DiffusionState
from svm_lab.demos.digits.state import DigitsState
from svm_lab.demos.generalisation.state import GeneralisationState
from svm_lab.demos.kernels.state import KernelsState
from svm_lab.demos.language.state import LanguageState
from svm_lab.demos.margin.state import MarginState
from svm_lab.demos.practice.state import PracticeState
from svm_lab.demos.relatives.state import RelativesState
from svm_lab.demos.slack.state import SlackState
from svm_lab.demos.solver.state import SolverState
from svm_lab.demos.start.state import StartState
from svm_lab.demos.state import DemoState
from svm_lab.demos.step import Step

# Each step by its module, which lies beside its state's, and its name there.
TOPICS: dict[type[DemoState], tuple[str, ...]] = {
    StartState: ("idea.SPLIT", "idea.STREET", "idea.BEND"),
    MarginState: (
        "margin.LINE",
        "rule.SCORE",
        "rule.NORMAL",
        "rule.DISTANCE",
        "margin.WIDTH",
        "rule.PRIMAL",
        "margin.HULLS",
        "lagrangian.LAGRANGIAN",
        "lagrangian.DERIVATIVES",
        "lagrangian.SUBSTITUTION",
        "duality.DUAL",
        "duality.PROBE",
    ),
    SlackState: ("slack.OUTLIER", "box.BOX", "slack.LOSS", "slack.PATH"),
    KernelsState: (
        "lifting.LINE",
        "lifting.SPACE",
        "kernel_trick.TRICK",
        "kernel_trick.COUNT",
        "landscape.BUMPS",
        "kernel_matrix.GRAM",
        "own_kernel.OWN",
    ),
    PracticeState: (
        "overfitting.CURVE",
        "overfitting.SAMPLES_STEP",
        "choosing.UNITS",
        "choosing.FOLDS_STEP",
        "choosing.MAP",
        "choosing.TEST",
    ),
    GeneralisationState: (
        "calculator.CALCULATOR",
        "shattering.SHATTERING",
        "risk.RISK",
        "truth.TRUTH",
    ),
    SolverState: ("smo.SMO", "newton.NEWTON", "decomposition.CHUNKS", "decomposition.MERGE"),
    DiffusionState: ("triangle.TRIANGLE", "categories.HEAT", "categories.CONTEST"),
    BeyondState: (
        "many_classes.CLASSES",
        "probabilities.WEIGHTS",
        "thresholds.ROC_STEP",
        "probabilities.PLATT",
        "quantities.REGRESSION",
        "quantities.RANKING",
    ),
    RelativesState: (
        "online.PERCEPTRON",
        "losses.LOSSES",
        "online.PEGASOS",
        "shares.NU",
        "shares.NOVELTY",
    ),
    DigitsState: ("pixels.PIXELS", "weights.WEIGHTS", "support.SUPPORT", "reading.DRAWING"),
    LanguageState: ("pairs.WORDS", "pairs.STRINGS", "pairs.TWO_TREES"),
}


@cache
def _imported(kind: type[DemoState]) -> dict[str, Step[Any]]:
    package = kind.__module__.removesuffix(".state")
    places = (each.split(".") for each in TOPICS[kind])
    steps = [getattr(import_module(f"{package}.{module}"), name) for module, name in places]
    return {step.start.step: step for step in steps}


class _Steps(Mapping[type[DemoState], dict[str, Step[Any]]]):
    def __getitem__(self, kind: type[DemoState]) -> dict[str, Step[Any]]:
        return _imported(kind)

    def __iter__(self) -> Iterator[type[DemoState]]:
        return iter(TOPICS)

    def __len__(self) -> int:
        return len(TOPICS)


STEPS = _Steps()


def step_of(state: DemoState) -> Step[Any]:
    return STEPS[type(state)][state.step]
