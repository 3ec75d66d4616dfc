"""Opening a scene file or an exported figure, from a button or by dropping it on the page."""

import base64

import streamlit as st

from svm_lab.documents import carriers
from svm_lab.documents.document import BadDocument
from svm_lab.shell import component, session

KEY = "opener"


def show() -> None:
    data = {"endBytes": carriers.END_BYTES}
    heard = component.mount(
        "opener",
        key=KEY,
        data=data,
        width="content",
        on_file_change=_open,
        on_deck_change=lambda: None,
        on_rerun_change=lambda: None,
    )
    if heard.get("deck"):  # the browser holds the file for that page
        st.switch_page("pages/deck.py")


def _open() -> None:
    now, file = session.current(), st.session_state[KEY]["file"]
    try:
        now.open(carriers.from_file(base64.b64decode(file["content"])))
    except BadDocument as error:
        now.problem = f"“{file['name']}” cannot be opened. {error}"
