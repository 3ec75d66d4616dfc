"""Steps 2 and 3: prepare the columns, and search for C and γ."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

import streamlit as st

from svm_core.selection.search import best_cell, doubling_search
from svm_lab.data.preparation import Filling, Scaling
from svm_lab.drawing.wording import counted, number, symbol
from svm_lab.plane.progress import report
from svm_lab.shell import layout
from svm_lab.shell.menus import export_menu
from svm_lab.shell.pages.study.desk import Desk
from svm_lab.shell.widgets import numbers, slow, still
from svm_lab.shell.widgets.fields import field
from svm_lab.topics.study import charts, remarks
from svm_lab.topics.study.study import (
    COMPARED_CLASSES,
    COMPARED_ROWS,
    EPSILON,
    LIMITS,
    MOST_SEARCH_CLASSES,
    MOST_SEARCH_ROWS,
    Study,
    compare_scalings,
    search,
)

WIDEST = 12


def choose_recipe(desk: Desk, study: Study) -> None:
    def change(**changes: Any) -> None:
        desk.recipe = replace(desk.recipe, **changes)

    data, one = study.training, {"required": True}
    field(
        st.segmented_control,
        "Scale numbers to",
        desk.recipe.scaling,
        lambda s: change(scaling=s),
        options=get_args(Scaling),
        **one,
    )
    if data.is_wide:
        st.caption("Sparse rows are stretched but not shifted, so that their zeros stay zeros.")
        return
    (gaps, test_gaps), categories = study.gaps, data.columns("category")
    field(
        st.segmented_control,
        "Fill missing numbers with the",
        desk.recipe.filling,
        lambda f: change(filling=f),
        options=get_args(Filling),
        disabled=not gaps + test_gaps,
        **one,
    )
    st.markdown(
        f"The training rows have {counted(gaps, 'missing number')}, "
        f"and the test rows {test_gaps:,}."
    )
    if categories:
        st.markdown(
            f"**One-hot** encoding turns {counted(len(categories), 'column')} of categories into "
            f"{counted(int(data.X[categories].nunique().sum()), 'feature')} of 0 or 1. "
            "A gap is one more category."
        )


def show_scalings(desk: Desk, study: Study) -> None:
    compare = partial(compare_scalings, study, desk.recipe, report)
    grids = slow.result("Comparing scalings", (study, desk.recipe.filling), compare)
    how = (
        "RBF kernel; the best of C and γ in 1/16, 1 and 16; "
        f"{remarks.on_sample(study, COMPARED_ROWS, COMPARED_CLASSES)}."
    ) + " To suit, γ is divided by the total variance." * (len(grids) > len(get_args(Scaling)))
    picture = charts.scaling_bars(
        grids, desk.recipe.scaling, study.training.task == "quantity", how
    )
    still.single(picture, "scalings")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(how, width="stretch")
        export_menu.show_plain(picture, "scaling")
    if caveat := remarks.on_scalings(grids):
        layout.alert(caveat)


def choose_setting(desk: Desk, study: Study) -> str:
    """Returns the complaint about what is typed, if any."""

    def change(**changes: Any) -> None:
        desk.setting = replace(desk.setting, **changes)

    def typed(name: str) -> str:
        return numbers.field(
            symbol(name),
            getattr(setting, name),
            lambda value: desk.tune(**{name: value}),
            LIMITS,
            key=f"study {name} {desk.cells_chosen}",  # a cell replaces whatever is typed
            width=135,
        )

    setting = desk.setting
    with st.container(horizontal=True):
        kernel = "Linear" if setting.linear else "RBF"
        field(
            st.segmented_control,
            "Kernel",
            kernel,
            lambda k: change(linear=k == "Linear"),
            options=["RBF", "Linear"],
            required=True,
        )
        complaints = [typed(name) for name in (["C"] if setting.linear else ["C", "gamma"])]
    if study.training.task == "classes":
        field(
            st.checkbox, "Weight rare classes up", setting.balanced, lambda on: change(balanced=on)
        )
    else:
        st.caption(f"Support vector regression on the standardised target, with ε = {EPSILON}.")
    with st.container():  # it always stands, so that the buttons below keep their place
        return numbers.complain(*complaints)


def choose_reach(desk: Desk) -> None:
    field(
        st.slider,
        "Grid range, in powers of two",
        desk.reach,
        lambda reach: setattr(desk, "reach", reach),
        min_value=4,
        max_value=WIDEST,
        width=320,
    )


def show_grid(desk: Desk, study: Study, beside: Any, complaint: str) -> None:
    """The findings go into `beside`. With a complaint about C or γ, no cell is the chosen one."""
    if len(study.training) > MOST_SEARCH_ROWS and not desk.reading.may_sample_search:
        st.info(
            f"A search takes at most {MOST_SEARCH_ROWS:,} rows, and here are "
            f"{len(study.training):,}."
        )
        st.button(
            "Search on a stratified sample",
            on_click=setattr,
            args=[desk.reading, "may_sample_search", True],
        )
        return
    setting, is_quantity = desk.setting, study.training.task == "quantity"
    Cs = [2.0**k for k in range(-desk.reach, desk.reach + 1)]
    gammas = [setting.gamma] if setting.linear else Cs
    inputs = study, desk.recipe, setting.linear, setting.balanced, desk.reach
    grid = slow.result(
        "Searching", inputs, partial(search, study, desk.recipe, setting, Cs, gammas, report)
    )
    scores, rows = grid.scores, remarks.on_sample(study, MOST_SEARCH_ROWS, MOST_SEARCH_CLASSES)
    path, best = doubling_search(scores, (len(Cs) // 2, len(gammas) // 2)), best_cell(scores)
    on_grid = not complaint and setting.C in Cs and setting.gamma in gammas
    chosen = (Cs.index(setting.C), gammas.index(setting.gamma)) if on_grid else None

    def load(cell: dict[str, Any]) -> None:
        desk.tune(C=float(cell["C"]), gamma=float(cell["gamma"]))
        desk.cells_chosen += 1

    def told(cell: tuple[int, int]) -> str:
        gamma = f", γ = {number(gammas[cell[1]])}" * (not setting.linear)
        return (
            f"**{charts.score_text(scores[cell], is_quantity)}** at C "
            f"= {number(Cs[cell[0]])}{gamma}"
        )

    picture = charts.heat_map(grid, Cs, gammas, path, chosen, is_quantity, rows)
    still.single(picture, "grid of scores", load)
    with beside:
        st.markdown(
            f"The whole grid finds {told(best)}.  \nThe doubling search finds {told(path[-1])}."
        )
        st.caption(f"On {rows}. {remarks.on_edge(scores, desk.reach < WIDEST)}")
        if caveat := remarks.on_failures(grid):
            layout.alert(caveat)
        with st.container(horizontal=True):
            st.button(
                "Choose the best cell",
                on_click=load,
                args=[{"C": Cs[best[0]], "gamma": gammas[best[1]]}],
            )
            export_menu.show_plain(picture, "grid-search")
