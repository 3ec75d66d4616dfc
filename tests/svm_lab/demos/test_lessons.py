"""What the lessons show, and that each example shows what its label says."""

import numpy as np
import pytest
from matplotlib.path import Path
from oracles import value
from pytest import approx
from sentences import ids_in, note_ids, values_of
from walks import EVERY_STEP, screen_of

from svm_core import SVC, InvalidInput, simple
from svm_lab.course.changes import changed
from svm_lab.demos.beyond import many_classes, probabilities, quantities
from svm_lab.demos.generalisation import calculator, risk, shattering, truth
from svm_lab.demos.kernels import kernel_matrix, kernel_trick, lifting
from svm_lab.demos.margin import duality, margin
from svm_lab.demos.slack import slack
from svm_lab.demos.solver import decomposition
from svm_lab.demos.solver.newton import NEWTON
from svm_lab.demos.solver.smo import SMO
from svm_lab.demos.solver.state import END
from svm_lab.demos.step import with_changes
from svm_lab.demos.views import demo_view, fit_demo
from svm_lab.formats import document, open_saved
from svm_lab.formats.figures import Figure, pictures
from svm_lab.scene import annotations, examples
from svm_lab.scene.scene import Data
from svm_lab.text.messages import in_words

TO_THE_END = f"position = {END}"


def pressed(step, *changes):
    """Its start, after some changes. An example is named by any part of its name."""
    state = step.start
    for change in changes:
        examples = [each for name, each in step.examples.items() if change in name]
        state = examples[0] if examples else changed(state, change)
    return state


def numbers(state):
    return {readout.label: readout.value for readout in screen_of(state).frame["readouts"]}


def calculations(state):
    return [" ".join(row) for table in screen_of(state).frame["working"] for row in table.rows]


def marks(picture, role):
    return [mark for mark in picture.marks() if mark.role == role]


def said(state, id):
    """Return the values of one of the note's messages."""
    return values_of(screen_of(state).view.note.text, id)


def test_ones_own_line_is_measured_and_the_optimum_stays_hidden_until_revealed():
    state = with_changes(margin.START, Data(((-1, 0, 0), (3, 0, 1))), start=(0, 1), end=(0, -1))
    assert list(numbers(state).values()) == ["0", "2", "?", "?"]
    assert not marks(demo_view(state).plane, "boundary")
    assert "result.width" not in ids_in(demo_view(state).plane.description)
    assert list(numbers(with_changes(state, revealed=True)).values()) == ["0", "2", "4", "50%"]
    assert numbers(with_changes(state, start=(0, -1), end=(0, 1))) == numbers(state)
    assert numbers(with_changes(state, start=(-2, 1), end=(-2, -1)))["Your errors"] == "1"
    assert 0 < float(numbers(pressed(margin.LINE, "barely"))["Your width"]) < 0.1
    assert "own-line.midway" in note_ids(pressed(margin.LINE, "midway"))


def test_rescaling_w_moves_the_functional_margin_but_not_the_line():
    before, after = margin.WIDTH.start, pressed(margin.WIDTH, "scale = 2")
    assert list(numbers(before).values()) == ["1", "0.8"]
    assert list(numbers(after).values()) == ["2", "0.8"]
    assert calculations(before)[-1] == "2/‖w‖ = |d₂ − d₁| = 1.6"
    assert "width.wrong-scale" in note_ids(after)
    [line] = marks(demo_view(after).plane, "boundary")
    assert line.vertices @ [0.75, 1] == approx(4)


def test_the_shortest_segment_between_the_hulls():
    state = with_changes(margin.HULLS.start, Data(((0, 0, 0), (2, 0, 1), (0, 1, 1), (3, 2, 1))))
    [segment] = marks(demo_view(state).plane, "vector")
    assert segment.vertices == approx(np.array([[0, 0], [0.4, 0.8]]))
    assert set(numbers(state).values()) == {"0.894"}
    assert len(fit_demo(pressed(margin.HULLS, "corner")).svc.support_) == 2
    assert "obstacle.hulls-meet" in note_ids(pressed(margin.HULLS, "meet"))


def test_primal_dual_and_probe_by_hand():
    state = pressed(duality.DUAL, "by hand")
    assert numbers(state) == {"Primal": "2.5", "Dual": "2.5"}
    assert "Σαyx = −2.5 (0, 0) + 0.5 (2, 0) + 2 (0, 1)" in calculations(state)
    terms = [
        row.split()[-1] for row in calculations(with_changes(state, step="probe", probe=(3, 1)))
    ]
    assert terms == ["0", "3", "2", "−1", "4"]
    assert numbers(pressed(duality.PROBE, "probe-a-support-vector"))["f(x)"] == "1"


def test_deleting_all_other_points_moves_nothing():
    state = pressed(duality.DUAL, "30 points")
    [button] = demo_view(state).controls
    before, after = (
        fit_demo(state),
        fit_demo(with_changes(state, Data(tuple(button.changes["points"])))),
    )
    assert len(after.X) <= 3
    assert (*after.svc.w_, after.svc.b_) == approx((*before.svc.w_, before.svc.b_))


def test_an_outlier_squeezes_then_breaks_the_hard_margin_and_slack_mends_it():
    assert calculations(slack.OUTLIER.start)[-1] == " = 2.6"  # w = (1, 1), and one ξ = 1.6
    assert float(numbers(pressed(slack.OUTLIER, "hard = yes"))["Margin width"]) < 0.3
    assert "obstacle.hulls-meet" in note_ids(pressed(slack.OUTLIER, "no hard"))
    assert float(numbers(pressed(slack.OUTLIER, "no hard", "C = 1"))["Margin width"]) > 1.5


def test_the_hinge_charges_more_than_the_errors():
    for words, errors in (("far error", "1"), ("without", "0")):
        hinge, zero_one = numbers(pressed(slack.LOSS, words)).values()
        assert zero_one == errors and float(hinge) > 3


def test_along_c_the_margin_narrows_and_then_c_stops_mattering():
    path = slack.sweep(pressed(slack.PATH, "stops").scene.data)
    assert np.diff(path.width).max() < 1e-9 and (path.support[0], path.support[-1]) == (12, 3)
    assert np.ptp(path.alpha[slack.CS > 1], axis=0) == approx(0, abs=1e-9)
    assert numbers(pressed(slack.PATH, "C = 0.003"))["Support vectors"] == "60"


def test_a_lifted_line_by_hand_in_both_views():
    # (0,0)− against (±2,4)+: the boundary is x² = 2.
    state = with_changes(lifting.LINE.start, Data(((-2, 0, 1), (0, 0, 0), (2, 0, 1))))
    assert calculations(state) == ["f = 0 x + 0.5 x² − 1", "f = 0 at x = −1.41 and 1.41"]
    [cuts] = marks(demo_view(state).plane, "boundary")
    assert np.abs(cuts.vertices[:, 0]) == approx(2**0.5, abs=1e-3)
    assert "lift.line-fails" in note_ids(pressed(lifting.LINE, "four runs"))


def test_circles_need_the_bowl_and_xor_the_saddle():
    circles, xor = lifting.SPACE.start, pressed(lifting.SPACE, "bowl")
    for state, right, wrong in ((circles, "bowl", "saddle"), (xor, "saddle", "bowl")):
        assert not fit_demo(with_changes(state, shape=right)).wrong.any()
        assert fit_demo(with_changes(state, shape=wrong)).wrong.mean() > 0.1


def test_from_straight_above_the_lifted_points_are_the_plane_again():
    flat, lifted = pictures(pressed(lifting.SPACE, "turn = 0; tilt = 90"))
    [before], after = (
        marks(flat, "class-1"),
        np.vstack([m.vertices for m in marks(lifted, "class-1")]),
    )
    zoom = np.ptp(after, axis=0) / np.ptp(before.vertices, axis=0)
    assert zoom[0] == approx(zoom[1])
    assert after == approx(zoom[0] * before.vertices)


def test_the_long_way_and_the_short_way_agree_and_features_multiply():
    for state, expected in zip(
        (
            kernel_trick.TRICK.start,
            *(pressed(kernel_trick.TRICK, w) for w in ("coef0 = 0", "degree = 6")),
        ),
        ("4", "1", "64"),
        strict=True,
    ):
        assert list(numbers(state).values()) == [expected, expected]
    assert "√2 x₁x₂ 2.83 −4.24 −12" in calculations(kernel_trick.TRICK.start)
    assert numbers(kernel_trick.COUNT.start)["Work for Φ(u)·Φ(v)"] == f"{102 * 101 // 2:,}"


def test_tanh_breaks_mercers_condition_and_a_quadratic_has_rank_six():
    assert numbers(kernel_matrix.GRAM.start) == {"Positive": "24", "Negative": "0"}
    assert (
        int(
            numbers(pressed(kernel_matrix.GRAM, "kernel = sigmoid; gamma = 1; coef0 = -1"))[
                "Negative"
            ]
        )
        > 0
    )
    assert numbers(pressed(kernel_matrix.GRAM, "kernel = polynomial; degree = 2; coef0 = 1")) == {
        "Positive": "6",
        "Negative": "0",
    }


@pytest.mark.parametrize(("h", "bound"), [(1, "0.316"), (2, "0.386"), (10, "0.661")])
def test_the_notes_worked_example_with_natural_logarithms(h, bound):
    assert calculations(with_changes(pressed(calculator.CALCULATOR, "poorest"), h=h))[-1].endswith(
        bound
    )


def test_the_n_needed_is_the_least_that_meets_the_goal():
    state = calculator.CALCULATOR.start
    n = said(state, "calculator.points-needed")["n"]
    bound = [0.05 + np.sqrt((3 * (np.log(2 * k / 3) + 1) + np.log(40)) / k) for k in (n - 1, n)]
    assert bound[0] >= 0.2 > bound[1]


def test_every_tile_sets_its_own_labelling():
    counts = [numbers(state)["Solved"] for state in shattering.SHATTERING.examples.values()]
    assert counts == ["14 of 16", "6 of 8", "256 of 256"]
    state = pressed(shattering.SHATTERING, "four")
    [tiles] = demo_view(state).beside
    labels = {spot.tip.id: set() for spot in tiles.spots}
    for spot in tiles.spots:
        labels[spot.tip.id].add(tuple(k for _, _, k in spot.sets[0][1]))
    assert (
        labels["shattering.unsolved"] == {(0, 0, 1, 1), (1, 1, 0, 0)}
        and len(labels["shattering.solved"]) == 14
    )


def test_the_bound_finds_the_circles_degree_but_is_too_timid_for_the_moons():
    def picks(state):
        return [readout.detail.values["value"] for readout in demo_view(state).readouts]

    assert picks(risk.RISK.start) == [8, 2, 2]
    assert picks(pressed(risk.RISK, "timid"))[1:] == [1, 4]
    training, _, true = risk.ladder(
        risk.RISK.start.scene.data, pressed(risk.RISK, "kernel = rbf; gamma = 100").scene.learner
    )
    assert training[-1] == 0 and true[-1] > 3 * true.min()


def test_the_bounds_lie_above_the_truth_and_leave_one_out_near_it():
    for state in (truth.TRUTH.start, *truth.TRUTH.examples.values()):
        fit = fit_demo(state)
        *bounds, held_out = truth.estimates(fit)
        true_error = state.scene.data.generator.true_error(fit.grid)
        assert held_out.value == approx(true_error, abs=0.1)
        assert sum(b.value is not None for b in bounds) >= 3
        assert all(b.value is None or b.value >= max(true_error, held_out.value) for b in bounds)


def test_the_drawn_ball_holds_every_point_and_touches_some():
    [ring] = marks(demo_view(truth.TRUTH.start).plane, "reach")
    centre, rim = ring.split()[1]
    distances = np.linalg.norm(fit_demo(truth.TRUTH.start).X - centre, axis=1)
    assert np.sort(distances)[-2:] == approx(np.linalg.norm(rim - centre))


@pytest.mark.parametrize(
    "state",
    [
        pressed(SMO, TO_THE_END),
        with_changes(pressed(SMO, TO_THE_END), C=1e5),
        pressed(decomposition.CHUNKS, TO_THE_END),
        pressed(decomposition.MERGE, TO_THE_END),
    ],
)
def test_the_last_picture_of_a_run_is_the_engines_optimum(state):
    assert {"smo.optimum", "smo.optimum-by-newton", "chunks.optimum"} & set(note_ids(state))
    assert demo_view(state).shown.svc.margins_ == approx(fit_demo(state).svc.margins_, abs=1e-6)


def test_smo_takes_one_step_for_two_points_and_is_clipped_by_a_small_c():
    assert demo_view(pressed(SMO, "two points")).controls[0].stops == [0, 1]
    for position in range(1, 6):
        view = demo_view(with_changes(pressed(SMO, "C = 0.01"), position=position))
        assert "smo.clipped-length" in ids_in(view.calculations[0].rows)
    assert said(NEWTON.start, "newton.plain-unfinished") == {"count": 10_000}
    assert "newton.plain-steps" in note_ids(pressed(NEWTON, "C = 1"))


def test_merging_once_misses_a_support_vector():
    state = pressed(decomposition.MERGE, "position = 3")
    [missed] = marks(demo_view(state).plane, "chosen")
    assert missed.vertices.tolist() == [[2, 2]] and "merge.not-optimal" in note_ids(state)


def test_each_of_many_classes_has_its_own_region_and_a_tie_is_marked():
    def inside(picture, role, place):
        [area] = marks(picture, role)
        return sum(Path(outline).contains_point(place) for outline in area.split()) % 2 == 1

    state = pressed(many_classes.CLASSES, "pair")
    picture = demo_view(state).plane
    assert all(inside(picture, f"land-{k}", (x, y)) for x, y, k in state.scene.data.points)
    assert numbers(state)["Machines"] == "15"
    last = said(with_changes(state, machine=15), "classes.one-against-one")
    assert (last["positive"], last["negative"]) == ("class F", "class E")
    x, y, _ = next(point for point in state.scene.data.points if point[2] == 4)  # in the middle
    assert not inside(picture, "tie", (x, y))
    assert inside(demo_view(pressed(many_classes.CLASSES, "no line")).plane, "tie", (x, y))
    assert inside(demo_view(pressed(many_classes.CLASSES, "tie")).plane, "tie", (0.25, 0.25))


def test_a_weight_rescues_the_rare_class_and_even_odds_leave_the_boundary():
    assert numbers(probabilities.WEIGHTS.start)["Missed of +1"] == "50%"
    assert numbers(pressed(probabilities.WEIGHTS, "weight = 100"))["Missed of +1"] == "0%"
    state = pressed(probabilities.PLATT, "leaves")
    fit, [even] = fit_demo(state), marks(demo_view(state).plane, "curve-1")
    svc = SVC(fit.kernel, fit.svc.C, probability=True).fit(fit.X, fit.classes)
    assert svc.predict_proba(even.vertices) == approx(0.5)
    assert np.abs(svc.decision_function(even.vertices)).min() > 0.5


def test_a_border_between_classes_is_straight_and_a_tie_is_explained():
    pair = Data(((-1, -0.02, 0), (1, 0.02, 1)), classes=many_classes.NAMES)
    [border] = marks(demo_view(with_changes(many_classes.CLASSES.start, pair)).plane, "measure")
    assert np.abs(border.vertices @ [1, 0.02]).max() < 0.001  # a cell is 0.04 wide
    ballot = demo_view(pressed(many_classes.CLASSES, "tie")).hover.at_place(0.25, 0.25)[1:]
    assert [values_of(line, "classes.votes")["count"] for line in ballot] == [1, 1, 1]
    assert [line.id == "classes.winner" for line in ballot] == [False, False, True]


def test_a_label_turns_away_from_another_point():
    down, range = np.array([0.0, -1.0]), (-4, 4, -3, 3)
    free, crowded = (
        annotations.tag(np.zeros(2), down, "α = 1", np.array([other]), range).vertices[0]
        for other in ((3, 3), (0, -0.5))
    )
    assert free[0] == 0 and free[1] < 0 and abs(crowded[0]) > 0.3


def test_the_tube_and_the_ranking():
    assert [
        numbers(pressed(quantities.REGRESSION, k))["Support vectors"]
        for k in ("epsilon = 0", "epsilon = 2")
    ] == [
        "25",
        "0",
    ]
    line, curved = (
        numbers(pressed(quantities.RANKING, "middle", *more))["In the right order"]
        for more in ([], ["kernel = rbf; C = 10"])
    )
    assert float(line[:-1]) < 80 and curved == "100%"


def test_too_many_points_are_refused_in_words():
    crowded = with_changes(shattering.SHATTERING.start, truth.TRUTH.start.scene.data)
    assert said(crowded, "obstacle.too-many-points") == {"limit": 8}


def test_a_lesson_refuses_a_kernel_that_it_cannot_teach():
    text = document.to_json(margin.START).replace(b'"linear"', b'"rbf"')
    with pytest.raises(document.BadDocument, match="needs the linear kernel"):
        document.from_json(text)


def test_every_kind_of_mark_is_drawn_in_a_file_that_reopens(rough_figures, views_once):
    """A picture is drawn only if it has something that none before it had."""
    seen = set()
    for step in EVERY_STEP:
        for part, picture in enumerate(pictures(step.start)):
            kinds = {(type(mark), mark.role.rstrip("0123456789")) for mark in picture.marks()}
            kinds |= {type(step.start), (picture.framed, picture.scales is None)}
            if not kinds <= seen:
                assert open_saved.from_file(Figure(step.start, part=part).file("svg")) == step.start
            seen |= kinds


@pytest.mark.parametrize("step", EVERY_STEP, ids=lambda step: step.title)
def test_each_picture_has_a_caption_and_a_question_leaks_nothing(step, views_once):
    state = step.start
    assert len(pictures(state)) == step.pictures
    for part in range(step.pictures):
        answer, question = Figure(state, part=part), Figure(state, question=True, part=part)
        assert len(answer.alt_text()) > 30 and answer.alt_text() in answer.caption()
        assert question.picture.ticks() == answer.picture.ticks()
        roles = {mark.role for mark in question.picture.marks()}
        assert not roles & {"boundary", "region-1", "free", "label", "bar", "curve-0", "band"}
        assert roles or question.picture.framed
    with pytest.raises(InvalidInput, match="no picture"):
        Figure(state, part=step.pictures).file("svg")


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_code_on_show_takes_the_step_on_show_with_the_values_beside_it(kernel):

    start = with_changes(SMO.start, examples.drawn("moons", 20), kernel=kernel, code=True)
    result = fit_demo(start)
    for position in range(1, 9):
        before, after = (
            demo_view(with_changes(start, position=k)) for k in (position - 1, position)
        )
        names = vars(simple) | {
            "C": 1.0,
            "tolerance": 1e-9,
            "alpha": before.shown.svc.alpha_.copy(),
        }
        names |= {"K": result.kernel(result.X, result.X), "y": result.signs}
        exec("for _ in [0]:\n" + "".join(f"    {line}\n" for line, _ in after.listing), names)
        assert names["alpha"] == approx(after.shown.svc.alpha_, abs=1e-9)
        told = {line.split()[0]: in_words(text).split()[-1] for line, text in after.listing if text}
        i, j = names["i"], names["j"]
        assert (told.pop("i"), told.pop("j")) == (str(i + 1), str(j + 1))
        for name, text in told.items():
            index = {"rise": "[i]", "t": "", "alpha[i]": "", "alpha[j]": ""}.get(name, "[j]")
            assert value(text) == approx(eval(name + index, names), rel=0.006), name


def test_the_probe_s_label_keeps_clear_of_a_support_vector_s():
    marks = demo_view(pressed(duality.PROBE, "probe-a-support-vector")).plane.marks()
    heights = {m.text[:2]: m.vertices[0, 1] for m in marks if m.role == "label"}
    assert heights["f "] < 0.6 < heights["α₈"]  # the point is at (1.2, 0.6)
