"""The picture of a Scene."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import ConvexHull

from svm_core import Linear
from svm_lab.drawing.picture import Mark, Markers, Panel, Paths, Picture
from svm_lab.scenes.fitting import Fit, Fitted, Unfitted
from svm_lab.scenes.scene import Scene
from svm_lab.views import captions
from svm_lab.views.layers import LAYERS, Plot

CELLS = 200


def picture(scene: Scene, fit: Fit, cells: int = CELLS) -> Picture:
    return Picture(
        panels=((Panel(marks(scene, fit, cells)),),),
        range=scene.view.range,
        axes=scene.data.axes,
        description=captions.alt_text(scene, fit),
        marker_scale=marker_scale(scene),
        title=scene.view.title,
    )


def marker_scale(scene: Scene) -> float:
    """A few points can be large; a crowd must be small."""
    return float(np.clip((100 / max(1, len(scene.data.points))) ** 0.22, 0.5, 1.4))


def marks(scene: Scene, fit: Fit, cells: int) -> tuple[Mark, ...]:
    plot = Plot(scene, fit, cells)
    under: list[Mark] = []
    over: list[Mark] = []
    for name, layer in LAYERS.items():
        drawable = isinstance(fit, Fitted) or not layer.needs_machine
        if name in scene.view.layers and layer.applies(scene) and drawable:
            (over if layer.over_points else under).extend(layer.draw(plot))
    if isinstance(fit, Unfitted) and "boundary" in scene.view.layers:
        for mark in _witness(scene, fit):
            (over if isinstance(mark, Markers) else under).append(mark)
    points = (
        Markers(
            f"class-{k}", fit.X[fit.classes == k], name, handles=np.flatnonzero(fit.classes == k)
        )
        for k, name in enumerate(captions.class_names(scene))
    )
    return (*under, *points, *over)


def _witness(scene: Scene, fit: Unfitted) -> Iterator[Mark]:
    """Why there is no boundary. Only a linear kernel's reason lies in the plane."""
    if fit.witness is None or not isinstance(scene.learner.build_kernel(), Linear):
        return
    for k in (0, 1):
        corners = fit.X[fit.classes == k]
        if len(corners) > 2:
            corners = corners[ConvexHull(corners, qhull_options="QJ").vertices]  # QJ: flat is fine
        yield Paths.through(f"hull-{k}", [np.vstack([corners, corners[:1]])])
    yield Markers("witness", (fit.witness @ fit.X / 2)[None], "in both convex hulls")
