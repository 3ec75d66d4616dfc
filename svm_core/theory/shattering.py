"""Shattering: can a kernel's boundaries split some points in every possible way?"""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Indices, Points
from svm_core.errors import NotSeparable
from svm_core.kernels.base import Kernel
from svm_core.kernels.features import Similarities
from svm_core.machines.svc import SVC


@dataclass(frozen=True)
class Labelling:
    classes: Indices  # 0 or 1 for each point
    solved: bool
    svc: SVC | None  # None if it is refuted, or has one class and so needs no boundary


def separator(kernel: Kernel, X: Points) -> Kernel:
    """A kernel whose hard margin exists just when some f = Σ aᵢK(xᵢ, ·) + b splits the points."""
    return kernel if kernel.is_mercer else Similarities(kernel, tuple(map(tuple, X.tolist())))


def labellings(kernel: Kernel, X: Points) -> list[Labelling]:
    """Half of the 2ⁿ labellings: those with the last point in class 0. The others are their
    mirror images, solved by −f.
    """
    kernel, n = separator(kernel, X), len(X)
    return [_attempt(kernel, X, (code >> np.arange(n)) & 1) for code in range(2 ** (n - 1))]


def _attempt(kernel: Kernel, X: Points, classes: Indices) -> Labelling:
    if not classes.any():
        return Labelling(classes, True, None)
    try:
        return Labelling(classes, True, SVC(kernel, math.inf).fit(X, classes))
    except NotSeparable:
        return Labelling(classes, False, None)
