"""The errors that the library raises. Each message says what to do next."""

import sys
from functools import cache
from typing import Any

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


class NotConverged(UserWarning):
    """A fit's certificate does not hold. The message names the likely cause."""


def known_to_scikit_learn(own: type, name: str) -> Any:
    """Our class, made one of scikit-learn's too if a program has loaded that to catch or filter."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), name, None)
    return _both(own, theirs) if theirs else own


@cache
def _both(own: type, theirs: type) -> type:
    return type(own.__name__, (own, theirs), {"__reduce__": lambda self: (own, self.args)})
