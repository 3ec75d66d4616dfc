"""What two strings share, and which fragments decide a prediction."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np

from svm_core import Subsequence, Substring
from svm_core.arrays import Matrix, Rows, Vector
from svm_lab.drawing.chart import Chart, Scale
from svm_lab.drawing.picture import Picture
from svm_lab.views.wording import number, raised, shortened, total

StringKernel: TypeAlias = Subsequence | Substring
Symbols: TypeAlias = tuple[str, ...]

BEAM = 150  # the fragments of one length that are extended
MOST_OCCURRENCES = 4


def shown(symbols: Symbols) -> str:
    is_letters = all(len(symbol) == 1 for symbol in symbols)
    return "".join(symbols).replace(" ", "␣") if is_letters else " ".join(symbols)


def counts(kernel: StringKernel, length: int) -> bool:
    return length == kernel.length or not getattr(kernel, "exact_length", False)


def shared(kernel: StringKernel, s: Symbols, t: Symbols) -> dict[Symbols, tuple[float, float]]:
    """Φᵤ(s) and Φᵤ(t) of shared fragments, by falling product. With very many, the heavier ones."""
    alphabet, stems = sorted(set(s) & set(t)), [Symbols()]
    found: dict[Symbols, tuple[float, float]] = {}
    for length in range(1, kernel.length + 1):
        if not (grown := [(*stem, symbol) for stem in stems for symbol in alphabet]):
            break
        features = kernel.features(grown, [s, t])
        best = [
            k for k in np.argsort(-features.prod(axis=1), kind="stable")[:BEAM] if features[k].all()
        ]
        stems = [grown[k] for k in best]
        if counts(kernel, length):
            found |= {grown[k]: (features.item(k, 0), features.item(k, 1)) for k in best}
    return dict(sorted(found.items(), key=lambda item: -item[1][0] * item[1][1]))


def occurrences(kernel: StringKernel, u: Symbols, s: Symbols) -> Iterator[tuple[int, ...]]:
    """The positions of u in s, the most compact first."""
    spans = [len(u)] if isinstance(kernel, Substring) else range(len(u), len(s) + 1)

    def between(rest: Symbols, after: int, last: int) -> Iterator[tuple[int, ...]]:
        if len(rest) == 1:
            yield from [(last,)] * (after < last and s[last] == rest[0])
            return
        for i in range(after + 1, last):
            if s[i] == rest[0]:
                yield from ((i, *more) for more in between(rest[1:], i, last))

    for span in spans if len(u) > 1 else [1]:
        for first in range(len(s) - span + 1):
            if (s[first], s[first + span - 1]) == (u[0], u[-1]):
                ends = between(u[1:], first, first + span - 1) if len(u) > 1 else [()]
                yield from ((first, *more) for more in ends)


def _weight(kernel: StringKernel, at: tuple[int, ...]) -> str:
    return f"λ{raised(at[-1] - at[0] + 1)}" if isinstance(kernel, Subsequence) else "1"


def weights_text(kernel: StringKernel, u: Symbols, s: Symbols) -> str:
    """Φᵤ(s) as a sum over the occurrences."""
    found = islice(occurrences(kernel, u, s), MOST_OCCURRENCES + 2)
    return total((_weight(kernel, at) for at in found), MOST_OCCURRENCES + 1)


def marked(kernel: StringKernel, u: Symbols, s: Symbols, t: Symbols) -> Picture:
    """Each string again for each occurrence of u, with that occurrence marked, and its weight."""
    rows: list[tuple[Symbols, tuple[int, ...]]] = []
    names: list[str] = []
    ends = []
    for string in (s, t):
        found = list(islice(occurrences(kernel, u, string), MOST_OCCURRENCES + 1))
        for at in found[:MOST_OCCURRENCES]:
            rows.append((string, at))
            names.append(_weight(kernel, at))
        if len(found) > MOST_OCCURRENCES:
            rows.append(((), ()))
            names.append("…")
        ends.append(len(rows))
    edges = {
        string: np.cumsum([0, *(len(x) + (len(x) > 1) for x in string)]) for string in (s, t, ())
    }
    width = max(6, edges[s][-1], edges[t][-1])
    chart = Chart(
        f"“{shortened(shown(u), 24)}” in the first string, and in the second",
        Scale("", 0, width, marks=()),
        Scale.of_names(names),
        max(1.5, 11 / len(rows)),
    )
    for row, (string, at) in enumerate(rows):
        x = edges[string]
        if at:
            chart.boxes("room", (x[at[0]], x[at[-1] + 1]), (row + 0.42, row - 0.42), "its span")
            chart.boxes(
                "deep-0", (x[list(at)], x[np.add(at, 1)]), (row + 0.42, row - 0.42), "its symbols"
            )
        for k, symbol in enumerate(string):
            chart.value((x[k] + x[k + 1]) / 2, row, symbol, large=width <= 12 and len(rows) <= 7)
    chart.level("measure", ends[0] - 0.5)
    return chart.picture(
        f"The occurrences of “{shown(u)}” in the two strings, with the weights {', '.join(names)}."
    )


def programme(kernel: StringKernel, s: Symbols, t: Symbols, length: int) -> Matrix:
    """For a substring, the table is 1 where a shared one of this length ends."""
    if isinstance(kernel, Subsequence):
        table: Matrix = kernel.tables(s, t)[length - 1]
        return table
    ends = [[x[max(0, i + 1 - length) : i + 1] for i in range(len(x))] for x in (s, t)]
    return np.array([[float(a == b and len(a) == length) for b in ends[1]] for a in ends[0]])


def programme_picture(kernel: StringKernel, s: Symbols, t: Symbols, length: int) -> Picture:
    table = programme(kernel, s, t, length)
    x, y = (
        Scale.of_cells(title, [shortened(c, 8) for c in string], down, most=99)
        for title, string, down in (("second string", t, False), ("first string", s, True))
    )
    chart = Chart(
        f"Shared fragments of length {length}, by where they end",
        x,
        y,
        float(np.clip(len(t) / len(s), 1, 3)),
    )
    chart.heat(np.where(table > 0, 0.15 + 0.55 * table / (table.max() or 1), 0), ("", ""))
    chart.rule(len(t), len(s))
    if max(table.shape) <= 9:
        for (i, j), value in np.ndenumerate(table):
            chart.value(j + 1, i + 1, number(value, 3 if len(t) < 7 else 2))
    for i, j in np.argwhere(table).tolist():
        chart.spot(j + 1, i + 1, f"{s[i]} at {i + 1} and {j + 1}: {number(table[i, j])}")
    return chart.picture(
        f"The table for length {length}. Its entries sum to {number(table.sum())}."
    )


def pulls(
    kernel: StringKernel, x: Symbols, support: Rows, weights: Vector
) -> tuple[Vector, dict[str, float]]:
    """Each position's part in f, through all the fragments that use it. And the whole part of each
    fragment that x has unbroken.
    """
    if not x:
        return np.zeros(0), {}
    masked = [x, *((*x[:i], None, *x[i + 1 :]) for i in range(len(x)))]
    whole, *without = kernel(masked, support) @ weights
    lengths = [k for k in range(1, kernel.length + 1) if counts(kernel, k)]
    pieces = list(dict.fromkeys(x[i : i + k] for k in lengths for i in range(len(x) - k + 1)))
    if not pieces:
        return whole - np.array(without), {}
    features = kernel.features(pieces, [x, *support])
    parts = features[:, 0] * (features[:, 1:] @ weights)
    return whole - np.array(without), dict(zip(map(shown, pieces), parts.tolist(), strict=True))


def gram_picture(K: Matrix, labels: list[str]) -> Picture:
    """The diagonal is always 1, so the shading spans the other entries."""
    names, starts, sizes = np.unique(labels, return_index=True, return_counts=True)
    middles = dict(zip((starts + (sizes + 1) / 2).tolist(), names.tolist(), strict=True))
    ends, others = (0.5, len(K) + 0.5), K[~np.eye(len(K), dtype=bool)]
    x, y = (
        Scale("", low, high, lambda at: shortened(middles[at], 12), marks=list(middles))
        for low, high in (ends, ends[::-1])
    )
    low, high = np.quantile(others, [0.02, 0.98])
    chart = Chart("Gram matrix of a sample, by class", x, y, aspect=1.1)
    chart.heat(
        np.clip((K - low) / (high - low or 1), 0, 1),
        ("", f"K ≥ {number(high, 2)}; blank is {number(low, 2)}"),
    )
    for start in starts[1:]:
        chart.upright("measure", start + 0.5)
        chart.level("measure", start + 0.5)
    return chart.picture(f"The normalised Gram matrix of {len(K)} items, sorted by class.")
