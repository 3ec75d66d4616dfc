"""Diffusion: kernels for documents on a simplex, and for categories."""

import streamlit as st

from svm_lab.plane.lesson import Lesson
from svm_lab.shell import session
from svm_lab.shell.pages import board, lesson
from svm_lab.topics.diffusion.categories import CONTEST
from svm_lab.topics.diffusion.state import CategoriesBoard, DiffusionLesson


def show() -> None:
    """The lesson, or the user's own table if they were last there."""
    if isinstance(session.current().latest(DiffusionLesson, CategoriesBoard), CategoriesBoard):
        board.show(CategoriesBoard, _offer_lesson)
    else:
        lesson.show(DiffusionLesson, _offer_own_table)


def _offer_own_table(state: Lesson) -> None:
    now = session.current()

    def turn() -> None:
        now.open(
            now.latest(CategoriesBoard) or CategoriesBoard(C=session.current().scene.learner.C)
        )

    if state.step == "contest":
        st.button("Your own table", on_click=turn)


def _offer_lesson() -> None:
    now = session.current()
    earlier = now.latest(DiffusionLesson) or CONTEST.start
    st.button("Back to the lesson", on_click=now.open, args=[earlier])
