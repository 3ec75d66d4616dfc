"""How well predictions match, in LIBSVM's words."""

import numpy as np

from svm_core.arrays import Vector


def accuracy(predicted: Vector, labels: Vector) -> str:
    right = int((predicted == labels).sum())
    return f"Accuracy = {100 * right / len(labels):g}% ({right}/{len(labels)}) (classification)"


def regression(
    predicted: Vector, targets: Vector, before: str = "", after: str = " (regression)"
) -> str:
    with np.errstate(all="ignore"):
        error = np.mean((predicted - targets) ** 2)
        spread = predicted.var() * targets.var()
        covariance = np.mean((predicted - predicted.mean()) * (targets - targets.mean()))
        correlation = f"{covariance**2 / spread:g}" if spread else "undefined"
    return (
        f"{before}Mean squared error = {error:g}{after}\n"
        f"{before}Squared correlation coefficient = {correlation}{after}"
    )
