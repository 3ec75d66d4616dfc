"""The worked solution of the points on the canvas."""

from functools import partial

import streamlit as st

from svm_lab.plane import sources
from svm_lab.plane.convergence import are_trusted
from svm_lab.plane.fitting import Fitted, fit
from svm_lab.plane.scene import Scene
from svm_lab.shell import layout, session
from svm_lab.shell.widgets import saver, typeset
from svm_lab.topics.exercises import derivation
from svm_lab.topics.exercises.remedies import SNAP, remedies
from svm_lab.topics.exercises.worked import Refusal, work_out


def show() -> None:
    scene = session.current().scene
    try:
        worked = work_out(scene)
    except Refusal as refusal:
        layout.alert(str(refusal))
        with st.container(horizontal=True):
            for label, changed in remedies(scene, refusal.cause):
                _offer(label, changed)
        return
    with st.container(horizontal=True):
        make, name = partial(derivation.latex_file, worked), f"{layout.file_name(scene)}.tex"
        saver.button("Download as LaTeX", make, name, "text/x-tex")
        if (tidy := sources.snapped(scene)).data != scene.data:
            _offer(SNAP, tidy)
        elif tidy != scene:
            _offer("Show the grid, and number the points", tidy)
    if not (isinstance(result := fit(scene), Fitted) and are_trusted(result.certificates)):
        st.info("The fit on the plane did not converge. The fractions here are exact.")
    typeset.show(derivation.derivation(worked), "derivation")


def _offer(label: str, scene: Scene) -> None:
    if st.button(label, wrap=True):
        session.current().replace(scene)
        st.rerun()
