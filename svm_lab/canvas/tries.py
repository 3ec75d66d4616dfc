"""Where each of a step's "try this" buttons leads."""

from typing import Annotated

import msgspec

from svm_core import InvalidInput
from svm_lab.documents.document import with_view
from svm_lab.documents.exhibits import borrowed
from svm_lab.documents.topics import KINDS, State, step_of
from svm_lab.plane.lesson import Lesson


class TriesRequest(msgspec.Struct):
    kind: str
    state: msgspec.Raw
    # The lesson's other steps as they were left, the latest first. One may lend its points.
    others: Annotated[list[msgspec.Raw], msgspec.Meta(max_length=20)] = []

    def answer(self) -> dict[str, State]:
        """By label."""
        cls = KINDS.get(self.kind)
        if not (cls and issubclass(cls, Lesson)):
            raise InvalidInput("Only a lesson has anything to try.")
        state, *others = (msgspec.json.decode(raw, type=cls) for raw in (self.state, *self.others))
        tried = {label: change(state) for label, change in step_of(state).buttons().items()}
        loans = (borrowed(state, other) for other in others if other.step != state.step)
        if loan := next(filter(None, loans), None):
            tried[loan[0]] = loan[1]
        view = state.scene.view
        return {
            label: with_view(each, present=view.present, title=view.title)
            for label, each in tried.items()
        }
