"""What holds for every step: its data, its settings, and what it hands out."""

import io
import re
import runpy

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from pytest import approx
from sentences import ids_in, messages_in, note_ids, values_of
from sklearn import svm
from walks import EVERY_STEP, screen_of

from svm_core.solver.problem import Certificate
from svm_lab.blocks import scene_controls
from svm_lab.demos.beyond import many_classes, probabilities, quantities
from svm_lab.demos.diffusion import triangle
from svm_lab.demos.generalisation import risk, shattering
from svm_lab.demos.kernels import lifting
from svm_lab.demos.margin import margin
from svm_lab.demos.solver import decomposition
from svm_lab.demos.solver.smo import SMO
from svm_lab.demos.solver.state import END
from svm_lab.demos.step import with_changes
from svm_lab.demos.views import demo_view, fit_demo
from svm_lab.formats import data_exports
from svm_lab.formats.document import with_view
from svm_lab.formats.figures import Figure, pictures
from svm_lab.scene import examples, sources
from svm_lab.scene.fitting import Fitted, fit
from svm_lab.scene.hover import Hover
from svm_lab.scene.scene import Data, Learner, Scene
from svm_lab.tables.bundled import TABLES, Excerpt
from svm_lab.tools.compare import comparison
from svm_lab.tools.compare.state import Axis, Comparison

each_step = pytest.mark.parametrize("step", EVERY_STEP, ids=lambda step: step.title)
WITH_POINTS = [step for step in EVERY_STEP if step.max_points]
with_points = pytest.mark.parametrize("step", WITH_POINTS, ids=lambda step: step.title)


@with_points
@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf", "sigmoid"])
def test_every_setting_that_applies_has_a_control_or_is_named(step, kernel):
    offered = [name for c in step.controls(step.start) if c.id == "kernel" for name in c.options]
    state = with_changes(step.start, kernel=kernel) if kernel in offered else step.start
    learner, view = state.scene.learner, screen_of(state).view
    settings = (each.values for each in messages_in(view.footnote) if each.id == "caption.setting")
    stated = {each["symbol"].replace("γ", "gamma"): each["value"] for each in settings}
    applying = learner.kernel_parameters() | ({} if learner.hard else {"C": learner.C})
    for name in applying.keys() - scene_controls.ids(view.controls) - set(step.unused):
        assert stated[name] == applying[name]
        assert name in ("C", "coef0"), "Another kernel's control could change it unseen."


@pytest.mark.parametrize("step", [s for s in WITH_POINTS if s.offers], ids=lambda step: step.title)
def test_no_data_on_offer_is_a_dead_end(step):
    for name, source in step.offers.items():
        state = with_changes(step.start, sources.data_of(source))
        has_switch = "hard" in scene_controls.ids(step.controls(state))
        is_the_lesson = step in (margin.LINE, margin.HULLS)  # that no line splits some points
        assert has_switch or is_the_lesson or isinstance(fit_demo(state), Fitted), name
        if isinstance(source, Excerpt):
            species = TABLES[name].species
            for pair in zip(species, species[1:] + species[:1], strict=True):
                data = sources.excerpted(Excerpt(name, source.columns, pair))
                assert len(data.points) <= step.max_points


@with_points
def test_a_fit_that_does_not_converge_is_flagged_wherever_it_is_shown(step, monkeypatch):
    """No solve converges here. The points are new, so that no cache has them."""
    for module in ("solver.problem", "machines.binary_problems"):
        monkeypatch.setattr(
            f"svm_core.{module}.Certificate", lambda *fields: Certificate(*fields[:-1], 0.5)
        )
    (x, y, k), *others = step.start.scene.data.points
    data = replace(step.start.scene.data, points=((x + 0.017, y, k), *others))
    state = step.start.with_scene(replace(step.start.scene, data=data))
    shown = demo_view(state)
    assert shown.note.warning and shown.note.text[0].id.startswith("convergence.failed")
    assert shown.hover.text(0, 0, 0).endswith("not converged")
    for part, picture in enumerate(pictures(state)):
        assert picture.panels[0][0].footer == "not converged"
        assert Figure(state, part=part, feet=False).picture.panels[0][0].footer == "not converged"
        assert "Not converged" in Figure(state, part=part).caption()


def test_the_playground_and_compare_flag_it_too_even_while_presenting():
    scene = Scene(examples.OVERLAPPING, Learner("polynomial", C=1e6, degree=10, gamma=100))
    assert fit(scene).svc.certificate_.rounding > 1
    no_slider_to_move = with_view(scene, present=True, controls=("numbers",))
    assert note_ids(no_slider_to_move) == ["convergence.failed"]
    assert Hover.of(scene, fit(scene)).text(0, 0, None).endswith("not converged")
    assert pictures(scene)[0].panels[0][0].footer == "not converged"
    assert "not converged" in Figure(scene).caption()
    [[panel]] = comparison.picture(Comparison(scene, Axis("C", (1e6,)), None)).panels
    assert panel.footer.endswith("not converged")
    for state in (scene, Comparison(scene, Axis("C", (1e6,)), None)):
        assert Figure(state, feet=False).picture.panels[0][0].footer == "not converged"


def test_a_slight_shortfall_is_told_in_the_small_print_whatever_else_is_said():
    scene = Scene(examples.OVERLAPPING, Learner("polynomial", C=10, degree=10))
    assert not fit(scene).svc.converged_
    for screen in map(screen_of, (scene, with_view(scene, present=True))):
        assert not screen.view.note.warning and "convergence.slight" in ids_in(screen.view.footnote)


def test_a_remembered_sweep_is_flagged_again():
    state = with_changes(risk.RISK.start, gamma=10.0, degree=1)
    first, again = demo_view(state), demo_view(state)
    assert values_of(first.footnote, "convergence.failed-in-some")["fits"] == 9
    assert again.footnote == first.footnote and not first.plane.panels[0][0].footer


@each_step
def test_captions_and_alt_texts_have_no_blanks_and_no_instructions(step, views_once):
    for state in (step.start, *step.examples.values()):
        for part in range(len(pictures(state))):
            for question in (False, True):
                text = Figure(state, question=question, part=part).caption()
                assert not re.search(r"  | [,.]|\b0 \w+s for|Hover|Click|Drag|Choose|Slide", text)


def test_the_caption_of_class_weights_names_the_weight_in_use():
    figure = Figure(with_changes(probabilities.WEIGHTS.start, weight=20.0))
    assert values_of(figure.picture.description, "weights.setting") == {"weight": 20}


def test_hovering_tells_a_prediction_an_alpha_and_a_slack_in_regression():
    data = Data(((0, 0, 0), (2, 2, 0)), classes=("points",))
    state = with_changes(quantities.REGRESSION.start, data, kernel="linear", C=0.25, epsilon=0.25)
    hover = demo_view(state).hover  # both α at C, so w = ½ and b = ½
    assert values_of(hover.at_place(3, -1), "regression.f-at") == approx({"f": 2, "x": 3})
    _, values, where = hover.at_point(1)
    assert values.values == approx({"f": 1.5, "alpha": 0.25, "slack": 0.25})
    assert where.id == "regression.outside"


def test_a_point_on_the_edge_of_the_tube_is_not_inside_it():
    data = Data(((0, 1, 0), (2, 1, 0), (2, -1, 0)), classes=("points",))
    note = demo_view(with_changes(quantities.REGRESSION.start, data)).note.text
    assert values_of(note, "regression.tube")["count"] == 0


def test_hovering_tells_a_score_a_probability_and_a_documents_shares():
    ranked = with_changes(quantities.RANKING.start, Data(((0, 0, 0), (2, 0, 1))))  # w = (½, 0)
    assert hovered(ranked, [(3, 1)], "score") == approx([1.5])
    pair = with_changes(probabilities.PLATT.start, Data(((-3, 0, 0), (3, 0, 1))))
    assert hovered(pair, [(3, 0)], "p") == approx([2 / 3], abs=1e-4)
    told = demo_view(triangle.TRIANGLE.start).hover.at_point(0)
    assert values_of(told, "documents.shares") == approx({"sun": 0.8, "rain": 0.1, "wind": 0.1})


def test_the_triangle_stays_when_the_documents_go():
    for points in ((), ((0, 0, 1),)):
        plane = demo_view(with_changes(triangle.TRIANGLE.start, Data(points, axes=("", "")))).plane
        assert {mark.text for mark in plane.marks() if mark.role == "name"} == set(triangle.WORDS)


@pytest.mark.parametrize("learner", [{}, {"kernel": "polynomial", "degree": 1}], ids=str)
def test_a_labelling_with_no_boundary_gets_its_reason(learner):
    shown = demo_view(with_changes(shattering.SHATTERING.examples["three in a row"], **learner))
    [[(_, reason)]] = [table.rows for table in shown.calculations]
    terms = re.findall(
        r"([\d.]+) \D+(\d)", f"{reason.values['negative']} {reason.values['positive']}"
    )
    assert terms == [("0.5", "1"), ("0.5", "2"), ("1", "3")]
    roles = [mark.role for mark in shown.plane.marks()]
    assert roles.count("name") == 3 and "witness" not in roles[roles.index("class-1") :]


def test_chunks_show_the_boundary_and_the_dual_that_they_are_heading_for():
    state = decomposition.CHUNKS.examples["the problem of “SMO steps”"]
    assert state.scene == SMO.start.scene
    result = fit_demo(state)
    theirs = svm.SVC(kernel="linear", tol=1e-6).fit(result.X, result.classes)
    dual = np.abs(theirs.dual_coef_).sum() - (theirs.coef_**2).sum() / 2
    first, last = (demo_view(with_changes(state, position=k)) for k in (1, END))
    [ghost] = [mark for mark in first.plane.marks() if mark.role == "ghost"]
    assert theirs.decision_function(ghost.vertices) == approx(0, abs=1e-4)
    assert float(first.readouts[1].value) < 0.9 * dual
    assert float(last.readouts[1].value) == approx(dual, rel=1e-4)
    assert first.readouts[1].detail.values["dual"] == approx(dual, rel=1e-4)


def run(state, tmp_path):
    (tmp_path / "script.py").write_text(data_exports.script(state), encoding="ascii")
    return runpy.run_path(tmp_path / "script.py")


def hovered(state, places, name):
    """Return the last value of this name in the tooltip at each place."""
    tooltips = (messages_in(screen_of(state).hover.at_place(*place)) for place in places)
    return [[each.values[name] for each in lines if name in each.values][-1] for lines in tooltips]


PLACES = np.random.RandomState(0).uniform(-2.5, 2.5, (60, 2)).round(2)


@pytest.mark.parametrize("scheme", ["ava", "ova"])
def test_the_script_of_many_classes_names_the_same_winners_ties_included(scheme, tmp_path):
    state = with_changes(many_classes.CLASSES.examples["a three-way tie"], scheme=scheme)
    places = [*PLACES.tolist(), (0.25, 0.25)]
    winners = [tally.values["name"][-1] for tally in hovered(state, places, "tally")]
    assert ["ABC"[int(k) - 1] for k in run(state, tmp_path)["model"].predict(places)] == winners


@pytest.mark.parametrize(
    ("state", "predict"),
    [
        (
            with_changes(probabilities.WEIGHTS.start, weight=20.0),
            lambda m, X: m.decision_function(X),
        ),
        (quantities.REGRESSION.start, lambda m, X: m.predict(X[:, :1])),
        (lifting.LINE.start, lambda m, X: m.decision_function(X[:, :1] ** [1, 2])),
        (lifting.SPACE.start, lambda m, X: m.decision_function(np.c_[X, (X**2).sum(axis=1)])),
        (triangle.TRIANGLE.start, lambda m, X: m.decision_function(triangle.shares(X))),
    ],
    ids=["weights", "regression", "line", "space", "documents"],
)
def test_the_script_gives_the_f_on_screen(state, predict, tmp_path):
    on_screen = hovered(state, PLACES, "f")
    assert predict(run(state, tmp_path)["model"], PLACES) == approx(on_screen, rel=0.01, abs=0.005)


@pytest.mark.parametrize("data", [None, examples.drawn("blobs", 12, variance=1.5)])
def test_the_script_of_probabilities_gives_those_on_screen(data, tmp_path):
    state = with_changes(probabilities.PLATT.start, data)
    on_screen = hovered(state, PLACES, "p")
    p = run(state, tmp_path)["platt"].predict_proba(PLACES)[:, 1]
    assert p == approx(on_screen, abs=0.002)


def test_the_script_of_documents_prints_the_accuracies_on_screen(tmp_path, capsys):
    run(triangle.TRIANGLE.start, tmp_path)
    printed = re.findall(r"accuracy of ([\d.]+)%", capsys.readouterr().out)
    shown = [readout.value.rstrip("%") for readout in demo_view(triangle.TRIANGLE.start).readouts]
    assert list(map(float, printed)) == list(map(float, shown))


@pytest.mark.parametrize("step", [lifting.LINE, lifting.SPACE], ids=["line", "space"])
def test_before_the_lift_no_machine_is_on_show(step):
    shown = demo_view(with_changes(step.start, lift=0.0))
    roles = {mark.role for picture in shown.pictures for mark in picture.marks()}
    assert "class-0" in roles and not roles & {"boundary", "ring", "region-0", "curve-1"}
    assert not shown.calculations
    assert "result.facts" not in ids_in([picture.description for picture in shown.pictures])
    assert ids_in(shown.hover.at_place(0, 0)) == ["hover.place"]


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
def test_the_script_of_a_ranking_gives_the_scores_on_screen(kernel, tmp_path):
    state = with_changes(quantities.RANKING.start, kernel=kernel)
    places = [point[:2] for point in state.scene.data.points]
    on_screen = hovered(state, places, "score")
    assert run(state, tmp_path)["scores"] == approx(on_screen, rel=0.01, abs=0.005)


def test_the_script_of_a_comparison_fits_its_rivals(tmp_path):
    rivals = Axis("classifier", ("svm", "neighbours", "tree", "network"))
    state = Comparison(Scene(examples.OVERLAPPING), rivals, None)
    ran, panels = run(state, tmp_path), sum(comparison.picture(state).panels, ())
    assert len({type(model) for model in ran["models"]}) == 4
    errors = [(model.predict(ran["X"]) != ran["y"]).sum() for model in ran["models"]]
    assert errors == [int(panel.footer.split()[0]) for panel in panels]


def test_a_table_is_headed_by_what_it_holds():
    def table(step):
        return pd.read_csv(io.StringIO(data_exports.csv_text(step.start)))

    regression = table(quantities.REGRESSION)
    assert list(regression) == ["x", "target"]
    assert regression.to_numpy().tolist() == [
        [x, y] for x, y, _ in quantities.REGRESSION.start.scene.data.points
    ]
    assert list(table(quantities.RANKING)) == ["x1", "x2", "rank"]
    first = {"sun": 0.8, "rain": 0.1, "wind": 0.1, "label": -1}
    assert table(triangle.TRIANGLE).iloc[0].to_dict() == approx(first, abs=1e-3)
