"""Level sets of a function on a grid, as marks."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import contourpy
import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Matrix, Points, Vector
from svm_lab.drawing.picture import Paths

HALVINGS = 5
Mask: TypeAlias = NDArray[np.bool_]


class Contours:
    def __init__(self, xs: Vector, ys: Vector, values: Matrix) -> None:
        self._tolerance = (xs[1] - xs[0]) / 100
        self._tracer = contourpy.contour_generator(
            xs, ys, values, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
        )

    def line(self, level: float, role: str, legend: str = "") -> Paths:
        return self._mark(self._tracer.lines(level), role, legend)

    def area(
        self, role: str, above: float = -math.inf, up_to: float = math.inf, legend: str = ""
    ) -> Paths:
        return self._mark(self._tracer.filled(above, up_to), role, legend)

    def _mark(self, traced: Any, role: str, legend: str) -> Paths:
        [vertices], [offsets] = traced
        if vertices is None:
            return Paths.through(role, [], legend)
        paths = Paths(role, self._placed(vertices), offsets.astype(np.intp), legend)
        return _thinned(paths, self._tolerance)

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
        for _ in range(HALVINGS):
            midway = (low + high) / 2
            is_like_low = (self._test(self._corner + midway * self._cell) == at_low)[:, None]
            low, high = np.where(is_like_low, midway, low), np.where(is_like_low, high, midway)
        placed: Points = self._corner + (low + high) / 2 * self._cell
        return placed


def _thinned(paths: Paths, tolerance: float) -> Paths:
    """Drop vertices that lie on the line between their neighbours: most of a smooth curve's do."""
    points, offsets = paths.vertices @ [1, 1j], paths.offsets
    for _ in range(4):
        # Only every second vertex may go in one pass, so that the neighbours it is judged by stay.
        before, vertex, after = points[:-2:2], points[1:-1:2], points[2::2]
        chord = after - before
        keep = np.ones(len(points), dtype=bool)
        keep[1:-1:2] = np.abs(((vertex - before) * chord.conj()).imag) >= tolerance * np.abs(chord)
        keep[offsets[:-1]] = keep[offsets[1:] - 1] = True
        points, offsets = points[keep], np.concatenate([[0], keep.cumsum()])[offsets]
    return Paths(paths.role, np.column_stack([points.real, points.imag]), offsets, paths.legend)
