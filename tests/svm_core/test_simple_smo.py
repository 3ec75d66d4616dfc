"""The textbook algorithm, against hand maths, LIBSVM and the fast solver."""

import numpy as np
import pytest
from pytest import approx
from sklearn import svm

from svm_core import RBF, SVC, InvalidInput, Linear, Polynomial, simple_smo
from svm_core.generators import Generator

CORNERS = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]])


def test_xor_with_a_quadratic_kernel_weights_every_corner_equally():
    alpha, b = simple_smo((CORNERS @ CORNERS.T + 1) ** 2, [1, 1, -1, -1], C=100)
    assert alpha == approx([1 / 8] * 4) and b == approx(0, abs=1e-8)


def test_with_no_free_support_vector_b_is_the_middle_of_its_range():
    x = np.array([0.0, 1, 3, 7])
    alpha, b = simple_smo(np.outer(x, x), [-1, -1, 1, 1], C=0.01)
    assert alpha.tolist() == [0.01] * 4 and b == approx(-0.315)


def test_one_point_with_both_labels_goes_to_the_bound():
    x = np.array([-2.0, 0, 0, 2])
    alpha, b = simple_smo(np.outer(x, x), [-1, -1, 1, 1], C=1)
    assert alpha == approx([1 / 8, 1, 1, 1 / 8]) and b == approx(0, abs=1e-8)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 0.3), RBF(0.7)], ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_it_reaches_the_optimum_of_the_fast_solver_and_of_libsvm(kernel, seed):
    X, classes = Generator("moons", 40, 0.2, 1.0, seed=seed).sample()
    K, y, C = kernel(X, X), 2 * classes - 1, [0.01, 0.7, 10][seed % 3]
    alpha, b = simple_smo(K, y, C)
    fast, theirs = SVC(kernel, C).fit(X, y), svm.SVC(kernel="precomputed", C=C, tol=1e-9).fit(K, y)
    assert alpha == approx(fast.alpha_, abs=1e-5) and b == approx(fast.b_, abs=1e-6)
    assert K @ (alpha * y) + b == approx(theirs.decision_function(K), abs=1e-3)


@pytest.mark.parametrize(
    ("K", "y", "C", "reason"),
    [
        (CORNERS, [1, 1, -1, -1], 1, "square"),
        ([[1, 2], [0, 1]], [1, -1], 1, "symmetric"),
        ([[1, np.nan], [np.nan, 1]], [1, -1], 1, "finite"),
        (np.eye(2), [0, 1], 1, "some −1"),
        (np.eye(2), [1, -1, 1], 1, "2 labels"),
        (np.eye(2), [1, -1], 0, "C"),
    ],
)
def test_bad_input_is_refused_with_the_reason(K, y, C, reason):
    with pytest.raises(InvalidInput, match=reason):
        simple_smo(K, y, C)


def test_a_crawl_ends_in_a_message():
    x = np.arange(4.0)
    with pytest.raises(InvalidInput, match="not done after 100 steps"):
        simple_smo(np.outer(x, x), [-1, 1, -1, 1], C=1e5, most_steps=100)
