"""Your data: load a table, prepare it, tune a machine, and evaluate it."""

from functools import partial
from typing import Any

import streamlit as st

from svm_core import InvalidInput
from svm_lab.drawing.wording import counted
from svm_lab.shell import layout, session
from svm_lab.shell.pages.study import desk as desks
from svm_lab.shell.pages.study import judging, loading, tuning
from svm_lab.shell.pages.study.desk import Desk
from svm_lab.shell.widgets import numbers
from svm_lab.shell.widgets.fields import field
from svm_lab.topics.study import remarks
from svm_lab.topics.study.study import MOST_TRAINING_ROWS, Study

PREPARE = """
The RBF kernel compares rows by distance, so a column in grams would drown one in metres.
Everything here is learnt from the training rows alone, and afresh inside each fold.
"""
TUNE = """
Each cell splits the training rows into up to five folds, and tests on each in turn.
The **doubling search** starts at 1 and doubles or halves C, then γ, then C, while that helps.
Click a cell to choose it.
"""
EVALUATE = """
The test rows have no part in preparing, searching or training. If you change the settings or the
seed to please them, they are no longer a fair test.
"""


def load(desk: Desk, left: Any, right: Any) -> None:
    with left:
        loading.choose(desk)
        if desk.source == desks.OWN and not desk.upload:
            return
        loading.choose_label(desk)
    with right:
        loading.columns(desk)
    with left:
        study, (table, test_table, _) = ready(desk, left), desk.tables()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            complaint = numbers.field(
                "Seed of the folds" if test_table else "Seed of the split",
                desk.seed,
                partial(setattr, desk, "seed"),
                (0, 2**32 - 1),
                whole=True,
                width=140,
            )
            st.markdown(f"{remarks.on_training(study)} and {counted(len(study.test), 'test row')}.")
        numbers.complain(complaint)
        notes = [
            *table.notes,
            *(test_table.notes if test_table else ()),
            *study.training.notes,
            *study.test.notes,
        ]
        if notes:
            st.text("\n".join(dict.fromkeys(notes)))


def prepare(desk: Desk, left: Any, right: Any) -> None:
    study = ready(desk, left)
    with left:
        loading.recall(desk, study)
        st.markdown(PREPARE)
        tuning.choose_recipe(desk, study)
    with right:
        tuning.show_scalings(desk, study)


def tune(desk: Desk, left: Any, right: Any) -> None:
    study = ready(desk, left)
    with left:
        loading.recall(desk, study)
        st.markdown(TUNE)
        complaint = tuning.choose_setting(desk, study)
        tuning.choose_reach(desk)
    with right:
        tuning.show_grid(desk, study, left, complaint)


def evaluate(desk: Desk, left: Any, right: Any) -> None:
    study = ready(desk, left)
    with left:
        loading.recall(desk, study)
        st.markdown(EVALUATE)
        if tuning.choose_setting(desk, study):
            return  # any number, chart or file would be of another machine than the fields name
        # What comes and goes must not move the buttons between the press and release of a click.
        scores, handouts = st.container(), st.container()
        result = judging.evaluate(desk, study)
        with scores:
            judging.show_numbers(result)
        with handouts:
            judging.offer_handouts(result)
        judging.show_remarks(desk, result)
    with right:
        judging.show_chart(result)


def ready(desk: Desk, left: Any) -> Study:
    study = desk.study()
    if study.available > MOST_TRAINING_ROWS and not desk.reading.may_sample:
        with left:
            st.info(
                f"Training takes at most {MOST_TRAINING_ROWS:,} rows, and here are "
                f"{study.available:,}."
            )
            st.button(
                "Use a stratified sample", on_click=setattr, args=[desk.reading, "may_sample", True]
            )
        st.stop()
    return study


STEPS = {"Load": load, "Prepare": prepare, "Tune": tune, "Evaluate": evaluate}


def show() -> None:
    session.enter(None)
    desk = desks.current()
    layout.notices()
    with st.container(horizontal=True, gap="medium", key="halves"):
        left, right = st.container(gap="small"), st.container(gap="xsmall")
    with left:
        field(
            st.segmented_control,
            "Step",
            desk.step,
            partial(setattr, desk, "step"),
            key="study step",
            options=list(STEPS),
            format_func=lambda name: f"{list(STEPS).index(name) + 1} · {name}",
            required=True,
            label_visibility="collapsed",
            width="stretch",
        )
    try:
        STEPS[desk.step](desk, left, right)
    except InvalidInput as error:
        with left:
            layout.alert(str(error))
