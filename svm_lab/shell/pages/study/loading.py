"""Step 1: choose or upload a table, see what was understood, and correct it."""

import html
from functools import partial
from typing import get_args

import pandas as pd
import streamlit as st

from svm_lab.data.tables import Role, Table
from svm_lab.drawing.wording import counted, shortened
from svm_lab.shell.pages.study.desk import OWN, Desk
from svm_lab.shell.widgets import slow, uploads
from svm_lab.shell.widgets.fields import field
from svm_lab.topics.study import remarks
from svm_lab.topics.study.sources import SOURCES
from svm_lab.topics.study.study import Study

TITLES = {name: source.title for name, source in SOURCES.items()} | {OWN: "Your own file"}
TASKS = {"classes": "Classes", "quantity": "A quantity"}
HEADERS = {"guess": None, "yes": True, "no": False}
MARKS = {"guess": None, "point": ".", "comma": ","}


def choose(desk: Desk) -> None:
    field(
        st.pills,
        "Data",
        desk.source,
        desk.turn_to,
        key="study source",
        options=list(TITLES),
        format_func=TITLES.get,
        required=True,
        wrap=True,
    )
    if desk.source != OWN:
        st.caption(SOURCES[desk.source].about)
        return
    before = desk.upload
    desk.upload = uploads.kept("training", "Training file: CSV, TSV, xlsx or SVM-light text")
    desk.test_upload = uploads.kept("test", "Test file, if you have one")
    if desk.upload is not before:
        desk.start_afresh()
    st.caption(uploads.PRIVACY)
    with st.container(horizontal=True):
        for name, label, choices in (
            ("header", "Header row", HEADERS),
            ("mark", "Decimal mark", MARKS),
        ):
            shown = next(
                word for word, value in choices.items() if value == getattr(desk.reading, name)
            )
            apply = partial(lambda n, c, word: setattr(desk.reading, n, c[word]), name, choices)
            field(st.segmented_control, label, shown, apply, options=list(choices), required=True)


def choose_label(desk: Desk) -> None:
    (label, task, roles), reading = desk.understanding(), desk.reading

    def relabel(name: str) -> None:
        reading.label, reading.task = name, None

    with st.container(horizontal=True):
        field(st.selectbox, "Predict", label, relabel, options=list(roles), width=220)
        retask = partial(setattr, reading, "task")
        field(
            st.segmented_control,
            "As",
            task,
            retask,
            options=list(TASKS),
            format_func=TASKS.get,
            required=True,
        )
    column = desk.tables().training[label]
    st.text((remarks.on_classes if task == "classes" else remarks.on_values)(column))


def recall(desk: Desk, study: Study) -> None:
    """For the later steps: what is being learnt, and from what."""
    name = desk.upload.name if desk.source == OWN and desk.upload else TITLES[desk.source]
    parts = [
        shortened(name, 30),
        f"predicting {shortened(study.training.label, 30)}",
        f"scaling: {desk.recipe.scaling}",
        *[f"gaps: {desk.recipe.filling}"] * any(study.gaps),
        f"seed {desk.seed}",
        *[remarks.on_training(study)] * (len(study.training) < study.available),
    ]
    st.html(f'<p class="svm-recall">{html.escape(" · ".join(parts))}</p>')


def columns(desk: Desk) -> None:
    table, (label, _, roles) = desk.tables().training, desk.understanding()
    if table.wide is not None:
        st.markdown(
            f"{counted(len(table.lines), 'sparse row')}, with feature indices up to "
            f"{table.wide.shape[1] - 1:,}."
        )
        return
    summary = slow.remembered("summary", table, lambda: _summary(table))
    shown = summary.assign(role=list(roles.values()))[summary["column"] != label]
    key = f"roles {id(table)} {label}"

    def correct() -> None:
        for row, change in st.session_state[key]["edited_rows"].items():
            desk.reading.roles[shown["column"].iloc[row]] = change["role"]

    st.caption(f"{counted(len(table.lines), 'row')}. Double-click a role to change it.")
    st.data_editor(
        shown,
        key=key,
        on_change=correct,
        hide_index=True,
        row_height=30,
        height=min(470, 30 * len(shown) + 38),
        disabled=["column", "gaps", "values"],
        column_order=["column", "role", "gaps", "values"],
        column_config={
            "role": st.column_config.SelectboxColumn(options=get_args(Role), required=True)
        },
    )


def _summary(table: Table) -> pd.DataFrame:
    rows = [
        (column.name, int(column.gaps.sum()), remarks.on_values(column)) for column in table.columns
    ]
    return pd.DataFrame(rows, columns=["column", "gaps", "values"])
