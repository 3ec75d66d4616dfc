from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

from svm_core import RBF, SVC, InvalidInput
from svm_core.generators import SHAPES, Generator


def test_blobs_have_the_stated_count_variance_separation_and_balance():
    X, y = Generator("blobs", 40_000, variance=0.3, separation=2.5, balance=0.25).sample()
    assert np.bincount(y).tolist() == [30_000, 10_000]
    assert X[y == 0].var(axis=0) == approx([0.3, 0.3], rel=0.03)
    assert np.linalg.norm(X[y == 1].mean(0) - X[y == 0].mean(0)) == approx(2.5, abs=0.02)


def test_four_blobs_sit_at_plus_and_minus_one_in_an_xor_pattern():
    X, y = Generator("four-blobs", 200, variance=0.001, separation=2).sample()
    assert set(map(tuple, X.round())) == {(1, 1), (1, -1), (-1, 1), (-1, -1)}
    assert (y == (X[:, 0] * X[:, 1] > 0)).all()


def test_noise_flips_that_share_of_labels_and_moves_no_point():
    clean = Generator(count=20_000)
    (X, y), (noisy_X, noisy_y) = clean.sample(), replace(clean, noise=0.2).sample()
    assert (noisy_X == X).all()
    assert (y != noisy_y).mean() == approx(0.2, abs=0.01)


def test_a_larger_count_only_adds_points_and_another_seed_changes_them():
    few = Generator("moons", 10).sample()[0]
    assert (Generator("moons", 50).sample()[0][:10] == few).all()
    assert (Generator("moons", 10, seed=1).sample()[0] != few).all()


def test_the_errors_of_two_blobs_are_normal_tail_areas():
    generator = Generator("blobs", variance=1, separation=2, noise=0.1)
    assert generator.bayes_error() == approx(0.1 + 0.8 * norm.cdf(-1), abs=1e-4)
    vertical_line = generator.true_error(lambda xs, ys: np.tile(xs, (len(ys), 1)))
    assert vertical_line == approx(0.1 + 0.8 * norm.cdf(-0.8), abs=1e-4)


def test_unequal_classes_shift_the_bayes_boundary():
    generator = Generator("blobs", variance=0.5, separation=2, balance=0.2)
    odds = generator.log_odds(np.array([0.0, 0.8]), np.array([0.0, 0.6]))
    assert odds.diagonal() == approx([np.log(1 / 4), np.log(1 / 4) + 2 / 0.5])


@pytest.mark.parametrize("shape", SHAPES)
def test_the_integrated_true_error_is_the_error_on_a_huge_fresh_sample(shape):
    generator = Generator(shape, 60, 0.15, SHAPES[shape].separation, balance=0.4, noise=0.05)
    svc = SVC(RBF(1), 10).fit(*generator.sample())
    sampled = 1 - svc.score(*replace(generator, count=200_000).sample(stream=1))
    assert generator.true_error(svc.decision_grid) == approx(sampled, abs=0.003)
    assert generator.true_error(generator.log_odds) == approx(generator.bayes_error(), abs=1e-4)


def test_bad_settings_are_named():
    with pytest.raises(InvalidInput, match="variance must lie between"):
        Generator(variance=0)
    with pytest.raises(InvalidInput, match="shape must be one of"):
        Generator("stars")
