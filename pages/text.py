"""Text: bags of words, a prediction explained, and the SVM's rivals."""

import re
from collections import Counter
from functools import partial
from typing import get_args

import streamlit as st

from svm_lab.language import corpora, documents
from svm_lab.ui import language, work
from svm_lab.ui.fields import KEPT
from svm_lab.ui.language import choice
from svm_lab.ui.worker import report
from svm_lab.views.bars import accuracy_bars, signed_bars
from svm_lab.views.wording import shortened

CORPORA: language.Bundled = {
    "Topics": corpora.topics,
    "“foot”": partial(corpora.senses, "foot"),
    "“add”": partial(corpora.senses, "add"),
}
INTRODUCTION = """
A text becomes a vector with a feature for each word. **tf** counts the words. **tf-idf** also
weights the rare ones up, and scales the vector to length 1. **Normalised tf** only scales it.

With thousands of features a line is usually enough. The RBF here has γ = 0.5, and information
diffusion t = 1.
"""

with language.page("Text", ["Explain", "Strongest terms", "Rivals"]) as (view, left, right):
    with left:
        st.markdown(INTRODUCTION)
        corpus, shared = language.choose_corpus("texts", CORPORA, most=2_000, longest=5_000)
        with st.container(horizontal=True):
            weighting = choice(
                "Weighting", get_args(documents.Weighting), "text weighting", "tf-idf"
            )
            kernel = documents.KERNELS[choice("Kernel", documents.KERNELS, "text kernel")]
            C = choice("C", language.CS, "text C", 1)
        train = partial(documents.TextRun.train, corpus, weighting, kernel, C, report)
        inputs = corpus, weighting, kernel, C
        run = work.worked_out("Training on texts", inputs, train, shared, quick=shared)
        language.show_accuracy(run.folds, corpus)

    with right:
        if view == "Explain":
            text = st.text_input(
                "Type a sentence",
                corpus.example[:500],
                max_chars=500,
                key=f"sentence {id(corpus)}",
                **KEPT,
            )
            told, pulls = run.explain(text)
            pieces = re.split(f"({documents.WORD})", text)
            times = Counter(piece.lower() for piece in pieces)
            language.show_verdict(
                told,
                [(piece, pulls.get(piece.lower(), 0) / times[piece.lower()]) for piece in pieces],
            )
            if not pulls:
                st.caption(
                    "None of these words occurs in the training texts, so they cannot decide."
                )
            chart = partial(
                signed_bars,
                "The words that weigh most",
                f"pull towards {shortened(told.winner)}",
                pulls,
                6,
            )
            language.show_behind(told, corpus, ("Words", "Support texts"), chart)
        elif view == "Strongest terms":
            label = st.selectbox("Class", run.svc.classes_.tolist(), label_visibility="collapsed")
            bars = signed_bars(
                f"The strongest terms for {shortened(label)}",
                "pull of the word by itself",
                run.strongest(label),
            )
            language.show_picture(bars, "terms")
        else:
            compare = partial(documents.rivals_on, corpus, weighting, report)
            folds = work.worked_out("Training the rivals", (corpus, weighting), compare, shared)
            language.show_picture(
                accuracy_bars("On the same folds", {"SVM": run.folds} | folds, "SVM"), "rivals"
            )
            ahead = [name for name, scores in folds.items() if scores.mean() > run.folds.mean()]
            left.markdown(
                (
                    f"Ahead of the SVM here: {', '.join(ahead)}."
                    if ahead
                    else "No rival is ahead here."
                )
                + " All settings are fixed, not searched, and a lead within the spread "
                "means little."
            )
