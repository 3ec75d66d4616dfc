"""Conjugate gradients: Mp = r from products with M alone, for a positive definite M."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import Matrix

Product = Callable[[Matrix], Matrix]
_TINY = 1e-300  # so that an equation that is solved already takes steps of 0


def conjugate_gradients(
    times: Product, right: Matrix, gain: float, most: int, rough_inverse: Product = np.asarray
) -> Matrix:
    """Until the residual's square is down to the share `gain`, or for `most` steps.

    Each row of `right` may be an equation of its own. A `rough_inverse` of M saves steps.
    """
    p, residual, along = np.zeros(right.shape), right.copy(), rough_inverse(right).copy()
    square = np.vecdot(along, residual)[..., None]
    enough = gain * square
    for _ in range(most):
        change = times(along)
        t = square / (np.vecdot(along, change)[..., None] + _TINY)
        p += t * along
        residual -= t * change
        guess = rough_inverse(residual)
        earlier, square = square, np.vecdot(guess, residual)[..., None]
        if (square <= enough).all():
            break
        along *= square / (earlier + _TINY)
        along += guess
    return p
