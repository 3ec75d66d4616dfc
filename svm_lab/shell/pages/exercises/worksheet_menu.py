"""Choosing and downloading homework."""

from functools import partial
from typing import Any

import streamlit as st

from svm_core import InvalidInput
from svm_lab.data import rosters
from svm_lab.drawing.wording import counted, shortened
from svm_lab.plane.blocks import Upload
from svm_lab.shell.widgets import fields, numbers, saver, slow, uploads
from svm_lab.shell.widgets.fields import menu
from svm_lab.topics.exercises.catalogue import TOPICS
from svm_lab.topics.exercises.homework import files
from svm_lab.topics.exercises.homework.files import FORMATS
from svm_lab.topics.exercises.homework.variants import (
    MOST_VARIANTS,
    Homework,
    new_secret,
    require_secret,
)

ROSTER = Upload("roster", "A roster, to give each name its own sheet")
KEPT: dict[str, Any] = {"persist_state": "session", "wrap": True}


def show() -> None:
    with (popover := menu("Worksheet")), st.container(width=560, gap="xsmall"):
        if not popover.open:
            return
        kinds = st.pills(
            "Exercises",
            list(TOPICS),
            selection_mode="multi",
            default=list(TOPICS)[:4],
            format_func=lambda topic: TOPICS[topic].title,
            key="worksheet kinds",
            **KEPT,
        )
        titles: dict[str, Any] = {"format_func": lambda name: FORMATS[name].title, **KEPT}
        format = st.segmented_control(
            "For", list(FORMATS), default="latex", required=True, key="worksheet format", **titles
        )
        chosen = st.session_state.setdefault("worksheet", {"variants": 2, "secret": ""})
        with st.container(horizontal=True):
            count = partial(chosen.__setitem__, "variants")
            complaints = [
                numbers.field("Variants", chosen["variants"], count, (1, MOST_VARIANTS), True),
                fields.typed("Secret", chosen["secret"], _use, "secret", placeholder="random"),
            ]
        with st.container():  # these always stand, so that the button keeps its place in the tree
            uploads.show(ROSTER, bool)
        with st.container():
            names, trouble = _names()
            refusal = numbers.complain(*complaints, trouble)
            variants = max(chosen["variants"], len(names))
            st.text(f"{counted(variants, 'variant')}{rosters.whose(names)}.")
            st.caption(
                f"{FORMATS[format].about} "
                "The key records the secret, which gives the same problems again."
            )

        def make() -> bytes:
            topics, secret = [k for k in TOPICS if k in kinds], chosen["secret"] or new_secret()
            job = partial(files.download, Homework(topics, variants, secret, names), format)
            return slow.heavy("Drawing the problems…", job)

        name = "svm-homework-key.csv" if format == "csv" else f"svm-homework-{format}.zip"
        saver.button("Download", make, name, "application/octet-stream", refusal, type="primary")


def _use(secret: str) -> None:
    if secret := secret.strip():
        require_secret(secret)
    st.session_state["worksheet"]["secret"] = secret


def _names() -> tuple[list[str], str]:
    if not (file := uploads.files().get(ROSTER.name)):
        return [], ""
    try:
        if len(names := rosters.names(file.content)) > MOST_VARIANTS:
            raise InvalidInput(f"It has {len(names):,} names, and the limit is {MOST_VARIANTS}.")
    except InvalidInput as error:
        return [], f"{shortened(file.name)}: {error}"
    return names, ""
