"""Working sets, batches and the linear solver reach the optimum that the plain solver proves."""

import math
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse
from sklearn import svm
from sklearn.datasets import load_digits
from sklearn.preprocessing import normalize

from svm_core import (
    RBF,
    SVC,
    SVR,
    Linear,
    LinearSVC,
    LinearSVR,
    NuSVC,
    NuSVR,
    OneClassSVM,
    Polynomial,
    Sigmoid,
)
from svm_core.machines import binary, binary_problems, regression, schemes
from svm_core.machines.nu import ImpossibleNu
from svm_core.solver import gram, working_set
from svm_core.solver.linear_problem import LinearProblem
from svm_core.solver.solve import certified


def awkward(random, n, k):
    """With twins, ties and points that have no weight."""
    d, y = random.choice([2, 8]), np.r_[:k, random.randint(k, size=n - k)]
    X = (random.randn(n, d) + random.randn(k, d)[y]).round(random.choice([0, 3]))
    weights = np.r_[np.ones(k), random.choice([0, 1, 1, 2.5], n - k)]
    return X, y, weights, (Linear(), RBF(0.5), Polynomial(2, 0.3))[random.randint(3)]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", [SVC, NuSVC, SVR, NuSVR, OneClassSVM])
def test_working_sets_reach_the_same_optimum(kind, seed, monkeypatch):
    random = np.random.RandomState(seed)
    X, y, weights, kernel = awkward(random, 420, 2)
    softness = 10.0 ** random.randint(-2, 3) if kind in (SVC, SVR, NuSVR) else 0.85
    machine = kind(RBF(0.5) if kind is OneClassSVM else kernel, softness)
    y = y + random.randn(420) if kind in (SVR, NuSVR) else y
    plain = replace(machine).fit(X, y, weights)
    for module, name, value in ((gram, "LARGE", 300), (gram, "CACHE_ENTRIES", 20 * 420)):
        monkeypatch.setattr(module, name, value)
    monkeypatch.setattr(regression, "FEW_POINTS", 0)
    monkeypatch.setattr(working_set, "pays", pays := Mock(wraps=working_set.pays))
    assert machine.fit(X, y, weights).converged_ and pays.called
    assert machine.certificate_.dual == approx(plain.certificate_.dual, rel=1e-7)


@pytest.mark.parametrize("seed", range(16))
def test_each_machine_of_a_batch_is_the_one_fitted_alone(seed, monkeypatch):
    random = np.random.RandomState(seed)
    X, y, weights, kernel = awkward(random, 160, 7)
    machine = NuSVC(RBF(0.5), 0.4) if seed % 2 else SVC(kernel, 10.0 ** random.randint(-2, 5))
    monkeypatch.setattr(binary_problems, "SHARED_ROWS", random.choice([150, 2000]))
    try:
        with certified() as certificates:
            machine.fit(X, y, weights)
    except ImpossibleNu as refusal:
        machine.nu = (refusal.least + refusal.most) / 2
        with certified() as certificates:
            machine.fit(X, y, weights)
    assert len(certificates) == 21 and machine.converged_
    values = machine.machine_values(X)
    for number, pair in enumerate(schemes.class_pairs("ava", 7)):
        rows, part = np.isin(y, pair), machine.machines_[number]
        alone = replace(machine).fit(X[rows], y[rows], weights[rows])
        assert part.certificate_.dual == approx(alone.certificate_.dual, rel=1e-7)
        assert machine.summaries()[number] == approx(part.summaries()[0])
        assert_allclose(values[:, number], alone.decision_function(X), rtol=0, atol=1e-5)
        assert_allclose(part.decision_function(X), values[:, number], rtol=0, atol=1e-7)


def test_a_precomputed_kernel_is_solved_in_batches_only_if_it_is_semidefinite(monkeypatch):
    random = np.random.RandomState(0)
    X, y = random.randn(60, 3), np.arange(60) % 6
    expected = svm.SVC(kernel="precomputed", tol=1e-10).fit(K := RBF(0.5)(X, X), y)
    monkeypatch.setattr(binary, "solve_batch", batches := Mock(wraps=binary.solve_batch))
    SVC("precomputed").fit(Sigmoid(1, -1)(X, X), y)
    assert not batches.called
    assert_allclose(SVC("precomputed").fit(K, y).dual_coef_, expected.dual_coef_, atol=1e-5)
    assert batches.called


def test_a_batch_too_large_for_a_browser_s_views_has_the_same_optimum(monkeypatch):
    X, y, weights, kernel = awkward(np.random.RandomState(0), 160, 7)
    expected = SVC(kernel).fit(X, y, weights).machine_values(X)
    monkeypatch.setattr("svm_core.solver.batch.MAX_VIEW_BYTES", 0)
    monkeypatch.delattr("svm_core.solver.batch.Batch._runs")
    assert_allclose(SVC(kernel).fit(X, y, weights).machine_values(X), expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("seed", range(24))
def test_a_linear_machines_certificate_is_its_true_duality_gap(seed):
    random = np.random.RandomState(seed)
    X, y, weights, _ = awkward(random, 150, 2)
    X *= 10.0 ** random.randint(-2, 4, X.shape[1])
    if seed % 3 == 0:
        X = sparse.hstack([X / abs(X).max(), sparse.random(150, 900, 0.005, rng=seed)], "csr")
    C, power = 10.0 ** random.randint(-2, 3), 1 + seed // 2 % 2
    if seed % 2:
        machine = LinearSVC(loss=["hinge", "squared_hinge"][power - 1], C=C).fit(X, y, weights)
        z, epsilon = 2 * y - 1, 0
        excess = np.maximum(1 - z * machine.decision_function(X), 0)
    else:
        loss = ["epsilon_insensitive", "squared_epsilon_insensitive"][power - 1]
        z, epsilon = y + random.randn(150), 0.1
        machine = LinearSVR(loss=loss, C=C, epsilon=epsilon).fit(X, z, weights)
        excess = np.maximum(np.abs(z - machine.predict(X)) - epsilon, 0)
    primal = (machine.w_ @ machine.w_ + machine.b_**2) / 2 + C * weights @ excess**power

    a = machine.alpha_ * (z if seed % 2 else np.sign(z - machine.predict(X)))
    dual = a @ z - epsilon * np.abs(a).sum() - ((X.T @ a) @ (X.T @ a) + a.sum() ** 2) / 2
    if power == 2:
        dual -= (a[weights > 0] ** 2 / (4 * C * weights[weights > 0])).sum()
    else:
        assert (machine.alpha_ <= C * weights).all()
    assert machine.converged_ and machine.certificate_.primal == approx(primal)
    assert dual == approx(primal, rel=2e-8)


def texts(random, n):
    """Rows of length 1 with a few common words, many rare ones, twins and one row that is empty."""
    words = [random.zipf(1.2, random.randint(3, 12)) % 5000 for _ in range(n)]
    counts = np.array([np.bincount(each, minlength=5000) for each in words])
    counts[0], counts[1] = 0, counts[2]
    return sparse.csr_array(normalize(counts * np.log1p(np.arange(5000))))


@pytest.mark.parametrize("seed", range(12))
def test_the_active_set_alone_finds_liblinear_s_machines_on_short_texts(seed, monkeypatch):
    random = np.random.RandomState(seed)
    X, y = texts(random, 120), np.arange(120) % 4
    X.data = np.ceil(X.data) if seed % 5 == 0 else X.data  # as raw counts are
    X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
    settings = {
        "loss": ["hinge", "squared_hinge"][seed % 2],
        "C": [0.02, 1, 3][seed % 3],
        "fit_intercept": seed != 4,
        "intercept_scaling": [1, 5][seed // 6],
        "class_weight": {1: 2} if seed % 4 == 3 else None,
    }
    monkeypatch.setattr("svm_core.machines.linear.SHARED_VARIABLES", [200, 10_000][seed // 2 % 2])
    monkeypatch.delattr("svm_core.solver.primal._newton")
    ours = LinearSVC(**settings).fit(X, y)
    theirs = svm.LinearSVC(**settings, tol=1e-9, max_iter=10**6, random_state=0).fit(X, y)
    assert ours.converged_
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-5)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-5)


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_newton_finishes_what_the_active_set_leaves(loss, monkeypatch):
    X, y = texts(np.random.RandomState(0), 60), np.arange(60) % 3
    expected = LinearSVC(loss=loss).fit(X, y).coef_
    monkeypatch.setattr("svm_core.solver.active_set.MAX_ROUNDS", 2)
    machine = LinearSVC(loss=loss).fit(X, y)
    assert machine.converged_ and machine.n_iter_ > 2
    assert_allclose(machine.coef_, expected, atol=1e-3)


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_a_class_with_no_weight_still_opposes_the_others(loss):
    X, y = texts(np.random.RandomState(0), 60), np.arange(60) % 3
    machine = LinearSVC(loss=loss, class_weight={0: 0}).fit(X, y)
    without = LinearSVC(loss=loss).fit(X, y)
    assert machine.converged_ and (machine.decision_function(X)[:, 0] < 0).all()
    assert_allclose(machine.coef_[1:], without.coef_[1:], atol=1e-3)


@pytest.mark.filterwarnings("error")
def test_unix_times_beside_the_words_do_no_harm():
    random = np.random.RandomState(0)
    times = 1.7e9 + 1e7 * random.rand(60, 1)
    X, y = sparse.hstack([texts(random, 60), times, times], "csr"), np.arange(60) % 3
    machine = LinearSVC().fit(X, y)
    assert machine.converged_ and machine.score(X, y) > 0.9


@pytest.mark.parametrize(
    ("is_squared", "a", "violation"), [(False, 0.25, 0.75), (True, 0.25, 0.625), (True, 2 / 3, 0)]
)
def test_a_linear_certificate_gives_the_kkt_violation_of_its_alpha(is_squared, a, violation):
    """One point at x = 1, with C = 1, so w = α. The gradient is 1 − α, or 1 − α − α/2."""
    X, one, a = np.ones((1, 1)), np.ones((1, 1)), np.array([[a]])
    [certificate] = LinearProblem(X, X.T, one, one, True, 0, is_squared).certificates(a, a)
    assert certificate.kkt_violation == approx(violation)


def test_under_tanh_each_pair_of_many_classes_finds_the_optimum_that_it_would_alone():
    """There are several local optima, and a batch would end at another for some of these pairs."""
    X, y = load_digits(return_X_y=True)
    X, y, machine = X[:400], y[:400], SVC(Sigmoid(1 / 2300, 0), 10)
    together = replace(machine).fit(X, y).machines_
    for pair, each in zip(schemes.class_pairs("ava", 10), together, strict=True):
        rows = np.concatenate([np.flatnonzero(y == label) for label in pair])
        assert each.alpha_ == approx(machine.fit(X[rows], y[rows]).alpha_, abs=1e-6)


def test_nu_regression_is_svr_at_the_epsilon_that_it_finds():
    random = np.random.RandomState(0)
    X, y = random.randn(90, 2), random.randn(90)
    by_nu = NuSVR(RBF(0.5), C=3, nu=0.35).fit(X, y)
    assert by_nu.predict(X) == approx(SVR(RBF(0.5), 3, by_nu.epsilon_).fit(X, y).predict(X))
    outside = np.abs(y - by_nu.predict(X)) > by_nu.epsilon_ + 1e-9
    assert outside.mean() <= 0.35 <= len(by_nu.support_) / 90


@pytest.mark.parametrize(
    ("machine", "shared_rows"),
    [
        (SVC(RBF(0.5), 3), 2000),
        (SVC(RBF(0.5), 3), 100),
        (SVC(RBF(2), math.inf), 2000),
        (SVC(Sigmoid(0.3, -1), 3), 2000),
        (NuSVC(RBF(0.5), 0.3), 2000),
    ],
    ids=["C", "several matrices", "hard margin", "indefinite", "nu"],
)
def test_the_sigmoids_of_many_classes_are_those_of_each_pair_alone(
    machine, shared_rows, monkeypatch
):
    monkeypatch.setattr(binary_problems, "SHARED_ROWS", shared_rows)
    random = np.random.RandomState(0)
    y = np.repeat(range(5), [30, 25, 20, 22, 9])  # the last is too small to hold points out
    X, weights = random.randn(106, 3) + random.randn(5, 3)[y], random.choice([0, 1, 1, 1, 2.0], 106)
    machine = replace(machine, probability=True).fit(X, y, weights)
    for pair, sigmoid in zip(schemes.class_pairs("ava", 5), machine.sigmoids_, strict=True):
        rows = np.isin(y, pair)
        [alone] = replace(machine).fit(X[rows], y[rows], weights[rows]).sigmoids_
        assert vars(sigmoid) == approx(vars(alone), abs=1e-6)
