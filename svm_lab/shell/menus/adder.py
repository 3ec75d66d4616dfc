"""“Add to deck”. The slide is made in the run that the press starts, so it is what is on screen."""

import secrets
from typing import Any

import msgspec
import streamlit as st

from svm_lab.documents import decks
from svm_lab.documents.topics import State
from svm_lab.shell import component


def show(state: State, preset: str | None = None, **look: Any) -> None:
    if st.button("Add to deck", **look):
        slide = msgspec.json.encode(decks.stored(decks.slide_of(state, preset or ""))).decode()
        data = {"id": secrets.token_hex(8), "slide": slide, "rules": decks.RULES}
        with st.container(key=f"unseen-{data['id']}"):
            component.mount("adder", data=data)
