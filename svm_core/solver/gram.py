"""The kernel matrix as the solver sees it: rows, computed when first asked for."""

import math

import numpy as np
from scipy.linalg import lapack

from svm_core.arrays import EPSILON, Indices, Matrix, Points, Vector
from svm_core.errors import InvalidInput
from svm_core.kernels.base import BLOCK_ENTRIES, Kernel

LARGEST_ENTRY = 1e150  # the solver multiplies kernel values together
CALL_COST = 10_000  # the overhead of fetching a single row, in kernel values


class Gram:
    """Kᵢⱼ = kernel(xᵢ, xⱼ). A fit with few support vectors never computes most of it."""

    def __init__(self, kernel: Kernel, points: Points) -> None:
        self._kernel, self._points = kernel, points
        n = len(points)
        self._single_fetches = 0
        with np.errstate(over="ignore", invalid="ignore"):
            # A small matrix is cheapest whole. An indefinite one may be largest off its diagonal.
            self._whole = n * n <= BLOCK_ENTRIES or not kernel.is_mercer
            if self._whole:
                self._store = kernel(points, points.copy())  # a copy avoids BLAS's slow X Xᵀ
                self._slot, self._stored = np.arange(n), n
                self.diagonal = self._store.diagonal().copy()
            else:
                self._store = np.empty((n, n))  # rows in order of arrival
                self._slot, self._stored = np.full(n, -1), 0  # where each point's row is
                self.diagonal = kernel.diagonal(points)
        # The size of the largest entry, to which all rounding errors are proportional.
        self.scale = float(np.abs(self.diagonal if kernel.is_mercer else self._store).max())
        if not self.scale <= LARGEST_ENTRY:
            raise InvalidInput(
                "The kernel values overflow. Scale the features to about [-1, 1], "
                "or lower the degree or gamma."
            )
        if self.scale < 1 / LARGEST_ENTRY:  # K is as good as 0, and a tolerance must not be
            self.scale = 1.0

    def row(self, i: int) -> Vector:
        if not self._whole and self._slot.item(i) < 0:
            # Once single rows have cost as much as the whole matrix would, compute the rest.
            self._single_fetches += 1
            buy_all = self._single_fetches * CALL_COST > self._store.size
            self._fetch(np.arange(len(self._slot)) if buy_all else np.array([i]))
        row: Vector = self._store[i if self._whole else self._slot.item(i)]
        return row

    def rows(self, indices: Indices) -> Matrix:
        if self._whole:
            return self._store.take(indices, axis=0)
        self._fetch(indices)
        return self._store.take(self._slot[indices], axis=0)

    def times(self, a: Vector) -> Vector:
        """Ka."""
        if self._whole:
            return a @ self._store
        used = a.nonzero()[0]
        self._fetch(used)
        by_slot = np.zeros(self._stored)
        by_slot[self._slot[used]] = a[used]
        return by_slot @ self._store[: self._stored]

    def times_precisely(self, a: Vector) -> Vector:
        """Ka with a millionth of the rounding, for when huge terms cancel.

        The leading 20 bits of K times those of a sum without any error; the rest is small.
        """
        used = a.nonzero()[0]
        K, a = self.rows(used), a[used]
        K_head, a_head = _leading_bits(K, self.scale), _leading_bits(a, np.abs(a).max(initial=0))
        K -= K_head
        return a_head @ K_head + ((a - a_head) @ K_head + a @ K)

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
        return 16 * len(self._slot) * EPSILON * self.scale

    def is_positive_semidefinite(self) -> bool:
        """Mercer's condition on these points: no eigenvalue is negative beyond rounding."""
        if self._kernel.is_mercer:
            return True
        n = len(self._slot)
        shifted = self.rows(np.arange(n))
        shifted.flat[:: n + 1] += self.eigenvalue_rounding
        return bool(lapack.dpotrf(shifted.T, overwrite_a=True, clean=False)[1] == 0)

    def _fetch(self, indices: Indices) -> None:
        if self._stored == len(self._slot):
            return
        missing = indices[self._slot[indices] < 0]
        height = max(1, BLOCK_ENTRIES // len(self._slot))
        for first in range(0, len(missing), height):
            block = missing[first : first + height]
            end = self._stored + len(block)
            self._store[self._stored : end] = self._kernel(self._points[block], self._points)
            self._slot[block] = np.arange(self._stored, end)
            self._stored = end


def _leading_bits(values: Matrix, largest: float) -> Matrix:
    shift = 2.0 ** (math.frexp(largest)[1] + 33)  # adding it rounds away all but 20 bits
    return (values + shift) - shift
