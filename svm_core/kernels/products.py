"""Dot products and distances between rows, be they dense or sparse."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import Matrix, Rows, Vector, dense, is_sparse, sparse_rows

FEW_FEATURES = 6  # up to here, subtracting is as fast as a matrix product


def squared_norms(rows: Rows) -> Vector:
    norms = rows.multiply(rows).sum(axis=1) if is_sparse(rows) else np.vecdot(rows, rows)
    return np.asarray(norms, dtype=float).ravel()


def dots_with(columns: Rows) -> Callable[[Rows], Matrix]:
    if not is_sparse(columns):
        transposed = np.asarray(columns, dtype=float).T
        return lambda rows: np.asarray(rows @ transposed)
    transposed = sparse_rows(columns.T, dtype=float)
    return lambda rows: (sparse_rows(rows) @ transposed).toarray()


def squared_distances_to(columns: Rows, scale: float) -> Callable[[Rows], Matrix]:
    """`scale` is the squared distance that matters to the caller.

    ‖u‖² + ‖v‖² − 2u·v is fast, but it cancels for points far from the origin. So dense points are
    centred first, and if they are still far, they are subtracted before they are squared.
    """
    centre = None
    if not is_sparse(columns):
        columns = np.asarray(columns, dtype=float)
        if columns.shape[1] <= FEW_FEATURES:
            return _feature_by_feature(columns)
        centre = columns.mean(axis=0)
    centred = columns if centre is None else columns - centre
    norms, dots = squared_norms(centred), dots_with(-2 * centred)
    if centre is not None and norms.max() > 1000 * scale:
        return lambda rows: np.array([squared_norms(columns - row) for row in dense(rows)])

    def distances(rows: Rows) -> Matrix:
        rows = rows if centre is None else dense(rows) - centre
        squares = dots(rows)
        squares += norms
        squares += squared_norms(rows)[:, None]
        return squares.clip(0.0, np.inf, out=squares)

    return distances


def _feature_by_feature(columns: Matrix) -> Callable[[Rows], Matrix]:
    """Σₖ (uₖ − vₖ)². As the product (u, 1)·(1, −v) a difference is just as exact, and faster."""
    right = np.ones((columns.shape[1], 2, len(columns)))
    right[:, 1] = -columns.T

    def distances(rows: Rows) -> Matrix:
        left = np.ones((len(right), rows.shape[0], 2))
        left[:, :, 0] = dense(rows).T
        squares: Matrix = left[0] @ right[0]
        squares *= squares
        for k in range(1, len(right)):
            differences = left[k] @ right[k]
            squares += np.square(differences, out=differences)
        return squares

    return distances
