"""Step 4: the verdict of the untouched rows, and what can be taken away."""

from functools import partial
from itertools import combinations

import streamlit as st

from svm_core import SVC
from svm_lab.data.datasets import Dataset
from svm_lab.drawing.picture import Picture
from svm_lab.drawing.wording import counted, shortened
from svm_lab.plane import sources
from svm_lab.plane.scene import Scene
from svm_lab.shell import layout, session
from svm_lab.shell.menus import export_menu
from svm_lab.shell.pages.study.desk import Desk
from svm_lab.shell.widgets import saver, slow, still
from svm_lab.shell.widgets.fields import menu
from svm_lab.shell.widgets.picks import pick
from svm_lab.topics.study import charts, handouts, remarks
from svm_lab.topics.study.study import Evaluation, Study


def evaluate(desk: Desk, study: Study) -> Evaluation:
    inputs = study, desk.recipe, desk.setting
    return slow.result("Training", inputs, Evaluation(*inputs).completed)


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


def show_remarks(desk: Desk, result: Evaluation) -> None:
    if result.caveat:
        place = st.empty()
        with place:
            layout.alert(result.caveat)
        remedy = slow.result("Looking for a remedy", result, partial(remarks.remedy, result))
        with place:
            layout.alert(f"{result.caveat} {remedy}")
    if remark := remarks.on_score(result.study):
        st.caption(remark)
    if desk.is_guess:
        st.caption(remarks.on_first_guess(result.setting))


def offer_handouts(result: Evaluation) -> None:
    with st.container(horizontal=True):
        saver.button(
            "Predictions",
            lambda: handouts.predictions_csv(result).encode("utf-8-sig"),
            "predictions.csv",
            "text/csv",
        )
        script = partial(handouts.script, result)
        saver.button("scikit-learn script", script, "study.py", "text/x-python")
        data = result.study.training
        if data.task == "classes" and not data.is_wide and len(data.columns("number")) > 1:
            _to_playground(data)


def _to_playground(data: Dataset) -> None:
    with (popover := menu("To Playground")), st.container(width=340, gap="xsmall"):
        if not popover.open:
            return
        numbers, names = data.columns("number"), sorted(set(data.y.tolist()))
        across, up, plus, minus = *st.columns(2), *st.columns(2)
        x = pick("Across", numbers, "sent across", widget=across.selectbox)
        y = pick("Up", numbers, "sent up", numbers[1], up.selectbox)
        positive = pick("Class +1", names, "sent positive", names[-1], plus.selectbox)
        others = [name for name in names if name != positive] + [""] * (len(names) > 2)
        negative = pick(
            "Class −1",
            others,
            "sent negative",
            widget=minus.selectbox,
            format_func=lambda name: name or "(all the rest)",
        )
        points, which = handouts.excerpt(data, (x, y), positive, negative or None)
        st.caption(f"{which} The points replace the Playground's scene, and enter its link.")
        if st.button("Send", type="primary", disabled=not points.points):
            session.current().open(sources.with_data(Scene(), points))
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
            shown = pick(
                "Show",
                offered,
                "study chart",
                widget=st.segmented_control,
                required=True,
                label_visibility="collapsed",
            )
        if shown == "Weights":
            picture = _weights(result)
        else:
            picture = (charts.predicted_against_true if is_quantity else charts.confusion)(result)
        if not picture:
            place.info("Every weight is 0.")
            return
        st.space("stretch")
        export_menu.show_plain(picture, shown.lower().replace(" ", "-"))
    with place:
        still.single(picture, "verdict")


def _weights(result: Evaluation) -> Picture | None:
    if not isinstance(result.machine, SVC):
        return charts.weight_bars(result, 0, "weight")
    pairs = list(combinations(result.machine.classes_.tolist(), 2))

    def sides(pair: tuple[str, str]) -> str:
        return f"← {shortened(pair[0])}   ·   {shortened(pair[1])} →"

    pair = pairs[0]
    if len(pairs) > 1:
        pair = pick(
            "Machine",
            pairs,
            "study duel",
            format_func=" or ".join,
            label_visibility="collapsed",
            width=220,
        )
    return charts.weight_bars(result, pairs.index(pair), sides(pair))
