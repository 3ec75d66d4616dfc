"""One column of a user's table: its numbers, its categories, and the role that suits it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Vector
from svm_lab.data import numerals
from svm_lab.data.choices import Role
from svm_lab.data.numerals import Mark, is_gap
from svm_lab.data.writers import exactly

Texts: TypeAlias = NDArray[np.object_]

ID_NAMES = ("id", "index", "#", "no", "no.", "row", "unnamed: 0")
UNNAMED = "(no name)"
MOST_LEVELS = 100


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str]
    mark: Mark = "."
    is_nominal: bool = False  # the file itself says that it holds categories

    @cached_property
    def numbers(self) -> Vector:
        """NaN for a gap, and for a cell that is no number."""
        values = {cell: numerals.read(cell, self.mark) for cell in set(self.cells)}
        return np.array([values[cell] for cell in self.cells])

    @cached_property
    def gaps(self) -> NDArray[np.bool_]:
        """A dash is a gap among numbers, but beside “+” it is a label."""
        distinct = set(self.cells)
        gaps = set(filter(is_gap, distinct)) - ({"-", "–"} if "+" in distinct else set())
        return np.array([cell in gaps for cell in self.cells])

    @property
    def strays(self) -> NDArray[np.intp]:
        """The rows that hold neither a number nor a gap."""
        return np.flatnonzero(np.isnan(self.numbers) & ~self.gaps)

    @cached_property
    def keys(self) -> Texts:
        """What decides a cell's category, whatever its case and spacing. A gap's is empty."""
        if not len(self.strays):
            keys = ["" if np.isnan(value) else exactly(value) for value in self.numbers]
        else:
            tidy = {c: _folded(c) for c in set(self.cells)}
            keys = ["" if gap else tidy[c] for c, gap in zip(self.cells, self.gaps, strict=True)]
        return np.array(keys, dtype=object)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest spelling of each category."""
        counted = Counter(zip(self.keys.tolist(), self.cells, strict=True)).most_common()
        return {key: cell for (key, cell), _ in reversed(counted) if key}

    @property
    def is_numeric(self) -> bool:
        return not self.is_nominal and len(self.strays) < (~self.gaps).sum() / 2

    @property
    def is_identifier(self) -> bool:
        """By its name. A saved index has none, and may have been shuffled, filtered or joined."""
        name = self.name.casefold()
        if name in ID_NAMES or name.endswith(("_id", " id")):
            return bool(len(self.spellings) == (~self.gaps).sum()) or name == "unnamed: 0"
        if self.name == UNNAMED:
            is_whole = bool((self.numbers % 1 == 0).all())
            return is_whole or (not self.is_numeric and len(self.spellings) == len(self.cells))
        if re.search("[a-z](Id|ID)$", self.name) and len(self.spellings) == len(self.cells) > 20:
            return True
        is_named = self.name.endswith(("Id", "ID")) and len(self.cells) > 2
        return is_named and bool((np.diff(self.numbers) == 1).all())

    @cached_property
    def why_ignored(self) -> str:
        """Empty if it can serve as a feature."""
        if (filled := int((~self.gaps).sum())) <= (len(self.cells) > 4):
            return "it is all but empty"
        if self.is_identifier:
            return "it looks like an identifier"
        levels = 0 if self.is_numeric else len(self.spellings)
        is_text = levels > MOST_LEVELS or levels == filled > 20
        return f"it is text with {levels:,} different values" * is_text

    @property
    def usual_role(self) -> Role:
        return "ignore" if self.why_ignored else "number" if self.is_numeric else "category"


def _folded(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
