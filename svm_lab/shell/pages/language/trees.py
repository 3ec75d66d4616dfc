"""Trees: shared fragments of parse trees, and a task that words alone cannot solve."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from svm_core import InvalidInput, Normalized, SubsetTree
from svm_core.kernels.parsing import Tree, parse
from svm_lab.drawing.bars import with_spread
from svm_lab.drawing.wording import number
from svm_lab.plane.progress import report
from svm_lab.shell import layout
from svm_lab.shell.pages.language import parts
from svm_lab.shell.pages.language.parts import choice
from svm_lab.shell.widgets import slow
from svm_lab.shell.widgets.fields import KEPT
from svm_lab.topics.language import corpora, tree_pictures
from svm_lab.topics.language.treebank import train_on_trees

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
    "Train": "The normalised kernel goes into the same solver as any other.",
}
ATTACHMENT = """
*A cat saw the owl with a lamp.* The lamp belongs to the **verb** if the cat saw with it, and to the
**noun** if the owl had it. Both readings have the same words, so only the tree can tell them apart.
"""
LONGEST = 2_000


def tree_field(label: str, usual: str, key: str) -> str:
    return st.text_area(label, usual, height=68, key=key, **KEPT) or ""


def read(label: str, text: str) -> Tree:
    parts.require_within(text, label, LONGEST)
    try:
        return parse(text)
    except InvalidInput as error:
        raise InvalidInput(f"{label}: {error}") from error


def compare(kernel: SubsetTree, left: Any, right: Any) -> None:
    with left:
        texts = {
            f"{name} tree": tree_field(f"{name} tree", usual, f"{name} tree")
            for name, usual in zip(("First", "Second"), PAIR, strict=True)
        }
        trees = [read(label, text) for label, text in texts.items()]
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
            shares = kernel.by_node(own, [other])[:, 0]
            try:
                picture = tree_pictures.picture(
                    own, shares, f"{name} tree: K by root node", ("", "")
                )
            except InvalidInput as error:
                layout.alert(f"{name} tree: {error}")
            else:
                parts.show_picture(picture, f"{name.lower()}-tree")


def train(kernel: SubsetTree, left: Any, right: Any) -> None:
    with left:
        bundled, pasted = (
            {"Attachment": corpora.attachments},
            "yes (NP (D the) (N cat))\nno (NP (N Kim))",
        )
        corpus, shared = parts.choose_corpus("trees", bundled, 1_000, LONGEST, pasted)
        C = choice("C", parts.CS, "tree C", 10)
        run, (by_words, caveat) = slow.result(
            "Comparing trees",
            (corpus, kernel, C),
            partial(train_on_trees, corpus, kernel, C, report),
            shared,
        )
        parts.show_accuracy(run.folds, run.folds_caveat, corpus)
        st.markdown(f"Word counts on the same folds: **{with_spread(by_words)}**.")
        parts.show_caveat(caveat)
        if shared:
            st.markdown(ATTACHMENT)
        key = parts.key_for("tree to classify", corpus)
        text = tree_field("Tree to classify", corpus.example, key)
        if shared:
            parts.show_examples(
                {f"the {name} reading": {key: each} for name, each in corpora.READINGS.items()}
            )
        tree = read("Tree to classify", text)
    with right:
        told, weights = run.explain(tree)
        parts.show_verdict(told)
        pulls = np.round(kernel.by_node(tree, run.items[told.support]) @ weights, 3)
        legends = "against the verdict", "for the verdict"
        chart = partial(
            tree_pictures.picture, tree, pulls, "The part of f rooted at each node", legends
        )
        parts.show_behind(told, corpus, "tree", "fragments", chart)


def show() -> None:
    with parts.page("Trees", list(TEXTS)) as (view, left, right):
        with left:
            st.markdown(TEXTS[view])
            kernel = SubsetTree(
                st.slider("λ", 0.1, 1.0, 0.5, 0.05, key="tree decay", width=300, **KEPT)
            )
        (compare if view == "Two trees" else train)(kernel, left, right)
