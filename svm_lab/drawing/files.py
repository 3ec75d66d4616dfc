"""A Picture as a file."""

from svm_lab.drawing.picture import Picture
from svm_lab.drawing.sheets import SHEETS

MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png"}


def drawn(picture: Picture, format: str, style: str, legend: bool, keywords: str = "") -> bytes:
    from svm_lab.drawing.figure import render

    return render(picture, format, SHEETS[style], legend, keywords)
