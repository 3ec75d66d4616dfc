"""Diffusion: kernels for documents on a simplex, and for categories."""

from functools import partial

import streamlit as st

from svm_core import InvalidInput
from svm_lab.scenes.lessons import DiffusionLesson, Lesson
from svm_lab.ui import frame, language, lesson, uploads, work
from svm_lab.views.lessons import categories

TRIANGLE = r"""
A document of three words is a point in a triangle: its shares of each.

$$
K(u, v) = e^{-\arccos^2\left(\sum \sqrt{u_i v_i}\right) / t}
$$

The roots stretch the edges: a word that appears at all says more than one that appears a little
more often.

:small[The constant in Daumé's eq. 29 only rescales C, and is dropped.]
"""
HEAT = r"""
Put heat on one of a feature's $A$ values, and let it spread for a time $\beta$. Two rows that
differ in this feature have their $K$ multiplied by

$$
\frac{1 - e^{-\beta A}}{1 + (A - 1)\, e^{-\beta A}}
$$

:small[Daumé's eq. 30 applies this to a match instead.]
"""
CONTEST = """
The usual way with categories is **one-hot**: a feature of 0 or 1 for each value.

If every column has as many values, diffusion is just an RBF kernel on those features. So expect a
close race.

:small[Votes: Congressional Quarterly Almanac and J. Schlimmer. Senses: Hal Daumé III.]
"""


@st.dialog("Your own table of categories", width="medium")
def own_table(C: float) -> None:
    if file := uploads.kept(
        "categories", "Up to 1,000 rows; the label is the last column, or one so named"
    ):
        try:
            job = partial(categories.contest_on_file, file.content, C)
            picture, caveat = work.worked_out("Comparing", (file, C), job)
        except InvalidInput as error:
            frame.alert(str(error))
        else:
            language.show_picture(picture, "diffusion")
            if caveat:
                frame.alert(caveat)
    st.caption(uploads.PRIVACY)


def offer_own_table(state: Lesson) -> None:
    if state.step == "contest" and st.button("Your own table"):
        own_table(state.scene.learner.C)


lesson.show(
    DiffusionLesson,
    "Diffusion",
    {"triangle": TRIANGLE, "heat": HEAT, "contest": CONTEST},
    offer_own_table,
)
