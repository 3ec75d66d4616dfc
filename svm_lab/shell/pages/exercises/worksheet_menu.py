"""Choosing and downloading a worksheet."""

from functools import partial

import streamlit as st

from svm_lab.plane.progress import report
from svm_lab.shell.widgets import numbers, saver, slow
from svm_lab.shell.widgets.fields import menu
from svm_lab.topics.exercises.catalogue import TOPICS
from svm_lab.topics.exercises.state import MAX_SEED
from svm_lab.topics.exercises.worksheet import MOST_VARIANTS, worksheet

LIMITS = {"First seed": (0, MAX_SEED), "Variants": (1, MOST_VARIANTS)}


def show() -> None:
    with (popover := menu("Worksheet")), st.container(width=440):
        if not popover.open:
            return
        kinds = st.pills(
            "Exercises",
            list(TOPICS),
            selection_mode="multi",
            default=list(TOPICS)[:4],
            format_func=lambda topic: TOPICS[topic].title,
            key="worksheet kinds",
            persist_state="session",
            wrap=True,
        )
        chosen = st.session_state.setdefault("worksheet", {"First seed": 1000, "Variants": 2})
        with st.container(horizontal=True):
            complaints = [
                numbers.field(name, chosen[name], partial(chosen.__setitem__, name), limits, True)
                for name, limits in LIMITS.items()
            ]
        with st.container():  # it always stands, so that the button keeps its place in the tree
            refusal = numbers.complain(*complaints)
            st.caption(
                "Question sheets, an answer key with worked solutions, and figures, as LaTeX."
            )
        seed, variants = chosen.values()
        job = partial(worksheet, [k for k in TOPICS if k in kinds], seed, variants, report)
        make, name = partial(slow.heavy, "Drawing the figures…", job), f"svm-worksheet-{seed}.zip"
        saver.button("Download the zip", make, name, "application/zip", refusal, type="primary")
