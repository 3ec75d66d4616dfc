"""A deck as a PDF file, with a page for each slide."""

from svm_lab.documents.decks import Deck


def pdf(
    deck: Deck,
    style: str = "slide",
    legend: bool = True,
    question: bool = False,
    notes: bool = False,
) -> bytes:
    raise NotImplementedError
