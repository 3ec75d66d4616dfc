"""Downloading the picture."""

from functools import partial

import streamlit as st

from svm_lab.drawing.figure import render
from svm_lab.drawing.sheets import SHEETS
from svm_lab.scenes.fitting import fit
from svm_lab.scenes.scene import Scene
from svm_lab.ui.fields import menu
from svm_lab.views import plane

MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png"}


def show(scene: Scene) -> None:
    with (popover := menu("Export")), st.container(horizontal=True):
        for format, mime in MEDIA_TYPES.items() if popover.open else ():
            draw = partial(render, plane.picture(scene, fit(scene)), format, SHEETS["slide"], True)
            st.download_button(format.upper(), draw, f"svm-lab.{format}", mime, on_click="ignore")
