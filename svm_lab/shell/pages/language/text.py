"""Text: bags of words, a prediction explained, and the SVM's rivals."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import streamlit as st

from svm_lab.drawing.bars import accuracy_bars, signed_bars
from svm_lab.drawing.wording import shortened
from svm_lab.plane.convergence import flagged
from svm_lab.plane.progress import report
from svm_lab.shell.pages.language import parts
from svm_lab.shell.pages.language.parts import choice
from svm_lab.shell.widgets import slow
from svm_lab.shell.widgets.fields import KEPT
from svm_lab.shell.widgets.picks import pick
from svm_lab.topics.language import bags, corpora, remarks
from svm_lab.topics.language.bags import TextRun, Weighting
from svm_lab.topics.language.corpora import Corpus
from svm_lab.topics.language.verdicts import caveat_of

CORPORA: parts.Bundled = {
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


def explain(corpus: Corpus, run: TextRun) -> None:
    key = parts.key_for("sentence", corpus)
    text = st.text_input("Type a sentence", corpus.example, key=key, **KEPT)
    parts.require_within(text, "The sentence", LONGEST)
    told, pulls = slow.result(
        "Explaining", (run, text), partial(run.explain, text), quick=len(text) <= QUICK_LENGTH
    )
    pieces = re.split(f"({bags.WORD})", text)
    times = Counter(piece.lower() for piece in pieces)
    parts.show_verdict(
        told, [(piece, pulls.get(piece.lower(), 0) / times[piece.lower()]) for piece in pieces]
    )
    parts.show_remark(remarks.on_unknown_words(text, pulls))
    chart = partial(signed_bars, "known word", f"pull towards {shortened(told.winner)}", pulls, 6)
    parts.show_behind(told, corpus, "text", "words", chart if pulls else None)


def show_terms(run: TextRun) -> None:
    label = pick("Class", run.svc.classes_.tolist(), "text class", label_visibility="collapsed")
    parts.show_caveat(caveat := caveat_of(run.svc))
    if not (pulls := run.strongest(label)):
        st.info("No word by itself pulls towards this class.")
        return
    axis = f"pull towards {shortened(label)}, by itself"
    bars = signed_bars("term", axis, pulls, among=run.X.shape[1])
    parts.show_picture(flagged(bars, caveat), "terms")


def show_rivals(
    corpus: Corpus, weighting: Weighting, run: TextRun, shared: bool, left: Any
) -> None:
    compare = partial(bags.rivals_on, corpus, weighting, report)
    folds, stopped = slow.result("Training the rivals", (corpus, weighting), compare, shared)
    bars = accuracy_bars("On the same folds", {"SVM": run.folds} | folds, "SVM")
    bars = replace(bars, description=f"{bars.description} {stopped}".strip())
    parts.show_picture(flagged(bars, run.folds_caveat), "rivals")
    left.markdown(remarks.on_rivals(run.folds, folds))
    left.caption(
        "A lead within the spread means little. The rivals' settings are fixed, not searched. "
        + stopped
    )


def show() -> None:
    with parts.page("Text", ["Explain", "Strongest terms", "Rivals"]) as (view, left, right):
        with left:
            st.markdown(INTRODUCTION)
            corpus, shared = parts.choose_corpus("texts", CORPORA, 2_000, LONGEST)
            with st.container(horizontal=True):
                weighting = choice("Weighting", get_args(Weighting), "text weighting", "tf-idf")
                kernel = bags.KERNELS[choice("Kernel", bags.KERNELS, "text kernel")]
                C = choice("C", parts.CS, "text C", 1)
            train = partial(TextRun.train, corpus, weighting, kernel, C, report)
            inputs = corpus, weighting, kernel, C
            run = slow.result("Training on texts", inputs, train, shared, quick=shared)
            parts.show_accuracy(run.folds, run.folds_caveat, corpus)
        with right:
            if view == "Explain":
                explain(corpus, run)
            elif view == "Strongest terms":
                show_terms(run)
            else:
                show_rivals(corpus, weighting, run, shared, left)
