"""What surrounds every page."""

import html
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_lab.ui import session

_BROWSER = Path(__file__).parent / "browser"
_STYLE = f"<style>{(_BROWSER / 'page.css').read_text(encoding='utf-8')}</style>"
_ICON = (_BROWSER / "icon.svg").read_text(encoding="utf-8")
_LOGO = (_BROWSER / "logo.svg").read_text(encoding="utf-8")


def set_up() -> None:
    st.set_page_config(page_title="SVM Lab", page_icon=_ICON, layout="wide")
    st.logo(_LOGO, size="large")
    st.html(_STYLE)


def action_bar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="actions")


def notices() -> DeltaGenerator:
    """The place for messages. It always stands: one that came and went would remount the canvas."""
    with (container := st.container(key="notices")):
        if problem := session.current().problem:
            alert(problem)
    return container


def alert(message: str) -> None:
    """A message that may quote a user's text, which `st.error` would read as Markdown."""
    st.html(f'<p class="svm-alert" role="alert">{html.escape(message)}</p>')
