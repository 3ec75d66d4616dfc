"""The worked solution of the points on the canvas."""

import streamlit as st

from svm_core import InvalidInput
from svm_lab.exercises import derivation, writing
from svm_lab.exercises.worked import work_out
from svm_lab.scenes import sources
from svm_lab.scenes.scene import Scene
from svm_lab.ui import frame, session
from svm_lab.views import examples
from svm_lab.views.layers import NUMBERED_POINTS

EXAMPLE = examples.scene_of(examples.BY_HAND, examples.HARD_LINE, "grid")


def show() -> None:
    scene, bar = session.current().scene, st.container(horizontal=True)
    try:
        worked = work_out(scene)
    except InvalidInput as error:
        frame.alert(str(error))
        _offer("Open a small example", EXAMPLE)
    else:
        name, source = f"{frame.file_name(scene)}.tex", derivation.latex_file(worked)
        bar.download_button("Download as LaTeX", source, name, "text/x-tex", on_click="ignore")
        st.markdown(writing.markdown(derivation.derivation(worked)))
    if 0 < len(scene.data.points) <= NUMBERED_POINTS and (tidy := sources.snapped(scene)) != scene:
        with bar:
            _offer("Snap the points to the grid", tidy)


def _offer(label: str, scene: Scene) -> None:
    if st.button(label):
        session.current().replace(scene)
        st.rerun()
