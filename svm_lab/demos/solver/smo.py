"""SMO, step by step."""

from collections.abc import Iterator

import numpy as np

from svm_core import InvalidInput
from svm_core.arrays import Vector
from svm_core.solver.replay import Move
from svm_lab.blocks.controls import Player, Switch
from svm_lab.demos.measures import Measure
from svm_lab.demos.solver import listing
from svm_lab.demos.solver.runs import WATCHED_STEPS, SmoRun, run, settings, so_far
from svm_lab.demos.solver.state import SolverState
from svm_lab.demos.step import (
    Calculation,
    DemoView,
    LazyView,
    Step,
    with_changes,
)
from svm_lab.pictures.chart import Chart, Scale
from svm_lab.pictures.picture import Mark, Markers, Picture
from svm_lab.scene import annotations, examples, plot
from svm_lab.scene.fitting import Fitted
from svm_lab.scene.notes import Note
from svm_lab.scene.scene import Learner, Scene
from svm_lab.text.language import N_, tr
from svm_lab.text.messages import Message, Text, message, paragraph, plural
from svm_lab.text.wording import lowered, number, power


def _pair(scene: Scene, fit: Fitted, move: Move) -> Iterator[Mark]:
    pair, range = np.array([move.i, move.j]), scene.view.range
    yield Markers("chosen", fit.X[pair], tr("the pair"), handles=pair)
    for i in pair:
        yield annotations.over_ring(fit.X[i], str(i + 1), range)


def _box(move: Move | None, signs: Vector, C: float) -> Picture:
    """The step in terms of α = y·a."""
    names = [f"α{lowered(k + 1)}" for k in (move.i, move.j)] if move else ["αᵢ", "αⱼ"]
    side = C if not move else min(C, 4 * float(np.abs([move.before, move.after]).max()))
    side = C if side > C / 4 else float(f"{side:.1g}")  # zoom in on a corner of a huge box
    x, y = (Scale(name, -0.4 * side, 1.6 * side, number, marks=(0, side)) for name in names)
    chart = Chart(tr("The pair's box"), x, y, aspect=1)
    chart.boxes("room", (0, C), (0, C))
    box = message("smo.room", "A pair of α may move within a box from 0 to C = {C}.", C=float(C))
    if not move:
        return chart.picture(box)
    y_pair = signs[[move.i, move.j]]
    before, after, direction = y_pair * move.before, y_pair * move.after, y_pair * (1, -1)
    far_ends = before + np.outer([-2 * side, 2 * side], direction)
    chart.line("margin", far_ends[:, 0], far_ends[:, 1], "Σαy = 0")
    wanted = before + min(move.unclipped, 3 * side) * direction
    if move.clipped and x.low < wanted.min() and wanted.max() < x.high:
        chart.dots("error", wanted[0], wanted[1], tr("unclipped"))
    ends = chart.place(*np.array([before, after]).T)
    chart.marks.append(annotations.arrow(ends[0], ends[1], 0.11, "vector"))
    chart.dots("dot", before[0], before[1])
    description = message(
        "smo.box",
        "One SMO step moves ({names:commas}) along a diagonal of their box, from "
        "{before:vector} to {after:vector}.",
        names=names,
        before=before.tolist(),
        after=after.tolist(),
    )
    stop = message("smo.stops-short", "It stops at the edge of the box.") if move.clipped else None
    return chart.picture(paragraph(box, description, stop))


def _objectives_chart(watched: SmoRun, steps: int) -> Picture:
    (primal, dual), stops = watched.objectives, watched.stops
    marks = range(len(stops)) if len(stops) < 7 else None
    y = Scale("", 0, 1.05 * primal.max(), number)
    if primal.max() > 6 * dual[-1]:
        y = Scale("", dual[1] / 2, 2 * primal.max(), power, log=True)
    chart = Chart(
        tr("Primal and dual"), Scale(tr("steps"), 0, stops[-1], number, marks=marks), y, 1
    )
    chart.upright("guide", steps)
    chart.line("curve-1", stops, primal, tr("primal"))
    chart.line("curve-0", stops, dual, tr("dual"))
    chart.dots("speck", steps, [primal[steps], dual[steps]])
    for k in stops:
        tip = message(
            "smo.tip",
            "Step {step}\nprimal {primal:5-digits}, dual {dual:5-digits}",
            step=k,
            primal=primal[k],
            dual=dual[k],
        )
        chart.spot(k, dual[k], tip, (("position",), k))
    description = plural(
        "smo.objectives",
        "The primal and the dual objective over {count} step. "
        "The dual rises from 0, and they meet at {value}.",
        "The primal and the dual objective over {count} steps. "
        "The dual rises from 0, and they meet at {value}.",
        count=stops[-1],
        value=dual[-1],
    )
    here = message(
        "smo.objectives-here",
        "At step {step}, the primal is {primal} and the dual is {dual}.",
        step=steps,
        primal=primal[steps],
        dual=dual[steps],
    )
    return chart.picture(paragraph(description, here))


def _reached(state: SolverState) -> tuple[SmoRun, int, Fitted, Move | None]:
    watched = run(state.scene.data, state.scene.learner, WATCHED_STEPS)
    steps = min(state.position, watched.stops[-1])
    move = watched.replay.move(steps) if 0 < steps <= len(watched.replay) else None
    return watched, steps, watched.at(steps), move


def _plane(scene: Scene, watched: SmoRun, steps: int, fit: Fitted, move: Move | None) -> Picture:
    about = so_far(scene, fit, steps) if steps <= len(watched.replay) else None
    return plot.picture(scene, fit, over=_pair(scene, fit, move) if move else (), about=about)


def smo(state: SolverState, _: Fitted) -> LazyView:
    watched, steps, fit, move = _reached(state)
    scene, signs = state.scene, watched.posed.signs
    plane = _plane(scene, watched, steps, fit, move)
    yield plane
    proof = fit.svc.certificate_
    gap = message(
        "smo.gap",
        "= primal − dual = {primal:4-digits} − {dual:4-digits} = {gap:settled}",
        primal=proof.primal,
        dual=proof.dual,
        gap=proof.primal - proof.dual,
    )
    rows = _move_rows(move) if move else []
    rows.append((tr("gap"), gap))
    note = _last_move(move, is_finished=steps == watched.stops[-1])
    return DemoView(
        plane,
        Note(note),
        beside=[_box(move, signs, scene.learner.C), _objectives_chart(watched, steps)],
        calculations=[Calculation(rows)],
        listing=listing.of_step(move, signs, scene.learner.C) if state.code else (),
        controls=[Player(tr("Step"), "position", watched.stops, 600)],
        shown=fit,
    )


def _move_rows(move: Move) -> list[tuple[str, Text]]:
    if move.clipped:
        length = message(
            "smo.clipped-length",
            "= slope / curvature = {slope} / {curvature} = {unclipped}, clipped to {t}",
            slope=move.slope,
            curvature=move.eta,
            unclipped=move.unclipped,
            t=move.t,
        )
    else:
        length = message(
            "smo.length",
            "= slope / curvature = {slope} / {curvature} = {t}",
            slope=move.slope,
            curvature=move.eta,
            t=move.unclipped,
        )
    rows: list[tuple[str, Text]] = [("t", length)]
    for k, before, after in zip((move.i, move.j), abs(move.before), abs(move.after), strict=True):
        sign = "+" if after > before else "−"
        rows.append((f"α{lowered(k + 1)}", f"= {number(before)} {sign} t = {number(after)}"))
    return rows


def _last_move(move: Move | None, is_finished: bool) -> Message:
    if is_finished and move:
        return message("smo.optimum", "No pair violates the KKT conditions: this is the optimum.")
    if is_finished:
        return message(
            "smo.optimum-by-newton", "Newton phases have done the rest: this is the optimum."
        )
    if not move:
        return message("smo.start", "Every α starts at 0, which is feasible.")
    if move.clipped:
        return message(
            "smo.clipped",
            "The best point on the line lies outside the box, so the step stops at its edge.",
        )
    return message(
        "smo.unclipped",
        "The best point on the line lies inside the box, and the step goes all the way.",
    )


def _objectives_so_far(state: SolverState) -> tuple[float, float]:
    watched = run(state.scene.data, state.scene.learner, WATCHED_STEPS)
    (primal, dual), steps = watched.objectives, min(state.position, watched.stops[-1])
    return float(primal[steps]), float(dual[steps])


def _gap(state: SolverState, _: Fitted) -> float:
    primal, dual = _objectives_so_far(state)
    return primal - dual


def _move_shown(state: SolverState) -> Move:
    *_, move = _reached(state)
    if not move:
        raise InvalidInput(tr("No single step is on show."))
    return move


_FEW = examples.placed(
    [(-2.8, -0.6), (-1.6, 1), (-1.2, -1.6), (0.4, -0.6), (0.8, -2.2)],
    [(-0.6, 0.4), (0, 2), (1.6, 0.8), (2.4, -1.2), (3, 1.6)],
)
_SMO = SolverState(examples.scene_of(_FEW, Learner("linear", C=1, gamma=0.5)))
SMO = Step(
    N_("SMO steps"),
    _SMO,
    smo,
    controls=lambda state: [*settings(state), Switch(tr("Show the code"), "code", "button")],
    examples={"two points, one step": with_changes(_SMO, examples.placed([(-1, -1)], [(1, 1)]))},
    pictures=3,
    max_points=300,
    measures={
        "primal": Measure(N_("Primal"), lambda state, _: _objectives_so_far(state)[0]),
        "dual": Measure(N_("Dual"), lambda state, _: _objectives_so_far(state)[1]),
        "gap": Measure(N_("Gap"), _gap),
        "slope": Measure(N_("Slope"), lambda state, _: _move_shown(state).slope),
        "curvature": Measure(N_("Curvature"), lambda state, _: _move_shown(state).eta),
        "unclipped": Measure(N_("Step to the top"), lambda state, _: _move_shown(state).unclipped),
        "step-length": Measure(N_("Step taken"), lambda state, _: _move_shown(state).t),
    },
)
