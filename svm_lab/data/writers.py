"""Labelled points as text that other programs read."""

from collections.abc import Iterable, Sequence

Rows = Iterable[tuple[Sequence[float], int]]  # each point's features and its label


def csv_text(rows: Rows, features: int) -> str:
    header = [*(f"x{index}" for index in range(1, features + 1)), "label"]
    lines = [header, *([*map(repr, values), str(label)] for values, label in rows)]
    return "".join(",".join(line) + "\n" for line in lines)


def svmlight_text(rows: Rows) -> str:
    """Zeros are written too, so that a reader sees every feature even if one is always 0."""
    lines = (
        [f"{label:+d}", *(f"{index}:{value!r}" for index, value in enumerate(values, start=1))]
        for values, label in rows
    )
    return "".join(" ".join(line) + "\n" for line in lines)
