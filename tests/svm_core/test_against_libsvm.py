from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn import svm
from sklearn.datasets import load_svmlight_file

from svm_core import RBF, SVC, Linear, Polynomial, Sigmoid

DATASETS = Path(__file__).parents[2] / "datasets"


def svmlight(name):
    X, y = load_svmlight_file(DATASETS / name)
    return X.toarray(), y


def breast_cancer():
    table = np.loadtxt(DATASETS / "wdbc.csv", dtype=str, delimiter=",", skiprows=1)
    X = table[:, :-1].astype(float)
    return (X - X.mean(axis=0)) / X.std(axis=0), table[:, -1]


@pytest.mark.parametrize("load", [lambda: svmlight("heart_scale"), breast_cancer])
@pytest.mark.parametrize("C", [0.05, 1, 30])
@pytest.mark.parametrize(
    ("kernel", "name"),
    [
        (Linear(), "linear"),
        (Polynomial(3, 0.05, 1), "poly"),
        (RBF(0.1), "rbf"),
        (Sigmoid(0.002, -0.5), "sigmoid"),
    ],
)
def test_real_data_gives_libsvms_machine(load, C, kernel, name):
    X, y = load()
    ours = SVC(kernel, C).fit(X, y)
    theirs = svm.SVC(kernel=name, C=C, tol=1e-9, **vars(kernel)).fit(X, y)
    # LIBSVM keeps kernel values in single precision.
    assert ours.decision_function(X) == approx(theirs.decision_function(X), abs=5e-3)
    assert set(ours.support_) == set(theirs.support_)
    assert ours.duality_gap_ <= 1e-8
    assert ours.converged_


def test_per_point_bounds_are_libsvms_sample_weights():
    X, y = svmlight("heart_scale")
    weights = np.random.RandomState(0).uniform(0.1, 5, len(y))
    ours = SVC(RBF(0.1)).fit(X, y, weights)
    theirs = svm.SVC(gamma=0.1, tol=1e-9).fit(X, y, weights)
    assert ours.decision_function(X) == approx(theirs.decision_function(X), abs=1e-5)


def test_heart_scale_gives_the_figures_that_svm_train_prints():
    X, y = svmlight("heart_scale")
    svc = SVC(RBF(1 / 13)).fit(X, y)
    assert svc.certificate_.dual == approx(100.877288, rel=1e-6)
    assert svc.b_ == approx(-0.424462, abs=1e-3)
    assert len(svc.support_) == 132
    assert svc.score(X, y) == approx(234 / 270)


def test_the_twelve_word_senses():
    X, y = svmlight("drug_senses.svm")
    soft = SVC(Linear(), 1).fit(X, y)
    assert (soft.certificate_.dual, soft.b_) == approx((3.90625, -0.125))
    assert soft.score(X, y) == approx(11 / 12)
    assert soft.alpha_[3] + soft.alpha_[7] == approx(1 / 32)
    hard = SVC(Linear(), np.inf).fit(X, y)
    assert (hard.certificate_.dual, hard.b_) == approx((46 / 7, -1 / 7))
