"""Handing a state on: the address bar, the link and its QR code, and the scene file."""

import html
import io
from functools import partial
from urllib.parse import urlsplit

import segno
import streamlit as st

from svm_lab import classroom
from svm_lab.documents import document
from svm_lab.documents.carriers import LINK_PARAMETER
from svm_lab.documents.topics import State
from svm_lab.plane.board import OWN, Board
from svm_lab.shell import layout, session
from svm_lab.shell.widgets import saver
from svm_lab.shell.widgets.fields import menu

WIDTH = 320
TOO_LONG = (
    "This scene is too large for a link, so the address bar does not hold it and a reload would "
    "lose it. Keep it as a scene file."
)


def keep_in_address_bar(state: State) -> None:
    if not write_link(state):
        with st.container(horizontal=True, vertical_alignment="center"):
            layout.alert(TOO_LONG)
            _scene_file(state, key="scene file in place of a link")


def write_link(state: State) -> bool:
    """Whether the state fits in one."""
    token = session.current().link = _token(state)
    if token is None:
        st.query_params.pop(LINK_PARAMETER, None)
    elif st.query_params.get(LINK_PARAMETER) != token:  # each write is a history entry
        st.query_params[LINK_PARAMETER] = token
    return token is not None


def show(state: State) -> None:
    with (popover := menu("Share")):
        if not popover.open:
            return
        link_tab, embed_tab = st.tabs(["Link", "Embed"], width=WIDTH)
        token = _token(state)
        page = urlsplit(classroom.for_others(st.context.url or ""))
        link = page._replace(path=page.path or "/", query=f"{LINK_PARAMETER}={token}").geturl()
        with link_tab, st.container(gap="xsmall", horizontal_alignment="center"):
            if token:
                _qr_code(link)
                st.code(link, language=None)
            else:
                st.caption("This scene is too large for a link or a QR code.")
            if isinstance(state, Board) and state.source == OWN:
                st.caption("The link and the scene file carry the settings, but not your file.")
            if classroom.is_private_to_this_machine(link):
                st.caption("Only this machine can open it. For a class, run `svm-lab --classroom`.")
            _scene_file(state, key="scene file")
        with embed_tab:
            if token:
                source = html.escape(f"{link}&embed=true")
                iframe = (
                    f'<iframe src="{source}" title="SVM Lab" width="1200" height="675"></iframe>'
                )
                st.code(iframe, language=None, wrap_lines=True, height=200)
                st.caption(embed_advice(link))
            else:
                st.caption("This scene is too large for a link, so it cannot be embedded.")


def embed_advice(link: str) -> str:
    if classroom.is_private_to_this_machine(link):
        return (
            "The frame stays blank on every machine but this one. For a course page, serve "
            "SVM Lab over https at an address that the class can reach."
        )
    if urlsplit(link).scheme == "http":
        return (
            "This server uses http, so the frame stays blank in an https page, as most course "
            "pages are. There, give the link instead, or serve SVM Lab over https."
        )
    return "For slides and course pages. It needs this server running."


def _qr_code(link: str) -> None:
    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        st.caption("This scene is too large for a QR code. Share the link or the scene file.")
        return
    image = io.BytesIO()
    code.save(image, kind="png", scale=16)
    st.image(image, width=220, output_format="PNG", alt="QR code of the link")


def _token(state: State) -> str | None:
    token = document.to_token(state)
    return token if len(token) <= document.MAX_TOKEN else None


def _scene_file(state: State, key: str) -> None:
    name = f"{layout.file_name(state)}.json"
    make = partial(document.to_json, state)
    saver.button("Download the scene file", make, name, "application/json", key=key)
