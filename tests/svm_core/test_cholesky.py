"""Products with the inverse of a Cholesky factor, beside numpy's own factor."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svm_core.solver.cholesky import LARGEST_COPIED, inverse_factor_products


@pytest.mark.parametrize("m", [150, LARGEST_COPIED + 1, 640])
def test_the_products_undo_those_with_the_factor(m):
    random = np.random.RandomState(m)
    A, v = random.randn(m, m), random.randn(m)
    K = A @ A.T + np.eye(m)
    L = np.linalg.cholesky(K)
    R, Rt = inverse_factor_products(K)
    assert_allclose(R(L @ v), v, atol=1e-9)
    assert_allclose(Rt(L.T @ v), v, atol=1e-9)


def test_a_matrix_that_cannot_be_factored_is_left_as_it_was():
    A = np.random.RandomState(0).randn(640, 640)
    K = A @ A.T + np.eye(640)
    K[400, 400] = -1
    before = K.copy()
    with pytest.raises(np.linalg.LinAlgError):
        inverse_factor_products(K)
    assert_array_equal(K, before)
