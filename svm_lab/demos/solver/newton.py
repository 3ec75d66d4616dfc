"""Why SMO needs the Newton phase: at a large C it crawls."""

import numpy as np

from svm_lab.blocks.controls import Player
from svm_lab.demos.measures import Measure
from svm_lab.demos.solver.goal import goal, goal_alone, short_of_goal
from svm_lab.demos.solver.runs import CRAWLED_STEPS, WATCHED_STEPS, SmoRun, run, settings, so_far
from svm_lab.demos.solver.state import SolverState
from svm_lab.demos.step import (
    DemoView,
    Step,
)
from svm_lab.pictures.chart import Chart, Scale
from svm_lab.scene import examples, plot
from svm_lab.scene.fitting import Fitted
from svm_lab.scene.notes import Note
from svm_lab.scene.readouts import Readout
from svm_lab.scene.scene import Learner
from svm_lab.text.language import N_, tr
from svm_lab.text.messages import Paragraph, message, paragraph, plural
from svm_lab.text.wording import percent, power


def newton(state: SolverState, optimum: Fitted) -> DemoView:
    scene, crawl = state.scene, run(state.scene.data, state.scene.learner, CRAWLED_STEPS)
    steps = _steps_shown(crawl, state.position)
    fit, best = crawl.at(steps), optimum.svc.certificate_.dual
    engine_steps = np.array([phase.steps for phase in crawl.engine])
    engine_shares = np.array([phase.certificate.dual for phase in crawl.engine]) / best
    shares, share = crawl.objectives[1] / best, fit.svc.certificate_.dual / best

    chart = Chart(
        tr("The dual, as a share of its optimum"),
        Scale(tr("SMO steps"), 1, CRAWLED_STEPS, power, log=True),
        Scale("", -0.03, 1.05, percent),
    )
    chart.line("curve-1", crawl.stops, shares, tr("plain SMO"))
    if saves := engine_steps[-1] < len(crawl.replay) or not crawl.replay.finished:
        path = np.r_[1, engine_steps], np.r_[shares[0], engine_shares]
        chart.line("curve-0", *path, tr("with Newton"))
        chart.dots("speck", engine_steps[1::2], engine_shares[1::2], tr("after a Newton phase"))
    chart.dots("ring", steps, share, tr("shown"))
    for stop, value in zip(crawl.stops, shares, strict=True):
        tip = plural(
            "newton.tip",
            "{count} step: {share:percent}",
            "{count} steps: {share:percent}",
            count=stop,
            share=value,
        )
        chart.spot(stop, value, tip, (("position",), stop))
    summary = _steps_needed(crawl, saves)
    progress = message(
        "newton.chart",
        "The dual against SMO steps, as a share of its optimum. Plain SMO climbs from "
        "{first:percent} to {last:percent}, and is ringed at step {step}, at {share:percent}.",
        first=shares[0],
        last=shares[-1],
        step=steps,
        share=share,
    )
    after = plural("newton.after", "after {count} step", "after {count} steps", count=steps)
    return DemoView(
        plot.picture(
            scene,
            fit,
            under=[goal(scene, optimum)],
            about=paragraph(so_far(scene, fit, steps), short_of_goal(fit, optimum)),
        ),
        Note(summary),
        beside=[chart.picture(paragraph(progress, summary))],
        readouts=[Readout("plain-smo", tr("Plain SMO"), percent(share), after)],
        controls=[Player(tr("Step"), "position", crawl.stops, 120)],
        shown=fit,
    )


def _steps_needed(crawl: SmoRun, newton_saves: bool) -> Paragraph:
    steps = len(crawl.replay)
    if crawl.replay.finished:
        plain = plural(
            "newton.plain-steps",
            "Plain SMO needs {count} step.",
            "Plain SMO needs {count} steps.",
            count=steps,
        )
    else:
        plain = message(
            "newton.plain-unfinished", "Plain SMO needs over {count} steps.", count=steps
        )
    if not newton_saves:
        return paragraph(plain, message("newton.saves-none", "A Newton phase saves none here."))
    with_newton = plural(
        "newton.saves",
        "With {count} Newton phase it needs {steps}.",
        "With {count} Newton phases it needs {steps}.",
        count=len(crawl.engine) // 2,
        steps=crawl.engine[-1].steps,
    )
    return paragraph(plain, with_newton)


def _steps_shown(crawl: SmoRun, position: int) -> int:
    return max((stop for stop in crawl.stops if stop <= position), default=1)


def _steps_taken(state: SolverState, _: Fitted) -> int:
    return _steps_shown(run(state.scene.data, state.scene.learner, CRAWLED_STEPS), state.position)


def _steps_with_newton(state: SolverState, _: Fitted) -> int:
    return run(state.scene.data, state.scene.learner, CRAWLED_STEPS).engine[-1].steps


def _share_after_100(state: SolverState, optimum: Fitted) -> float:
    watched = run(state.scene.data, state.scene.learner, WATCHED_STEPS)
    return float(watched.objectives[1][:101][-1] / optimum.svc.certificate_.dual)


_NEWTON = SolverState(
    examples.scene_of(examples.OVERLAPPING, Learner("linear", C=10_000, gamma=0.5)), "newton", 30
)
NEWTON = Step(
    N_("Large C"),
    _NEWTON,
    newton,
    controls=settings,
    pictures=2,
    skip_while_dragging=True,
    bare=goal_alone,
    max_points=300,
    measures={
        "share-of-the-optimum": Measure(
            N_("Share of the optimum"), _share_after_100, is_share=True
        ),
        "steps": Measure(N_("Steps taken"), _steps_taken),
        "steps-with-newton": Measure(N_("Steps with Newton phases"), _steps_with_newton),
    },
)
