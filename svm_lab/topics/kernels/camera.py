"""The controls of a view in three dimensions."""

from svm_lab.plane import controls
from svm_lab.plane.controls import Control
from svm_lab.plane.step import knob
from svm_lab.topics.kernels.state import KernelsLesson


def camera() -> list[Control]:
    return [
        controls.player("Turn", ("turn",), range(0, 360, 2), 50, loop=True),
        knob(KernelsLesson, "Tilt", "tilt", 1),
    ]
