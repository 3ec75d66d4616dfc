"""Typed kernels: what the grammar reads, and what it refuses."""

import numpy as np
import pytest
from pytest import approx

from svm_core import InvalidInput
from svm_core.kernels.formula import Formula

U, V = np.array([[1.0, 2.0]]), np.array([[4.0, -2.0]])  # u·v = 0, and |u − v| = 5


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("K(u, v) = (1 + u·v)^3", 1),
        ("u.u + dot(u, v) + v@v + U*U", 30),
        ("exp(−0.1‖u − v‖²)", np.exp(-2.5)),
        ("exp(-||u-v||**2/2)", np.exp(-12.5)),
        ("e^-(u - v)^2", np.exp(-25)),
        ("2|u-v| - abs(u2 - 7) + norm(3u - 3v)/3", 10),
        ("|u1 - 2| + 2 u_2 * v₁", 17),
        ("-2^2 + 2^3^2 - 8/2/2 - 1 - 1", 504),
        ("min(u1, v1) * max(u2, v2) + .5 + 1e-1 + 2e", 2.6 + 2 * np.e),
        ("cos(π) + √(4) + (u/2)*(u*u*u)", 13.5),
        ("log(v2)", np.nan),
        ("1/(u*v)", np.nan),
        ("9^9^9^9", np.nan),
    ],
)
def test_a_formula_by_hand(text, value):
    assert Formula(text)(U, V).item() == approx(value, nan_ok=True)


def test_the_matrices_of_a_distance_and_of_its_exponential():
    line = np.array([[0.0, 0], [1, 0], [2, 0]])
    distance, decay = (Formula(text)(line, line) for text in ("abs(u - v)", "exp(-abs(u - v))"))
    assert np.linalg.eigvalsh(distance) == approx([-2, -0.732, 2.732], abs=1e-3)
    assert np.linalg.eigvalsh(decay) == approx([0.543, 0.865, 1.592], abs=1e-3)
    assert Formula("3")(line, U).tolist() == [[3]] * 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("u - v", "K must be a number"),
        ("u + 1", "cannot be added"),
        ("exp(u)", "exp needs a number"),
        ("(u - v)^3", "other than a square"),
        ("u1v1 + u2 v2", "“v1” cannot stand there. Put"),
        ("u*v/(|u||v|)", "between two factors"),
        ("u[0]*v[0]", "coordinates are u1"),
        ("u^T v", "for the dot product"),
        ("<u, v>", "for the dot product"),
        ("1/u", "divisor"),
        ("1/2u1", "two ways"),
        ("exp(-0,5 * u*v)", "decimal takes a point"),
        ("(1 + u*v", "missing at the end"),
        ("gamma * u*v", "“gamma” is unknown"),
        ("__import__('os')", "unknown"),
        ("sqrt 2", "needs brackets"),
        ("(" * 30 + "1" + ")" * 30, "20 levels"),
        ("1+" * 60 + "1", "120 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InvalidInput, match=message):
        Formula(text)


def test_any_jumble_is_read_or_refused():
    random, read = np.random.RandomState(0), 0
    pieces = [*"uv()|+-*/^.,2e٣²", "u1", "exp(", "min(", "0.5", " "]
    for _ in range(5000):
        try:
            assert Formula("".join(random.choice(pieces, random.randint(1, 7))))(U, V).shape == (
                1,
                1,
            )
            read += 1
        except InvalidInput:
            pass
    assert 100 < read < 2000
