"""The errors that the library raises. Each message says what to do next."""

import numpy as np
from numpy.typing import NDArray


class InvalidInput(ValueError):
    """The data or a parameter cannot be used as given."""


class Unavailable(InvalidInput, AttributeError):
    """A machine lacks what was asked of it, such as before its fit. `hasattr` then says no."""


class NotSeparable(InvalidInput):
    """No hard margin exists.

    `weights` is the witness: one weight per point, summing to 1 within each class. The two weighted
    means, one in each class's convex hull, coincide in feature space. `weights` is None when the
    kernel has no feature space and the dual is unbounded for that reason.
    """

    def __init__(self, message: str, weights: NDArray[np.float64] | None = None) -> None:
        super().__init__(message)
        self.weights = weights
