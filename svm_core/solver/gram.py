"""The kernel matrix as the solver sees it: Kᵢⱼ = kernel(xᵢ, xⱼ), row by row."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from svm_core.arrays import Indices, Mask, Matrix, Rows, Vector, is_sparse
from svm_core.errors import InvalidInput
from svm_core.kernels.base import BLOCK_ENTRIES, Kernel, block_height

LARGEST_ENTRY = 1e150  # the solver multiplies kernel values together
# In a browser numpy has no BLAS and no vector instructions, so a value costs more beside a call.
_IN_BROWSER = sys.platform == "emscripten"
CALL_COST = 1_000 if _IN_BROWSER else 10_000  # of fetching rows late, in kernel values
SMALL = 80**2 if _IN_BROWSER else BLOCK_ENTRIES  # entries
ROW_COST = 500  # what a single dense row wastes beside a block of them, and more with many features
SPARSE_CALL_COST = 400_000
STRIP = 128  # rows
CACHE_ENTRIES = 50_000_000  # 400 MB: the whole matrix of 7,000 points
HELD_ENTRIES = 4_500_000  # from one working set to the next. Further rows are computed again.
WORKING_ENTRIES = 1_000_000  # the most that is copied out of it at once
LARGE = 2_000  # points. Beyond, a fit from scratch keeps only the rows that it is likely to reuse.


class Gram(ABC):
    fast_product: Callable[[Vector], Vector] | None = None  # see Kernel
    is_large = False  # whether the solver should take it a working set at a time

    @staticmethod
    def of(
        kernel: Kernel, points: Rows, whole: bool = False, start: Vector | None = None
    ) -> "Gram":
        """`whole` asks for every row at once, if they fit. From a `start` near the optimum, a solve
        needs little more than the rows where that is not 0.
        """
        if points.shape[0] > LARGE and start is None and not (whole or _needs_whole(kernel)):
            return LargeGram(kernel, points)
        return Gram.stored(kernel, points, whole, start)

    @staticmethod
    @np.errstate(over="ignore", invalid="ignore")
    def stored(
        kernel: Kernel, points: Rows, whole: bool = False, start: Vector | None = None
    ) -> "Gram":
        """One that keeps every row that it computes, if they would fit."""
        n = points.shape[0]
        if n * n > CACHE_ENTRIES:
            return LargeGram(kernel, points)
        spared = 0 if start is None else n * (n - np.count_nonzero(start))
        is_small = n * n <= SMALL and spared < 2 * CALL_COST  # and so cheapest whole
        if whole or is_small or _needs_whole(kernel):
            return WholeGram(kernel, _whole_matrix(kernel, points))
        return LazyGram(kernel, points)

    def __init__(self, kernel: Kernel, diagonal: Vector) -> None:
        self.kernel, self.diagonal = kernel, diagonal
        self._distance_rows: dict[int, Vector] = {}
        self.height = max(2, WORKING_ENTRIES // len(diagonal))  # the most rows to ask for at once
        # The size of the largest entry, to which all rounding errors are proportional.
        self.scale = float(diagonal.max())
        if not kernel.is_mercer:
            self.scale = self._largest_entry()
        if not self.scale <= LARGEST_ENTRY:
            raise InvalidInput(
                "The kernel values overflow. Scale the features to about [-1, 1], "
                "or lower the degree or gamma."
            )
        if self.scale < 1 / LARGEST_ENTRY:  # K is as good as 0, and a tolerance must not be
            self.scale = 1.0
        self._least_squares = np.full(len(diagonal), 1e-14 * self.scale)  # faster than a scalar

    def _largest_entry(self) -> float:
        some = self.rows(np.arange(len(self.diagonal))[: self.height])
        return float(np.maximum(np.abs(self.diagonal).max(), np.abs(some).max()))

    @abstractmethod
    def row(self, i: int) -> Vector:
        """A view, which must not be changed."""

    @abstractmethod
    def rows(self, indices: Indices) -> Matrix: ...

    @abstractmethod
    def block(self, indices: Indices) -> Matrix:
        """These rows and the same columns."""

    @abstractmethod
    def combine(self, indices: Indices, weights: Vector) -> Vector:
        """The sum of these rows, each times its weight."""

    def times(self, a: Vector) -> Vector:
        """Ka."""
        if self.fast_product:
            return self.fast_product(a)
        used = a.nonzero()[0]
        return self.combine(used, a[used])

    def copied(self, indices: Indices) -> "WholeGram":
        """The whole matrix of some of the points."""
        return WholeGram(self.kernel, self.block(indices))

    def among(self, indices: Indices) -> "Gram":
        """The matrix of some of the points, given in rising order."""
        return self if len(indices) == len(self.diagonal) else self._part(indices)

    def _part(self, indices: Indices) -> "Gram":
        return self.copied(indices)

    def whole(self) -> "Gram":
        """The same matrix with every row at hand, if they fit."""
        return self

    def hold(self, indices: Indices) -> None:  # noqa: B027
        """A hint: these rows will be wanted again, and no others."""

    def difference(self, i: int, j: int) -> Vector:
        """Row i less row j."""
        return self.row(i) - self.row(j)

    def distances(self, i: int) -> Vector:
        """‖Φ(xᵢ) − Φ(xⱼ)‖ for every j. It is never quite 0, so that it can be divided by."""
        if i not in self._distance_rows:
            if len(self._distance_rows) >= self.height:
                self._distance_rows.clear()
            self._measure_from(i)
        return self._distance_rows[i]

    def _measure_from(self, i: int) -> None:
        self._distance_rows[i] = self._root(self.diagonal.item(i) + self.diagonal - 2 * self.row(i))

    def _root(self, squares: Matrix) -> Matrix:
        np.maximum(squares, self._least_squares, out=squares)
        return np.sqrt(squares, out=squares)

    def used_rows(self, a: Vector) -> Iterator[tuple[Vector, Matrix]]:
        """The entries of a that are not 0, and their rows, a block at a time."""
        used = a.nonzero()[0]
        for first in range(0, len(used), self.height):
            block = used[first : first + self.height]
            yield a[block], self.rows(block)


class StoredGram(Gram):
    """One whose rows, once known, stay in `matrix`."""

    matrix: Matrix

    @abstractmethod
    def places(self, indices: Indices) -> Indices:
        """Where these rows are in `matrix`."""

    def rows(self, indices: Indices) -> Matrix:
        return self.matrix.take(self.places(indices), axis=0)

    def block(self, indices: Indices) -> Matrix:
        height = 1 + BLOCK_ENTRIES // len(self.diagonal)
        if len(indices) <= height:
            return self.rows(indices).take(indices, axis=1)
        block = np.empty((len(indices), len(indices)))
        for first in range(0, len(indices), height):
            some = slice(first, first + height)
            block[some] = self.rows(indices[some]).take(indices, axis=1)
        return block

    def combine(self, indices: Indices, weights: Vector) -> Vector:
        """Few rows are copied out. For many, it is quicker to run over all the known ones."""
        places = self.places(indices)
        if len(places) * len(self.diagonal) <= BLOCK_ENTRIES or 4 * len(places) < places.max():
            return np.asarray(weights.dot(self.matrix.take(places, axis=0)))
        by_place = np.bincount(places, weights)
        return np.asarray(by_place @ self.matrix[: len(by_place)])


class WholeGram(StoredGram):
    def __init__(self, kernel: Kernel, matrix: Matrix) -> None:
        self.matrix = matrix
        super().__init__(kernel, matrix.diagonal().copy())

    def _largest_entry(self) -> float:
        return float(np.maximum(self.matrix.max(), -self.matrix.min()))

    def places(self, indices: Indices) -> Indices:
        return indices

    def row(self, i: int) -> Vector:
        row: Vector = self.matrix[i]
        return row

    def difference(self, i: int, j: int) -> Vector:
        difference: Vector = self.matrix[i] - self.matrix[j]
        return difference

    def _measure_from(self, i: int) -> None:
        # Once single rows have cost about as much as the whole matrix would, compute them all.
        singles = 1 + len(self._distance_rows)
        if singles * CALL_COST / 2 < self.matrix.size or len(self.matrix) > 1_000:
            super()._measure_from(i)
        else:
            squares = self.diagonal[:, None] + self.diagonal
            squares -= 2 * self.matrix
            self._distance_rows = dict(enumerate(self._root(squares)))

    def times(self, a: Vector) -> Vector:
        return a @ self.matrix

    def _part(self, indices: Indices) -> Gram:
        return WholeGram(self.kernel, _submatrix(self.matrix, indices))


class LazyGram(StoredGram):
    """Rows are computed when asked for, so a fit with few support vectors never needs most."""

    def __init__(self, kernel: Kernel, points: Rows) -> None:
        n = int(points.shape[0])
        self._points, self._compute = points, kernel.within(points)
        self.matrix, self._places = np.empty((n, n)), np.full(n, -1)  # rows in order of arrival
        # Once single rows have wasted as much as the rest of the matrix would cost, compute that.
        waste = SPARSE_CALL_COST if is_sparse(points) else ROW_COST + points.size // 50
        self._arrivals, self._singles_left = 0, n * n // (waste + n)
        self.fast_product = kernel.fast_product(points)
        super().__init__(kernel, kernel.diagonal(points))

    def row(self, i: int) -> Vector:
        if self._places.item(i) < 0:
            self._singles_left -= 1
            if self._singles_left < 0:
                self.places(np.arange(len(self._places)))
            else:  # as `places` would, in a third of the time
                self.matrix[self._arrivals] = self._compute(slice(i, i + 1))
                self._places[i] = self._arrivals
                self._arrivals += 1
        row: Vector = self.matrix[self._places.item(i)]
        return row

    def places(self, indices: Indices) -> Indices:
        places = self._places[indices]
        is_new = places < 0
        if not np.count_nonzero(is_new):
            return places
        is_missing = np.zeros(len(self._places), bool)
        is_missing[indices[is_new]] = True
        missing, height = is_missing.nonzero()[0], block_height(self._points)
        for first in range(0, len(missing), height):
            block, top = missing[first : first + height], self._arrivals
            self._arrivals += len(block)
            self.matrix[top : self._arrivals] = self._compute(block)
            self._places[block] = np.arange(top, self._arrivals)
        return self._places[indices]

    def _part(self, indices: Indices) -> Gram:
        return Gram.of(self.kernel, self._points[indices])


class LargeGram(Gram):
    """Only some rows are kept. Most are needed just once, as their α goes to its bound."""

    is_large = True

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, kernel: Kernel, points: Rows) -> None:
        self._points, self._compute = points, kernel.within(points)
        self._kept: dict[int, Vector] = {}
        self._room = CACHE_ENTRIES // points.shape[0]
        self.fast_product = kernel.fast_product(points)
        super().__init__(kernel, kernel.diagonal(points))

    def row(self, i: int) -> Vector:
        if i not in self._kept:
            if len(self._kept) >= self._room:
                del self._kept[next(iter(self._kept))]
            self._kept[i] = self._compute(slice(i, i + 1))[0]
        return self._kept[i]

    def rows(self, indices: Indices) -> Matrix:
        return self._compute(indices)

    def whole(self) -> Gram:
        self._kept = {}
        return Gram.stored(self.kernel, self._points, whole=True)

    def hold(self, indices: Indices) -> None:
        self._kept = {i: self._kept[i] for i in indices.tolist() if i in self._kept}
        room = max(0, HELD_ENTRIES // len(self.diagonal) - len(self._kept))
        missing = indices[~self._are_kept(indices)][:room]
        for block in self._in_blocks(missing):
            self._kept.update(zip(block.tolist(), map(np.copy, self.rows(block)), strict=True))

    def block(self, indices: Indices) -> Matrix:
        is_kept, points = self._are_kept(indices), self._points[indices]
        block = np.empty((len(indices), len(indices)))
        compute = self.kernel.within(points)
        for k in is_kept.nonzero()[0].tolist():
            block[k] = self._kept[indices.item(k)].take(indices)
        for some in self._in_blocks((~is_kept).nonzero()[0], points):
            block[some] = compute(some)
        return block

    def combine(self, indices: Indices, weights: Vector) -> Vector:
        total, is_kept = np.zeros(len(self.diagonal)), self._are_kept(indices)
        for i, weight in zip(indices[is_kept].tolist(), weights[is_kept].tolist(), strict=True):
            total += weight * self._kept[i]
        for some in self._in_blocks((~is_kept).nonzero()[0]):
            total += weights[some] @ self.rows(indices[some])
        return total

    def _part(self, indices: Indices) -> Gram:
        return Gram.of(self.kernel, self._points[indices])

    def _are_kept(self, indices: Indices) -> Mask:
        return np.array([i in self._kept for i in indices.tolist()], bool)

    def _in_blocks(self, indices: Indices, columns: Rows = None) -> list[Indices]:
        height = min(block_height(self._points if columns is None else columns), self.height)
        return [indices[first : first + height] for first in range(0, len(indices), height)]


def _needs_whole(kernel: Kernel) -> bool:
    """An indefinite matrix may be largest off its diagonal."""
    return kernel.prefers_whole or not kernel.is_mercer


def _submatrix(K: Matrix, indices: Indices) -> Matrix:
    """Two runs of neighbouring indices are copied as blocks, which is several times faster."""
    [gaps] = np.nonzero(indices[1:] - indices[:-1] > 1)
    if len(gaps) > 1:
        return K.take(len(K) * indices[:, None] + indices)
    cut = gaps[0] + 1 if len(gaps) else 1
    part = np.empty((len(indices), len(indices)))
    runs = {0: slice(indices[0], indices[cut - 1] + 1), cut: slice(indices[cut], indices[-1] + 1)}
    for (i, rows), (j, columns) in product(runs.items(), repeat=2):
        block = K[rows, columns]
        part[i : i + block.shape[0], j : j + block.shape[1]] = block
    return part


def _whole_matrix(kernel: Kernel, points: Rows) -> Matrix:
    n = points.shape[0]
    if n < 4 * STRIP or is_sparse(points) or points.ndim != 2 or kernel.prefers_whole:
        return kernel(points, points.copy())  # a copy avoids BLAS's slow X Xᵀ
    K = np.empty((n, n))
    for first in range(0, n, STRIP):  # the upper half, and its mirror image
        strip = kernel(points[first : first + STRIP], points[first:])
        K[first:, first : first + STRIP], K[first : first + STRIP, first:] = strip.T, strip
    return K
