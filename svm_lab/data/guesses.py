"""A table's header and decimal marks, where its user has not named them."""

from svm_core import InvalidInput
from svm_lab.data import numerals
from svm_lab.data.numerals import Mark, is_gap, is_number
from svm_lab.data.text import quoted

LABEL_NAMES = (
    "label",
    "class",
    "target",
    "species",
    "diagnosis",
    "outcome",
    "sense",
    "topic",
    "kind",
)
EVIDENCE_ROWS = 2_000


def has_header(rows: list[list[str]]) -> bool:
    """A header has a word over a column of numbers, or only words that never come again."""
    first, below = rows[0], [*zip(*rows[1:EVIDENCE_ROWS], strict=True)]
    if first == [str(k) for k in range(len(first))] and len(first) > 2:  # as pandas numbers them
        return True
    if any(
        name.casefold() in LABEL_NAMES and name not in cells
        for name, cells in zip(first, below, strict=False)
    ):
        return True
    numeric = [
        sum(map(is_number, cells)) > sum(not is_gap(c) for c in cells) / 2 for cells in below
    ]
    if any(numeric):
        return any(
            n and not is_gap(c) and not is_number(c) for c, n in zip(first, numeric, strict=True)
        )
    recurring = sum(name in cells for name, cells in zip(first, below, strict=False))
    return not any(map(is_number, first)) and recurring <= len(first) / 3


def marks(rows: list[list[str]], separator: str, said: Mark | None, notes: list[str]) -> list[Mark]:
    """A column's own numbers decide its decimal mark, or else the whole file's."""
    if said:
        return [said] * len(rows[0])
    columns = zip(*rows[: 5 * EVIDENCE_ROWS], strict=True)
    found = [numerals.evidence(set(cells)) for cells in columns]
    points, commas = (sum(counts[mark] for counts, _ in found) for mark in (".", ","))
    doubtful = next((d for counts, d in found if d and "," in d and not any(counts.values())), None)
    usual: Mark = "," if commas > points and separator != "guess" else "."
    if doubtful and not points and not commas:
        if separator not in ("comma", "semicolon"):
            raise InvalidInput(
                f"{quoted(doubtful)} could have a decimal comma or a thousands separator. "
                "Say which decimal mark the file uses."
            )
        usual = "," if separator == "semicolon" else "."
    if doubtful or usual == ",":
        notes.append(
            "Commas in numbers are read as "
            + ("decimal marks." if usual == "," else "thousands separators.")
        )
    return [
        "." if counts["."] > counts[","] else "," if counts[","] > counts["."] else usual
        for counts, _ in found
    ]
