"""Strings: shared subsequences, the table that counts them, and machines trained on them."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from svm_core import InvalidInput, Normalized, Subsequence, Substring
from svm_lab.drawing.bars import signed_bars
from svm_lab.drawing.wording import number
from svm_lab.plane.progress import report
from svm_lab.shell.pages.language import parts
from svm_lab.shell.pages.language.parts import choice
from svm_lab.shell.widgets import slow
from svm_lab.shell.widgets.fields import KEPT
from svm_lab.shell.widgets.picks import pick
from svm_lab.topics.language import bags, corpora, fragments, remarks
from svm_lab.topics.language.corpora import Corpus
from svm_lab.topics.language.fragments import StringKernel, Symbols
from svm_lab.topics.language.verdicts import Run

CORPORA: parts.Bundled = {
    "DNA promoters": corpora.promoters,
    "Short texts": partial(corpora.topics, 120),
}
PAIRS = {
    "Daumé's ab": ("abcacb", "cab"),
    "cat, car": ("cat", "car"),
    "two sayings": ("science is organized knowledge", "wisdom is organized life"),
}
TEXTS = {
    "Two strings": "Every fragment $u$ is a feature. A **subsequence** may have gaps, and each "
    r"occurrence weighs $\lambda^\text{span}$. (Daumé's eq. 26 counts its letters instead.)",
    "Table": "Subsequences are soon too many to list. A table for each length holds the weight of "
    "those that end at each pair of positions, and grows out of the table before. Substrings are "
    "so few that they can be listed, in linear time.",
    "Train": "The normalised kernel goes into the same solver as any other.",
    "Gram": "The solver sees the strings only through this matrix. Where a class is alike, its "
    "block on the diagonal is bluer than the rest.",
}
LONGEST_TYPED, LONGEST = 40, 200


def choose_kernel(trains: bool) -> StringKernel:
    """Training starts from longer fragments, or single letters would drown the rest."""
    with st.container(horizontal=True):
        gaps = choice("Kernel", ["Subsequence", "Substring"], "string kernel") == "Subsequence"
        choice("Of", ["letters", "words"], "string symbols")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        length = st.slider(
            "Length", 1, 6, 5 if trains else 3, key=f"string length {trains}", **KEPT
        )
        if not gaps:
            return Substring(length)
        decay = st.slider("λ", 0.1, 1.0, 0.5, 0.05, key="string decay", **KEPT)
        return Subsequence(
            length,
            decay,
            st.checkbox("Exactly that long", trains, key=f"string exact {trains}", **KEPT),
        )


def symbols(text: str) -> Symbols:
    return bags.words(text) if gap() else tuple(text)


def gap() -> str:
    return " " if st.session_state["string symbols"] == "words" else ""


def read(text: str, name: str, longest: int) -> Symbols:
    if not (string := symbols(parts.require_within(text, name, longest))):
        raise InvalidInput(f"{name} needs at least one {'word' if gap() else 'letter'}.")
    return string


def choose_pair(kernel: StringKernel) -> tuple[Symbols, Symbols]:
    names = "first string", "second string"
    with st.container(horizontal=True):
        texts = {
            name: st.text_input(name.capitalize(), usual, key=name, **KEPT)
            for name, usual in zip(names, PAIRS["Daumé's ab"], strict=True)
        }
    parts.show_examples(
        {label: dict(zip(names, pair, strict=True)) for label, pair in PAIRS.items()}
    )
    s, t = (read(text, f"The {name}", LONGEST_TYPED) for name, text in texts.items())
    K, cosine = (each([s], [t]).item() for each in (kernel, Normalized(kernel)))
    st.markdown(f"K = **{number(K, 5)}**; normalised, **{number(cosine, 4)}**.")
    return s, t


def show_shared(kernel: StringKernel, s: Symbols, t: Symbols, left: Any) -> None:
    found = slow.remembered("fragments", (kernel, s, t), partial(fragments.shared, kernel, s, t))
    remark = remarks.on_shared(kernel, s, t, found)
    if not found:
        st.info(remark)
        return
    longer = [u for u in found if u == ("a", "b")] + [u for u in found if len(u) > 1] + list(found)
    shown = partial(fragments.shown, gap=gap())
    u = pick("Fragment u", found, f"u {hash((s, t))}", longer[0], format_func=shown, width=200)
    for name, string, value in zip(("first", "second"), (s, t), found[u], strict=True):
        st.markdown(
            f"Φᵤ({name}) = {fragments.weights_text(kernel, u, string)} = **{number(value, 4)}**"
        )
    parts.show_picture(fragments.marked(kernel, u, s, t, gap()), "subsequence")
    rows = [(shown(u), a, b, a * b) for u, (a, b) in found.items()]
    left.caption(remark)
    left.dataframe(
        pd.DataFrame(rows, columns=["u", "Φᵤ(first)", "Φᵤ(second)", "product"]),
        hide_index=True,
        height=148,
        row_height=28,
    )


def show_table(kernel: StringKernel, s: Symbols, t: Symbols, length: int, left: Any) -> None:
    parts.show_picture(fragments.programme_picture(kernel, s, t, length), "string-table")
    left.markdown(remarks.on_tables(kernel, s, t, length))


def train(kernel: StringKernel) -> tuple[Corpus, Run]:
    corpus, shared = parts.choose_corpus("strings", CORPORA, most=300, longest=LONGEST)
    C, items = choice("C", parts.CS, "string C", 10), kernel.accept(map(symbols, corpus.texts))
    inputs = corpus, kernel, st.session_state["string symbols"], C
    run = slow.result(
        "Comparing strings", inputs, partial(Run.train, corpus, kernel, items, C, report), shared
    )
    parts.show_accuracy(run.folds, run.folds_caveat, corpus)
    parts.show_remark(remarks.on_short_strings(run))
    return corpus, run


def show_trace(kernel: StringKernel, corpus: Corpus, run: Run) -> None:
    key = parts.key_for("string to classify", corpus)
    x = read(st.text_input("Type a string", corpus.example, key=key, **KEPT), "The string", LONGEST)
    told, weights = run.explain(x)
    trace = partial(fragments.pulls, kernel, x, run.items[told.support], weights, gap())
    places, pieces = slow.result("Tracing", (run, x), trace)
    parts.show_verdict(
        told, [(symbol + gap(), pull) for symbol, pull in zip(x, places, strict=True)]
    )
    chart = partial(signed_bars, "unbroken fragment", "part of f", pieces, 6)
    parts.show_behind(told, corpus, "string", "fragments", chart if pieces else None)


def show_gram(corpus: Corpus, run: Run, left: Any) -> None:
    picture = fragments.gram_picture(run.sample, run.sample_labels, len(corpus.texts))
    parts.show_picture(picture, "string-gram")
    left.markdown(remarks.on_blocks(run))


def show() -> None:
    with parts.page("Strings", list(TEXTS)) as (view, left, right):
        with left:
            st.markdown(TEXTS[view])
            kernel = choose_kernel(trains=view in ("Train", "Gram"))
        if view in ("Two strings", "Table"):
            with left:
                s, t = choose_pair(kernel)
            with right:
                if view == "Two strings":
                    show_shared(kernel, s, t, left)
                else:
                    length = choice(
                        "Table for length",
                        range(1, kernel.length + 1),
                        f"table of {kernel.length}",
                        min(2, kernel.length),
                    )
                    show_table(kernel, s, t, length, left)
        else:
            with left:
                corpus, run = train(kernel)
            with right:
                if view == "Train":
                    show_trace(kernel, corpus, run)
                else:
                    show_gram(corpus, run, left)
