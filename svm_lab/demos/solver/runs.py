"""A recorded run of plain SMO, which can be shown at any step."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from svm_core import SVC
from svm_core.arrays import Vector
from svm_core.machines.binary import TrainingProblem
from svm_core.solver.replay import Replay, phases
from svm_core.solver.solve import Solution, certified
from svm_lab.blocks import scene_controls
from svm_lab.blocks.controls import Control
from svm_lab.demos.solver.state import SolverState
from svm_lab.demos.step import (
    MERCER,
    SCENE,
)
from svm_lab.scene import captions
from svm_lab.scene.fitting import Fitted, arrays
from svm_lab.scene.scene import Data, Learner, Scene
from svm_lab.text.messages import Paragraph, paragraph, plural

WATCHED_STEPS = 300  # then the engine finishes in one go
CRAWLED_STEPS = 10_000


@dataclass(frozen=True)
class SmoRun:
    svc: SVC
    posed: TrainingProblem
    replay: Replay
    stops: list[int]  # the step counts that can be shown

    def at(self, steps: int) -> Fitted:
        svc = SVC(self.svc.kernel, self.svc.C).adopt(self.posed, self.replay.solution(steps))
        return Fitted(self.posed.sample.points, (self.posed.signs > 0).astype(np.intp), svc)

    @cached_property
    def objectives(self) -> tuple[Vector, Vector]:
        """The primal and the dual at each stop."""
        with certified(apart=True):
            proofs = [self.replay.solution(steps).certificate for steps in self.stops]
        return np.array([c.primal for c in proofs]), np.array([c.dual for c in proofs])

    @cached_property
    def engine(self) -> list[Solution]:
        with certified(apart=True):
            return phases(self.posed.dual)


@lru_cache(maxsize=8)
def run(data: Data, learner: Learner, limit: int) -> SmoRun:
    svc = SVC(learner.build_kernel(), learner.C)
    posed = svc.pose(*arrays(data))
    replay = Replay.record(posed.dual, limit)
    if limit == WATCHED_STEPS:
        stops = list(range(len(replay) + 1))
        if not replay.finished:
            stops.append(len(replay) + 1)  # where the engine has done the rest
    else:
        stops = np.unique(np.geomspace(1, len(replay), 100).round()).astype(int).tolist()
    return SmoRun(svc, posed, replay, stops)


def so_far(scene: Scene, fit: Fitted, steps: int) -> Paragraph:
    progress = plural(
        "smo.so-far", "Plain SMO after {count} step.", "Plain SMO after {count} steps.", count=steps
    )
    return paragraph(progress, captions.machine(scene, fit))


def settings(state: SolverState) -> list[Control]:
    return scene_controls.learner(state.scene, SCENE, MERCER, without=["hard", "coef0"])
