"""The fields that change how a state is shown."""

from svm_lab.documents.document import with_view
from svm_lab.documents.menus.field import Field
from svm_lab.documents.topics import State
from svm_lab.plane import layers
from svm_lab.plane.scene import CONTROLS, as_title


def title(state: State) -> Field:
    def rename(latest: State, text: str) -> State:
        return with_view(latest, title=as_title(text))

    return Field("text", "Title", state.scene.view.title, rename)


def kept_on_screen(state: State) -> Field:
    def keep(latest: State, names: list[str]) -> State:
        return with_view(latest, controls=tuple(names))

    return Field("pills", "Keep on screen", list(state.scene.view.controls), keep, CONTROLS)


def layer_choice(state: State) -> Field:
    def show(latest: State, names: list[str]) -> State:
        return with_view(latest, layers=tuple(names))

    offered = {str(name): layers.still_title(name) for name in layers.applicable(state.scenes())}
    shown = [name for name in state.scene.view.layers if name in offered]
    return Field("pills", "Layers", shown, show, offered)
