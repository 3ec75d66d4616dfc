"""Opening a file, from a button or by dropping it anywhere on the page."""

import base64

import streamlit as st

from svm_lab.scenes import document
from svm_lab.ui import component, session

KEY = "opener"


def show() -> None:
    data = {"maxBytes": document.MAX_BYTES}
    component.mount("opener", key=KEY, data=data, width="content", on_file_change=_open)


def _open() -> None:
    now, file = session.current(), st.session_state[KEY]["file"]
    try:
        now.replace_scene(document.from_json(base64.b64decode(file["content"])))
    except document.BadDocument as error:
        now.problem = f"“{file['name']}” cannot be opened. {error}"
