"""A chart of a fit that did not converge says so itself, since it may be exported."""

from dataclasses import replace

from svm_lab.drawing.picture import Picture


def flagged(picture: Picture, caveat: str) -> Picture:
    if not caveat:
        return picture
    return replace(
        picture,
        headings=(f"Not converged: {picture.headings[0]}",),
        description=f"{picture.description} {caveat}",
    )
