"""Explicit features, and shattering."""

import math

import numpy as np
import pytest
from pytest import approx

from svm_core import RBF, Linear, Polynomial, Sigmoid
from svm_core.kernels.features import monomial, polynomial_features
from svm_core.theory.shattering import labellings

POINTS = np.random.RandomState(3).uniform(-3, 3, (8, 2))


def solved(kernel, X):
    return 2 * sum(each.solved for each in labellings(kernel, np.array(X, dtype=float)))


@pytest.mark.parametrize(
    "kernel", [Polynomial(2), Polynomial(3, 0.5, 2), Polynomial(4, 2, 0)], ids=str
)
def test_explicit_features_give_the_kernel(kernel):
    X = np.random.RandomState(0).normal(size=(5, 3))
    factors = polynomial_features(kernel, 3)
    features = np.column_stack([c * monomial(X, powers) for powers, c in factors.items()])
    assert features @ features.T == approx(kernel(X, X))
    assert len(factors) == kernel.feature_dimensions(3) + bool(kernel.coef0)


def test_lines_shatter_three_points_and_split_four_in_14_of_16_ways():
    assert solved(Linear(), [[0, 0], [1, 0], [0, 1]]) == 8
    assert solved(Linear(), [[0, 0], [1, 1], [2, 2]]) == 6
    assert solved(Linear(), [[0, 0], [1, 0], [0, 1], [1, 1]]) == 14
    assert solved(Linear(), [[0, 0], [4, 0], [0, 4], [1, 1]]) == 14


@pytest.mark.parametrize(("kernel", "h"), [(Linear(), 3), (Polynomial(2, 0.3), 6)], ids=str)
@pytest.mark.parametrize("n", [5, 6, 7, 8])
def test_the_count_is_covers_for_points_in_general_position(kernel, h, n):
    assert solved(kernel, POINTS[:n]) == 2 * sum(math.comb(n - 1, k) for k in range(h))


@pytest.mark.parametrize("kernel", [RBF(1), Sigmoid(0.5, -1)], ids=str)
def test_a_full_rank_kernel_solves_every_labelling_with_a_boundary_that_works(kernel):
    attempts = labellings(kernel, POINTS[:6])
    assert len({tuple(each.classes) for each in attempts}) == 32
    assert all(each.svc.score(POINTS[:6], each.classes) == 1 for each in attempts[1:])
