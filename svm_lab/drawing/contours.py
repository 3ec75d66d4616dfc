"""Level sets of a function on a grid, as marks."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeAlias

import contourpy
import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Indices, Matrix, Points, Vector
from svm_lab.drawing import haste
from svm_lab.drawing.picture import Paths

HALVINGS, HURRIED_HALVINGS = 5, 3
Mask: TypeAlias = NDArray[np.bool_]


class Contours:
    def __init__(self, xs: Vector, ys: Vector, values: Matrix) -> None:
        self._tolerance = (xs[1] - xs[0]) / 100
        self._tracer = contourpy.contour_generator(
            xs, ys, values, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
        )

    def line(self, level: float, role: str, legend: str = "") -> Paths:
        return self.lines((level, role, legend))[0]

    def lines(self, *each: tuple[float, str, str]) -> list[Paths]:
        """By level, role and legend. Several together cost less than apart."""
        return self._marks([(self._tracer.lines(level), *look) for level, *look in each])

    def area(
        self, role: str, above: float = -math.inf, up_to: float = math.inf, legend: str = ""
    ) -> Paths:
        return self._marks([(self._tracer.filled(above, up_to), role, legend)])[0]

    def areas(self, *each: tuple[str, float, float]) -> list[Paths]:
        """By role and the two levels that each lies between."""
        return self._marks([(self._tracer.filled(*levels), role, "") for role, *levels in each])

    def _marks(self, traced: list[Any]) -> list[Paths]:
        """They are thinned as one, since numpy's calls cost more than its arithmetic here."""
        vertices, lengths, counts = [np.empty((0, 2))], [np.zeros(1, np.intp)], [0]
        for ([points], [offsets]), _, _ in traced:
            counts.append(counts[-1] + (0 if points is None else len(offsets) - 1))
            if points is not None:
                vertices.append(self._placed(points))
                lengths.append(offsets[1:] - offsets[:-1])
        ends = np.concatenate(lengths, dtype=np.intp).cumsum()
        points, ends = _thinned(np.concatenate(vertices), ends, self._tolerance)
        return [
            Paths(role, points[ends[a] : ends[b]], ends[a : b + 1] - ends[a], legend)
            for (_, role, legend), (a, b) in zip(traced, pairwise(counts), strict=True)
        ]

    def _placed(self, vertices: Points) -> Points:
        return vertices


class Outline(Contours):
    """The edge, at level ½, of the places that pass a test. `inside` has its results on the grid.

    A yes or no does not say where between two nodes the edge lies, so bisection finds out.
    """

    def __init__(
        self, xs: Vector, ys: Vector, inside: Mask, test: Callable[[Points], Mask]
    ) -> None:
        super().__init__(xs, ys, inside.astype(float))
        self._corner, self._cell = (
            np.array([xs[0], ys[0]]),
            np.array([xs[1] - xs[0], ys[1] - ys[0]]),
        )
        self._inside, self._test = inside, test

    def _placed(self, vertices: Points) -> Points:
        midway = np.round(2 * (vertices - self._corner) / self._cell) / 2
        low, high = np.floor(midway), np.ceil(midway)
        at_low = self._inside[low[:, 1].astype(int), low[:, 0].astype(int)]
        for _ in range(HURRIED_HALVINGS if haste.is_hurried() else HALVINGS):
            midway = (low + high) / 2
            is_like_low = (self._test(self._corner + midway * self._cell) == at_low)[:, None]
            low, high = np.where(is_like_low, midway, low), np.where(is_like_low, high, midway)
        placed: Points = self._corner + (low + high) / 2 * self._cell
        return placed


def _thinned(vertices: Points, offsets: Indices, tolerance: float) -> tuple[Points, Indices]:
    """Drop vertices that lie on the line between their neighbours: most of a smooth curve's do."""
    points = vertices.view(complex).ravel()
    for _ in range(4):
        # Only every second vertex may go in one pass, so that the neighbours it is judged by stay.
        before, vertex, after = points[:-2:2], points[1:-1:2], points[2::2]
        chord = after - before
        keep = np.ones(len(points), dtype=bool)
        keep[1:-1:2] = np.abs(((vertex - before) * chord.conj()).imag) >= tolerance * np.abs(chord)
        keep[offsets[:-1]] = keep[offsets[1:] - 1] = True
        points, offsets = points[keep], np.concatenate([[0], keep.cumsum()])[offsets]
    return points.view(float).reshape(-1, 2), offsets
