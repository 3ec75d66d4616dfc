"""The perceptron, the smooth losses, Pegasos and ROC: against hand maths and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model, metrics, svm

from svm_core.relatives.losses import LOGISTIC, SQUARED_HINGE, smooth_line
from svm_core.relatives.origin import through_origin
from svm_core.relatives.pegasos import pegasos
from svm_core.relatives.perceptron import mistake_bound, perceptron
from svm_core.selection.roc import ROC

PAIR = np.array([[-1.0], [1.0]]), np.array([-1.0, 1.0])


def blobs(seed, apart):
    random = np.random.RandomState(seed)
    y = np.where(np.arange(40) % 3, 1.0, -1.0)
    return random.randn(40, 2) + apart * y[:, None] + random.randn(2), y


def test_the_perceptron_by_hand():
    run = perceptron(np.array([[0, 0], [2, 0], [0, 1], [3, 2]]), np.array([-1, 1, 1, 1]), 100)
    assert (len(run.points), run.lines[-1].tolist(), run.finished) == (7, [2, 2, -1], True)
    assert mistake_bound(*PAIR) == 2  # R² = 2, and ρ = 1


@pytest.mark.parametrize("seed", range(10))
def test_the_perceptron_is_scikit_learns_and_keeps_its_bound(seed):
    X, y = blobs(seed, apart=2.5)
    run = perceptron(X, y, 10_000)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=2000).fit(X, y)
    assert run.lines[-1] == approx([*theirs.coef_[0], *theirs.intercept_])
    assert run.finished and len(run.points) <= mistake_bound(X, y)


def test_the_smooth_losses_by_hand():
    assert smooth_line(SQUARED_HINGE, *PAIR, 1)[0] == approx([0.8])
    assert smooth_line(LOGISTIC, *PAIR, 1)[0] == approx([0.674832], abs=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_a_smooth_line_has_no_slope_left_however_far_c_and_the_points_go(seed):
    (X, y), C = blobs(seed, apart=seed % 4), 10.0 ** (seed % 10 - 3)
    X = X * 10.0 ** (seed % 3 - 1) + 1000 * (seed % 5 == 0)
    for loss in (SQUARED_HINGE, LOGISTIC):
        w, b = smooth_line(loss, X, y, C)
        say, centred = C * loss.pull(y * (X @ w + b)), X - X.mean(axis=0)
        tolerance = 1e-6 * say.sum() * (1 + np.abs(centred).max())
        assert [*(say * y @ centred), say @ y] == approx([*w, 0], abs=tolerance)


def test_the_smooth_lines_are_scikit_learns():
    X, y = blobs(0, apart=0.8)
    for loss, theirs in (
        (LOGISTIC, linear_model.LogisticRegression(C=2, tol=1e-10)),
        (SQUARED_HINGE, svm.LinearSVC(C=2, intercept_scaling=1e3, tol=1e-12, dual=False)),
    ):
        w, b = smooth_line(loss, X, y, 2)
        assert X @ w + b == approx(theirs.fit(X, y).decision_function(X), abs=1e-4)


def test_pegasos_heads_for_the_optimum_with_no_bias():
    X, y = blobs(1, apart=0.8)
    theirs = svm.LinearSVC(loss="hinge", C=0.5, fit_intercept=False, tol=1e-10, max_iter=10**6)
    assert through_origin(X, y, 0.5) == approx(w := theirs.fit(X, y).coef_[0], abs=1e-6)
    path = pegasos(X, y, 0.5, np.random.RandomState(0).randint(40, size=100_000))
    assert path[-1] == approx(w, abs=0.03)
    assert pegasos(X, y, 0.5, np.array([3]))[1] == approx(20 * y[3] * X[3])  # 1/λ = CN


def test_tied_scores_make_a_diagonal_step():
    y, f = np.array([0, 0, 1, 0, 1, 1]), np.array([-2, -1, -0.5, 0.5, 0.5, 2])
    curve, (false, true, _) = ROC.of(f, y == 1), metrics.roc_curve(y, f, drop_intermediate=False)
    assert curve.area == approx(5 / 6)
    assert curve.false_positives == approx(false) and curve.true_positives == approx(true)
