"""Trees: shared fragments of parse trees, and a task that words alone cannot solve."""

from functools import partial

import numpy as np
import streamlit as st

from svm_core import InvalidInput, Normalized, SubsetTree
from svm_core.kernels.parsing import Tree, parse
from svm_lab.language import corpora, tree_pictures
from svm_lab.language.treebank import train_on_trees
from svm_lab.ui import language, work
from svm_lab.ui.fields import KEPT
from svm_lab.ui.language import choice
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
\Delta(m, n) = \lambda \textstyle\prod_k \left(1 + \Delta(m_k, n_k)\right)
$$

where $m_k$ is the $k$-th child of $m$. Words and other pairs share 0. The kernel sums
$\Delta$ over all pairs of nodes, so at $\lambda = 1$ it counts the shared fragments.
:small[This is Collins and Duffy's; Daumé's eq. 28 is looser.]
""",
    "Train": """
*A cat saw the owl with a lamp.* The lamp belongs to the **verb** if the cat saw with it, and to the
**noun** if the owl had it. Both readings have the same words, so only the tree can tell them apart.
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
            parts = kernel.by_node(own, [other])[:, 0]
            heading = f"{name} tree: the part of K rooted at each node"
            language.show_picture(
                tree_pictures.picture(own, parts, heading, ("", "")), f"{name.lower()}-tree"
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
        tree = typed_tree(
            "Tree to classify", corpus.example, key := f"tree to classify {id(corpus)}"
        )
        if shared:
            language.show_tries(
                {f"The {name} reading": {key: text} for name, text in corpora.READINGS.items()}
            )
    with right:
        told, weights = run.explain(tree)
        language.show_verdict(told)
        pulls = np.round(kernel.by_node(tree, run.items[told.support]) @ weights, 3)
        legends = "against the verdict", "for the verdict"
        chart = partial(
            tree_pictures.picture, tree, pulls, "The part of f rooted at each node", legends
        )
        language.show_behind(told, corpus, ("Fragments", "Support trees"), chart)


with language.page("Trees", list(TEXTS)) as (view, left, right):
    with left:
        st.markdown(TEXTS[view])
        kernel = SubsetTree(
            st.slider("λ", 0.1, 1.0, 0.5, 0.05, key="tree decay", width=300, **KEPT)
        )
    (compare if view == "Two trees" else train)()
