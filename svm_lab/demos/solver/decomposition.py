"""Decomposition: solving in chunks, and why merging their support vectors once is not enough."""

import numpy as np

from svm_core import SVC
from svm_core.arrays import Mask
from svm_core.machines.chunking import Chunk, chunks, halves
from svm_core.solver.problem import Iterate
from svm_core.solver.solve import Solution
from svm_lab.blocks import scene_controls
from svm_lab.blocks.controls import Control, Player
from svm_lab.demos.measures import Measure
from svm_lab.demos.solver import smo
from svm_lab.demos.solver.goal import goal, goal_alone, short_of_goal
from svm_lab.demos.solver.state import END, SolverState
from svm_lab.demos.step import MERCER, SCENE, DemoView, Step, slider_for, with_changes
from svm_lab.pictures.chart import Chart, Scale
from svm_lab.pictures.picture import Markers, Picture
from svm_lab.scene import captions, examples, plot
from svm_lab.scene.fitting import Fit, Fitted, Unfitted, arrays, cached_fits
from svm_lab.scene.layers import NUMBERED_POINTS
from svm_lab.scene.notes import Note
from svm_lab.scene.readouts import Readout, out_of
from svm_lab.scene.scene import Data, Learner, Scene
from svm_lab.text.language import N_, tr
from svm_lab.text.messages import Message, Paragraph, Text, message, paragraph, plural
from svm_lab.text.wording import number, power

MERGED = 3  # the stage after the two halves


@cached_fits(8)
def rounds(data: Data, learner: Learner, size: int) -> list[Chunk]:
    """The first chunk takes the first points of each class."""
    (X, classes), svc = arrays(data), SVC(learner.build_kernel(), learner.effective_C)
    first = np.union1d(*(np.flatnonzero(classes == k)[: (size + 1) // 2] for k in (0, 1)))
    return list(chunks(svc, X, 2 * classes - 1, first, size))


@cached_fits(8)
def stages(data: Data, learner: Learner) -> list[Chunk]:
    """Solve each half, then their support vectors together, and then add violators in rounds."""
    (X, classes), svc = arrays(data), SVC(learner.build_kernel(), learner.effective_C)
    parts = halves(svc, X, 2 * classes - 1)
    merged = np.union1d(*(part.support for part in parts))
    return [*parts, *chunks(svc, X, 2 * classes - 1, merged, size=len(X))]


def _among_all(chunk: Chunk, whole: Fitted) -> Fit:
    """A chunk's machine, with the points outside the chunk held out."""
    if not chunk.svc:
        return Unfitted(whole.X, whole.classes, whole.kernel, "one class")
    alpha, weights = np.zeros((2, len(whole.X)))
    alpha[chunk.members], weights[chunk.members] = chunk.svc.alpha_, 1
    svc = SVC(whole.kernel, whole.svc.C)
    posed = svc.pose(whole.X, whole.classes, weights)
    solution = Solution.at(Iterate(posed.dual, posed.signs * alpha), chunk.svc.n_iter_[0])
    return Fitted(whole.X, whole.classes, svc.adopt(posed, solution))


def _picture(scene: Scene, chunk: Chunk, fit: Fit, whole: Fitted, next_in: int) -> Picture:
    added = chunk.violators[:next_in]
    ringed = Markers(
        "chosen", fit.X[added], tr("violator, added next"), np.full(len(added), 0.75), added
    )
    optimum = goal(scene, whole, tr("all at once"))
    outside = ~np.isin(np.arange(len(fit.X)), chunk.members)
    subset = message("chunks.subset", "trained on {count} of the points", count=len(chunk.members))
    about = paragraph(
        captions.machine(scene, fit, [subset]), _faded(outside), short_of_goal(fit, whole)
    )
    return plot.picture(scene, fit, under=[optimum], over=[ringed], faded=outside, about=about)


def _faded(outside: Mask) -> Message | None:
    numbers = (np.flatnonzero(outside) + 1).tolist()
    if len(numbers) > NUMBERED_POINTS:
        return message("chunks.many-faded", "The other {count} are faded.", count=len(numbers))
    if not numbers:
        return None
    return plural(
        "chunks.faded",
        "Point {points:and} is left out, and faded.",
        "Points {points:and} are left out, and faded.",
        count=len(numbers),
        points=numbers,
    )


def _dual(chunk: Chunk) -> float:
    return chunk.svc.certificate_.dual if chunk.svc else 0.0


def _dual_readout(chunk: Chunk, whole: Fitted) -> Readout:
    best = message(
        "chunks.whole-dual", "all at once: {dual:5-digits}", dual=whole.svc.certificate_.dual
    )
    return Readout("dual-value", tr("Dual value"), number(_dual(chunk), 5), best)


def _optimum(fit: Fit, whole: Fitted) -> Message:
    """With no violator left, w is that of the whole. So is b, unless it is not unique."""
    assert isinstance(fit, Fitted)
    (low, high), n = whole.bias_range, len(whole.X)
    if high - low < 1e-6 or abs(fit.svc.b_ - whole.svc.b_) < 1e-6:
        return message("chunks.optimum", "This is the optimum for all {points} points.", points=n)
    return message(
        "chunks.other-optimum",
        "This is an optimum, with another b, for all {points} points.",
        points=n,
    )


def _next_round(violators: int, size: int) -> Text:
    if violators <= size:
        return plural(
            "chunks.all-join",
            "{count} outside point with y·f < 1. It joins next.",
            "{count} outside points with y·f < 1. They join next.",
            count=violators,
        )
    return plural(
        "chunks.worst-join",
        "{violators} outside points with y·f < 1. The worst joins next.",
        "{violators} outside points with y·f < 1. The worst {count} join next.",
        count=size,
        violators=violators,
    )


def chunking(state: SolverState, whole: Fitted) -> DemoView:
    every, n = rounds(state.scene.data, state.scene.learner, state.chunk), len(whole.X)
    current = min(max(state.position, 1), len(every))
    chunk, numbers = every[current - 1], np.arange(1, len(every) + 1)
    held = np.array([len(each.members) ** 2 for each in every])
    chart = Chart(
        tr("Kernel values in memory"),
        Scale(
            tr("round"),
            0.4,
            len(every) + 0.6,
            number,
            marks=numbers[:: len(every) // 9 + 1].tolist(),
        ),
        Scale("", 1, 4 * n**2, power, log=True),
    )
    for role, chosen in (("bar", numbers != current), ("bad-bar", numbers == current)):
        chart.boxes(role, (numbers[chosen] - 0.4, numbers[chosen] + 0.4), (1, held[chosen]))
    chart.level(
        "margin", n**2, str(message("chunks.whole-matrix", "all at once: {points}²", points=n))
    )
    for k, each in enumerate(every, start=1):
        tip = message(
            "chunks.tip",
            "Round {round}: {members} in the chunk, {violators} violating",
            round=k,
            members=len(each.members),
            violators=len(each.violators),
        )
        chart.spot(k, held[k - 1], tip, (("position",), k))
    saving = message(
        "chunks.largest",
        "The largest chunk holds {share:percent} of the kernel matrix.",
        share=held.max() / n**2,
    )
    subject = plural(
        "chunks.chart",
        "Kernel values held in {count} round.",
        "Kernel values held in each of {count} rounds.",
        count=len(every),
    )
    here = message(
        "chunks.held",
        "Round {round} holds {held}, where all the points at once would need {whole}.",
        round=current,
        held=held[current - 1],
        whole=n**2,
    )
    fit = _among_all(chunk, whole)
    if len(chunk.violators):
        text = _next_round(len(chunk.violators), state.chunk)
    else:
        finished = message("chunks.finished", "No violator is left.")
        text = paragraph(finished, _optimum(fit, whole), saving)
    support = plural(
        "chunks.support",
        "{count} support vector",
        "{count} support vectors",
        count=len(chunk.support),
    )
    return DemoView(
        _picture(state.scene, chunk, fit, whole, state.chunk),
        Note(text),
        beside=[chart.picture(paragraph(subject, here, saving))],
        readouts=[
            Readout("in-the-chunk", tr("In the chunk"), out_of(len(chunk.members), n), support),
            _dual_readout(chunk, whole),
        ],
        controls=[Player(tr("Round"), "position", numbers.tolist(), 900)],
        shown=fit,
    )


def merging(state: SolverState, whole: Fitted) -> DemoView:
    every = stages(state.scene.data, state.scene.learner)
    current = min(max(state.position, 1), len(every))
    chunk = every[current - 1]
    fit, joining = _among_all(chunk, whole), 0
    if current < MERGED:
        note = Note(_half(current, chunk, whole))
    elif joining := len(chunk.violators):
        note = Note(_not_optimal(current, chunk, whole), warning=True)
    elif current == MERGED:
        text = message("merge.enough", "Here merging once is enough. The check finds no violator.")
        note = Note(paragraph(text, _optimum(fit, whole)))
    else:
        text = message("merge.finished", "With the violators added, none is left.")
        note = Note(paragraph(text, _optimum(fit, whole)))
    width = chunk.svc.width_ if chunk.svc else None
    size = plural("merge.size", "{count} point", "{count} points", count=len(chunk.members))
    return DemoView(
        _picture(state.scene, chunk, fit, whole, joining),
        note,
        readouts=[
            Readout(
                "width-here",
                tr("Width here"),
                number(width) if width else "—",
                size,
            ),
            Readout(
                "all-at-once",
                tr("All at once"),
                number(whole.svc.width_) if whole.svc.width_ else "—",
                tr("width"),
            ),
        ],
        controls=[Player(tr("Stage"), "position", list(range(1, len(every) + 1)), 1800)],
        shown=fit,
    )


def _half(stage: int, chunk: Chunk, whole: Fitted) -> Paragraph:
    if stage == 1:
        which = message("merge.first-half", "The first half, by itself.")
    else:
        which = message("merge.second-half", "The second half, by itself.")
    dropped = np.setdiff1d(chunk.members, chunk.support)
    if needed := int((whole.svc.alpha_[dropped] > 0).sum()):
        outcome = message(
            "merge.drops-needed",
            "It keeps {kept} of its points and drops {dropped}, although the whole set has α > 0 "
            "for {needed} of those.",
            kept=len(chunk.support),
            dropped=len(dropped),
            needed=needed,
        )
    else:
        outcome = message(
            "merge.drops",
            "It keeps {kept} of its points and drops {dropped}.",
            kept=len(chunk.support),
            dropped=len(dropped),
        )
    return paragraph(which, outcome)


def _not_optimal(stage: int, chunk: Chunk, whole: Fitted) -> Message:
    count = len(chunk.violators)
    is_short = _dual(chunk) < (1 - 1e-8) * whole.svc.certificate_.dual
    if stage == MERGED and is_short:
        return plural(
            "merge.not-optimal",
            "Merged, but not optimal: {count} dropped point with y·f < 1.",
            "Merged, but not optimal: {count} dropped points with y·f < 1.",
            count=count,
        )
    if stage == MERGED:
        return plural(
            "merge.b-not-optimal",
            "Merged, but b is not optimal: {count} dropped point with y·f < 1.",
            "Merged, but b is not optimal: {count} dropped points with y·f < 1.",
            count=count,
        )
    if is_short:
        return plural(
            "merge.still-not-optimal",
            "With the violators added, still not optimal: {count} dropped point with y·f < 1.",
            "With the violators added, still not optimal: {count} dropped points with y·f < 1.",
            count=count,
        )
    return plural(
        "merge.b-still-not-optimal",
        "With the violators added, b is still not optimal: {count} dropped point with y·f < 1.",
        "With the violators added, b is still not optimal: {count} dropped points with y·f < 1.",
        count=count,
    )


def _settings(state: SolverState) -> list[Control]:
    return scene_controls.learner(state.scene, SCENE, MERCER, without=["coef0"])


_CHUNKS = SolverState(
    examples.scene_of(examples.drawn("moons", 300, variance=0.05), Learner(C=10, gamma=0.3)),
    "chunks",
)
CHUNKS = Step(
    N_("Chunks"),
    _CHUNKS,
    chunking,
    controls=lambda state: [
        slider_for(SolverState, tr("Add per round"), "chunk", 1),
        *_settings(state),
    ],
    examples={
        "the problem of “SMO steps”": with_changes(smo.SMO.start, step="chunks", chunk=2),
        "noisy labels save little": with_changes(
            _CHUNKS, examples.drawn("moons", 300, noise=0.3), chunk=30, position=END
        ),
    },
    skip_while_dragging=True,
    bare=goal_alone,
    pictures=2,
    max_points=400,
    measures={
        "rounds": Measure(
            N_("Rounds"), lambda s, _: len(rounds(s.scene.data, s.scene.learner, s.chunk))
        )
    },
)

_TRAP = Data(((0, 0, 1), (1, 2, 0), (2, 2, 0), (3, 2, 1), (0, 3, 0), (4, 0, 1)))
_MERGE = SolverState(examples.in_first_quadrant(_TRAP, examples.HARD_LINE, width=6), "merge")
MERGE = Step(
    N_("Merging once"),
    _MERGE,
    merging,
    controls=_settings,
    max_points=400,
    measures={
        "violators-after-the-merge": Measure(
            N_("Violators after the merge"),
            lambda s, _: len(stages(s.scene.data, s.scene.learner)[2].violators),
        )
    },
)
