import math

import numpy as np
import pytest
from pytest import approx

from svm_core import RBF, SVC, InvalidInput, Linear, Polynomial, vc_confidence
from svm_core.generators import Generator
from svm_core.theory import bounds
from svm_core.theory.ball import enclosing_ball

FOUR = np.array([[0.0, 0], [2, 0], [0, 1], [3, 2]])


def test_the_confidence_term_uses_natural_logarithms():
    assert [vc_confidence(100, h, 0.1) for h in (1, 2, 10)] == approx(
        [0.3160, 0.3860, 0.6607], abs=5e-5
    )
    assert vc_confidence(20, 3, 0.1) == approx(0.85, abs=5e-3)


@pytest.mark.parametrize("h", [20, 21, 1000, math.inf])
def test_the_bound_says_nothing_from_h_equal_to_n(h):
    assert vc_confidence(20, h, 0.1) == math.inf


@pytest.mark.parametrize(
    "arguments", [(0, 1, 0.1), (9, 0, 0.1), (9, 1, 0), (9, 1, 1), (9, math.nan, 0.1)]
)
def test_impossible_arguments_are_refused(arguments):
    with pytest.raises(InvalidInput):
        vc_confidence(*arguments)


def test_points_needed_is_the_first_n_below_the_target():
    first = next(n for n in range(1, 999) if 0.1 + vc_confidence(n, 3, 0.1) < 0.5)
    assert bounds.VCBound(errors=2, n=20, h=3).points_needed(0.5) == first
    assert bounds.VCBound(errors=10, n=20, h=3).points_needed(0.5) is None
    assert bounds.VCBound(errors=0, n=20, h=math.inf).points_needed(1) is None


def test_family_dimensions_in_the_plane():
    kernels = [Linear(), Polynomial(2, 1, 1), Polynomial(3, 1, 1), Polynomial(3, 1, 0), RBF()]
    assert [bounds.family_dimension(kernel, 2) for kernel in kernels] == [3, 6, 10, 5, math.inf]


def test_the_margin_dimension_ignores_rounding_and_is_capped_by_the_family():
    assert bounds.margin_dimension(4 + 1e-12, 1, math.inf) == 5
    assert bounds.margin_dimension(4.01, 1, math.inf) == 6
    assert bounds.margin_dimension(13 / 4, math.sqrt(5), 2) == 3


def test_enclosing_balls_known_by_hand():
    ball = enclosing_ball(Linear(), FOUR)
    assert ball.radius_squared == approx(13 / 4)
    assert ball.weights @ FOUR == approx([1.5, 1])
    assert enclosing_ball(Linear(), FOUR + 900, start=ball).radius_squared == approx(13 / 4)
    # A narrow RBF makes the points orthonormal: the corners of a simplex.
    assert enclosing_ball(RBF(100), FOUR).radius_squared == approx(1 - 1 / 4)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 0.5, 1), RBF(2)])
def test_the_ball_reaches_the_farthest_point_exactly(kernel):
    X, _ = Generator(count=150).sample()
    ball, K = enclosing_ball(kernel, X), kernel(X, X)
    squared_distances = K.diagonal() - 2 * K @ ball.weights + ball.weights @ K @ ball.weights
    assert squared_distances.max() == approx(ball.radius_squared)


def test_margin_errors_are_the_points_with_slack():
    svc = SVC(Linear(), 1).fit([[-2], [0], [0], [2]], [-1, -1, 1, 1])
    assert bounds.margin_errors(svc) == 2


def test_the_leave_one_out_bounds():
    svc = SVC(Linear(), math.inf).fit(FOUR, [-1, 1, 1, 1])
    assert bounds.support_vector_bound(svc) == 3 / 4
    assert bounds.radius_margin_bound(svc, 13 / 4) == approx(4 * 13 / 4 * 5 / 4)
    assert bounds.radius_margin_bound(SVC(Linear(), 0.1).fit(FOUR, [-1, 1, 1, 1]), 13 / 4) is None
    assert bounds.support_vector_bound(SVC(Linear()).fit([[2], [2]], [-1, 1])) is None
