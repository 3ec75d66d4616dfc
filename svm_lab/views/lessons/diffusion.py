"""Diffusion kernels: documents on a triangle, and heat among a feature's values."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svm_core import (
    RBF,
    SVC,
    CategoricalDiffusion,
    InformationDiffusion,
    Kernel,
    Linear,
    leave_one_out,
)
from svm_core.arrays import Indices, Matrix, Points
from svm_core.selection.folds import stratified_folds
from svm_core.selection.search import Split, cross_validate
from svm_lab.data import bundled
from svm_lab.drawing.chart import Chart, Scale
from svm_lab.drawing.picture import Label, Mark, Panel, Paths, Picture
from svm_lab.scenes.fitting import Fitted, fit_data
from svm_lab.scenes.lessons import DiffusionLesson
from svm_lab.scenes.scene import Data, Learner, Scene, View
from svm_lab.views import controls, plane
from svm_lab.views.annotations import circle
from svm_lab.views.lessons.step import SCENE, Exhibit, Step, Table, knob, varied
from svm_lab.views.readouts import Note, Readout
from svm_lab.views.wording import counted, number, percent, power

CORNERS = np.array([[-3, -2.5], [3, -2.5], [0, 2.696]])
WORDS = ("sun", "rain", "wind")
BETAS = [float(f"{beta:.2g}") for beta in np.geomspace(0.01, 3, 12)]
TABLES = {"votes": "Congress votes", "senses": "Word senses"}


def shares(places: Points) -> Points:
    """Each word's share of the document at a place. One outside counts as on the edge."""
    weights = np.c_[places, np.ones(len(places))] @ np.linalg.inv(np.c_[CORNERS, np.ones(3)])
    weights = np.maximum(weights, 0)
    inside: Points = weights / weights.sum(axis=1, keepdims=True)
    return inside


@dataclass(frozen=True)
class _OnTriangle(Kernel):
    kernel: Kernel

    def __call__(self, rows: Points, columns: Points) -> Matrix:
        return self.kernel(shares(rows), shares(columns))


def _on_triangle(scene: Scene, fit: Fitted, name: str) -> Picture:
    """Whatever is drawn outside the triangle is papered over."""
    far = 100 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    outline = np.vstack([CORNERS, CORNERS[:1]])
    frame: list[Mark] = [
        Paths.through("blank", [far, outline[::-1]]),
        Paths.through("mesh", [outline]),
    ]
    for word, corner, shift in zip(
        WORDS, CORNERS, ((-0.4, -0.25), (0.45, -0.25), (0.7, 0.05)), strict=True
    ):
        frame.append(Label("name", (corner + shift)[None], word))
    about = (
        f"Documents of three words, under the {name} kernel, with "
        f"{counted(int(fit.wrong.sum()), 'training error')}."
    )
    return replace(
        plane.picture(scene, fit, 130, under=frame, about=about),
        scales=([], []),
        framed=False,
        headings=(name,),
    )


def triangle(state: DiffusionLesson, _: Fitted) -> Exhibit:
    scene, fits = state.scene, {}
    for name, kernel in (
        ("Information diffusion", InformationDiffusion(state.t)),
        ("RBF", RBF(scene.learner.gamma)),
    ):
        fit = fit_data(scene.data, _OnTriangle(kernel), scene.learner.C)
        assert isinstance(fit, Fitted)
        fits[name] = fit
    own, rival = (_on_triangle(scene, fit, name) for name, fit in fits.items())
    held_out = {
        name: np.mean(leave_one_out(fit.svc, fit.X, fit.classes) == fit.classes)
        for name, fit in fits.items()
    }
    return Exhibit(
        own,
        Note("The same documents under both kernels. A point outside counts as on the edge."),
        beside=[rival],
        readouts=[
            Readout(name, percent(float(right)), "leave-one-out accuracy")
            for name, right in held_out.items()
        ],
        shown=fits["Information diffusion"],
    )


def heat(state: DiffusionLesson, _: object) -> Exhibit:
    A, beta = state.values, state.beta

    def mismatch(time: float) -> float:
        return float(CategoricalDiffusion(time, (A,)).mismatches[0])

    source = 1 / (1 + (A - 1) * mismatch(beta))  # the heat sums to 1
    angles = 2 * np.pi * np.arange(A) / A
    places = np.c_[np.sin(angles), np.cos(angles)]
    marks: list[Mark] = [Paths.through("mesh", places[np.array(np.triu_indices(A, 1)).T])]
    for k, place in enumerate(places):
        share = source * (mismatch(beta) if k else 1)
        disc = circle(place, 0.42 * share**0.5)
        marks += [
            Paths.through("deep-0", [disc]),
            Label("label", 1.42 * place[None], percent(share)),
        ]
    about = (
        f"Heat that began on one of {A} values. "
        f"After β = {number(beta)}, {percent(source)} of it is still there."
    )
    graph = Picture(
        ((Panel(tuple(marks)),),),
        (-2.1, 2.1, -1.575, 1.575),
        ("", ""),
        about,
        headings=("Where the heat is",),
        scales=([], []),
        framed=False,
    )

    chart = Chart(
        "How alike two values become",
        Scale("β", 0.01, 10, power, log=True),
        Scale("K", -0.03, 1.03, number),
    )
    times = np.geomspace(0.01, 10, 61).round(3).tolist()
    chart.line("curve-0", times, [mismatch(time) for time in times])
    chart.dots("dot", beta, mismatch(beta))
    for time in times:
        chart.spot(
            time, mismatch(time), f"β = {number(time)}: {number(mismatch(time))}", (("beta",), time)
        )
    left = number(np.exp(-beta * A))
    return Exhibit(
        None,
        Note(about),
        beside=[
            graph,
            chart.picture(
                f"The kernel value of a mismatch rises from 0 to 1 with β, for {A} values."
            ),
        ],
        working=[
            Table([("K", f"= (1 − {left}) / (1 + {A - 1} · {left}) = {number(mismatch(beta), 4)}")])
        ],
    )


def scores(codes: Indices, labels: Indices, C: float) -> tuple[list[float], float, float]:
    """Cross-validated accuracy at each of BETAS, and of one-hot features under two kernels."""
    levels = codes.max(axis=0) + 1
    one_hot = np.hstack([np.eye(A)[column] for A, column in zip(levels, codes.T, strict=True)])
    order = np.random.RandomState(0).permutation(len(labels))
    folds = [
        (order[a], order[b])
        for a, b in stratified_folds(labels[order], len(labels) if len(labels) <= 20 else 5)
    ]

    def accuracy(X: Points, kernels: list[Kernel]) -> list[float]:
        splits = (Split(X[a], labels[a], X[b], labels[b]) for a, b in folds)
        means: list[float] = cross_validate(SVC(), splits, [C], kernels)[0].tolist()
        return means

    linear, rbf = accuracy(one_hot, [Linear(), RBF(1 / len(levels))])
    return (
        accuracy(codes.astype(float), [CategoricalDiffusion(b, tuple(levels)) for b in BETAS]),
        linear,
        rbf,
    )


@lru_cache(maxsize=32)
def _bundled_scores(table: str, C: float) -> tuple[list[float], float, float]:
    return scores(*bundled.categories(table), C)


def contest_chart(diffusion: list[float], linear: float, rbf: float) -> Picture:
    lowest = np.floor(10 * min(*diffusion, linear, rbf) - 0.1) / 10
    chart = Chart(
        "Cross-validated accuracy",
        Scale("β", BETAS[0], BETAS[-1], power, log=True),
        Scale("", lowest, 1.01, percent),
    )
    chart.level("curve-1", linear, "one-hot, linear")
    chart.level("curve-2", rbf, "one-hot, RBF")
    chart.line("curve-0", BETAS, diffusion, "diffusion")
    for beta, score in zip(BETAS, diffusion, strict=True):
        chart.spot(beta, score, f"β = {number(beta)}: {percent(score)}")
    return chart.picture(
        f"Categorical diffusion reaches {percent(max(diffusion))} at its best β. One-hot features "
        f"reach {percent(linear)} with a linear kernel and {percent(rbf)} with an RBF."
    )


def contest(state: DiffusionLesson, _: object) -> Exhibit:
    picture = contest_chart(*_bundled_scores(state.table, state.scene.learner.C))
    caveat = (
        "Twelve rows, left out one by one: each is 8 points." if state.table == "senses" else ""
    )
    return Exhibit(
        None,
        Note(
            f"{picture.description} The best β was picked afterwards, which flatters it. {caveat}"
        ),
        beside=[picture],
    )


def _documents(*rows: tuple[float, float, float, int]) -> Data:
    places = (
        np.array(rows)[:, :3] / np.array(rows)[:, :3].sum(axis=1, keepdims=True) @ CORNERS
    ).tolist()
    return Data(
        tuple((x, y, row[3]) for (x, y), row in zip(places, rows, strict=True)), axes=("", "")
    )


_START = DiffusionLesson(
    Scene(
        _documents(
            (8, 1, 1, 0),
            (6, 1, 3, 0),
            (3, 0.5, 6, 0),
            (7, 2.5, 0.5, 0),
            (3, 4, 3, 1),
            (1, 7, 2, 1),
            (1, 3, 6, 1),
            (3, 6, 1, 1),
        ),
        Learner(C=10, gamma=5),
        View(layers=("regions", "boundary", "support")),
    )
)
TRIANGLE = Step(
    "Documents",
    _START,
    triangle,
    controls=lambda state: [
        knob("t", "t", reach=(0.01, 5)),
        *controls.learner(
            state.scene, SCENE, without=["kernel", "hard"], C=(0.1, 1000), gamma=(0.1, 100)
        ),
    ],
    tries={
        "Two documents": varied(_START, _documents((8, 0.4, 1.6, 0), (4, 4, 2, 1))),
        "A rare word counts for more": varied(_START, _documents((5, 5, 0, 0), (4.2, 4.2, 1.6, 1))),
    },
    pictures=2,
    most_points=40,
    own_data=True,
)

_HEAT = DiffusionLesson(Scene(), "heat")
HEAT = Step(
    "Heat",
    _HEAT,
    heat,
    controls=lambda _: [knob("β", "beta", reach=(0.01, 10)), knob("Values", "values", 1)],
    tries={
        "No time: only a match counts": varied(_HEAT, beta=0.01),
        "Too long: all are alike": varied(_HEAT, beta=3.0),
    },
    pictures=2,
    most_points=0,
    needs_machine=False,
)

_CONTEST = varied(_HEAT, step="contest")
CONTEST = Step(
    "Against one-hot",
    _CONTEST,
    contest,
    controls=lambda state: [
        controls.choice("Table", ("table",), TABLES),
        *controls.learner(state.scene, SCENE, without=["kernel", "hard", "gamma"], C=(0.01, 100)),
    ],
    tries={
        "The notes' twelve rows": varied(_CONTEST, table="senses", C=10.0),
        "A larger C helps a large β": varied(_CONTEST, C=100.0),
    },
    most_points=0,
    needs_machine=False,
)
