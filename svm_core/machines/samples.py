"""A user's X, as a machine reads it."""

from typing import Any, NamedTuple

import numpy as np

from svm_core.arrays import Rows
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.given import Function, Lookup, Precomputed, as_kernel, symmetric


class Sample(NamedTuple):
    kernel: Kernel  # which takes these points
    points: Rows
    features: int | None  # None for strings, trees and the like
    names: list[str] | None  # of a DataFrame's columns

    @classmethod
    def of(cls, kernel: Kernel, X: Any) -> "Sample":
        points = kernel.accept(X)
        if points.ndim != 2:
            return cls(kernel, points, None, None)
        columns, features = list(getattr(X, "columns", [None])), points.shape[1]
        names = columns if all(isinstance(name, str) for name in columns) else None
        if isinstance(kernel, Precomputed):
            kernel, points = Lookup(points, mercer=False), np.arange(len(points))
        return cls(kernel, points, features, names)

    @classmethod
    def to_fit(cls, kernel: Any, X: Any) -> "Sample":
        sample = cls.of(as_kernel(kernel), X)
        if isinstance(kernel, Precomputed):
            assert isinstance(sample.kernel, Lookup)
            K = symmetric(sample.kernel.matrix, "With Precomputed(), X")
            return sample._replace(kernel=Lookup(K, mercer=False))
        if isinstance(sample.kernel, Function):
            # Unequal numbers of rows and columns expose a function that was meant for two points.
            sample.kernel(sample.points[:1], few := sample.points[:16])
            symmetric(sample.kernel(few, few), "The kernel function")
        return sample

    @property
    def size(self) -> int:
        return int(self.points.shape[0])


def require_alike(sample: Sample, trained: Sample, machine: str) -> None:
    if sample.names and trained.names and sample.names != trained.names:
        raise InvalidInput(
            f"The feature names should match those of fit. {_unlike(sample, trained)}"
        )
    if sample.features != trained.features:
        advice = " Give it K(test, train)." * isinstance(trained.kernel, Lookup)
        raise InvalidInput(
            f"X has {sample.features or 'no'} features, "
            f"but {machine} is expecting {trained.features or 'no'} features as input.{advice}"
        )


def _unlike(sample: Sample, trained: Sample) -> str:
    given, wanted = sample.names or [], trained.names or []
    lacking, new = (
        _listed([n for n in a if n not in b]) for a, b in ((wanted, given), (given, wanted))
    )
    if not (lacking or new):
        return f"X has {_listed(given)}, but the order must be {_listed(wanted)}."
    return " ".join(filter(None, [lacking and f"X lacks {lacking}.", new and f"X adds {new}."]))


def _listed(names: list[str]) -> str:
    return ", ".join([*map(repr, names[:8]), *["…"] * (len(names) > 8)])
