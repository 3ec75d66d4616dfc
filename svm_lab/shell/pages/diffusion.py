"""Diffusion: kernels for documents on a simplex, and for categories."""

from functools import partial

import streamlit as st

from svm_core import InvalidInput
from svm_lab.plane.lesson import Lesson
from svm_lab.shell import layout
from svm_lab.shell.pages import lesson
from svm_lab.shell.pages.language import parts
from svm_lab.shell.widgets import slow, uploads
from svm_lab.topics.diffusion import categories
from svm_lab.topics.diffusion.state import DiffusionLesson


@st.dialog("Your own table of categories", width="medium")
def own_table(C: float) -> None:
    if file := uploads.kept(
        "categories", "Up to 1,000 rows; the label is the last column, or one so named"
    ):
        try:
            job = partial(categories.contest_on_file, file.content, C)
            picture, caveat = slow.result("Comparing", (file, C), job)
        except InvalidInput as error:
            layout.alert(str(error))
        else:
            parts.show_picture(picture, "diffusion")
            if caveat:
                layout.alert(caveat)
    st.caption(uploads.PRIVACY)


def offer_own_table(state: Lesson) -> None:
    if state.step == "contest" and st.button("Your own table"):
        own_table(state.scene.learner.C)


def show() -> None:
    lesson.show(DiffusionLesson, "Diffusion", offer_own_table)
