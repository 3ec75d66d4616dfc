"""One frame of the live canvas for a lesson."""

from typing import Any

from svm_lab.canvas import live
from svm_lab.documents.exhibits import exhibit
from svm_lab.documents.topics import step_of
from svm_lab.drawing.wire import to_wire
from svm_lab.plane import controls
from svm_lab.plane.fitting import Fit
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.solution import Hover


def frame(state: Lesson, fit: Fit, dragging: bool) -> tuple[dict[str, Any], Hover]:
    step, scene = step_of(state), state.scene
    if dragging and step.slow:
        only_plane = live.plane_part(scene, fit, step.bare(scene, fit))
        return only_plane | {"partial": True}, Hover.of(scene, fit)
    shown = exhibit(state, fit)
    on_plane, every_control = shown.shown or fit, [*shown.controls, *step.controls(state)]
    has_tools = step.most_points > 0 and scene.view.shows("tools")
    at_hand = controls.names(every_control) | {
        "tools" * has_tools,
        "data" * (not scene.view.present),
    }
    return live.plane_part(scene, on_plane, shown.plane) | {
        "pictures": step.pictures,
        "beside": [to_wire(picture) for picture in shown.beside],
        "listing": shown.listing,
        "turns": step.turns,
        "tools": has_tools,
        "rules": {
            "maxPoints": step.most_points,
            "flat": step.flat,
            "ownData": not step.offers,
            "handles": step.handles,
        },
        "controls": every_control,
        "hints": controls.hints(scene),
        "readouts": shown.readouts,
        "working": shown.working,
        "note": shown.note.beside(at_hand),
        "footnote": shown.footnote,
    }, shown.hover or Hover.of(scene, on_plane)
