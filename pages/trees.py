"""Trees: shared fragments of parse trees, and a task that words alone cannot solve."""

from functools import partial

import numpy as np
import streamlit as st

from svm_core import InvalidInput, Normalized, SubsetTree
from svm_core.kernels.parsing import Tree, parse
from svm_lab.language import corpora, tree_pictures
from svm_lab.language.treebank import train_on_trees
from svm_lab.ui import language, work
from svm_lab.ui.language import KEPT, choice
from svm_lab.ui.worker import report
from svm_lab.views.bars import with_spread
from svm_lab.views.wording import number

PAIR = (
    "(S (NP (D the) (N cat)) (VP (V saw) (NP (D a) (N bird))))",
    "(S (NP (D the) (N dog)) (VP (V saw) (NP (N Kim))))",
)
TEXTS = {
    "Two trees": r"""
A **fragment** is a connected piece of a tree that has all of a node's children or none. Two nodes
with the same production share

$$
C(n_1, n_2) = \lambda \textstyle\prod_k \left(1 + C(\text{child}_k, \text{child}_k)\right)
$$

and $K$ sums that over all pairs. :small[This is Collins and Duffy's; Daumé's eq. 28 is looser.]
""",
    "Train": """
Did *a cat* see *with a lamp*, or did *the owl* have one? Both readings have the same words, so word
counts must fail to tell whether the last phrase belongs to the verb or the noun.
""",
}
LONGEST = 2_000


def typed_tree(label: str, usual: str, key: str) -> Tree:
    text = st.text_area(label, usual, max_chars=LONGEST, height=68, key=key, **KEPT)
    try:
        return parse(text)
    except InvalidInput as error:
        raise InvalidInput(f"{label}: {error}") from error


def compare() -> None:
    with left:
        trees = [
            typed_tree(f"{name} tree", usual, f"{name} tree")
            for name, usual in zip(("First", "Second"), PAIR, strict=True)
        ]
        count, K, cosine = (
            each(trees[:1], trees[1:]).item()
            for each in (SubsetTree(1), kernel, Normalized(kernel))
        )
        st.markdown(
            f"Shared fragments: **{number(count)}**. K = **{number(K, 5)}**; "
            f"normalised, **{number(cosine)}**."
        )
    with right:
        for name, own, other in zip(("First", "Second"), trees, trees[::-1], strict=True):
            counts = SubsetTree(1).by_node(own, [other])[:, 0]
            heading = f"{name} tree: the shared fragments rooted at each node"
            language.show_picture(
                tree_pictures.picture(own, counts, heading, ("", "")), f"{name.lower()}-tree"
            )


def train() -> None:
    with left:
        bundled, pasted = (
            {"Attachment": corpora.attachments},
            "yes (NP (D the) (N cat))\nno (NP (N Kim))",
        )
        corpus, shared = language.choose_corpus("trees", bundled, 1_000, LONGEST, pasted)
        C = choice("C", language.CS, "tree C", 10)
        run, by_words = work.worked_out(
            "Comparing trees",
            (corpus, kernel, C),
            partial(train_on_trees, corpus, kernel, C, report),
            shared,
        )
        language.show_accuracy(run.folds, corpus)
        st.markdown(f"Word counts on the same folds: **{with_spread(by_words)}**.")
        tree = typed_tree("Tree to classify", corpus.example, f"tree to classify {id(corpus)}")
    with right:
        told, weights = run.explain(tree)
        language.show_verdict(told)
        if (
            choice(
                "Behind it",
                ["Fragments", "Support trees"],
                "tree trace",
                label_visibility="collapsed",
            )
            == "Fragments"
        ):
            pulls = np.round(kernel.by_node(tree, run.items[told.support]) @ weights, 3)
            heading, legends = (
                "The part of f rooted at each node",
                ("against the verdict", "for the verdict"),
            )
            language.show_picture(
                tree_pictures.picture(tree, pulls, heading, legends), "tree-trace"
            )
        else:
            language.show_support(told, corpus, rows=10)


with language.page("Trees", list(TEXTS)) as (view, left, right):
    with left:
        st.markdown(TEXTS[view])
        kernel = SubsetTree(
            st.slider("λ", 0.1, 1.0, 0.5, 0.05, key="tree decay", width=300, **KEPT)
        )
    (compare if view == "Two trees" else train)()
