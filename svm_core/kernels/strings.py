"""Kernels on strings of letters, or on tuples of words."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from svm_core.arrays import Indices, Matrix, Rows, Vector, as_items, sparse_rows
from svm_core.errors import InvalidInput
from svm_core.kernels.items import ItemKernel, check_decay, check_length

String: TypeAlias = Sequence[Hashable]

LONGEST_FRAGMENT = 20
BATCH_CELLS = 300_000  # of the tables of many pairs at once: few enough for the CPU's cache


def _strings(X: Any, longest: int) -> Rows:
    def read(item: Any) -> String:
        if not isinstance(item, str | tuple | list):
            raise InvalidInput(f"Each item must be a string or a tuple of words, not {item!r:.40}.")
        if len(item) > longest:
            raise InvalidInput(f"A string has {len(item):,} symbols, and the limit is {longest:,}.")
        return item if isinstance(item, str) else tuple(item)

    return as_items(X, read, "strings")


def _coded(*lists: Sequence[String]) -> list[tuple[Indices, Indices]]:
    """Each list as a column of numbers for each string, and their lengths. The padding differs
    from list to list, so that it never matches.
    """
    numbers: dict[Hashable, int] = {}
    coded = []
    for padding, strings in enumerate(lists, start=1):
        lengths = np.array([len(string) for string in strings])
        codes = np.full((max(1, lengths.max()), len(strings)), -padding, dtype=np.int32)
        for k, string in enumerate(strings):
            codes[: len(string), k] = [numbers.setdefault(s, len(numbers)) for s in string]
        coded.append((codes, lengths))
    return coded


@dataclass(frozen=True)
class Subsequence(ItemKernel):
    """Shared subsequences, gaps allowed. Φᵤ(s) sums decay^span over the occurrences of u in s,
    for every u of up to `length` symbols, or of exactly that many.
    """

    length: int = 3
    decay: float = 0.5
    exact_length: bool = False

    LONGEST = 1_000

    def __post_init__(self) -> None:
        check_length(self.length, LONGEST_FRAGMENT)
        check_decay(self.decay)

    def accept(self, X: Any) -> Rows:
        return _strings(X, self.LONGEST)

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        rows, columns = self.accept(rows), self.accept(columns)
        K = np.empty((len(rows), len(columns)))
        if rows.tolist() == columns.tolist():
            i, j = np.triu_indices(len(rows))
            K[i, j] = K[j, i] = self._pairs(rows, columns, i, j)
        else:
            i, j = np.indices(K.shape).reshape(2, -1)
            K[i, j] = self._pairs(rows, columns, i, j)
        return K

    def diagonal(self, points: Rows) -> Vector:
        return self._pairs(points, points, np.arange(len(points)), np.arange(len(points)))

    def tables(self, s: String, t: String) -> list[Matrix]:
        """The dynamic programme's table for each length."""
        (first, _), (second, _) = _coded([s], [t])
        return [table[..., 0].copy() for table in self._tables(first, second)]

    def _tables(self, s: Indices, t: Indices) -> Iterator[Matrix]:
        """Table k at [i, j] weighs the shared subsequences of length k that end at sᵢ and tⱼ.

        One of length k + 1 is one that ended at an earlier i′ and j′, and has since grown by
        i − i′ and j − j′. That sum separates into two running sums. The last axis is the batch.
        """
        matches = s[:, None] == t
        table = matches * self.decay**2
        yield table
        for _ in range(self.length - 1):
            for running in (table, table.swapaxes(0, 1)):
                for k in range(1, len(running)):
                    running[k] += self.decay * running[k - 1]
            grown = np.zeros_like(table)
            np.multiply(table[:-1, :-1], matches[1:, 1:], out=grown[1:, 1:])
            table = np.multiply(grown, self.decay**2, out=grown)
            yield table

    def _pairs(self, rows: Rows, columns: Rows, i: Indices, j: Indices) -> Vector:
        (s, s_lengths), (t, t_lengths) = _coded(rows, columns)
        order = np.lexsort((-t_lengths[j], -s_lengths[i]))  # like with like, for little padding
        values, done = np.zeros(len(order)), 0
        while done < len(order):
            height = max(1, s_lengths[i[order[done]]])
            batch = order[done : done + max(1, BATCH_CELLS // (height * len(t)))]
            width = max(1, t_lengths[j[batch]].max())
            left, right = s[:height].take(i[batch], axis=1), t[:width].take(j[batch], axis=1)
            for k, table in enumerate(self._tables(left, right), start=1):
                if k == self.length or not self.exact_length:
                    values[batch] += table.sum(axis=(0, 1))
            done += len(batch)
        return values

    def features(self, fragments: Sequence[String], strings: Sequence[String]) -> Matrix:
        """Φᵤ(s), with a row for each of the fragments u."""
        (u, lengths), (s, _) = _coded(fragments, strings)
        begun = np.zeros((len(u) + 1, len(fragments), len(strings)))  # each prefix, decayed to here
        begun[0], found = 1, np.zeros_like(begun[1:])
        for symbols in s:
            ending = self.decay * begun[:-1] * (u[..., None] == symbols)
            found += ending
            begun[1:] = self.decay * begun[1:] + ending
        weights: Matrix = found[lengths - 1, np.arange(len(fragments))]
        return weights


@dataclass(frozen=True)
class Substring(ItemKernel):
    """Shared unbroken substrings: Φᵤ(s) counts u in s, for every u of up to `length` symbols.
    A string has few of them, so the time is linear in its length.
    """

    length: int = 3

    LONGEST = 100_000

    def __post_init__(self) -> None:
        check_length(self.length, LONGEST_FRAGMENT)

    def accept(self, X: Any) -> Rows:
        return _strings(X, self.LONGEST)

    def __call__(self, rows: Rows, columns: Rows) -> Matrix:
        rows, columns = self.accept(rows), self.accept(columns)
        counts = self._counts([*rows, *columns], {})
        K: Matrix = (counts[: len(rows)] @ counts[len(rows) :].T).toarray()
        return K

    def features(self, fragments: Sequence[String], strings: Sequence[String]) -> Matrix:
        """Φᵤ(s), with a row for each of the fragments u, which must differ."""
        known = {tuple(fragment): k for k, fragment in enumerate(fragments)}
        counts: Matrix = self._counts(strings, known)[:, : len(fragments)].toarray().T
        return counts

    def _counts(self, strings: Sequence[String], known: dict[Any, int]) -> Rows:
        columns, ends = [], [0]
        for string in map(tuple, strings):
            for k in range(1, self.length + 1):
                pieces = (string[i : i + k] for i in range(len(string) - k + 1))
                columns += [known.setdefault(piece, len(known)) for piece in pieces]
            ends.append(len(columns))
        counts = sparse_rows((np.ones(len(columns)), columns, ends), (len(strings), len(known) + 1))
        counts.sum_duplicates()
        return counts
