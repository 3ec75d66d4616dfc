"""The state of this topic's demos. It is a stored format, as a Scene is."""

from typing import Annotated, Literal

from msgspec import Meta

from svm_lab.demos.state import DemoState


class SolverState(DemoState, frozen=True):
    step: Literal["smo", "newton", "chunks", "merge"] = "smo"
    position: Annotated[int, Meta(ge=0, le=10**6)] = 1  # past the end, it means the end
    chunk: Annotated[int, Meta(ge=1, le=50)] = 8
    code: bool = False  # in place of the charts of an SMO step

    def __post_init__(self) -> None:
        if self.step in ("smo", "newton"):
            self._require(hard=False)
        else:
            self._require("linear", "polynomial", "rbf")


END = int(SolverState.limits()["position"][1])  # past the last step of any run
