"""The tables that come with the app."""

from dataclasses import dataclass

from svm_lab.locations import DATASETS


@dataclass(frozen=True)
class Source:
    title: str
    file: str
    about: str

    def content(self) -> bytes:
        return (DATASETS / self.file).read_bytes()


SOURCES = {
    "penguins": Source("Penguins", "penguins.csv", "Three species. Horst, Hill and Gorman."),
    "iris": Source("Iris", "iris.csv", "Three species. R. A. Fisher."),
    "cancer": Source("Breast cancer", "wdbc.csv", "Wolberg, Street and Mangasarian."),
    "heart": Source("Heart", "heart_scale", "Already scaled. The LIBLINEAR project."),
    "concrete": Source("Concrete", "concrete.csv", "Strength, a quantity. I-Cheng Yeh."),
    "senses": Source(
        "Word senses", "drug_senses.svm", "“Drug” as medication (1) or not (−1). Hal Daumé III."
    ),
}
