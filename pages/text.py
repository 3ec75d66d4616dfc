"""Text: bags of words, a prediction explained, and the SVM's rivals."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import get_args

import streamlit as st

from svm_lab.language import corpora, documents, remarks
from svm_lab.language.verdicts import caveat_of
from svm_lab.ui import language, work
from svm_lab.ui.fields import KEPT
from svm_lab.ui.language import choice
from svm_lab.ui.picks import pick
from svm_lab.ui.worker import report
from svm_lab.views.bars import accuracy_bars, signed_bars
from svm_lab.views.convergence import flagged
from svm_lab.views.wording import shortened

CORPORA: language.Bundled = {
    "Topics": corpora.topics,
    "“foot”": partial(corpora.senses, "foot"),
    "“add”": partial(corpora.senses, "add"),
}
INTRODUCTION = """
A text becomes a vector with a feature for each word, in lower case. **tf** counts the words.
**tf-idf** also weights the rare ones up, and scales the vector to length 1. **Normalised tf**
only scales it.

With thousands of features a line is usually enough. The RBF here has γ = 0.5, and information
diffusion t = 1.
"""
LONGEST, QUICK_LENGTH = 5_000, 500


def explain() -> None:
    key = language.key_for("sentence", corpus)
    text = st.text_input("Type a sentence", corpus.example, key=key, **KEPT)
    language.require_within(text, "The sentence", LONGEST)
    told, pulls = work.worked_out(
        "Explaining", (run, text), partial(run.explain, text), quick=len(text) <= QUICK_LENGTH
    )
    pieces = re.split(f"({documents.WORD})", text)
    times = Counter(piece.lower() for piece in pieces)
    language.show_verdict(
        told, [(piece, pulls.get(piece.lower(), 0) / times[piece.lower()]) for piece in pieces]
    )
    language.show_remark(remarks.on_unknown_words(text, pulls))
    chart = partial(signed_bars, "known word", f"pull towards {shortened(told.winner)}", pulls, 6)
    language.show_behind(told, corpus, "text", "words", chart if pulls else None)


def show_terms() -> None:
    label = pick("Class", run.svc.classes_.tolist(), "text class", label_visibility="collapsed")
    language.show_caveat(caveat := caveat_of(run.svc))
    if not (pulls := run.strongest(label)):
        st.info("No word by itself pulls towards this class.")
        return
    axis = f"pull towards {shortened(label)}, by itself"
    bars = signed_bars("term", axis, pulls, among=run.X.shape[1])
    language.show_picture(flagged(bars, caveat), "terms")


def show_rivals() -> None:
    compare = partial(documents.rivals_on, corpus, weighting, report)
    folds, stopped = work.worked_out("Training the rivals", (corpus, weighting), compare, shared)
    bars = accuracy_bars("On the same folds", {"SVM": run.folds} | folds, "SVM")
    bars = replace(bars, description=f"{bars.description} {stopped}".strip())
    language.show_picture(flagged(bars, run.folds_caveat), "rivals")
    left.markdown(remarks.on_rivals(run.folds, folds))
    left.caption(
        "A lead within the spread means little. The rivals' settings are fixed, not searched. "
        + stopped
    )


VIEWS = {"Explain": explain, "Strongest terms": show_terms, "Rivals": show_rivals}

with language.page("Text", list(VIEWS)) as (view, left, right):
    with left:
        st.markdown(INTRODUCTION)
        corpus, shared = language.choose_corpus("texts", CORPORA, 2_000, LONGEST)
        with st.container(horizontal=True):
            weighting = choice(
                "Weighting", get_args(documents.Weighting), "text weighting", "tf-idf"
            )
            kernel = documents.KERNELS[choice("Kernel", documents.KERNELS, "text kernel")]
            C = choice("C", language.CS, "text C", 1)
        train = partial(documents.TextRun.train, corpus, weighting, kernel, C, report)
        inputs = corpus, weighting, kernel, C
        run = work.worked_out("Training on texts", inputs, train, shared, quick=shared)
        language.show_accuracy(run.folds, run.folds_caveat, corpus)
    with right:
        VIEWS[view]()
