import math
from itertools import product

import numpy as np
import pytest
from pytest import approx

from svm_core import RBF, Linear, Polynomial, Sigmoid

POINTS = np.random.RandomState(0).randn(7, 2)
DEFINITIONS = [
    (Linear(), lambda u, v: u @ v),
    (Polynomial(5, 0.5, 2), lambda u, v: (0.5 * u @ v + 2) ** 5),
    (Polynomial(2, 1, 0), lambda u, v: (u @ v) ** 2),
    (Polynomial(6, 0.3, -1), lambda u, v: (0.3 * u @ v - 1) ** 6),
    (RBF(0.7), lambda u, v: math.exp(-0.7 * math.dist(u, v) ** 2)),
    (Sigmoid(0.3, -1), lambda u, v: math.tanh(0.3 * u @ v - 1)),
]


@pytest.mark.parametrize(("kernel", "K"), DEFINITIONS)
def test_matrix_diagonal_and_grid_follow_the_definition(kernel, K):
    assert kernel(POINTS[:3], POINTS) == approx(
        np.array([[K(u, v) for v in POINTS] for u in POINTS[:3]])
    )
    assert kernel.diagonal(POINTS) == approx([K(u, u) for u in POINTS])

    weights, xs, ys = np.arange(7.0) - 2, np.linspace(-2, 3, 4), np.linspace(-1, 1, 3)
    expected = [weights @ [K(u, np.array([x, y])) for u in POINTS] for y, x in product(ys, xs)]
    assert kernel.expand_on_grid(POINTS, weights, 7, xs, ys) - 7 == approx(
        np.reshape(expected, (3, 4))
    )


@pytest.mark.parametrize(("degree", "coef0"), list(product([1, 2, 3], [0, 1])))
def test_feature_dimensions_are_the_rank_of_a_large_kernel_matrix(degree, coef0):
    X = np.random.RandomState(0).randn(60, 3)
    kernel = Polynomial(degree, 1, coef0)
    constant = 1 if coef0 else 0
    assert kernel.feature_dimensions(3) == np.linalg.matrix_rank(kernel(X, X)) - constant


def test_far_from_two_opposite_bumps_the_sign_is_that_of_the_nearer():
    centres, along = np.array([[100.0, 200], [-50, 0]]), np.linspace(-301, 300, 50)
    f = RBF(0.5).expand_on_grid(centres, np.array([1.0, -1]), 0.0, along, along)
    x, y = np.meshgrid(along, along)
    assert (np.sign(f) == np.sign(150 * (x - 25) + 200 * (y - 100))).all()
