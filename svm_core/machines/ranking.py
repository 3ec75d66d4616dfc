"""Ranking: within a query, an item of higher rank should score at least 1 above a lower one.

That is classification of the differences Φ(a) − Φ(b). Each pair enters twice, as (a, b) in class
+1 and as (b, a) in class −1, with half of C each, so that the bias comes out 0.
"""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Indices, Matrix, Vector, as_numbers, one_per_point
from svm_core.errors import InvalidInput
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import Linear
from svm_core.machines import checks
from svm_core.machines.classifier import TwoClassSVC, linear_weights
from svm_core.solver.gram import Gram

MOST_PAIRS = 2_500


@dataclass(frozen=True)
class _Differences(Kernel):
    """Between pairs of item numbers: K(a, c) − K(a, d) − K(b, c) + K(b, d)."""

    K: Gram
    mercer: bool

    def accept(self, X: Any) -> Any:
        return X

    def __call__(self, rows: Indices, columns: Indices) -> Matrix:
        differences = self.K.rows(rows[:, 0]) - self.K.rows(rows[:, 1])
        return differences.take(columns[:, 0], axis=1) - differences.take(columns[:, 1], axis=1)

    @property
    def is_mercer(self) -> bool:
        return self.mercer


@dataclass(eq=False)
class RankSVM:
    """After `fit`, `pairs_` counts the ordered pairs. Past 2,500 it trains on a seeded sample of
    them, and `sampled_` is true.
    """

    kernel: Kernel = field(default_factory=Linear)
    C: float = 1.0

    def fit(self, X: Any, y: ArrayLike, query: ArrayLike | None = None) -> Self:
        """A larger y ranks higher. With no `query`, all the items are compared."""
        points, C = checks.points_for(self.kernel, X), checks.finite_C(self.C)
        pairs, self.pairs_ = ordered_pairs(points.shape[0], y, query, MOST_PAIRS)
        self.sampled_ = self.pairs_ > len(pairs)
        items, pairs = np.unique(pairs, return_inverse=True)
        pairs = pairs.reshape(-1, 2)
        both_ways, signs = np.vstack([pairs, pairs[:, ::-1]]), np.repeat([1, -1], len(pairs))
        kernel = _Differences(
            Gram.of(self.kernel, points[items], whole=True), self.kernel.is_mercer
        )
        machine = TwoClassSVC(kernel, C / 2).fit(both_ways, signs)

        higher, lower = (
            np.bincount(side, signs * machine.alpha_, len(items)) for side in both_ways.T
        )
        used = np.flatnonzero(higher - lower)
        self.support_, self.dual_coef_ = items[used], (higher - lower)[used].astype(float)
        self.support_vectors_ = points[self.support_]
        self.certificate_, self.n_iter_ = machine.certificate_, machine.n_iter_
        self.duality_gap_, self.converged_ = machine.duality_gap_, machine.converged_
        return self

    def decision_function(self, X: Any) -> Vector:
        """A score for every row. Only their order means anything."""
        points = checks.require_fitted(self, self.kernel.accept(X))
        return self.kernel.expand(self.support_vectors_, self.dual_coef_, points)

    predict = decision_function

    def score(self, X: Any, y: ArrayLike, query: ArrayLike | None = None) -> float:
        return share_in_order(self.decision_function(X), y, query)

    @property
    def coef_(self) -> Vector:
        return linear_weights(self)


def share_in_order(scores: Vector, y: ArrayLike, query: ArrayLike | None) -> float:
    """The share of the pairs (of a million at most) that the scores put in the right order."""
    higher, lower = ordered_pairs(len(scores), y, query, 1_000_000)[0].T
    return float(np.mean(scores[higher] > scores[lower]))


def ordered_pairs(n: int, y: ArrayLike, query: ArrayLike | None, most: int) -> tuple[Indices, int]:
    """Rows of (higher item, lower item), and how many such pairs there are in all."""
    ranks = as_numbers(y, n, "y")
    groups = np.zeros(n) if query is None else one_per_point(query, n, "query")
    order = np.lexsort((ranks, groups))
    # In that order, an item's lower partners run from the start of its query to that of its rank.
    new_query = np.r_[True, groups[order][1:] != groups[order][:-1]]
    new_rank = new_query | np.r_[True, np.diff(ranks[order]) != 0]
    query_start, rank_start = (
        np.maximum.accumulate(np.arange(n) * new) for new in (new_query, new_rank)
    )
    ends = np.cumsum(rank_start - query_start)
    if not (total := int(ends[-1])):
        raise InvalidInput(
            "No query has two items of different rank, so there is nothing to order."
        )
    chosen = (
        np.arange(total)
        if total <= most
        else np.sort(np.random.default_rng(0).choice(total, most, replace=False))
    )
    higher = ends.searchsorted(chosen, side="right")
    lower = rank_start[higher] - (ends[higher] - chosen)
    return np.column_stack([order[higher], order[lower]]), total
