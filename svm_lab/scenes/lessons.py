"""The state of each lesson: its step, the Scene on show, and its own few settings.

Like the Scene, these types are a stored format.
"""

from typing import Annotated, Literal, Self, TypeAlias

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from svm_core import InvalidInput, Kernel
from svm_core.kernels.features import Lift
from svm_core.theory.shattering import separator
from svm_lab.scenes.scene import Coordinate, Frozen, Scene

Place: TypeAlias = tuple[Coordinate, Coordinate]
LIMITS: dict[str, tuple[float, float]] = {
    "scale": (0.1, 10),
    "lift": (0, 1),
    "turn": (0, 360),
    "tilt": (0, 90),
    "dimensions": (1, 100_000),
    "n": (1, 10**9),
    "h": (1, 10**6),
    "eta": (0.0001, 0.99),
    "error": (0, 0.5),
    "target": (0.01, 1),
    "position": (0, 10**6),
    "chunk": (1, 50),
    "machine": (0, 15),
    "weight": (0.01, 100),
    "epsilon": (0, 5),
    "t": (0.001, 100),
    "beta": (0.001, 100),
    "values": (2, 12),
}
PARABOLA = Lift((((1,),), ((2,),)))
LIFTS = {
    "bowl": Lift((((1, 0),), ((0, 1),), ((2, 0), (0, 2)))),
    "saddle": Lift((((1, 0),), ((0, 1),), ((1, 1),))),
}


def _within(name: str) -> Meta:
    return Meta(ge=LIMITS[name][0], le=LIMITS[name][1])


class Lesson(Frozen, frozen=True):
    scene: Scene
    step: str

    def with_scene(self, scene: Scene) -> Self:
        return replace(self, scene=scene)

    def kernel(self) -> Kernel | None:
        """A kernel that takes the place of the scene's own."""
        return None

    def scenes(self) -> list[Scene]:
        """Those whose machine is on show just as the Playground would fit it."""
        return [] if self.kernel() else [self.scene]

    def _require(self, *kernels: str, hard: bool | None = None) -> None:
        learner = self.scene.learner
        if kernels and learner.kernel not in kernels:
            raise InvalidInput(f"This step of the lesson needs the {' or '.join(kernels)} kernel.")
        if hard is not None and learner.hard != hard:
            raise InvalidInput(f"This step needs a {'hard' if hard else 'soft'} margin.")


class MarginLesson(Lesson, frozen=True):
    step: Literal["line", "width", "hulls", "dual", "probe"] = "line"
    start: Place = (-0.4, 2.4)  # the student's own line runs through these two
    end: Place = (1.3, -2.4)
    revealed: bool = False
    scale: Annotated[float, _within("scale")] = 1.0  # of w and b together
    probe: Place = (3.0, -1.5)

    def __post_init__(self) -> None:
        self._require("linear", hard=True)


class SlackLesson(Lesson, frozen=True):
    step: Literal["outlier", "loss", "path"] = "outlier"
    along: Literal["counts", "width", "alpha"] = "counts"

    def __post_init__(self) -> None:
        self._require("linear")


class KernelsLesson(Lesson, frozen=True):
    step: Literal["line", "space", "trick", "count", "bumps", "gram"] = "line"
    lift: Annotated[float, _within("lift")] = 1.0  # how far the points have risen
    shape: Literal["bowl", "saddle"] = "bowl"
    turn: Annotated[int, _within("turn")] = 30
    tilt: Annotated[int, _within("tilt")] = 18
    u: Place = (1.0, 2.0)
    v: Place = (3.0, -1.0)
    dimensions: Annotated[int, _within("dimensions")] = 100

    def __post_init__(self) -> None:
        if self.step in ("line", "space"):
            self._require("linear")
        elif self.step in ("trick", "count"):
            self._require("polynomial")

    def kernel(self) -> Kernel | None:
        return {"line": PARABOLA, "space": LIFTS[self.shape]}.get(self.step)


class GeneralisationLesson(Lesson, frozen=True):
    step: Literal["calculator", "shattering", "risk", "truth"] = "calculator"
    n: Annotated[int, _within("n")] = 100
    h: Annotated[int, _within("h")] = 3
    eta: Annotated[float, _within("eta")] = 0.1
    error: Annotated[float, _within("error")] = 0.05
    target: Annotated[float, _within("target")] = 0.2

    def __post_init__(self) -> None:
        if self.step == "shattering":
            self._require(hard=True)
        elif self.step == "risk":
            self._require("polynomial", "rbf")

    def kernel(self) -> Kernel | None:
        own, points = self.scene.learner.build_kernel(), self.scene.data.points
        if self.step != "shattering" or own.is_mercer or not points:
            return None
        return separator(own, np.array(points)[:, :2])


class SolverLesson(Lesson, frozen=True):
    step: Literal["smo", "newton", "chunks", "merge"] = "smo"
    position: Annotated[int, _within("position")] = 1  # past the end, it means the end
    chunk: Annotated[int, _within("chunk")] = 8
    code: bool = False  # in place of the charts of an SMO step

    def __post_init__(self) -> None:
        if self.step in ("smo", "newton"):
            self._require(hard=False)
        else:
            self._require("linear", "polynomial", "rbf")


class BeyondLesson(Lesson, frozen=True):
    step: Literal["classes", "weights", "platt", "regression", "ranking"] = "classes"
    scheme: Literal["ava", "ova"] = "ava"
    machine: Annotated[int, _within("machine")] = 0  # the two-class one on show; 0 for them all
    weight: Annotated[float, _within("weight")] = 1.0  # of class +1
    epsilon: Annotated[float, _within("epsilon")] = 0.4

    def __post_init__(self) -> None:
        self._require("linear", "polynomial", "rbf", hard=False)

    def scenes(self) -> list[Scene]:
        return [self.scene] * (self.step == "platt")


class DiffusionLesson(Lesson, frozen=True):
    step: Literal["triangle", "heat", "contest"] = "triangle"
    t: Annotated[float, _within("t")] = 0.2
    beta: Annotated[float, _within("beta")] = 0.3
    values: Annotated[int, _within("values")] = 4
    table: Literal["votes", "senses"] = "votes"

    def __post_init__(self) -> None:
        self._require("rbf", hard=False)

    def scenes(self) -> list[Scene]:
        return []
