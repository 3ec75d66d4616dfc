"""The Newton step is the solution of its equations, at every size that is computed differently."""

import numpy as np
import pytest
from pytest import approx

from svm_core import RBF
from svm_core.solver.face import face_of


@pytest.mark.parametrize("m", [5, 60, 61, 100, 101, 250])
def test_the_step_solves_the_equations_of_the_variables_that_are_not_pinned(m):
    random = np.random.RandomState(m)
    X, g, moving = random.randn(m, 8), random.randn(m), list(range(m))
    K = RBF(0.1)(X, X)
    face = face_of(K, g)
    for i in (3, 0, m - 1):
        face.pin(i)
        moving.remove(i)
        ones = np.ones((len(moving), 1))
        system = np.block([[K[np.ix_(moving, moving)], ones], [ones.T, 0]])
        *p, _b = np.linalg.solve(system, np.append(g[moving], 0))
        assert face.step()[moving] == approx(p, abs=1e-8)
        assert not np.delete(face.step(), moving).any()
