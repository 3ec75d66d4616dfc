"""Linear algebra and square roots with no rounding. Arrays hold Fractions."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Exact: TypeAlias = NDArray[np.object_]
LARGEST_FACTOR = 10_000  # the square of a larger prime may stay under a root


def fraction(value: Any) -> Fraction:
    """The number that a float stands for: 0.1 is 1/10, and 0.3333333333333333 is 1/3."""
    if not isinstance(value, float):
        return Fraction(value) if isinstance(value, Fraction) else Fraction(int(value))
    simple = Fraction(value).limit_denominator(10**6)
    return simple if float(simple) == value else Fraction(repr(float(value)))


def exact(values: Any) -> Exact:
    array: Exact = np.frompyfunc(fraction, 1, 1)(np.array(values, dtype=object))
    return array


def eliminate(rows: Exact) -> tuple[Exact, list[int]]:
    """Gauss–Jordan elimination: the reduced rows, and the columns that got a pivot."""
    rows, pivots = rows.copy(), list[int]()
    for column in range(rows.shape[1]):
        top = len(pivots)
        if not len(below := np.flatnonzero(rows[top:, column])):
            continue
        rows[[top, top + below[0]]] = rows[[top + below[0], top]]
        rows[top] /= rows[top, column]
        for other in np.flatnonzero(rows[:, column]):
            if other != top:
                rows[other] -= rows[other, column] * rows[top]
        pivots.append(column)
    return rows, pivots


def square_root(square: Fraction) -> tuple[Fraction, int]:
    """(r, m) with √square = r√m, and the square factors taken out of m."""
    outside, inside = 1, 1
    for rest in (square.numerator, square.denominator):  # √(p/q) = √p √q / q
        for prime in range(2, min(LARGEST_FACTOR, math.isqrt(rest)) + 1):
            while rest % prime**2 == 0:
                rest, outside = rest // prime**2, outside * prime
        if math.isqrt(rest) ** 2 == rest:
            rest, outside = 1, outside * math.isqrt(rest)
        inside *= rest
    return Fraction(outside, square.denominator), inside
