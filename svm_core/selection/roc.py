"""The ROC curve: the shares of the positives and of the negatives that pass each threshold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Vector


@dataclass(frozen=True)
class ROC:
    """Corner k says yes to the k highest of the distinct scores. Tied ones make a diagonal step."""

    scores: Vector  # falling
    false_positives: Vector  # as shares, from 0 to 1
    true_positives: Vector

    @classmethod
    def of(cls, f: Vector, is_positive: NDArray[np.bool_]) -> "ROC":
        negated, ranks = np.unique(-f, return_inverse=True)
        false, true = (
            np.append(0, np.bincount(ranks[own], minlength=len(negated)).cumsum()) / own.sum()
            for own in (~is_positive, is_positive)
        )
        return cls(-negated, false, true)

    @property
    def area(self) -> float:
        """The share of the (positive, negative) pairs that are in order; a tie counts half."""
        return float(np.trapezoid(self.true_positives, self.false_positives))
