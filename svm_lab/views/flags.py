"""A chart of a fit that did not converge says so itself, since it may be exported."""

from dataclasses import replace

import numpy as np

from svm_lab.drawing.chart import FAR
from svm_lab.drawing.picture import Markers, Picture


def flagged(picture: Picture, caveat: str) -> Picture:
    """In its description, and in its legend: a longer heading would not fit a phone."""
    if not caveat:
        return picture
    [[panel]], (left, right, bottom, _) = picture.panels, picture.range
    out_of_sight = np.array([[right + FAR * (right - left), bottom]])
    marks = *panel.marks, Markers("error", out_of_sight, "a fit here has not converged")
    return replace(
        picture,
        panels=((replace(panel, marks=marks),),),
        description=f"{picture.description} {caveat}",
    )
