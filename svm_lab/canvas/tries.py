"""A step's "try this" buttons: which there are, and where the one that is pressed leads."""

from typing import Annotated

import msgspec

from svm_core import InvalidInput
from svm_lab.documents.exhibits import borrowed
from svm_lab.documents.topics import KINDS, step_of
from svm_lab.plane.lesson import Lesson


class TriesRequest(msgspec.Struct):
    kind: str
    state: msgspec.Raw
    # The lesson's other steps as they were left, the latest last. One may lend its points.
    others: Annotated[list[msgspec.Raw], msgspec.Meta(max_length=20)] = []
    pressed: str = ""  # a label

    def answer(self) -> object:
        cls = KINDS.get(self.kind)
        if not (cls and issubclass(cls, Lesson)):
            raise InvalidInput("Only a lesson has anything to try.")
        state, *others = (msgspec.json.decode(raw, type=cls) for raw in (self.state, *self.others))
        buttons = step_of(state).buttons()
        loans = (borrowed(state, other) for other in reversed(others) if other.step != state.step)
        if loan := next(filter(None, loans), None):
            buttons[loan[0]] = lambda _: loan[1]
        change = buttons.get(self.pressed)  # a loan's button goes once its points are here
        return {"labels": list(buttons), "state": change(state) if change else state}
