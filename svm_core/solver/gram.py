"""The kernel matrix as the solver sees it: rows, computed when asked for, in a bounded cache."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import issparse

from svm_core.arrays import EPSILON, Indices, Matrix, Rows, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.base import BLOCK_ENTRIES, MANY_FEATURES, Kernel, block_height

LARGEST_ENTRY = 1e150  # the solver multiplies kernel values together
CALL_COST = 10_000  # the overhead of fetching a single row, in kernel values
SPARSE_CALL_COST = 400_000
STRIP = 128  # rows
CACHE_ENTRIES = 50_000_000  # 400 MB: the whole matrix of 7,000 points
WORKING_ENTRIES = 12_000_000  # the most that is copied out of it at once


class Gram:
    """Kᵢⱼ = kernel(xᵢ, xⱼ). A fit with few support vectors never computes most of it."""

    def __init__(
        self, kernel: Kernel, points: Rows, whole: bool = False, known: Matrix | None = None
    ) -> None:
        """`whole` asks for every row at once, if they fit. They may be `known` already."""
        self._kernel, self._points = kernel, points
        self._n = n = int(points.shape[0])
        self._bounded = n * n > CACHE_ENTRIES
        self._single_fetches = 0
        with np.errstate(over="ignore", invalid="ignore"):
            # A small matrix is cheapest whole. An indefinite one may be largest off its diagonal.
            wanted = whole or kernel.prefers_whole or n * n <= BLOCK_ENTRIES or not kernel.is_mercer
            self.is_whole = wanted and not self._bounded
            self.fast_product = None if self.is_whole else kernel.fast_product(points)
            if self.is_whole:
                self._store = _whole_matrix(kernel, points) if known is None else known
                self.diagonal = self._store.diagonal().copy()
            else:
                self._compute = kernel.against(points)
                self._store = np.empty((min(n, CACHE_ENTRIES // n), n))  # in order of arrival
                self._slot = np.full(n, -1)  # where each point's row is
                self._owner = np.full(len(self._store), -1)  # and whose each row is
                self._arrivals = 0
                self.diagonal = kernel.diagonal(points)
            telling = self.diagonal
            if not kernel.is_mercer:
                largest = np.abs(self.rows(np.arange(n)[: self.height])).max()
                telling = np.maximum(np.abs(telling), largest)
        # The size of the largest entry, to which all rounding errors are proportional.
        self.scale = float(telling.max())
        if not self.scale <= LARGEST_ENTRY:
            raise InvalidInput(
                "The kernel values overflow. Scale the features to about [-1, 1], "
                "or lower the degree or gamma."
            )
        if self.scale < 1 / LARGEST_ENTRY:  # K is as good as 0, and a tolerance must not be
            self.scale = 1.0

    def among(self, indices: Indices) -> "Gram":
        """The matrix of some of the points, given in rising order. It reuses what it can."""
        if len(indices) == self._n:
            return self
        known = _submatrix(self._store, indices) if self.is_whole else None
        return Gram(self._kernel, self._points[indices], self.is_whole, known)

    @property
    def matrix(self) -> Matrix:
        """For one that `is_whole`."""
        return self._store

    @property
    def height(self) -> int:
        """How many rows may be asked for at once."""
        return max(2, WORKING_ENTRIES // self._n)

    def row(self, i: int) -> Vector:
        """A view, which the next call may overwrite."""
        if not self.is_whole and self._slot.item(i) < 0:
            # Once single rows have cost as much as the whole matrix would, compute the rest.
            self._single_fetches += 1
            is_wide = self._points.shape[-1] > MANY_FEATURES  # then blocks are much cheaper
            cost = (
                SPARSE_CALL_COST if issparse(self._points) else CALL_COST + 12 * self._n * is_wide
            )
            buy_all = not self._bounded and self._single_fetches * cost > self._store.size
            self._fetch(np.arange(self._n) if buy_all else np.array([i]))
        row: Vector = self._store[i if self.is_whole else self._slot.item(i)]
        return row

    def rows(self, indices: Indices) -> Matrix:
        if self.is_whole:
            return self._store.take(indices, axis=0)
        if not self._bounded:
            self._fetch(indices)
            return self._store.take(self._slot[indices], axis=0)
        missing = self._slot[indices] < 0
        rows = self._store.take(self._slot[indices], axis=0)  # before the missing ones evict any
        self._fetch(indices[missing])
        rows[missing] = self._store[self._slot[indices[missing]]]
        return rows

    def times(self, a: Vector) -> Vector:
        """Ka."""
        if self.is_whole:
            return a @ self._store
        if self.fast_product:
            return self.fast_product(a)
        if self._bounded:
            return sum((part @ K for part, K in self._used_rows(a)), np.zeros(self._n))
        used = a.nonzero()[0]
        self._fetch(used)
        by_slot = np.zeros(self._arrivals)
        by_slot[self._slot[used]] = a[used]
        return by_slot @ self._store[: self._arrivals]

    def times_precisely(self, a: Vector) -> Vector:
        """Ka with a millionth of the rounding, for when huge terms cancel.

        The leading 20 bits of K times those of a sum without any error; the rest is small.
        """
        head, rest, largest = np.zeros(self._n), np.zeros(self._n), np.abs(a).max()
        for part, K in self._used_rows(a):
            K_head, a_head = _leading_bits(K, self.scale), _leading_bits(part, largest)
            K -= K_head
            head += a_head @ K_head
            rest += (part - a_head) @ K_head + part @ K
        return head + rest

    def _used_rows(self, a: Vector) -> Iterator[tuple[Vector, Matrix]]:
        used = a.nonzero()[0]
        for first in range(0, len(used), self.height):
            block = used[first : first + self.height]
            yield a[block], self.rows(block)

    def quadratic_form(self, a: Vector) -> float:
        """aᵀKa = ‖Σ aᵢ Φ(xᵢ)‖² for a positive semi-definite K; exactly 0 if it is only rounding."""
        value = float(a @ self.times(a))
        rounding = EPSILON * self.scale * float(a @ a)
        if value > 1e7 * rounding:
            return value
        # Large terms cancel. Factor K = LLᵀ, so that they cancel in Lᵀa, before the squaring.
        used = a.nonzero()[0]
        if not len(used):
            return 0.0
        tolerance = 8 * EPSILON * self.scale * len(used) ** 0.5
        L, order, rank, _ = lapack.dpstrf(self.rows(used)[:, used], tol=tolerance, lower=True)
        w = a[used[order - 1]] @ np.tril(L[:, :rank])
        value = float(w @ w)
        return value if value > 1e-12 * rounding else 0.0

    @property
    def eigenvalue_rounding(self) -> float:
        return 16 * self._n * EPSILON * self.scale

    def is_positive_semidefinite(self) -> bool:
        """Mercer's condition on these points: no eigenvalue is negative beyond rounding."""
        if self._kernel.is_mercer:
            return True
        n = self._n
        shifted = self.rows(np.arange(n))
        shifted.flat[:: n + 1] += self.eigenvalue_rounding
        return bool(lapack.dpotrf(shifted.T, overwrite_a=True, clean=False)[1] == 0)

    def _fetch(self, indices: Indices) -> None:
        """When the cache is full, the oldest rows give way."""
        missing = indices[self._slot[indices] < 0]
        height = min(block_height(self._points), self.height)
        for first in range(0, len(missing), height):
            block = missing[first : first + height]
            slots = np.arange(self._arrivals, self._arrivals + len(block))
            if self._bounded:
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
    if n < 4 * STRIP or issparse(points) or points.ndim != 2 or kernel.prefers_whole:
        return kernel(points, points.copy())  # a copy avoids BLAS's slow X Xᵀ
    K = np.empty((n, n))
    for first in range(0, n, STRIP):  # the upper half, and its mirror image
        strip = kernel(points[first : first + STRIP], points[first:])
        K[first:, first : first + STRIP], K[first : first + STRIP, first:] = strip.T, strip
    return K


def _leading_bits(values: Matrix, largest: float) -> Matrix:
    shift = 2.0 ** (math.frexp(largest)[1] + 33)  # adding it rounds away all but 20 bits
    return (values + shift) - shift
