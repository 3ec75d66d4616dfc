"""An active-set method in a, for linear machines on sparse rows. All classes share its steps.

A round guesses which variables are free, and solves roughly for those alone, as if they had no
bounds. Any that overshoot are then pinned, and any that pull away from their bound are freed. On
text the guess is right after a dozen rounds. Nothing promises that, so Newton has the last word.
"""

import numpy as np

from svm_core.arrays import Indices, Mask, Matrix, Rows, Vector, is_sparse
from svm_core.solver.conjugate import Product, conjugate_gradients
from svm_core.solver.linear_problem import LinearProblem, times_each

MAX_ROUNDS, MAX_STEPS = 40, 30
GAIN = 4e-4  # a round aims for this share of its residual's square
STEEP, STEEPEST = 5, 1e8  # C‖x‖². Beyond the second, the outline of K is lost in rounding.
WIDE = 0.6  # columns for each row
HEAVY = 12  # columns
# Under a hinge, a ridge keeps each round near the last. It shrinks unless the guesses circle.
FIRST_RIDGE, LEAST_RIDGE, SHRINKING, GROWTH = 0.7, 1e-3, 0.2, 10


def pays(problems: LinearProblem) -> bool:
    """With few columns K is far from full rank, and Newton's method does better in w. It is also
    quicker on a single squared loss, unless that is steep.
    """
    X, (n, d) = problems.X, problems.X.shape
    if problems.epsilon or not is_sparse(X) or d < WIDE * n:
        return False
    steepness = problems.C.mean() * X.data.dot(X.data) / n
    is_easy = len(problems.z) == 1 and problems.is_squared and steepness < STEEP
    return not is_easy and steepness < STEEPEST


@np.errstate(all="ignore")  # a round that runs away is never the best
def improve(problems: LinearProblem, goal: float) -> tuple[Matrix, Matrix, Vector, int]:
    """Each problem's best w and a, their relative gap, and the rounds that were taken."""
    X, Xt, z, (lo, hi) = problems.X, problems.Xt, problems.z, problems.bounds
    outline, is_free, a = _Outline(X), lo < hi, np.zeros(z.shape)
    Xt_a = np.zeros((len(z), X.shape[1]))
    best_w, best_a, least_gaps, gaps = Xt_a.copy(), a.copy(), np.ones(len(z)), np.ones(len(z))
    ridges, rounds = np.full(len(z), FIRST_RIDGE), 0
    while rounds < MAX_ROUNDS and least_gaps.max() > goal:
        rounds += 1
        D = problems.D if problems.is_squared else problems.D + outline.scale * ridges[:, None]
        wish = a + _step(problems, outline, D, a, Xt_a, is_free & (least_gaps > goal)[:, None])
        w = times_each(Xt, wish)
        r = z - times_each(X, w)
        g, a = r - problems.D * wish, np.minimum(np.maximum(wish, lo), hi)
        is_free = (a == wish) & (is_free | ((g > 0) & (a < hi)) | ((g < 0) & (a > lo)))
        Xt_a = times_each(Xt, a)

        primal, gap = problems.objectives(w, r, a, Xt_a)
        earlier, gaps = gaps, gap / np.where(primal > 0, primal, 1)
        is_circling = (gaps >= earlier) & (least_gaps < 1)
        ridges = np.maximum(LEAST_RIDGE, ridges * np.where(is_circling, GROWTH, SHRINKING))
        better = gaps < least_gaps
        best_w[better], best_a[better], least_gaps[better] = w[better], a[better], gaps[better]
    return best_w, best_a, least_gaps, rounds


def _step(
    problems: LinearProblem, outline: "_Outline", D: Matrix, a: Matrix, w: Matrix, is_free: Mask
) -> Matrix:
    """Solve (K + D) p = g among the free variables."""
    X, Xt, rows = problems.X, problems.Xt, np.flatnonzero(is_free.any(axis=0))
    if len(rows) < 0.8 * X.shape[0]:  # then it pays to copy them out
        X = X[rows]
        Xt = X.T
    else:
        rows = np.arange(X.shape[0])
    D, is_free = D.take(rows, axis=1), is_free.take(rows, axis=1)
    p = np.zeros(a.shape)
    p[:, rows] = conjugate_gradients(
        times=lambda v: (X @ (Xt @ v.T)).T + D * v,
        right=(problems.z - problems.D * a).take(rows, axis=1) - times_each(X, w),
        gain=GAIN,
        most=MAX_STEPS,
        rough_inverse=outline.inverse(rows, is_free, D),
    )
    return p


class _Outline:
    """K is roughly HHᵀ plus a diagonal, where H has the constant feature and the commonest words.

    Each of those makes one direction far steeper than the rest, which would cost many steps.
    """

    def __init__(self, X: Rows) -> None:
        squares = X.data**2
        sizes = np.bincount(X.indices, squares)
        self._H = X[:, np.argpartition(-sizes, min(HEAVY, len(sizes) - 1))[:HEAVY]].toarray()
        rest = np.add.reduceat(squares, X.indptr[:-1]) - np.vecdot(self._H, self._H)
        self.scale = rest.mean() + 1e-6 * sizes.sum() / len(rest) or 1.0  # never 0
        self._diagonal = rest + self.scale / 10

    def inverse(self, rows: Indices, is_free: Mask, D: Matrix) -> Product:
        """Among the free variables, by Woodbury's identity."""
        H, weights = self._H.take(rows, axis=0), is_free / (self._diagonal.take(rows) + D)
        Ht = H.T.copy()
        core = np.linalg.inv(np.eye(len(Ht)) + (Ht * weights[:, None]) @ H)
        return lambda r: weights * (r - np.vecdot(core, (weights * r).dot(H)[:, None]).dot(Ht))
