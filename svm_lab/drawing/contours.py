"""Level sets of a function on a grid, as marks."""

import math

import contourpy
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from svm_core.arrays import Matrix, Vector
from svm_lab.drawing.picture import Paths


class Contours:
    def __init__(self, xs: Vector, ys: Vector, values: Matrix) -> None:
        self._tolerance = (xs[1] - xs[0]) / 100
        self._tracer = contourpy.contour_generator(
            xs, ys, values, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
        )

    @classmethod
    def around(cls, xs: Vector, ys: Vector, inside: NDArray[np.bool_]) -> "Contours":
        """For a yes or no in each cell. A slight blur turns its stairs into a line, at ½."""
        return cls(xs, ys, gaussian_filter(inside.astype(np.float32), 1.2, mode="nearest"))

    def line(self, level: float, role: str, legend: str = "") -> Paths:
        return self._mark(self._tracer.lines(level), role, legend)

    def area(
        self, role: str, above: float = -math.inf, up_to: float = math.inf, legend: str = ""
    ) -> Paths:
        return self._mark(self._tracer.filled(above, up_to), role, legend)

    def _mark(self, traced: object, role: str, legend: str) -> Paths:
        [vertices], [offsets] = traced  # type: ignore[misc]
        if vertices is None:  # type: ignore[has-type]
            return Paths.through(role, [], legend)
        return _thinned(Paths(role, vertices, offsets.astype(np.intp), legend), self._tolerance)  # type: ignore[has-type]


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
