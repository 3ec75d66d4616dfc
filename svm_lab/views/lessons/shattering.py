"""Shattering: a small picture of every labelling, solved or refuted."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svm_core import Kernel
from svm_core.arrays import Indices, Matrix, Points
from svm_core.theory.bounds import family_dimension
from svm_core.theory.shattering import labellings
from svm_lab.drawing.contours import Contours
from svm_lab.drawing.picture import Mark, Markers, Panel, Paths, Picture, Spot
from svm_lab.scenes.fitting import Fit
from svm_lab.scenes.lessons import GeneralisationLesson, Place
from svm_lab.scenes.scene import Learner, Range
from svm_lab.views import controls, examples, plane
from svm_lab.views.lessons.step import SCENE, Exhibit, Step, varied
from svm_lab.views.readouts import Note, Readout
from svm_lab.views.wording import counted, number

TILE = np.array([4 / 3, 1])
INSET = 0.04  # of a tile's height, on each side


@dataclass(frozen=True)
class Outcome:
    classes: Indices
    f: Matrix | None  # over a tile; None if the labelling is refuted


@lru_cache(maxsize=16)
def outcomes(kernel: Kernel, places: tuple[Place, ...], range: Range) -> list[Outcome]:
    """All 2ⁿ, in the order of the binary numbers that their classes spell."""
    cells = 40 if len(places) <= 5 else 20
    xs, ys = np.linspace(*range[:2], cells), np.linspace(*range[2:], cells)
    half = []
    for each in labellings(kernel, np.array(places)):
        f = each.svc.decision_grid(xs, ys) if each.svc else np.full((cells, cells), -1.0)
        half.append(Outcome(each.classes, f if each.solved else None))
    return half + [Outcome(1 - o.classes, None if o.f is None else -o.f) for o in half[::-1]]


@lru_cache(maxsize=16)
def _tiles(kernel: Kernel, places: tuple[Place, ...], range: Range) -> Picture:
    every = outcomes(kernel, places, range)
    columns, rows = _shape(len(every))
    shares = (np.array(places) - range[::2]) / (np.array(range[1::2]) - range[::2])
    lines: dict[str, list[Points]] = defaultdict(list)
    dots, spots = np.empty((len(every), len(places), 2)), []
    for code, outcome in enumerate(every):
        low, high = _corners(code, len(every))
        dots[code] = low + shares * (high - low)
        frame = Paths.boxes("mesh", low, high)
        drawn = [frame]
        if outcome.f is None:
            drawn.append(replace(frame, role="band"))
            drawn.append(Paths.through("slack", frame.vertices[[[0, 2], [1, 3]],]))
        else:
            xs, ys = np.linspace(low, high, len(outcome.f)).T
            f = Contours(xs, ys, outcome.f)
            drawn += [f.area("region-1", above=0), f.line(0, "measure")]
        for mark in drawn:
            lines[mark.role] += mark.split()
        points = [(*place, k) for place, k in zip(places, outcome.classes.tolist(), strict=True)]
        tip = "Refuted" if outcome.f is None else "Solved"
        x, y = ((low + high) / 2).tolist()
        spots.append(Spot(x, y, tip, (((*SCENE, "data", "points"), points),)))
    classes = np.array([outcome.classes for outcome in every])
    marks: list[Mark] = [
        Paths.through(role, lines[role], "refuted" * (role == "band"))
        for role in ("region-1", "band", "mesh", "slack", "measure")
    ]
    marks += [Markers(f"class-{k}", dots[classes == k]) for k in (0, 1)]
    solved = sum(outcome.f is not None for outcome in every)
    return Picture(
        panels=((Panel(tuple(marks)),),),
        range=(0, columns * TILE[0], 0, rows),
        axes=("", ""),
        description=f"Every labelling of {counted(len(places), 'point')}, each in a small panel. "
        f"{solved} of {len(every)} can be separated; the rest are crossed out.",
        marker_scale=min(1.2, 2.8 / columns**0.75),
        headings=(f"All {len(every)} labellings",),
        scales=([], []),
        framed=False,
        spots=tuple(spots),
    )


def _shape(tiles: int) -> tuple[int, int]:
    columns = math.ceil(math.sqrt(tiles))
    return columns, math.ceil(tiles / columns)


def _corners(code: int, tiles: int) -> Points:
    columns, rows = _shape(tiles)
    corner = TILE * (code % columns, rows - 1 - code // columns)
    return np.array([corner + INSET, corner + TILE - INSET])


def shattering(state: GeneralisationLesson, fit: Fit) -> Exhibit:
    kernel, range = state.scene.learner.build_kernel(), state.scene.view.range
    places = tuple((x, y) for x, y, _ in state.scene.data.points)
    every, tiles, n = outcomes(kernel, places, range), _tiles(kernel, places, range), len(places)
    solved = sum(outcome.f is not None for outcome in every)
    h = family_dimension(kernel, 2)
    if solved == len(every):
        note = f"Shattered: every labelling has a boundary. So this kernel has h ≥ {n}."
    elif n > h:
        note = f"Not shattered, and no arrangement can be: {n} points are more than h = {h}."
    elif len(set(places)) < n:
        note = "Not shattered: nothing can tell apart two points in the same place."
    elif np.isfinite(kernel.length_scale):
        note = "Exact arithmetic would solve them all, but these margins are too thin. Raise γ."
    else:
        note = "Not shattered in this arrangement. h counts the best one: move the points."

    low, high = _corners(int(fit.classes @ 2 ** np.arange(n)), len(every))
    current = Paths.boxes("boundary", low, high, "the current labelling")
    scene = state.scene
    if not kernel.is_mercer:  # the margins of its stand-in would mean nothing
        kept = (name for name in scene.view.layers if name not in ("margins", "support"))
        scene = examples.with_layers(scene, *kept)
    return Exhibit(
        plane.picture(scene, fit),
        Note(note),
        beside=[replace(tiles, panels=((Panel((*tiles.marks(), current)),),))],
        readouts=[
            Readout("Solved", f"{solved} of {len(every)}", f"{len(every) - solved} refuted"),
            Readout(
                "VC dimension h",
                number(h) if kernel.is_mercer or h < math.inf else "—",
                "of this kernel",
            ),
        ],
    )


_START = GeneralisationLesson(
    examples.scene_of(
        examples.placed([(-2, -1.4), (2.2, -1.4)], [(0, 1.6)]),
        Learner("linear", hard=True, gamma=0.3),
    ),
    "shattering",
)
_FOUR = examples.placed([(-2, -1.4), (2, 1.6)], [(-1.8, 1.6), (2.2, -1.4)])
_EIGHT = examples.placed(
    [(-3, -1.8), (-0.6, 0.4), (1, -2), (3, 1.8)], [(-2.6, 1.6), (-1, -1.6), (0.8, 2), (2.4, -0.4)]
)
SHATTERING = Step(
    "Shattering",
    _START,
    shattering,
    controls=lambda state: controls.learner(state.scene, SCENE, without=["C"]),
    tries={
        "A fourth point": varied(_START, _FOUR),
        "Three in a row": varied(_START, examples.placed([(-2.4, -1.2), (2.4, 1.2)], [(0, 0)])),
        "Eight points, RBF": varied(_START, _EIGHT, kernel="rbf"),
    },
    pictures=2,
    most_points=8,
    own_data=True,
    needs_machine=False,
    slow=True,
)
