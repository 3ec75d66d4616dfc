"""Machines that give a number: regression with its tube, and ranking with its direction."""

from collections.abc import Iterator

import numpy as np

from svm_core import SVR, Linear, RankSVM
from svm_lab.drawing.contours import Contours
from svm_lab.drawing.picture import Mark, Markers, Paths
from svm_lab.scenes.fitting import Fit
from svm_lab.scenes.lessons import BeyondLesson
from svm_lab.scenes.scene import Data, Learner, Scene, View
from svm_lab.views import annotations, plane
from svm_lab.views.layers import grid_over
from svm_lab.views.lessons.many_classes import settings
from svm_lab.views.lessons.step import GIVEN, Exhibit, Step, knob, varied
from svm_lab.views.readouts import Note, Readout
from svm_lab.views.wording import counted, number, percent, vector


def regression(state: BeyondLesson, fit: Fit) -> Exhibit:
    (x, targets), epsilon = fit.X.T, state.epsilon
    svr = SVR(fit.kernel, state.scene.learner.C, epsilon).fit(x[:, None], targets)
    left, right, bottom, top = state.scene.view.range
    xs = np.linspace(left, right, 400)
    f = np.clip(svr.predict(xs[:, None]), bottom - 50 - epsilon, top + 50 + epsilon)
    lower, upper = np.c_[xs, f - epsilon], np.c_[xs, f + epsilon]
    fitted = svr.predict(x[:, None])
    is_out = np.abs(targets - fitted) > epsilon + 1e-7
    edge = np.c_[x, fitted + epsilon * np.sign(targets - fitted)]
    marks: list[Mark] = [
        Paths.through("land-1", [np.vstack([lower, upper[::-1], lower[:1]])], "tube, f ± ε"),
        Paths.through("margin", [lower, upper]),
        Paths.through("boundary", [np.c_[xs, f]], "f"),
        Paths.through("slack", np.stack([fit.X, edge], axis=1)[is_out], "slack"),
        Markers("ring", fit.X[svr.support_], "support vector", handles=svr.support_),
    ]
    inside = counted(len(x) - len(svr.support_), "point")
    about = (
        f"Regression with ε = {number(epsilon)} and {counted(len(svr.support_), 'support vector')}."
    )
    return Exhibit(
        plane.picture(state.scene, fit, under=marks, about=about),
        Note(f"Strictly inside the tube, with α = 0 and no say in f: {inside}."),
        readouts=[
            Readout("Support vectors", str(len(svr.support_)), f"{is_out.sum()} outside the tube"),
            Readout("R²", number(svr.score(x[:, None], targets)), "on these points"),
        ],
    )


def ranking(state: BeyondLesson, fit: Fit) -> Exhibit:
    scene, range = state.scene, state.scene.view.range
    if len(set(fit.classes.tolist())) < 2:
        return Exhibit(
            plane.picture(scene, fit), Note("Choose another rank above, and add a point.")
        )
    machine = RankSVM(fit.kernel, scene.learner.C).fit(fit.X, fit.classes)
    scores, (xs, ys) = machine.decision_function(fit.X), grid_over(range, 120)

    def marks() -> Iterator[Mark]:
        if np.ptp(scores) < 1e-9:
            return
        f = Contours(
            xs,
            ys,
            fit.kernel.expand_on_grid(machine.support_vectors_, machine.dual_coef_, 0, xs, ys),
        )
        for level in np.linspace(scores.min(), scores.max(), 7):
            yield from (f.area("shade-1", above=level), f.line(level, "mesh", "equal score"))
        if isinstance(fit.kernel, Linear):
            unit, middle = annotations.label_height(range), annotations.middle_of(range)
            along = machine.coef_ / np.linalg.norm(machine.coef_)
            across = annotations.across(along)
            feet = middle + np.outer((fit.X - middle) @ along, along)
            yield Paths.through("guide", np.stack([fit.X, feet], axis=1))
            axis = annotations.straight(across, -float(across @ middle), range)
            yield Paths.through("slack", [axis])
            yield annotations.arrow(middle, middle + 14 * unit * along, 2 * unit, "vector")
            yield Markers("speck", feet)
            yield annotations.beside(middle + 14 * unit * along + unit * across, across, "w", range)

    in_order = percent(machine.score(fit.X, fit.classes))
    note = "Only the order of the scores matters, so there is no b and no boundary."
    if isinstance(fit.kernel, Linear):
        note = (
            f"w = {vector(machine.coef_)}. Each point's shadow on it is its place in the ranking."
        )
    if machine.sampled_:
        note += " It was trained on a sample of 2,500 pairs."
    return Exhibit(
        plane.picture(
            scene, fit, under=marks(), about=f"A ranking with {in_order} of pairs in order."
        ),
        Note(note),
        readouts=[
            Readout("Pairs", f"{machine.pairs_:,}", "of different rank"),
            Readout("In the right order", in_order),
        ],
    )


def _curve(outlier: float = 0) -> Data:
    x = np.linspace(-3.6, 3.6, 25)
    y = 1.3 * np.sin(1.1 * x) + np.random.RandomState(2).normal(0, 0.3, len(x))
    y[9] += outlier
    return Data(
        tuple((a, b, 0) for a, b in np.c_[x, y].tolist()), axes=("x", "target"), classes=("points",)
    )


_REGRESSION = BeyondLesson(Scene(_curve(), Learner(C=2, gamma=0.3), View(layers=())), "regression")
REGRESSION = Step(
    "Regression",
    _REGRESSION,
    regression,
    controls=lambda state: [knob("ε", "epsilon", 0.02, reach=(0, 2)), *settings(state)],
    tries={
        "ε = 0: every point counts": varied(_REGRESSION, epsilon=0.0),
        "A wide tube goes flat": varied(_REGRESSION, epsilon=2.0),
        "An outlier pulls no harder": varied(_REGRESSION, _curve(outlier=3.6)),
    },
    needs_machine=False,
    own_data=True,
    most_points=300,
)


def _ranked(by_distance: bool) -> Data:
    X = np.random.RandomState(5).uniform((-3, -2.3), (3, 2.3), (20, 2))
    merit = -np.linalg.norm(X, axis=1) if by_distance else X @ (1, 0.6)
    ranks = merit.argsort().argsort() // 5
    points = tuple((x, y, k) for (x, y), k in zip(X.tolist(), ranks.tolist(), strict=True))
    return Data(points, classes=("rank 1, worst", "rank 2", "rank 3", "rank 4, best"))


_RANKING = BeyondLesson(
    Scene(_ranked(False), Learner("linear", gamma=0.2), View(layers=())), "ranking"
)
RANKING = Step(
    "Ranking",
    _RANKING,
    ranking,
    controls=settings,
    tries={
        "The best are in the middle": varied(_RANKING, _ranked(True)),
        "An RBF kernel orders them": varied(_RANKING, _ranked(True), kernel="rbf", C=10.0),
    },
    needs_machine=False,
    own_data=True,
    most_points=100,
    given=(*(role for role in GIVEN if role != "mesh"), "class-2", "class-3"),
)
