"""Where a study's tables come from: the app's own, or a user's files."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from svm_core import InvalidInput
from svm_lab.data import datasets, tables
from svm_lab.data.choices import Role
from svm_lab.data.numerals import Mark
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted
from svm_lab.locations import DATASETS


@dataclass(frozen=True)
class Source:
    title: str
    file: str
    about: str

    def content(self) -> bytes:
        return _bundled(self.file)


@cache
def _bundled(file: str) -> bytes:
    return (DATASETS / file).read_bytes()


SOURCES = {
    "penguins": Source("Penguins", "penguins.csv", "Three species. Horst, Hill and Gorman."),
    "iris": Source("Iris", "iris.csv", "Three species. R. A. Fisher."),
    "cancer": Source("Breast cancer", "wdbc.csv", "Wolberg, Street and Mangasarian."),
    "heart": Source("Heart", "heart_scale", "Already scaled. The LIBLINEAR project."),
    "concrete": Source("Concrete", "concrete.csv", "Strength, a quantity. I-Cheng Yeh."),
    "senses": Source(
        "Word senses",
        "drug_senses.svm",
        "“Drug” as medication (1) or illegal substance (−1), by seven one-hot features. "
        "Hal Daumé III.",
    ),
}


class Tables(NamedTuple):
    training: Table
    test: Table | None
    usual_roles: dict[str, Role]


def read_tables(files: list[tuple[str, bytes]], header: bool | None, mark: Mark | None) -> Tables:
    """`files` has the name and content of the training file, and perhaps of a test file."""
    read = []
    for name, content in files:
        try:
            read.append(tables.read(content, header, mark))
        except InvalidInput as error:
            raise InvalidInput(f"{quoted(name)} cannot be read. {error}") from error
    training, test = tables.aligned(*read) if len(read) > 1 else (read[0], None)
    return Tables(training, test, datasets.usual_roles(training))
