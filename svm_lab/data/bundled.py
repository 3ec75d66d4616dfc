"""The real tables that ship with the app, and two of their columns as points in the plane."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from svm_core import InvalidInput
from svm_core.arrays import Indices, Points
from svm_lab.data import svmlight
from svm_lab.locations import DATASETS


@dataclass(frozen=True)
class BundledTable:
    title: str
    credit: str
    columns: dict[str, str]  # name in the file: name on an axis. The first two are the default.
    species: tuple[str, ...]  # likewise


TABLES = {
    "penguins": BundledTable(
        "Penguins",
        "Horst, Hill and Gorman",
        {
            "bill_length_mm": "bill length",
            "bill_depth_mm": "bill depth",
            "flipper_length_mm": "flipper length",
            "body_mass_g": "body mass",
        },
        ("Adelie", "Chinstrap", "Gentoo"),
    ),
    "iris": BundledTable(
        "Iris",
        "R. A. Fisher",
        {
            "petal_length": "petal length",
            "petal_width": "petal width",
            "sepal_length": "sepal length",
            "sepal_width": "sepal width",
        },
        ("versicolor", "virginica", "setosa"),
    ),
}


@dataclass(frozen=True)
class Excerpt:
    """Two columns and two species of a bundled table."""

    table: str
    columns: tuple[str, str]
    species: tuple[str, str]

    def __post_init__(self) -> None:
        if self.table not in TABLES:
            raise InvalidInput(f"The table must be one of: {', '.join(TABLES)}.")
        table = TABLES[self.table]
        for chosen, known in ((self.columns, table.columns), (self.species, table.species)):
            if len(set(chosen) & set(known)) != 2:
                raise InvalidInput(f"Choose two different ones of: {', '.join(known)}.")

    @classmethod
    def usual(cls, name: str) -> "Excerpt":
        (x, y, *_), (first, second, *_) = TABLES[name].columns, TABLES[name].species
        return cls(name, (x, y), (first, second))


@dataclass(frozen=True)
class Rows:
    points: Points  # each column with mean 0 and standard deviation 1
    species: list[str]
    incomplete: int  # rows of these species that lack one of the two values


@cache  # there are 144 excerpts in all
def read(excerpt: Excerpt) -> Rows:
    table = pd.read_csv(DATASETS / f"{excerpt.table}.csv")
    chosen = table[table["species"].isin(excerpt.species)]
    complete = chosen.dropna(subset=list(excerpt.columns))
    values = complete[list(excerpt.columns)].to_numpy(dtype=float)
    standardised = (values - values.mean(axis=0)) / values.std(axis=0)
    return Rows(standardised, complete["species"].tolist(), len(chosen) - len(complete))


def categories(name: str) -> tuple[Indices, Indices]:
    """The "votes" or the "senses" as a code in each column, and each row's class."""
    if name == "votes":
        *columns, labels = (
            pd.factorize(cells, sort=True)[0]
            for _, cells in pd.read_csv(DATASETS / "house_votes_84.csv").items()
        )
        return np.column_stack(columns), labels
    rows = svmlight.read((DATASETS / "drug_senses.svm").read_text())
    # The notes wrote five features of three values, and two of two, one-hot.
    blocks = np.split(rows.X.toarray()[:, 1:], [3, 6, 9, 12, 15, 17], axis=1)
    return np.column_stack([block.argmax(axis=1) for block in blocks]), 1 * (rows.labels > 0)
