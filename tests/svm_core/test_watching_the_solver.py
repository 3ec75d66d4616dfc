"""The replay of SMO, and decomposition."""

import math

import numpy as np
import pytest
from pytest import approx

from svm_core import RBF, SVC, Linear, Polynomial
from svm_core.generators import Generator
from svm_core.machines.chunking import chunks, solve_chunk
from svm_core.solver.replay import Replay, phases

KERNELS = [Linear(), Polynomial(2, 0.5, 1), RBF(0.5)]


def test_a_first_step_by_hand():
    # (2,0)+ and (0,0)−: slope 2, η = 4, so t = ½, which C = 0.2 clips.
    for C, t in ((10, 0.5), (0.2, 0.2)):
        replay = Replay.record(SVC(Linear(), C).pose([[0, 0], [2, 0]], [0, 1]).dual, limit=10)
        move = replay.move(1)
        assert (len(replay), replay.finished, move.i, move.j) == (1, True, 1, 0)
        assert (move.unclipped, move.t, move.clipped) == (0.5, t, C < 0.5)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("limit", [5, 20_000])
def test_a_replay_stays_feasible_never_falls_and_ends_at_the_engines_optimum(kernel, limit):
    X, y = Generator("moons", 30, variance=0.3, separation=1).sample()
    svc = SVC(kernel, C=2).fit(X, y)
    replay = Replay.record(svc.pose(X, y).dual, limit)
    assert replay.finished == (limit > 5)
    path = [replay.solution(k) for k in range(len(replay) + 1 + (not replay.finished))]
    duals = [step.certificate.dual for step in path]
    assert np.diff(duals).min() > -1e-12
    assert all(abs(step.a.sum()) < 1e-12 and np.abs(step.a).max() <= 2 for step in path)
    assert min(step.certificate.primal for step in path) >= svc.certificate_.dual - 1e-9
    assert np.abs(path[-1].a) == approx(svc.alpha_, abs=1e-5)


def test_plain_smo_crawls_where_newton_phases_finish():
    X, y = Generator("blobs", 60, variance=1, separation=2).sample()
    svc = SVC(Linear(), C=1e5).fit(X, y)
    problem, optimum = svc.pose(X, y).dual, svc.certificate_.dual
    assert Replay.record(problem, 5000).solution(5000).certificate.dual < optimum / 2
    last = phases(problem)[-1]
    assert last.certificate.dual == approx(optimum) and last.steps < 200


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_chunks_end_at_the_engines_optimum(kernel):
    random = np.random.RandomState(1)
    for seed in range(20):
        X, y = Generator("moons", 40, variance=0.3, separation=1, seed=seed).sample()
        X = X.round() if seed % 2 else X  # twins and ties
        svc = SVC(kernel, C=10.0 ** random.randint(-2, 3))
        *_, last = chunks(svc, X, 2 * y - 1, np.arange(1), size=random.randint(1, 9))
        assert last.svc.certificate_.dual == approx(svc.fit(X, y).certificate_.dual, rel=1e-7)


def test_a_support_vector_need_not_be_one_in_a_subset():
    X, signs = np.array([[0.0, 0], [1, 2], [2, 2], [3, 2]]), np.array([1, -1, -1, 1])
    svc = SVC(Linear(), math.inf)
    subset = solve_chunk(svc, X, signs, np.arange(3))
    assert subset.support.tolist() == [0, 1] and subset.violators.tolist() == [3]
    assert subset.svc.margins_[2] == approx(7 / 5)
    assert svc.fit(X, signs).alpha_[2] == approx(13 / 2)
