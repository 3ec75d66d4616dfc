"""Answers worked by hand, and faults that other SVM tools have shipped."""

import math

import numpy as np
import pytest
from pytest import approx

from svm_core import RBF, SVC, InvalidInput, Linear, NotConverged, NotSeparable, Polynomial, Sigmoid

CORNERS = [[1, 1], [-1, -1], [1, -1], [-1, 1]]
XOR = [1, 1, -1, -1]


def on_a_line(*xs):
    return [[x] for x in xs]


def test_four_points_with_a_hard_margin():
    svc = SVC(Linear(), math.inf).fit([[0, 0], [2, 0], [0, 1], [3, 2]], [-1, 1, 1, 1])
    assert svc.alpha_ == approx([5 / 2, 1 / 2, 2, 0], abs=1e-12)
    assert svc.w_ == approx([1, 2])
    assert svc.b_ == approx(-1)
    assert svc.width_ == approx(2 / math.sqrt(5))
    assert list(svc.support_) == [0, 1, 2]
    assert svc.margins_ == approx([1, 1, 1, 6])
    assert svc.converged_


def test_xor_with_a_quadratic_kernel_weights_every_corner_equally():
    svc = SVC(Polynomial(degree=2, gamma=1, coef0=1), C=math.inf).fit(CORNERS, XOR)
    assert svc.alpha_ == approx([1 / 8] * 4)
    assert svc.b_ == 0


@pytest.mark.parametrize("C", [1, 1e3, 1e5])
def test_a_large_c_takes_no_more_steps_than_a_small_one(C):
    svc = SVC(Linear(), C).fit(on_a_line(0, 1, 2, 3), [-1, 1, -1, 1])
    assert (svc.w_[0], svc.b_, svc.width_) == approx((2 / 3, -1, 3))
    assert svc.n_iter_ < 20


def test_a_tiny_alpha_is_kept():
    X = [[3, 50000], [4, 50000]]
    svc = SVC(Polynomial(2, 1, 0), C=1).fit(X, [-1, 1])
    assert svc.alpha_ == approx([4e-10, 4e-10], rel=1e-6)
    assert svc.decision_function(X) == approx([-1, 1], abs=1e-6)


def test_huge_kernel_values_are_solved_and_overflow_is_refused():
    X = on_a_line(-1000, 1000)
    svc = SVC(Polynomial(7, 1, 0)).fit(X, [-1, 1])
    assert svc.decision_function(X) == approx([-1, 1], abs=1e-6)
    with pytest.raises(InvalidInput, match="Scale the features"):
        SVC(Polynomial(61, 1, 0)).fit(X, [-1, 1])


def test_kernel_values_that_underflow_act_as_zero():
    svc = SVC(Linear()).fit(on_a_line(-1e-156, 1e-156), [-1, 1])
    assert list(svc.alpha_) == [1, 1]


def test_one_point_with_both_labels():
    svc = SVC(Linear()).fit(on_a_line(-2, 0, 0, 2), [-1, -1, 1, 1])
    assert (svc.w_[0], svc.b_) == approx((0.5, 0))


def test_the_width_is_undefined_when_w_is_zero():
    svc = SVC(Linear()).fit(on_a_line(2, 2), [-1, 1])
    assert (svc.b_, svc.w_norm_, svc.width_) == (0, 0, None)
    assert list(svc.predict(on_a_line(5))) == [-1]  # f = 0 predicts classes_[0]


def test_with_no_free_support_vector_b_is_the_middle_of_its_interval():
    svc = SVC(Linear(), 0.01).fit(on_a_line(0, 1, 3, 7), [-1, -1, 1, 1])
    assert (svc.w_[0], svc.b_) == approx((0.09, -0.315))
    assert svc.at_bound_.all()


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_row_order_does_not_flip_the_sign(order):
    svc = SVC(Linear()).fit(np.array([[0], [2]])[order], np.array([0, 1])[order])
    assert svc.decision_function([[3]]) == approx([2])


def test_a_large_offset_leaves_distances_alone():
    X = on_a_line(1_700_000_000, 1_700_000_001)
    svc = SVC(RBF(1), 10).fit(X, [-1, 1])
    assert svc.alpha_ == approx([1.581977] * 2, abs=1e-6)
    assert svc.decision_function(X) == approx([-1, 1])


def test_an_indefinite_kernel_stops_and_has_no_width():
    X = on_a_line(1, 2)
    svc = SVC(Sigmoid(1, 0)).fit(X, [-1, 1])
    assert list(svc.alpha_) == [1, 1]
    assert svc.score(X, [-1, 1]) == 0
    assert svc.w_norm_ is None
    with pytest.raises(NotSeparable, match="indefinite"):
        SVC(Sigmoid(1, 0), math.inf).fit(X, [-1, 1])


def test_the_witness_of_xor_is_where_the_diagonals_cross():
    with pytest.raises(NotSeparable) as caught:
        SVC(Linear(), math.inf).fit(CORNERS, XOR)
    assert caught.value.weights == approx([0.5] * 4, abs=1e-6)


def test_a_weight_of_zero_holds_a_point_out():
    svc = SVC(Linear(), math.inf).fit(on_a_line(0, 2, 5), [-1, 1, -1], sample_weight=[1, 1, 0])
    assert svc.alpha_ == approx([0.5, 0.5, 0])
    assert not svc.at_bound_.any()


def test_labels_may_be_text_and_a_refit_forgets_the_last_one():
    svc = SVC(Linear(), 10).fit(on_a_line(0, 2), ["no", "yes"])
    assert list(svc.predict(on_a_line(-1, 3))) == ["no", "yes"]
    assert svc.width_ == approx(2)
    assert svc.fit(on_a_line(0, 4), ["no", "yes"]).width_ == approx(4)


def test_the_width_survives_cancellation_at_large_c():
    random = np.random.RandomState(0)
    y = np.arange(200) % 2
    X = random.randn(200, 2) + y[:, None]
    svc = SVC(Linear(), 1e6).fit(X, y)
    assert svc.w_norm_ == approx(np.linalg.norm(svc.w_), rel=1e-6)


def test_a_problem_past_the_precision_limit_is_not_called_converged():
    random = np.random.RandomState(0)
    with pytest.warns(NotConverged):
        svc = SVC(Polynomial(5, 10, 1), 1e6).fit(3 * random.randn(100, 2), np.arange(100) % 2)
    assert not svc.converged_


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: SVC().fit([], []), "no points"),
        (lambda: SVC().fit([[0], [1]], [1, 1]), "only one class"),
        (lambda: SVC().fit([0, 1], [0, 1]), "one row per point"),
        (lambda: SVC().fit([[0], [1, 2]], [0, 1]), "equal length"),
        (lambda: SVC().fit([[0], [math.nan]], [0, 1]), r"X\[1\] has a missing"),
        (lambda: SVC().fit([[0], [1]], [0, math.nan]), "missing label"),
        (lambda: SVC().fit([[0], [1]], [0, None]), "missing label .* row 1"),
        (lambda: SVC().fit([[0], [1]], [0]), "needs 2 values"),
        (lambda: SVC(C=0).fit([[0], [1]], [0, 1]), "C must be a positive"),
        (lambda: SVC(C=math.nan).fit([[0], [1]], [0, 1]), "C must be a positive"),
        (lambda: SVC(2.0).fit([[0], [1]], [0, 1]), "such as RBF"),
        (lambda: SVC().fit([[0], [1]], [0, 1], [1, -1]), "0 or more"),
        (lambda: SVC().fit([[0], [1]], [0, 1], [1, 0]), "class 1 has no weight"),
        (lambda: SVC().fit([[0], [1]], [0, 1], start=SVC()), "not been fitted"),
        (lambda: SVC().predict([[0]]), "not been fitted"),
        (lambda: SVC().fit([[0], [1]], [0, 1]).predict([[0, 0]]), "2 features, but SVC .* 1"),
        (lambda: RBF(0), "gamma must be a positive"),
        (lambda: Polynomial(2.5), "whole number"),
        (lambda: Sigmoid(1, math.inf), "coef0 must be a finite"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(attempt, message):
    with pytest.raises(InvalidInput, match=message):
        attempt()
