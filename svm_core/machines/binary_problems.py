"""The two-class problems between many classes, and their solutions.

The points are sorted by class here. As in LIBSVM, a point's a against its k − 1 rival classes stand
in one column, so that 200 classes need a table of 199 rows and not one of 19,900.
"""

import math
from collections.abc import Iterator
from copy import copy
from functools import cached_property

import numpy as np

from svm_core.arrays import Indices, Mask, Matrix, Selection, Vector, is_sparse
from svm_core.kernels.vector import Linear
from svm_core.machines import schemes
from svm_core.machines.binary import ByC, Formulation, TrainingProblem, bounds_at
from svm_core.machines.platt import FOLDS, Platt, folds_of
from svm_core.machines.samples import Sample
from svm_core.machines.starts import Start
from svm_core.machines.two_class import Summary
from svm_core.solver.gram import Gram, StoredGram
from svm_core.solver.precision import is_nearly_semidefinite
from svm_core.solver.problem import GAP_TOLERANCE, Certificate
from svm_core.solver.solve import Solution, certify

SIGNS = np.array([-1, 1])
SHARED_ROWS = 2_000  # so many points can have one kernel matrix between them
# A batch pays for at least so many problems, of classes up to that size.
FEWEST_IN_BATCH, LARGEST_IN_BATCH = 6, 300
BATCH_ENTRIES = 30_000  # its arrays then stay in the processor's cache
SAMPLED_ROWS = 150  # to tell whether an unknown kernel is a Mercer kernel
SMALL_CLASS = 60  # nearly all of its points are support vectors of some machine
_DUAL, _GAP = 0, 2  # their places among the fields of a Certificate
Places = tuple[Indices, Indices, Indices]


class BinaryProblems:
    def __init__(
        self, sample: Sample, codes: Indices, weights: Vector, scheme: schemes.Scheme
    ) -> None:
        self.order, self._sample = np.argsort(codes, kind="stable"), sample
        self._codes = codes[self.order]
        self._sizes = np.bincount(codes)
        ends, k = self._sizes.cumsum(), len(self._sizes)
        self._firsts = ends - self._sizes
        self._members = list(map(np.arange, self._firsts.tolist(), ends.tolist()))
        self._pairs = np.array(schemes.class_pairs(scheme, k))
        self._is_by_pairs = scheme == "ava"
        self.a, self._g = np.zeros((2, k - 1 if self._is_by_pairs else k, len(codes)))
        count = len(self._pairs)
        self._weights = np.broadcast_to(weights[self.order], self.a.shape)
        self.biases, self._C = np.zeros((2, count))
        self.steps, self._certificates = np.zeros(count, np.intp), np.zeros((count, 5))

    def result(self, number: int) -> tuple[Indices, Indices, Vector, float, Solution]:
        """Its training rows, their classes and weights, its C and its solution."""
        slots, points, codes = self._places(number)
        certificate = Certificate(*self._certificates[number].tolist())
        a, g = self.a[slots, points], self._g[slots, points]
        solution = Solution(a, g, self.biases.item(number), certificate, self.steps.item(number))
        weights = self._weights[slots, points]
        return self.order[points], codes, weights, self._C.item(number), solution

    def summaries(self) -> list[Summary]:
        owners, alpha = self._owners_and_signs()[0], np.abs(self.a)
        is_at_bound = (alpha > 0) & (alpha == self._C[owners] * self._weights)
        total, support, at_bound = (
            np.bincount(owners.ravel(), each.ravel()) for each in (alpha, alpha > 0, is_at_bound)
        )
        dual = self._certificates[:, _DUAL]
        columns = self.steps, dual, self._C, total, support.astype(int), at_bound.astype(int)
        return list(map(Summary, *(column.tolist() for column in columns)))

    @property
    def largest_gap(self) -> float:
        return float(self._certificates[:, _GAP].max())

    @property
    def converged(self) -> bool:
        """All the certificates hold just if one with the worst of every field does."""
        return Certificate(*self._certificates.max(axis=0).tolist()).converged

    def problems(self) -> Iterator[TrainingProblem]:
        for numbers, points, K in self._shared_matrices():
            yield from (
                self._problem(self._places(number), points, K) for number in numbers.tolist()
            )

    def solve(self, formulation: Formulation) -> None:
        for numbers, points, K in self._shared_matrices():
            self._solve_some(formulation, numbers, points, K)

    def _solve_some(
        self, formulation: Formulation, numbers: Indices, shared: Indices, K: Gram
    ) -> None:
        """Small problems are solved in batches, and any that lag there are finished one by one."""
        is_hard = formulation == ByC(math.inf)  # α may run away, and must be watched
        is_solved = np.zeros(len(self._pairs), bool)
        batches = [] if is_hard or K.fast_product else list(self._batches(numbers))
        if batches and isinstance(K, StoredGram) and self._is_convex:
            for batch in batches:
                is_solved[batch] = self._solve_batch(formulation, batch, shared, K)
        for number in numbers[~is_solved[numbers]].tolist():
            self._solve_alone(formulation, number, shared, K)

    @cached_property
    def _is_convex(self) -> bool:
        """If not, which optimum is found depends on the way there."""
        kernel, points, *_ = self._sample
        return kernel.is_mercer or is_nearly_semidefinite(kernel, points, SAMPLED_ROWS)

    def sigmoids(self) -> list[Platt]:
        """As `held_out_values` has it for one machine, but a fold of all of them at a time."""
        owners, signs = self._owners_and_signs()
        cells, is_own = _cells_by_owner(owners)
        sides, counted = signs.take(cells) * is_own, is_own & (self._weights.take(cells) > 0)
        own_folds = folds_of(sides, counted)
        folds = np.empty(owners.shape, np.intp)
        folds.put(cells[is_own], own_folds[is_own])
        has_folds = own_folds.max(axis=1) >= 0

        f = signs - self._g + self.biases[owners]
        if has_folds.any():
            C = self._C.max()
            shares = 1 if math.isinf(C) else self._C[owners] / C  # under ν, each has its own C
            refits = [
                self._restarted(C, self._weights * shares * (folds != k)) for k in range(FOLDS)
            ]
            for numbers, points, K in self._shared_matrices():
                for refit in refits:
                    refit._solve_some(ByC(C), numbers[has_folds[numbers]], points, K)
            for k, refit in enumerate(refits):
                np.copyto(f, signs - refit._g + refit.biases[owners], where=folds == k)
        return Platt.fit_each(f.take(cells), sides * counted)

    def _owners_and_signs(self) -> tuple[Indices, Matrix]:
        """For each cell of the table, the number of its problem and its point's y there."""
        slots = np.arange(len(self.a))[:, None]
        if self._is_by_pairs:
            owners = schemes.pairs_of_each(len(self._sizes))[self._codes, slots]
            return owners, np.where(slots < self._codes, 1.0, -1.0)
        return slots.repeat(len(self._codes), axis=1), np.where(slots == self._codes, 1.0, -1.0)

    def _restarted(self, C: float, weights: Matrix) -> "BinaryProblems":
        """The same problems with a new weight in each cell, to be solved from these solutions."""
        others = copy(self)
        for name in ("a", "_g", "biases", "_C", "steps", "_certificates"):
            setattr(others, name, np.zeros_like(getattr(self, name)))
        others._weights = weights
        if self._sample.kernel.is_mercer:  # otherwise the result would depend on the start
            others.a, others._C = self.a * (weights > 0), np.full_like(self._C, C)
        return others

    def _places(self, number: int) -> Places:
        """Where a problem stands in the table, by row and column, and which points are positive."""
        negative, positive = self._pairs[number].tolist()
        if not self._is_by_pairs:
            points = np.arange(len(self._codes))
            return np.full(len(points), number), points, (self._codes == positive).astype(np.intp)
        points = np.concatenate([self._members[negative], self._members[positive]])
        codes = (points >= self._firsts.item(positive)).astype(np.intp)
        return np.array([positive - 1, negative]).take(codes), points, codes

    def _shared_matrices(self) -> Iterator[tuple[Indices, Indices, Gram]]:
        """Problems, the points that they are about, and those points' kernel matrix."""
        for numbers, points in self._meetings():
            kernel = self._sample.kernel
            rows = self._sample.points[self.order[points]]
            if self._is_by_pairs and len(numbers) > 1:
                is_small = self._sizes[self._pairs[numbers]].mean() <= SMALL_CLASS
                is_cheap = isinstance(kernel, Linear) and not is_sparse(rows)
                yield numbers, points, Gram.stored(kernel, rows, whole=bool(is_small or is_cheap))
            else:
                yield numbers, points, Gram.of(kernel, rows)

    def _meetings(self) -> Iterator[tuple[Indices, Indices]]:
        """Problems and their points. Of too many points, two groups of classes meet at a time."""
        if not self._is_by_pairs or len(self._codes) <= SHARED_ROWS:
            yield np.arange(len(self._pairs)), np.arange(len(self._codes))
            return
        groups = (self._firsts + self._sizes // 2) // (SHARED_ROWS // 2)
        meetings = groups[self._pairs] @ [groups[-1] + 1, 1]
        for meeting in sorted(set(meetings.tolist())):
            numbers = np.flatnonzero(meetings == meeting)
            first, second = groups[self._pairs[numbers[0]]]
            yield numbers, np.flatnonzero(((groups == first) | (groups == second))[self._codes])

    def _problem(self, places: Places, shared: Indices, K: Gram) -> TrainingProblem:
        slots, points, codes = places
        sample = self._sample._replace(points=Selection(self._sample.points, self.order[points]))
        own = K.among(shared.searchsorted(points))
        return TrainingProblem(sample, SIGNS, codes, self._weights[slots, points], own)

    def _solve_alone(self, formulation: Formulation, number: int, shared: Indices, K: Gram) -> None:
        places = self._places(number)
        problem, at, start = self._problem(places, shared, K), places[:2], None
        if self._C[number]:  # a batch, or the fit before a fold, has brought it near
            start = Start(self.a[at], bounds_at(self._C[number], problem.weights))
        problem, solution = formulation.solve(problem, start)
        self.a[at], self._g[at] = solution.a, solution.g
        self.biases[number], self._C[number] = solution.bias, problem.C
        self.steps[number] += solution.steps
        self._certificates[number] = list(vars(solution.certificate).values())

    def _batches(self, numbers: Indices) -> Iterator[Indices]:
        """Problems of about one size, since the shorter ones are padded."""
        if len(numbers) < FEWEST_IN_BATCH:
            return
        lengths = self._sizes[self._pairs[numbers]].max(axis=1)
        is_small = (lengths <= LARGEST_IN_BATCH) & self._is_by_pairs
        order = np.argsort(-lengths[is_small], kind="stable")
        numbers, lengths = numbers[is_small][order], lengths[is_small][order]
        while len(numbers) >= FEWEST_IN_BATCH:
            alike = max(FEWEST_IN_BATCH, int(np.count_nonzero(2 * lengths > lengths[0])))
            parts = math.ceil(alike * 2 * lengths[0] / BATCH_ENTRIES)
            yield from np.array_split(numbers[:alike], parts)
            numbers, lengths = numbers[alike:], lengths[alike:]

    def _solve_batch(
        self, formulation: Formulation, numbers: Indices, shared: Indices, K: StoredGram
    ) -> Mask:
        """Returns which were solved. Each class has half of a row, padded with its neighbours."""
        pairs, count = self._pairs[numbers], len(numbers)
        length = self._sizes[pairs].max()
        run_starts = np.minimum(shared.searchsorted(self._firsts[pairs]), len(shared) - length)
        members = (run_starts[:, :, None] + np.arange(length)).reshape(count, -1)
        points = shared[members]
        is_own = self._codes[points] == pairs.repeat(length, axis=1)
        slots = np.column_stack([pairs[:, 1] - 1, pairs[:, 0]]).repeat(length, axis=1)
        signs = np.tile(np.repeat([-1.0, 1.0], length), (count, 1))
        weights, start = self._weights[slots, points] * is_own, self.a[slots, points] * is_own
        solved = formulation.solve_batch(K, members, signs, weights, np.abs(start))

        at, batch = (slots[is_own], points[is_own]), solved.batch
        self.a[at], self._g[at] = batch.a[is_own], batch.g[is_own]
        self.biases[numbers], self._C[numbers] = solved.biases, solved.C
        self.steps[numbers] = batch.steps
        self._certificates[numbers] = certificates = batch.certificates(signs, solved.biases)
        is_solved = solved.is_solved & (certificates[:, _GAP] <= GAP_TOLERANCE / 10)
        certify(Certificate(*each.tolist()) for each in certificates[is_solved])
        return is_solved


def _cells_by_owner(owners: Indices) -> tuple[Indices, Mask]:
    """A row for each problem with the flat indices of its cells, and which are not just padding."""
    sizes = np.bincount(owners.ravel())
    is_own = np.arange(sizes.max()) < sizes[:, None]
    cells = np.zeros(is_own.shape, np.intp)
    cells[is_own] = np.argsort(owners, axis=None, kind="stable")
    return cells, is_own
