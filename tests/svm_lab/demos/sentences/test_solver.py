"""The demos of Solver along a walk, with a check of each message."""

import numpy as np
import topics
from oracles import gram, margins, meets_kkt, points
from pytest import approx
from sentences import (
    Checks,
    near,
)
from walks import screen_of

from svm_core import SVC
from svm_lab.demos.solver import decomposition
from svm_lab.demos.solver.newton import NEWTON
from svm_lab.demos.solver.smo import SMO
from svm_lab.demos.solver.state import END, SolverState
from svm_lab.demos.step import with_changes, with_points
from svm_lab.scene import examples
from svm_lab.scene.fitting import Fitted, fit
from svm_lab.scene.scene import Data

says = Checks()


def at_position(at, position):
    return screen_of(with_changes(at.state, position=position))


def steps_taken(at):
    stops = at.control("position").stops
    return max((stop for stop in stops if stop <= at.state.position), default=stops[0])


def objectives(screen):
    """Return the primal and the dual of the machine on show, from its α and b."""
    alpha, (X, y) = screen.shown.svc.alpha_, points(screen.state)
    half_norm = (y * alpha) @ gram(screen.state, X, X) @ (y * alpha) / 2
    slack = np.maximum(0, 1 - margins(screen.state, screen.shown)).sum()
    return half_norm + screen.state.scene.learner.C * slack, alpha.sum() - half_norm


def best_dual(at):
    assert meets_kkt(at.state, at.fit)
    return objectives(screen_of(at.state.scene))[1]


@says("smo.optimum", "smo.optimum-by-newton", "chunks.optimum")
def _(at, points=None):
    assert meets_kkt(at.state, at.shown) and points in (None, len(at.data.points))
    assert margins(at.state, at.shown) == approx(margins(at.state, at.fit), rel=1e-3, abs=1e-3)


@says("chunks.other-optimum")
def _(at, points):
    assert meets_kkt(at.state, at.shown) and points == len(at.data.points)
    assert at.shown.svc.b_ != at.fit.svc.b_


# One step of SMO


@says("smo.start")
def _(at):
    assert not at.shown.svc.alpha_.any()


@says("smo.so-far", "newton.after")
def _(at, count):
    assert count == steps_taken(at)


def last_move(at):
    """Return the change in α, and the dual's slope along it before and after."""
    before = at_position(at, steps_taken(at) - 1).shown
    change = at.shown.svc.alpha_ - before.svc.alpha_
    return change, *((1 - margins(at.state, each)) @ change for each in (before, at.shown))


@says("smo.unclipped")
def _(at):
    _, before, after = last_move(at)
    assert abs(after) < 1e-4 * before + 1e-12


@says("smo.clipped", "smo.stops-short")
def _(at):
    change, _, after = last_move(at)
    assert after > 0 and {0, at.learner.C} & set(at.shown.svc.alpha_[change != 0])


@says("smo.length", "smo.clipped-length")
def _(at, slope, curvature, t, unclipped=None):
    change, before, _ = last_move(at)
    assert t == near(np.abs(change).max()) and slope * t == near(before)
    assert slope / curvature == approx(unclipped or t) and t <= (unclipped or t)


@says("smo.box")
def _(at, names, before, after):
    [pair] = [mark.handles for mark in at.marks("chosen")]
    assert before == approx(at_position(at, steps_taken(at) - 1).shown.svc.alpha_[pair])
    assert after == approx(at.shown.svc.alpha_[pair])


@says("smo.room")
def _(at, C):
    assert at.shown.svc.alpha_.max() <= C == at.learner.C


@says("smo.gap")
def _(at, primal, dual, gap):
    assert (primal, dual) == near(objectives(at)) and gap == primal - dual


@says("smo.objectives-here")
def _(at, step, primal, dual):
    assert step == steps_taken(at) and (primal, dual) == near(objectives(at))


@says("smo.goal")
def _(at, count):
    products = margins(at.state, at.shown) * margins(at.state, at.fit)
    assert sum(products < -1e-6) <= count <= sum(products < 1e-6)


@says("listing.at-i", "listing.at-j")
def _(at, value):
    """`test_lessons.py` runs the listing, and compares each value with its line's."""
    [(i, j)] = [mark.handles for mark in at.marks("chosen")]
    alpha, (_, y) = at_position(at, steps_taken(at) - 1).shown.svc.alpha_, points(at.state)
    if at.id == "listing.at-i":
        assert value == approx(at.learner.C - alpha[i] if y[i] > 0 else alpha[i])
    else:
        length = at.view.calculations[0].rows[0][1].values
        fall = alpha[j] if y[j] > 0 else at.learner.C - alpha[j]
        assert approx(value) in [fall, length["slope"], length["curvature"]]


@says("smo.tip")
def _(at, step, primal, dual):
    assert at.spot.sets[0][1] == step
    if step == steps_taken(at):
        assert (primal, dual) == near(objectives(at))
    assert dual <= best_dual(at) * (1 + 1e-6) + 1e-9 and primal >= best_dual(at) * (1 - 1e-6)


@says("smo.objectives")
def _(at, count, value):
    assert count == at.control("position").stops[-1] and value == near(best_dual(at))


# The Newton phase


@says("newton.plain-steps", "newton.plain-unfinished")
def _(at, count):
    last, is_finished = at_position(at, END), at.id == "newton.plain-steps"
    assert last.control("position").stops[-1] == count
    assert meets_kkt(at.state, last.shown, tolerance=1e-4 if is_finished else 2e-9) == is_finished


def engine_steps(at):
    return SVC(at.learner.build_kernel(), at.learner.C).fit(*points(at.state)).n_iter_


@says("newton.saves")
def _(at, count, steps):
    assert engine_steps(at) == steps and count >= 1


@says("newton.saves-none")
def _(at):
    assert engine_steps(at) >= at.control("position").stops[-1]


@says("newton.chart")
def _(at, first, last, step, share):
    screens = at_position(at, 1), at_position(at, END), at
    assert [first, last, share] == near([objectives(each)[1] / best_dual(at) for each in screens])
    assert step == steps_taken(at)


@says("newton.tip")
def _(at, count, share):
    assert at.spot.sets[0][1] == count and 0 < share < 1 + 1e-6
    if count == steps_taken(at):
        assert share == near(objectives(at)[1] / best_dual(at))


# Chunks


def members(screen):
    return [i for k in (0, 1) for mark in screen.marks(f"class-{k}") for i in mark.handles]


def outside_violators(screen):
    if not isinstance(screen.shown, Fitted):
        return None
    return sum(np.delete(margins(screen.state, screen.shown), members(screen)) < 1 - 1e-8)


@says("chunks.finished", "merge.enough", "merge.finished")
def _(at):
    assert outside_violators(at) == 0
    if at.state.step == "merge":
        assert (steps_taken(at) == 3) == (at.id == "merge.enough")


@says("chunks.subset", "merge.size")
def _(at, count):
    assert count == len(members(at))


@says("readout.out-of@in-the-chunk")
def _(at, count, total):
    assert (count, total) == (len(members(at)), len(at.data.points))


@says("chunks.faded", "chunks.many-faded")
def _(at, count, points=None):
    faded = sorted(i + 1 for k in (0, 1) for mark in at.marks(f"faded-{k}") for i in mark.handles)
    assert count == len(faded) == len(at.data.points) - len(members(at)) and points in (None, faded)


@says("chunks.held")
def _(at, round, held, whole):
    assert round == steps_taken(at)
    assert (held, whole) == (len(members(at)) ** 2, len(at.data.points) ** 2)


@says("chunks.support")
def _(at, count):
    assert count == np.count_nonzero(at.shown.svc.alpha_)


@says("chunks.whole-dual")
def _(at, dual):
    assert dual == near(best_dual(at))


@says("chunks.whole-matrix")
def _(at, points):
    assert points == len(at.data.points)


@says("chunks.all-join", "chunks.worst-join")
def _(at, count, violators=None):
    [ringed] = [mark.handles for mark in at.marks("chosen")]
    assert outside_violators(at) == (violators or count) and len(ringed) == count
    assert set(ringed) <= set(members(at_position(at, steps_taken(at) + 1)))


def rounds(at):
    return decomposition.rounds(at.data, at.learner, at.state.chunk)


@says("chunks.largest")
def _(at, share):
    largest = max(len(chunk.members) for chunk in rounds(at))
    assert share == approx((largest / len(at.data.points)) ** 2)


@says("chunks.chart")
def _(at, count):
    assert count == len(at.control("position").stops)


@says("chunks.tip")
def _(at, round, members, violators):
    (X, y), chunk = points(at.state), rounds(at)[round - 1]
    outside = np.delete(y * chunk.svc.decision_function(X), chunk.members)
    assert at.spot.sets[0][1] == round and members == len(X) - len(outside)
    assert sum(outside < 1 - 1e-6) <= violators <= sum(outside < 1)


# Merging


def half(at):
    return np.array_split(np.arange(len(at.data.points)), 2)[steps_taken(at) - 1]


@says("merge.first-half", "merge.second-half")
def _(at):
    assert steps_taken(at) == (1 if at.id == "merge.first-half" else 2)
    assert sorted(members(at)) == half(at).tolist()


@says("merge.drops", "merge.drops-needed")
def _(at, kept, dropped, needed=0):
    alone = fit(with_points(at.state, [at.data.points[i] for i in half(at)]).scene)
    gone = half(at)[alone.svc.alpha_ == 0] if isinstance(alone, Fitted) else []
    assert (kept, dropped) == (len(half(at)) - len(gone), len(gone))
    assert np.count_nonzero(at.fit.svc.alpha_[gone]) == needed


@says(
    "merge.not-optimal",
    "merge.b-not-optimal",
    "merge.still-not-optimal",
    "merge.b-still-not-optimal",
)
def _(at, count):
    assert outside_violators(at) == count and not meets_kkt(at.state, at.shown, tolerance=1e-9)
    assert ("still" in at.id) == (steps_taken(at) > 3)
    if at.id.startswith("merge.b-"):
        shift = points(at.state)[1] * (margins(at.state, at.shown) - margins(at.state, at.fit))
        assert np.ptp(shift) < 1e-3


def on_a_line(step, xs, classes, **changes):
    data = Data(tuple((x, 0, k) for x, k in zip(xs, classes, strict=True)))
    return with_changes(step.start, data, kernel="linear", hard=False, **changes)


MERGE, CHUNKS = decomposition.MERGE, decomposition.CHUNKS


class TestSolver(topics.Topic):
    kind, checks, slow_steps = SolverState, says, ("chunks", "newton")
    rare = (
        *(with_changes(SMO.start, position=k, code=True) for k in (0, 2, END)),
        with_changes(SMO.start, C=0.01),
        with_changes(SMO.start, examples.BY_HAND, kernel="polynomial"),
        with_changes(SMO.start, C=1e5, position=END),
        with_changes(NEWTON.start, examples.BY_HAND),
        *(with_changes(MERGE.start, position=k) for k in (1, 2, 3, END)),
        with_changes(MERGE.start, examples.SEPARABLE, position=3),
        *(with_changes(CHUNKS.start, examples.ONE_STRAY, position=k) for k in (1, END)),
        on_a_line(MERGE, (-3, -1, -1, 2, -1), (1, 0, 0, 1, 0), C=0.1, position=3),
        on_a_line(MERGE, (0, 3, -3, -2, 0), (0, 1, 0, 1, 0), C=0.25, position=3),
        on_a_line(MERGE, (-1, 2, -1, 3, 2, 1), (1, 0, 1, 0, 0, 0), C=0.05, position=4),
        on_a_line(MERGE, (-1, 0, 3, -3, 2, 1, 2), (1, 1, 1, 0, 1, 0, 0), C=0.25, position=4),
    )
