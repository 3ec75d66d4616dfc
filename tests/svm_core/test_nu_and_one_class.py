"""The two machines that are set by ν: against hand maths and LIBSVM."""

import pickle
import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn import svm
from sklearn.datasets import load_iris

from svm_core import (
    RBF,
    SVC,
    InvalidInput,
    Linear,
    NuSVC,
    OneClassSVM,
    Polynomial,
    Precomputed,
    leave_one_out,
)
from svm_core.solver.solve import certified

LINE, SIDES = [[0], [1], [3], [7]], [-1, -1, 1, 1]
IRIS, SPECIES = load_iris(return_X_y=True)
KERNELS = [
    (RBF(0.7), {"gamma": 0.7}),
    (Linear(), {"kernel": "linear"}),
    (Polynomial(2, 0.5, 1), {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 1}),
]


def blobs(seed, apart=2.0):
    random = np.random.RandomState(seed)
    y = np.arange(random.randint(20, 90)) % 5 < 2
    return random.randn(len(y), 2) + apart * y[:, None], y, random


@pytest.mark.parametrize(
    ("nu", "w", "b"),
    # At ν = ½ no α is free. The margins may be from x = 1 to 0 and from 3 to 7: take the middles.
    [(0.25, 1, -2), (0.75, 2 / 7, -1), (0.5, 4 / 9, -11 / 9), (1, 2 / 7, -1)],
)
def test_nu_on_a_line_by_hand(nu, w, b):
    machine = NuSVC(Linear(), nu).fit(LINE, SIDES)
    assert (machine.coef_.item(), machine.b_) == approx((w, b)) and machine.converged_


@pytest.mark.parametrize("seed", range(30))
def test_nu_is_libsvms_and_bounds_the_shares(seed):
    (X, y, random), (kernel, theirs) = blobs(seed), KERNELS[seed % 3]
    nu, weights = random.uniform(0.35, 0.6), random.uniform(0.8, 1.2, len(y)) ** (seed % 2)
    with certified() as certificates:
        ours = NuSVC(kernel, nu).fit(X, y, weights)
    f = svm.NuSVC(nu=nu, tol=1e-10, **theirs).fit(X, y, weights).decision_function(X)
    assert ours.decision_function(X) == approx(f, abs=2e-5)
    assert certificates == [ours.certificate_] and ours.converged_
    assert (
        weights[ours.margins_ < 1 - 1e-9].sum()
        <= nu * weights.sum()
        <= weights[ours.support_].sum()
    )
    assert SVC(kernel, ours.C_).fit(X, y, weights).decision_function(X) == approx(f, abs=2e-5)


def test_nu_with_three_classes_is_libsvms():
    ours, theirs = (
        NuSVC(RBF(0.5), 0.33).fit(IRIS, SPECIES),
        svm.NuSVC(nu=0.33, gamma=0.5, tol=1e-10),
    )
    f = theirs.fit(IRIS, SPECIES).decision_function(IRIS)
    assert ours.decision_function(IRIS) == approx(f, abs=1e-5)


def test_too_large_a_nu_is_told_the_most_for_any_pair():
    with pytest.raises(InvalidInput, match=r"infeasible.* at most 0\.5:") as refusal:
        NuSVC(nu=0.6).fit(LINE, [0, 1, 1, 1])
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
    rows = np.r_[0:50, 50:90, 100:110]  # the first pair that fails would allow 0.888
    with pytest.raises(InvalidInput, match=r"at most 0\.333:"):
        NuSVC(nu=0.95).fit(IRIS[rows], SPECIES[rows])
    assert NuSVC(nu=0.333).fit(IRIS[rows], SPECIES[rows]).converged_


@pytest.mark.parametrize("seed", range(8))
def test_too_small_a_nu_is_told_the_least_that_leaves_a_margin(seed):
    X, y, _ = blobs(seed, apart=1.0)
    with pytest.raises(InvalidInput, match="no margin") as refusal:
        NuSVC(Linear(), 0.01).fit(X, y)
    least, most = map(float, re.search(r"from (\S+) to (\S+);", str(refusal.value)).groups())
    # The largest Σβ with which w can be 0, as a linear programme.
    signed = (2 * y - 1) * np.vstack([X.T, np.ones(len(y))])
    exact = -linprog(-np.ones(len(y)), A_eq=signed, b_eq=np.zeros(3), bounds=(0, 1)).fun / len(y)
    assert exact < least <= exact + 1.001e-3 and most == approx(2 * y.mean(), abs=1e-3)
    assert all(NuSVC(Linear(), nu).fit(X, y).width_ > 0 for nu in (least, most))


def test_the_least_nu_for_three_classes_suits_every_pair():
    with pytest.raises(InvalidInput, match="no margin") as refusal:
        NuSVC(Linear(), 0.01).fit(IRIS[:, 1:2], SPECIES)
    least = float(re.search(r"from (\S+) to", str(refusal.value))[1])
    assert NuSVC(Linear(), least).fit(IRIS[:, 1:2], SPECIES).converged_


def test_leaving_one_out_of_a_nu_machine_refits_it():
    X, y, _ = blobs(3)
    refits = (svm.NuSVC(nu=0.41).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y)))
    expected = [machine.predict(X[[i]]).item() for i, machine in enumerate(refits)]
    assert leave_one_out(NuSVC(nu=0.41), X, y).tolist() == expected


def test_one_class_by_hand():
    machine = OneClassSVM(RBF(1), 0.5).fit([[0], [1]])
    assert machine.alpha_ == approx([0.5, 0.5])
    assert machine.decision_function([[0.5], [3]]) == approx([0.094861, -0.674720], abs=1e-6)
    assert machine.predict([[0], [1], [3]]).tolist() == [1, 1, -1]


@pytest.mark.parametrize("seed", range(18))
def test_one_class_is_libsvms_and_bounds_the_outliers(seed):
    (X, _, random), (kernel, theirs) = blobs(seed), KERNELS[seed % 3]
    X, nu, weights = X + 3, random.uniform(0.03, 0.9), random.uniform(0.5, 2, len(X)) ** (seed % 2)
    ours = OneClassSVM(kernel, nu).fit(X, sample_weight=weights)
    oracle = svm.OneClassSVM(nu=nu, tol=1e-10, **theirs).fit(X, sample_weight=weights)
    assert ours.score_samples(X) == approx(oracle.score_samples(X), rel=1e-5)
    assert ours.offset_ == approx(oracle.offset_.item(), rel=1e-5) and ours.converged_
    assert weights[ours.predict(X) < 0].sum() <= nu * weights.sum() <= weights[ours.support_].sum()


@pytest.mark.parametrize("seed", range(6))
def test_one_class_refuses_points_that_surround_the_origin(seed):
    with pytest.raises(InvalidInput, match="surround the origin"):
        OneClassSVM(Linear(), 0.3).fit(10.0 ** (seed - 2) * blobs(seed, apart=0)[0])
    with pytest.raises(InvalidInput, match="surround the origin"):
        X = blobs(seed, apart=0)[0]
        OneClassSVM(Precomputed(), 0.3).fit((X @ X.T).round(6))
