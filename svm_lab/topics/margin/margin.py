"""The margin as geometry: a line of one's own, the width, and the convex hulls."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svm_core.arrays import Vector
from svm_lab.drawing.picture import Mark, Markers, Paths
from svm_lab.drawing.wording import counted, number, settled, vector
from svm_lab.plane import annotations, controls, examples, notes, plot, sources
from svm_lab.plane.examples import HARD_LINE, placed, with_layers
from svm_lab.plane.fitting import Fit, Fitted, Unfitted, points_alone
from svm_lab.plane.notes import Note
from svm_lab.plane.readouts import Readout
from svm_lab.plane.scene import Range
from svm_lab.plane.step import Exhibit, Step, Working, knob, setting, varied
from svm_lab.topics.margin.state import MarginLesson

LOW, HIGH = ([(x + 0.6, y) for x, y in side] for side in (examples.LOW, examples.HIGH))  # so b ≠ 0
START = MarginLesson(examples.scene_of(placed(LOW, HIGH), HARD_LINE))


def own_line(state: MarginLesson, fit: Fit) -> Exhibit:
    ends = np.array([state.start, state.end])
    dx, dy = ends[1] - ends[0]
    w = np.array([-dy, dx]) / np.hypot(dx, dy) if dx or dy else np.array([1.0, 0.0])
    b = -float(w @ ends[0])
    sides = (2 * fit.classes - 1) * (fit.X @ w + b)  # each point's distance; negative if wrong
    if (sides < 0).sum() > (sides > 0).sum():  # the better of the line's two faces
        sides = -sides
    wrong = sides < 1e-9
    width = 0.0 if wrong.any() else 2 * float(sides.min())
    widest = fit.svc.width_ if isinstance(fit, Fitted) else None
    best, unknown = widest if state.revealed else None, "?" if widest else "—"

    scene = state.scene if state.revealed else with_layers(state.scene)
    picture = plot.picture(
        scene,
        fit,
        under=_line_and_band(w, b, width, scene.view.range),
        over=[
            Markers("error", fit.X[wrong], "your error", handles=np.flatnonzero(wrong)),
            Markers("handle", ends),
        ],
    )
    if isinstance(fit, Unfitted):
        note = notes.obstacle(scene, fit)
        if fit.witness is not None:
            note = replace(note, advice="No line of yours can split them either.", needs="")
    else:
        note = _judged(sides, fit)
    yours = f" A drawn line has {counted(int(wrong.sum()), 'error')} and width {number(width)}."
    return Exhibit(
        replace(picture, description=picture.description + yours),
        note,
        readouts=[
            Readout("Your errors", str(wrong.sum()), f"of {len(sides)} points"),
            Readout("Your width", number(width) if width else "—", "of the shaded band"),
            Readout("Best width", number(best) if best else unknown, "2/‖w‖"),
            Readout("Your share of it", f"{width / best:.0%}" if best else unknown),
        ],
        shown=None if state.revealed else points_alone(fit),
    )


def _line_and_band(w: Vector, b: float, width: float, range: Range) -> Iterator[Mark]:
    if width:
        near, far = (annotations.straight(w, b + side * width / 2, range) for side in (-1, 1))
        yield Paths.through("band", [np.vstack([near, far[::-1], near[:1]])], "your margin")
    yield Paths.through("own", [annotations.straight(w, b, range)], "your line")


def _judged(sides: Vector, fit: Fitted) -> Note:
    """A band falls short of the widest in two ways: sliding mends one, and turning the other."""
    if errors := int((sides < 1e-9).sum()):
        where = "on the wrong side" + ", or on the line" * bool((np.abs(sides) < 1e-9).any())
        return Note(f"{counted(errors, 'point')} {where}: such a line has no margin at all.")
    near, far = sorted(float(sides[fit.classes == k].min()) for k in (0, 1))
    width, slid, widest = 2 * near, near + far, fit.svc.width_ or 0.0
    if widest <= 1.01 * width:
        return Note("That is the optimum, to within 1%: no line's band is wider by more.")
    if slid / width >= min(1.05, widest / slid):
        return Note(
            f"One class is {number(near)} from your line and the other {number(far)}. "
            "The nearer one sets the width.",
            advice="Slide the line away from it.",
        )
    return Note(
        "Your line is midway between the classes, to within 5%, so sliding it gains little.",
        advice="Turn it to widen the band.",
    )


def width(state: MarginLesson, fit: Fitted) -> Exhibit:
    scale, range = state.scale, state.scene.view.range
    w, b = scale * fit.svc.coef_, scale * fit.svc.intercept_
    norm = float(np.linalg.norm(w))
    functional = float((fit.signs * (fit.X @ w + b)).min())
    d1, d2 = abs(b - 1) / norm, abs(b + 1) / norm
    lines = [annotations.straight(w, b - level, range) for level in (-1, 1)]
    picture = plot.picture(
        state.scene,
        fit,
        under=[Paths.through("margin", lines, "w·x + b = ±1")],
        over=annotations.geometry(w, b, range),
    )
    if scale == 1:
        note = "The SVM's own scale: the nearest points have y·f = 1, so 2/‖w‖ is the width."
    else:
        note = (
            f"Right line, wrong scale. The nearest points have y·f = {settled(functional)}, so "
            f"2/‖w‖ is not the width. Divide w and b by {number(scale)} to get the SVM's."
        )
    rows = [
        ("w", f"= {vector(w)}"),
        ("b", f"= {settled(b)}"),
        ("d₁", f"= |b − 1| / ‖w‖ = {settled(abs(b - 1))} / {number(norm)} = {settled(d1)}"),
        ("d₂", f"= |b + 1| / ‖w‖ = {settled(abs(b + 1))} / {number(norm)} = {settled(d2)}"),
        ("2/‖w‖", f"= {'d₁ + d₂' if abs(b) < 1 else '|d₂ − d₁|'} = {number(2 / norm)}"),
    ]
    return Exhibit(
        picture,
        Note(note),
        readouts=[
            Readout("Functional margin", settled(functional), "the least y·f"),
            Readout("Geometric margin", settled(functional / norm), "the least y·f / ‖w‖"),
        ],
        working=[Working(rows)],
    )


def hulls(state: MarginLesson, fit: Fitted) -> Exhibit:
    """Within a class, α / Σα are the weights of a point in its hull."""
    alpha, range = fit.svc.alpha_, state.scene.view.range
    low, high = (np.average(fit.X, 0, alpha * (fit.classes == k)) for k in (0, 1))
    distance = float(np.linalg.norm(high - low))
    direction = (high - low) / distance
    aside, clear = annotations.across(direction), 1.2 * annotations.label_height(range)
    picture = plot.picture(
        state.scene,
        fit,
        under=annotations.hulls(fit.X, fit.classes),
        over=[
            Paths.through("vector", [np.array([low, high])], "shortest segment"),
            Markers("speck", np.array([low, high])),
            annotations.beside(low + clear * aside, aside, "p", range),
            annotations.beside(high + clear * aside, aside, "q", range),
        ],
    )
    rows = [
        ("p", f"= Σαx / Σα over class −1 = {vector(low)}"),
        ("q", f"= Σαx / Σα over class +1 = {vector(high)}"),
        ("w", f"= 2(q − p) / ‖q − p‖² = {vector(2 * direction / distance)}"),
    ]
    return Exhibit(
        picture,
        Note("The boundary cuts the segment in half, at a right angle."),
        readouts=[
            Readout("Between the hulls", number(distance), "‖q − p‖"),
            Readout("Margin width", number(fit.svc.width_ or 0), "2/‖w‖"),
        ],
        working=[Working(rows)],
    )


_ANY = sources.usual() | sources.separable()
LINE = Step(
    "Your line",
    START,
    own_line,
    text="""
        When many lines split the points, which would you trust with a new one?

        Drag the two diamonds. The shaded band is as wide as it can be without swallowing a point.
        The **maximum-margin** line is the one with the widest band.
    """,
    controls=lambda _: [controls.toggle("Reveal the optimum", ("revealed",))],
    offers=_ANY,
    examples={
        "a line that barely fits": varied(START, start=(0.2, 2.4), end=(1.0, -2.4)),
        "midway, yet not widest": varied(START, start=(-0.6, 2.4), end=(2.0, -2.4), revealed=True),
    },
    needs_machine=False,
    handles={"start": "one end of your line", "end": "the other end of your line"},
)

_FIGURE_2 = MarginLesson(
    with_layers(
        examples.in_first_quadrant(examples.OFF_CENTRE, HARD_LINE), "regions", "boundary", "support"
    ),
    "width",
)
WIDTH = Step(
    "The width",
    _FIGURE_2,
    width,
    text=r"""
        The boundary is $w \cdot x + b = 0$, and $w$ is perpendicular to it. The dashed lines, where
        $w \cdot x + b = {\pm 1}$, lie $d_1$ and $d_2$ from the origin.

        Multiplying $w$ and $b$ alike gives the same boundary. The SVM picks the scale that puts the
        nearest points on the dashed lines. Then a small $\lVert w \rVert$ is a wide margin.
    """,
    controls=lambda _: [knob(MarginLesson, "Multiply w and b by", "scale", reach=(0.25, 4))],
    tries={
        "Twice the SVM's w and b": setting(scale=2.0),
        "Half the SVM's w and b": setting(scale=0.5),
    },
    offers=sources.separable(),
)

_HULLS = varied(START, step="hulls")
HULLS = Step(
    "Convex hulls",
    _HULLS,
    hulls,
    text="""
        Stretch a rubber band around each class: that is its **convex hull**. A line can separate
        the classes exactly when the hulls do not meet.

        No margin is wider than the gap between the hulls, and the best one is just that wide. Drag
        a point inside a hull: nothing happens until it pokes out.
    """,
    offers=_ANY,
    examples={
        "corner faces corner": varied(
            _HULLS, placed([*LOW[:5], (0.2, -0.4)], HIGH[1:4] + HIGH[5:])
        ),
        "the hulls meet": varied(_HULLS, placed([*LOW, (2.2, 1.4)], HIGH)),
    },
)
