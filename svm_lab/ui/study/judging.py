"""Step 4: the verdict of the untouched rows, and what can be taken away."""

from itertools import combinations
from typing import Any

import streamlit as st

from svm_core import SVC
from svm_lab.data.datasets import Dataset
from svm_lab.drawing.picture import Picture
from svm_lab.scenes import sources
from svm_lab.scenes.scene import Scene
from svm_lab.studies import charts, handouts
from svm_lab.studies.study import Evaluation, Setting, Study
from svm_lab.ui import export_menu, frame, session, still, work
from svm_lab.ui.fields import menu
from svm_lab.ui.study.desk import Desk
from svm_lab.views.wording import counted, number

FEW_TEST_ROWS = 20


def evaluate(desk: Desk, study: Study) -> Evaluation:
    inputs = study, desk.recipe, desk.setting
    return work.worked_out("Training", inputs, Evaluation(*inputs).completed)


def show_numbers(result: Evaluation) -> None:
    study, machine, is_quantity = result.study, result.machine, result.study.test.task == "quantity"
    with st.container(horizontal=True):
        if scores := result.scores():
            own, baseline = (
                charts.score_text(score, is_quantity).removeprefix("R² = ") for score in scores
            )
            st.metric(
                f"{'R²' if is_quantity else 'Accuracy'}, "
                f"{counted(int(study.test.labelled.sum()), 'test row')}",
                own,
            )
            st.metric("Always the mean" if is_quantity else "Always the majority", baseline)
        st.metric(f"Support vectors, of {len(study.training):,}", f"{len(machine.support_):,}")
    if not scores:
        st.info("The test rows have no labels, so there is no score. Download the predictions.")
    elif (count := int(study.test.labelled.sum())) < FEW_TEST_ROWS:
        st.caption(f"With only {counted(count, 'test row')}, this score is largely luck.")
    if result.setting == Setting():
        st.caption("C = γ = 1 is only a first guess. To use a tuned pair, choose a cell in step 3.")
    if not machine.converged_:
        frame.alert(
            f"Not converged (gap {number(machine.duality_gap_, 1)}). Scale the numbers, or lower C."
        )


def offer_handouts(result: Evaluation) -> None:
    later: dict[str, Any] = {"on_click": "ignore"}
    with st.container(horizontal=True):
        st.download_button(
            "Predictions",
            lambda: handouts.predictions_csv(result).encode("utf-8-sig"),
            "predictions.csv",
            "text/csv",
            **later,
        )
        st.download_button(
            "scikit-learn script",
            lambda: handouts.script(result),
            "study.py",
            "text/x-python",
            **later,
        )
        data = result.study.training
        if data.task == "classes" and not data.is_wide and len(data.columns("number")) > 1:
            _to_playground(data)


def _to_playground(data: Dataset) -> None:
    with (popover := menu("To Playground")), st.container(width=280, gap="xsmall"):
        if not popover.open:
            return
        numbers, names = data.columns("number"), sorted(set(data.y.tolist()))
        columns = st.selectbox("Across", numbers), st.selectbox("Up", numbers, 1)
        positive = st.selectbox("Class +1", names, len(names) - 1)
        others = [name for name in names if name != positive] + [None] * (len(names) > 2)
        negative = st.selectbox(
            "Class −1", others, format_func=lambda name: name or "(all the rest)"
        )
        st.caption("These two columns then become part of the Playground's link.")
        if st.button("Send", type="primary"):
            session.current().open(
                sources.with_data(Scene(), handouts.excerpt(data, columns, positive, negative))
            )
            st.rerun()


def show_chart(result: Evaluation) -> None:
    has_labels, is_quantity = result.scores() is not None, result.study.test.task == "quantity"
    offered = ["Test rows"] * has_labels + ["Weights"] * result.setting.linear
    if not offered:
        return
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = offered[0]
        if len(offered) > 1:
            shown = (
                st.segmented_control(
                    "Show", offered, default=shown, required=True, label_visibility="collapsed"
                )
                or shown
            )
        if shown == "Weights":
            picture = _weights(result)
        else:
            picture = (charts.predicted_against_true if is_quantity else charts.confusion)(result)
        st.space("stretch")
        export_menu.show_plain(picture, shown.lower().replace(" ", "-"))
    with place:
        still.single(picture, "verdict")


def _weights(result: Evaluation) -> Picture:
    if not isinstance(result.machine, SVC):
        return charts.weight_bars(result, 0, "weight")
    duels = [
        f"← {a[:20]}   ·   {b[:20]} →" for a, b in combinations(result.machine.classes_.tolist(), 2)
    ]
    index = 0
    if len(duels) > 1:
        index = st.selectbox(
            "Machine",
            range(len(duels)),
            format_func=duels.__getitem__,
            label_visibility="collapsed",
            width=250,
        )
    return charts.weight_bars(result, index, duels[index])
