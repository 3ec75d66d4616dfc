"""The kernel matrix as the solver sees it: Kᵢⱼ = kernel(xᵢ, xⱼ), row by row."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from svm_core.arrays import Indices, Matrix, Rows, Vector, is_sparse
from svm_core.errors import InvalidInput
from svm_core.kernels.base import BLOCK_ENTRIES, MANY_FEATURES, Kernel, block_height

LARGEST_ENTRY = 1e150  # the solver multiplies kernel values together
# In a browser numpy has no BLAS and no vector instructions, so a value costs more beside a call.
_IN_BROWSER = sys.platform == "emscripten"
CALL_COST = 1_000 if _IN_BROWSER else 10_000  # the overhead of a single row, in kernel values
SMALL = 80**2 if _IN_BROWSER else BLOCK_ENTRIES  # entries
SPARSE_CALL_COST = 400_000
STRIP = 128  # rows
CACHE_ENTRIES = 50_000_000  # 400 MB: the whole matrix of 7,000 points
WORKING_ENTRIES = 12_000_000  # the most that is copied out of it at once


class Gram(ABC):
    fast_product: Callable[[Vector], Vector] | None = None  # see Kernel

    @staticmethod
    @np.errstate(over="ignore", invalid="ignore")
    def of(
        kernel: Kernel, points: Rows, whole: bool = False, start: Vector | None = None
    ) -> "Gram":
        """`whole` asks for every row at once, if they fit. From a `start` near the optimum, a solve
        needs little more than the rows where that is not 0.
        """
        entries = (n := points.shape[0]) ** 2
        spared = 0 if start is None else n * (n - np.count_nonzero(start))
        # A small matrix is cheapest whole. An indefinite one may be largest off its diagonal.
        is_small = entries <= SMALL and spared < 2 * CALL_COST
        wanted = whole or kernel.prefers_whole or is_small or not kernel.is_mercer
        if wanted and entries <= CACHE_ENTRIES:
            return WholeGram(kernel, _whole_matrix(kernel, points))
        return LazyGram(kernel, points)

    def __init__(self, kernel: Kernel, diagonal: Vector) -> None:
        self.kernel, self.diagonal = kernel, diagonal
        self._distance_rows: dict[int, Vector] = {}
        self.height = max(2, WORKING_ENTRIES // len(diagonal))  # the most rows to ask for at once
        # The size of the largest entry, to which all rounding errors are proportional.
        self.scale = float(diagonal.max())
        if not kernel.is_mercer:
            some = self.rows(np.arange(len(diagonal))[: self.height])
            self.scale = float(np.maximum(np.abs(diagonal).max(), np.abs(some).max()))
        if not self.scale <= LARGEST_ENTRY:
            raise InvalidInput(
                "The kernel values overflow. Scale the features to about [-1, 1], "
                "or lower the degree or gamma."
            )
        if self.scale < 1 / LARGEST_ENTRY:  # K is as good as 0, and a tolerance must not be
            self.scale = 1.0
        self._least_squares = np.full(len(diagonal), 1e-14 * self.scale)  # faster than a scalar

    @abstractmethod
    def row(self, i: int) -> Vector:
        """A view, which the next call may overwrite."""

    @abstractmethod
    def rows(self, indices: Indices) -> Matrix: ...

    @abstractmethod
    def times(self, a: Vector) -> Vector:
        """Ka."""

    @abstractmethod
    def among(self, indices: Indices) -> "Gram":
        """The matrix of some of the points, given in rising order."""

    def for_rows(self, indices: Indices, _wanted: int) -> "Gram":
        """As `among`, for a fit that will want about so many of their rows."""
        return self.among(indices)

    def difference(self, i: int, j: int) -> Vector:
        """Row i less row j."""
        return self.row(i).copy() - self.row(j)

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


class WholeGram(Gram):
    def __init__(self, kernel: Kernel, matrix: Matrix) -> None:
        self.matrix = matrix
        super().__init__(kernel, matrix.diagonal().copy())

    def row(self, i: int) -> Vector:
        row: Vector = self.matrix[i]
        return row

    def rows(self, indices: Indices) -> Matrix:
        return self.matrix.take(indices, axis=0)

    def difference(self, i: int, j: int) -> Vector:
        difference: Vector = self.matrix[i] - self.matrix[j]
        return difference

    def _measure_from(self, i: int) -> None:
        # Once single rows have cost about as much as the whole matrix would, compute them all.
        if len(self._distance_rows) * CALL_COST / 2 < self.matrix.size or len(self.matrix) > 1_000:
            super()._measure_from(i)
        else:
            squares = self.diagonal[:, None] + self.diagonal
            squares -= 2 * self.matrix
            self._distance_rows = dict(enumerate(self._root(squares)))

    def times(self, a: Vector) -> Vector:
        return a @ self.matrix

    def among(self, indices: Indices) -> Gram:
        if len(indices) == len(self.matrix):
            return self
        return WholeGram(self.kernel, _submatrix(self.matrix, indices))

    def for_rows(self, indices: Indices, wanted: int) -> Gram:
        return PartGram(self, indices) if 5 * wanted < len(indices) else self.among(indices)


class PartGram(Gram):
    """Some of a whole matrix's points, not copied out: for a fit that will need few rows."""

    def __init__(self, whole: WholeGram, indices: Indices) -> None:
        self._whole, self._indices = whole, indices
        super().__init__(whole.kernel, whole.diagonal[indices])

    def row(self, i: int) -> Vector:
        return self._whole.row(self._indices.item(i)).take(self._indices)

    def rows(self, indices: Indices) -> Matrix:
        matrix = self._whole.matrix
        return matrix.take(len(matrix) * self._indices[indices, None] + self._indices)

    def times(self, a: Vector) -> Vector:
        used = a.nonzero()[0]
        return (a[used] @ self._whole.rows(self._indices[used])).take(self._indices)

    def among(self, indices: Indices) -> Gram:
        return self._whole.among(self._indices[indices])


class LazyGram(Gram):
    """Rows are computed when asked for, so a fit with few support vectors never needs most.
    When the cache is full, the oldest give way.
    """

    def __init__(self, kernel: Kernel, points: Rows) -> None:
        n = int(points.shape[0])
        self._points, self._compute = points, kernel.against(points)
        self._store = np.empty((min(n, CACHE_ENTRIES // n), n))  # in order of arrival
        self._holds_all = len(self._store) == n
        self._slot = np.full(n, -1)  # where each point's row is
        self._owner = np.full(len(self._store), -1)  # and whose each row is
        self._arrivals = self._single_fetches = 0
        self.fast_product = kernel.fast_product(points)
        super().__init__(kernel, kernel.diagonal(points))

    def row(self, i: int) -> Vector:
        if self._slot.item(i) < 0:
            # Once single rows have cost as much as the whole matrix would, compute the rest.
            self._single_fetches += 1
            n, is_wide = len(self._slot), self._points.shape[-1] > MANY_FEATURES
            cost = SPARSE_CALL_COST if is_sparse(self._points) else CALL_COST + 12 * n * is_wide
            buy_all = self._holds_all and self._single_fetches * cost > n * n
            if self._holds_all and not buy_all:  # as `_fetch` would, in a third of the time
                self._store[self._arrivals] = self._compute(self._points[i : i + 1])
                self._slot[i] = self._arrivals
                self._arrivals += 1
            else:
                self._fetch(np.arange(n) if buy_all else np.array([i]))
        row: Vector = self._store[self._slot.item(i)]
        return row

    def rows(self, indices: Indices) -> Matrix:
        if self._holds_all:
            self._fetch(indices)
            return self._store.take(self._slot[indices], axis=0)
        missing = self._slot[indices] < 0
        rows = self._store.take(self._slot[indices], axis=0)  # before the missing ones evict any
        self._fetch(indices[missing])
        rows[missing] = self._store[self._slot[indices[missing]]]
        return rows

    def times(self, a: Vector) -> Vector:
        if self.fast_product:
            return self.fast_product(a)
        if not self._holds_all:
            return sum((part @ rows for part, rows in self.used_rows(a)), np.zeros(len(a)))
        used = a.nonzero()[0]
        self._fetch(used)
        by_slot = np.zeros(self._arrivals)
        by_slot[self._slot[used]] = a[used]
        return by_slot @ self._store[: self._arrivals]

    def among(self, indices: Indices) -> Gram:
        if len(indices) == len(self._slot):
            return self
        return Gram.of(self.kernel, self._points[indices])

    def _fetch(self, indices: Indices) -> None:
        missing = indices[self._slot[indices] < 0]
        height = min(block_height(self._points), self.height)
        for first in range(0, len(missing), height):
            block = missing[first : first + height]
            slots = np.arange(self._arrivals, self._arrivals + len(block))
            if not self._holds_all:
                slots %= len(self._store)
                evicted = self._owner[slots]
                self._slot[evicted[evicted >= 0]], self._owner[slots] = -1, block
            self._store[slots] = self._compute(self._points[block])
            self._slot[block] = slots
            self._arrivals += len(block)


def _submatrix(K: Matrix, indices: Indices) -> Matrix:
    """Two runs of neighbouring indices are copied as blocks, which is several times faster."""
    [gaps] = np.nonzero(indices[1:] - indices[:-1] > 1)
    if len(gaps) > 1:
        return K.take(len(K) * indices[:, None] + indices)
    cut, part = gaps[0] + 1 if len(gaps) else 1, np.empty((len(indices), len(indices)))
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
