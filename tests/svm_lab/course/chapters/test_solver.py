"""What the chapter on the solver says of its pictures, against LIBSVM and an SMO done by hand."""

import numpy as np
import pytest
from claims import after, libsvm, margins, measure, opening
from oracles import points
from pytest import approx
from sklearn import svm

from svm_lab.demos.solver import decomposition, runs


def by_hand(state):
    """Yield each step as the prose gives it: the pair from 1, slope, curvature, t and all c."""
    (X, y), C = points(state), state.scene.learner.C
    c = np.zeros(len(y))
    while True:
        g = y - X @ (c @ X)
        rise, fall = np.maximum(0, y * C) - c, c - np.minimum(0, y * C)
        i = np.argmax(np.where(rise > 1e-12, g, -np.inf))
        slope, eta = g[i] - g, ((X - X[i]) ** 2).sum(axis=1)
        if not (can_gain := (fall > 1e-12) & (slope > 1e-9)).any():
            return
        j = np.flatnonzero(can_gain)[np.argmax(slope[can_gain] ** 2 / (2 * eta[can_gain]))]
        t = min(slope[j] / eta[j], rise[i], fall[j])
        c = c.copy()
        c[[i, j]] += t, -t
        yield (i + 1, j + 1), slope[j], eta[j], t, c


@pytest.fixture(scope="module")
def steps():
    return list(by_hand(opening("solver", "smo")))


def dual_of(machine, X):
    c = machine.dual_coef_[0]
    return (
        abs(c).sum() - c @ (machine.decision_function(X[machine.support_]) - machine.intercept_) / 2
    )


def test_the_gram_matrix_of_100000_points_fills_80_gigabytes():
    assert 100_000**2 * np.dtype(float).itemsize == 80 * 10**9


def test_the_figures_take_the_steps_that_the_prose_derives(steps):
    """Rounding breaks a tie at the sixth step, so the prose speaks of none past the fourth."""
    for k, (pair, slope, eta, t, c) in enumerate(steps[:5], start=1):
        state = opening("solver", "smo", f"position = {k}")
        move = runs.run(state.scene.data, state.scene.learner, 300).replay.move(k)
        assert (move.i + 1, move.j + 1) == pair
        (X, y), w = points(state), c @ points(state)[0]
        free = (abs(c) > 1e-9) & (abs(c) < 1 - 1e-9)
        b = (y - X @ w)[free].mean()
        primal = w @ w / 2 + np.maximum(0, 1 - y * (X @ w + b)).sum()
        dual = y @ c - w @ w / 2
        names = "slope", "curvature", "unclipped", "step-length", "primal", "dual", "gap"
        expected = slope, eta, slope / eta, t, primal, dual, primal - dual
        assert [measure(state, name) for name in names] == approx(expected, abs=1e-7)


def test_the_first_step_takes_the_first_plum_and_its_nearest_pear(steps):
    X, y = points(opening("solver", "pair"))
    pair, *numbers, c = steps[0]
    assert pair == (7, 3) and np.argmax(y > 0) == 6
    assert np.linalg.norm(X[:6] - X[6], axis=1).argmin() == 2
    assert X[[6, 2, 4]].tolist() == [[3.5, 5.5], [2, 3.5], [4, 2]]
    assert (X[6] - X[2]).tolist() == [1.5, 2]
    assert numbers == approx([2, 6.25, 0.32]) and c @ X == approx([0.48, 0.64])


def test_the_third_step_moves_two_plums(steps):
    _, y = points(state := after("solver", "pair", "third step"))
    assert [y[k - 1] for k in steps[state.position - 1][0]] == [1, 1]


def test_the_second_step_ends_in_the_corner_unless_c_is_5(steps):
    pair, slope, eta, t, c = steps[1]
    assert pair == (13, 5) and slope / eta > t == 1 and c[[12, 4]].tolist() == [1, -1]
    _, (same_pair, _, _, t, _), *_ = by_hand(after("solver", "clip", "to 5"))
    assert same_pair == pair and t == approx(slope / eta)


def test_the_fourth_step_is_clipped_where_plum_7_reaches_zero(steps):
    _, slope, eta, t, c = steps[3]
    assert t < slope / eta and steps[2][-1][6] > 0 == c[6]


def test_the_last_step_is_the_optimum_and_its_free_points_agree_on_the_bias(steps):
    state, c = after("solver", "choice", "end of the run"), steps[-1][-1]
    (X, y), machine = points(state), libsvm(state)
    assert c @ X == approx(machine.coef_[0], abs=1e-5)
    assert (y - X @ (c @ X))[[2, 7]] == approx(machine.intercept_[0], abs=1e-4)
    assert measure(state, "gap") == 0


def test_the_dual_always_rises_and_stays_below_a_primal_that_jumps_about():
    states = [opening("solver", "gap", f"position = {k}") for k in range(8)]
    primal, dual = (np.array([measure(s, name) for s in states]) for name in ("primal", "dual"))
    assert (np.diff(dual) > 0).all() and (np.diff(primal) > 0).sum() > 1
    assert dual.max() <= primal.min() + 1e-9
    assert opening("solver", "gap", place=1).position == 4


def test_the_second_step_gives_the_other_fruit_much_more_slack(steps):
    X, y = points(opening("solver", "gap"))

    def slack_of_the_others(c):
        scores = X @ (c @ X)
        b = (y - scores)[[2, 6]].mean()
        return np.delete(np.maximum(0, 1 - y * (scores + b)), [4, 12]).sum()

    assert slack_of_the_others(steps[1][-1]) > 2 * slack_of_the_others(steps[0][-1])


def test_plain_smo_finishes_at_c_10_and_not_in_10000_steps_at_c_10000():
    mild, high = opening("solver", "newton"), opening("solver", "newton", place=1)
    assert (mild.scene.learner.C, high.scene.learner.C) == (10, 10_000)
    assert (margins(mild) < 0).any()
    walk = runs.run(mild.scene.data, mild.scene.learner, 10_000).replay
    assert walk.finished and measure(mild, "steps") == len(walk) < 300
    X, _ = points(mild)
    assert walk.point(len(walk)).a @ X == approx(libsvm(mild).coef_[0], abs=1e-3)
    crawl = runs.run(high.scene.data, high.scene.learner, 10_000)
    assert not crawl.replay.finished
    assert measure(high, "steps-with-newton") == crawl.engine[-1].steps < 30
    assert crawl.engine[-1].certificate.dual > 1.02 * crawl.objectives[1][-1]


def test_the_last_chunk_is_the_largest_and_solves_the_whole_problem():
    state = after("solver", "chunks", "last chunk")
    rounds = decomposition.rounds(state.scene.data, state.scene.learner, state.chunk)
    sizes, (X, _), whole = [len(each.members) for each in rounds], points(state), libsvm(state)
    assert state.scene.learner.kernel == "rbf"
    assert len(rounds) == state.position and (sizes[-1], max(sizes), len(X)) == (20, 20, 300)
    assert (sizes[-1] ** 2, len(X) ** 2) == (400, 90_000)
    assert set(rounds[-1].support) == set(whole.support_)
    duals = [each.svc.certificate_.dual for each in rounds]
    assert (np.diff(duals) > 0).all() and duals[-1] == approx(dual_of(whole, X), rel=1e-5)


def test_merging_once_drops_the_point_with_the_largest_multiplier():
    X, y = points(state := opening("solver", "merge"))

    def trained(members):
        return svm.SVC(kernel="linear", C=1e6, tol=1e-8).fit(X[members], y[members])

    first, second, whole = trained([0, 1, 2]), trained([3, 4, 5]), libsvm(state)
    assert X[[2, 3]].tolist() == [[2, 2], [3, 2]] and y[2] != y[3]
    assert y[2] * first.decision_function(X)[2] == approx(1.4)
    merged = sorted([*first.support_, *(3 + second.support_)])
    assert merged == [0, 1, 3, 4]
    assert trained(merged).decision_function(X)[2] == approx(0, abs=1e-5)
    assert whole.support_[abs(whole.dual_coef_[0]).argmax()] == 2
