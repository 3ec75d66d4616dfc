"""How well predictions match, in LIBSVM's and SVM-light's words, which scripts look for."""

import numpy as np

from svm_core.arrays import Vector


def accuracy(predicted: Vector, labels: Vector) -> str:
    right = int((predicted == labels).sum())
    return f"Accuracy = {100 * right / len(labels):g}% ({right}/{len(labels)}) (classification)"


def on_test_set(predicted: Vector, signs: Vector) -> str:
    right, total = int((predicted == signs).sum()), len(signs)
    precision, recall = _precision_and_recall(predicted, signs)
    return (
        f"Accuracy on test set: {right / total:.2%} "
        f"({right} correct, {total - right} incorrect, {total} total)\n"
        f"Precision/recall on test set: {precision:.2%}/{recall:.2%}"
    )


def left_out_in_turn(predicted: Vector, signs: Vector) -> str:
    precision, recall = _precision_and_recall(predicted, signs)
    shares = {"error": np.mean(predicted != signs), "recall": recall, "precision": precision}
    return "\n".join(
        f"Leave-one-out estimate of the {name}: {name}={share:.2%}"
        for name, share in shares.items()
    )


def _precision_and_recall(predicted: Vector, signs: Vector) -> Vector:
    """NaN where there is no positive to divide by."""
    with np.errstate(invalid="ignore"):
        shares: Vector = np.sum((predicted > 0) & (signs > 0)) / np.sum(
            [predicted > 0, signs > 0], axis=1
        )
    return shares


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
