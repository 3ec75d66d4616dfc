"""Dividing rows for cross-validation."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Indices
from svm_core.errors import InvalidInput


def stratified_folds(y: NDArray[Any], folds: int) -> list[tuple[Indices, Indices]]:
    """Each fold's training and test rows. A class is shared out evenly, in the order of its rows,
    just as scikit-learn's `StratifiedKFold` does it.
    """
    if not isinstance(folds, Integral) or not 2 <= folds <= len(y):
        raise InvalidInput(f"The folds must be a whole number from 2 to the {len(y)} rows.")
    _, first_rows, codes = np.unique(y, return_index=True, return_inverse=True)
    order = np.argsort(first_rows[codes], kind="stable")
    dealt, fold = np.arange(len(y)) % folds, np.empty(len(y), dtype=int)
    fold[order] = dealt[np.lexsort((dealt, first_rows[codes][order]))]
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)]
