"""SVM-light text: `label [qid:n] [cost:c] index:value … [# comment]`, a row to a line."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from svm_core import InvalidInput
from svm_core.arrays import Indices, Matrix, Rows, Vector, is_better_dense, sparse_rows
from svm_lab.tables.columns import Column
from svm_lab.tables.writers import exactly
from svm_lab.text.wording import quoted

MAX_INDEX = 10_000_000
_FIRST_ROW = re.compile(
    r"^[ \t]*[^\s#;:]+[ \t]+((qid|cost):\S+[ \t]+)*[0-9]+:[^\s:]+(\s|$)", re.MULTILINE
)


@dataclass(frozen=True)
class SparseRows:
    leading: Matrix  # the numbers before the features: a label, or a model's coefficients
    X: Rows  # The column is the index, so column 0 is usually empty.
    queries: Indices  # 0 where a line has no qid
    lines: Indices
    costs: Vector  # 1 where a line has none

    @property
    def labels(self) -> Vector:
        return self.leading[:, 0]


@dataclass(frozen=True)
class Entries:
    """The same rows before scipy has made a matrix of them. Row k is `ends[k]:ends[k + 1]`."""

    leading: Matrix
    values: Vector
    indices: Indices
    ends: Indices
    queries: Indices
    lines: Indices
    costs: Vector

    @property
    def width(self) -> int:
        return int(self.indices.max(initial=0)) + 1

    def matrix(self, width: int) -> Rows:
        X = sparse_rows((self.values, self.indices, self.ends), (len(self.lines), width), copy=True)
        X.sort_indices()
        return X

    def compact(self) -> Rows:
        """An array where the solver would make one, since scipy is slow to load. A 0 that the file
        spells out is kept, so that a model can repeat its rows.
        """
        shape = len(self.lines), self.width
        if not (is_better_dense(shape, len(self.values)) and self.values.all()):
            return self.matrix(self.width)
        X = np.zeros(shape)
        X[np.arange(len(X)).repeat(np.diff(self.ends)), self.indices] = self.values
        return X

    def feature(self, index: int) -> Column:
        places, values = np.flatnonzero(self.indices == index), np.zeros(len(self.lines))
        values[np.searchsorted(self.ends, places, side="right") - 1] = self.values[places]
        return Column(f"feature {index}", [*map(exactly, values.tolist())])


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)


def looks_like_svmlight(text: str) -> bool:
    """Whether a line near the start has a label and then index:value, as no time of day has."""
    rows = (line.split("#")[0] for _, line in numbered_lines(text[:20_000]))
    first = [row for row in rows if row.strip()][:20]
    is_labelled = all(re.match(r"\s*([-+.,0-9eE]+(\s|$)|[0-9]+:)", row) for row in first[:1])
    return is_labelled and any(map(_FIRST_ROW.match, first))


def read(text: str, with_costs: bool = False, compact: bool = False) -> SparseRows:
    own = entries(numbered_lines(text), 1, with_costs)
    if not len(own.lines):
        raise InvalidInput("It has no rows.")
    X = own.compact() if compact else own.matrix(own.width)
    return SparseRows(own.leading, X, own.queries, own.lines, own.costs)


def read_lines(lines: Iterable[tuple[int, str]], leading: int, with_costs: bool) -> SparseRows:
    own = entries(lines, leading, with_costs)
    return SparseRows(own.leading, own.matrix(own.width), own.queries, own.lines, own.costs)


def entries(lines: Iterable[tuple[int, str]], leading: int, with_costs: bool) -> Entries:
    """Read the rows. `cost:` is refused unless the caller will use it, and says `with_costs`."""
    listed = [line for line in lines if line[1]]
    return _plain_entries(listed, leading) or _entries_word_by_word(listed, leading, with_costs)


def _plain_entries(lines: list[tuple[int, str]], leading: int) -> Entries | None:
    """The usual file holds only numbers, with rising indices, and numpy reads that far sooner."""
    word, gap = "[-+.0-9eE]++", "[ \t]++"
    plain = re.compile(f"(?:{word}{gap}){{{leading - 1}}}{word}(?:{gap}[0-9]++:{word})*+[ \t]*+")
    if not (lines and all(plain.fullmatch(line) for _, line in lines)):
        return None
    blocks = (lines[first : first + 200] for first in range(0, len(lines), 200))
    texts = (" ".join(line for _, line in block).replace(":", " ") for block in blocks)
    try:
        numbers = np.concatenate([np.loadtxt([text], ndmin=1) for text in texts])
    except ValueError:
        return None
    ends = np.cumsum([0, *(line.count(":") for _, line in lines)])
    starts = (2 * ends[:-1] + leading * np.arange(len(lines)))[:, None] + np.arange(leading)
    indices, values = np.delete(numbers, starts.ravel()).reshape(-1, 2).T
    falls = 1 + np.flatnonzero(indices[1:] <= indices[:-1])  # as they may where a line begins
    is_in_range = np.isfinite(numbers).all() and indices.max(initial=0) <= MAX_INDEX
    if not (is_in_range and np.isin(falls, ends).all()):
        return None
    n = len(lines)
    return Entries(
        leading=numbers[starts],
        values=values.copy(),
        indices=indices.astype(np.int32),
        ends=ends,
        queries=np.zeros(n, np.intp),
        lines=np.array([number for number, _ in lines]),
        costs=np.ones(n),
    )


def _entries_word_by_word(lines: list[tuple[int, str]], leading: int, with_costs: bool) -> Entries:
    costs = []
    starts, indices, values, ends, queries, numbers = [], array("i"), array("d"), [0], [], []
    for number, line in lines:
        if not (words := line.partition("#")[0].split()):
            continue
        try:
            start, query, cost, features = _row(words, leading, with_costs)
        except InvalidInput as error:
            raise InvalidInput(f"Line {number}: {error}") from None
        starts.append(start)
        indices.extend(features)
        values.extend(features.values())
        ends.append(len(indices))
        queries.append(query)
        numbers.append(number)
        costs.append(cost)
    arrays = map(np.array, (values, indices, ends, queries, numbers, costs))
    return Entries(np.reshape(starts, (-1, leading)), *arrays)


def _row(
    words: list[str], leading: int, with_costs: bool
) -> tuple[list[float], int, float, dict[int, float]]:
    if re.fullmatch(r"[-+]?[0-9]+(,[-+]?[0-9]+)+", words[0]):
        raise InvalidInput(
            f"{quoted(words[0])} is a list of labels, and multi-label files are not supported. "
            "If it is one number, write it with a decimal point."
        )
    if len(words) == 1 and re.search(r"[;,].*[;,]|[;,][^0-9]", words[0]):
        raise InvalidInput(
            "this looks like a table. `svm-lab convert` turns one into SVM-light text."
        )
    if len(words) < leading or ":" in words[leading - 1]:
        raise InvalidInput("it lacks its label, or a coefficient, before the features.")
    start, query, cost, features = [finite(w) for w in words[:leading]], 0, 1.0, {}
    for pair in words[leading:]:
        index, colon, value = pair.partition(":")
        if not colon:
            problem = f"{quoted(pair)} is not of the form index:value."
            if pair == "|BT|" or pair[0] == "(":
                problem += " For trees, give learn --tree-lambda."
            raise InvalidInput(problem)
        if index == "qid":
            query = _whole(value, "qid", 10**18)
        elif index == "cost":
            if not with_costs:
                raise InvalidInput("cost: weights a row only for `svm-lab learn`.")
            if (cost := finite(value)) < 0:
                raise InvalidInput("a cost cannot be negative.")
        elif (column := _whole(index, "index", MAX_INDEX)) in features:
            raise InvalidInput(f"index {column} appears twice.")
        else:
            features[column] = finite(value)
    return start, query, cost, features


def _whole(text: str, name: str, limit: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= limit):
        raise InvalidInput(f"the {name} {quoted(text)} is not a whole number from 0 to {limit:,}.")
    return int(text)


def finite(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or "_" in text:
        problem = f"{quoted(text)} is not a finite number."
        if "," in text:
            problem += " Use a decimal point."
        raise InvalidInput(problem)
    return value


def widened(X: Rows, width: int) -> Rows:
    """With empty columns added, since a file leaves out the features that are 0."""
    return sparse_rows((X.data, X.indices, X.indptr), shape=(X.shape[0], width))
