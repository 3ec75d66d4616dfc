"""One frame of the live canvas: everything that follows the pointer."""

from typing import Any

from svm_lab.drawing.picture import Picture
from svm_lab.drawing.wire import to_wire
from svm_lab.plane import captions, controls, notes, plot, readouts
from svm_lab.plane.convergence import slight_caveat
from svm_lab.plane.fitting import Fit, Fitted
from svm_lab.plane.scene import MAX_POINTS, Scene

SCREEN_CELLS = 140  # a figure gets more


def plane_part(scene: Scene, fit: Fit, picture: Picture | None) -> dict[str, Any]:
    return {
        "picture": picture and to_wire(picture),
        "roles": fit.roles if isinstance(fit, Fitted) else [],
        "classes": captions.class_names(scene),
        "present": scene.view.present,
        "snap": scene.view.grid_step * ("grid" in scene.view.layers),
    }


def frame(scene: Scene, fit: Fit, moving: bool) -> dict[str, Any]:
    # tanh has no shortcut for a grid, so it is drawn more coarsely until the gesture ends.
    coarse = moving and not scene.learner.build_kernel().has_fast_grid
    truth = None
    if scene.data.generator and isinstance(fit, Fitted):
        truth = scene.data.generator.true_error(fit.grid, cells=80 if coarse else 300)
    shows, note = scene.view.shows, notes.note(scene, fit, truth, hurried=moving)
    kept = [c for c in (*controls.learner(scene), controls.layers(scene)) if shows(c["name"])]
    note = note.beside(controls.names(kept) | {"tools" * shows("tools")})
    small_print = [readouts.footnote(scene, fit) * shows("note"), slight_caveat(fit.certificates)]
    picture = plot.picture(scene, fit, 80 if coarse else SCREEN_CELLS)
    return plane_part(scene, fit, picture) | {
        "tools": shows("tools"),
        "rules": {"maxPoints": MAX_POINTS, "flat": False, "handles": {}},
        "controls": kept,
        "hints": controls.hints(scene),
        "readouts": [
            *(readouts.numbers(scene, fit, truth) if shows("numbers") else []),
            *(readouts.vc_bounds(fit) if shows("bounds") else []),
        ],
        "note": note if shows("note") or note.warning else notes.Note(""),
        "footnote": " ".join(filter(None, small_print)),
    }
