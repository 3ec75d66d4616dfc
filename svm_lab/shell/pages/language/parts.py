"""What the Text, Strings and Trees pages share."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from svm_core import InvalidInput
from svm_core.arrays import Vector
from svm_lab.drawing.bars import strongest_of, with_spread
from svm_lab.drawing.picture import Picture
from svm_lab.drawing.wording import number, percent, shortened
from svm_lab.plane.convergence import flagged
from svm_lab.shell import layout, session
from svm_lab.shell.menus import export_menu
from svm_lab.shell.widgets import slow, still, uploads
from svm_lab.shell.widgets.fields import KEPT
from svm_lab.topics.language import corpora, remarks
from svm_lab.topics.language.corpora import Corpus
from svm_lab.topics.language.verdicts import Verdict

Bundled = Mapping[str, Callable[[], Corpus]]
OWN = "Your own"
SUPPORT_ROWS = 7
CS = (0.01, 0.1, 1, 10, 100)


@contextmanager
def page(title: str, views: list[str]) -> Iterator[tuple[str, Any, Any]]:
    """The chosen view, and the page's halves. Bad input gets its message on the left."""
    session.enter(None)
    layout.notices()
    with st.container(horizontal=True, gap="medium", key="halves"):
        left, right = st.container(gap="xsmall"), st.container(gap="xsmall")
    with left, st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(title, anchor=False, width="content")
        view = choice("View", views, f"{title} view", widget=st.pills, label_visibility="collapsed")
    try:
        yield view, left, right
    except InvalidInput as error:
        with left:
            layout.alert(str(error))


def choice(
    label: str,
    options: Iterable[Any],
    key: str,
    default: Any = None,
    widget: Any = st.segmented_control,
    **look: Any,
) -> Any:
    listed = list(options)
    first = listed[0] if default is None else default
    return widget(label, listed, default=first, required=True, key=key, **KEPT, **look)


def choose_corpus(
    name: str,
    bundled: Bundled,
    most: int,
    longest: int,
    pasted: str = "",
) -> tuple[Corpus, bool]:
    """The corpus, and whether it is a bundled one, whose results all users may share."""
    chosen = choice("Data", [*bundled, OWN], f"{name} corpus", label_visibility="collapsed")
    if chosen != OWN:
        st.caption((corpus := bundled[chosen]()).about)
        return corpus, True
    limits = f"up to {most:,} {name} of up to {longest:,} characters"
    file = uploads.kept(name, f"A table of {limits}, and their labels")
    content = file.content if file else b""
    if pasted and not file:
        content = st.text_area(
            "Or paste them", placeholder=pasted, key=f"{name} pasted", **KEPT
        ).encode()
    if not content.strip():
        st.caption(uploads.PRIVACY)
        st.stop()
    read = partial(corpora.from_upload, content, most, longest)
    corpus = slow.result(
        f"Reading the {name}", content, read, quick=len(content) < uploads.QUICK_BYTES
    )
    st.text(corpus.about)
    return corpus, False


def require_within(text: str, name: str, longest: int) -> str:
    """A field's own `max_chars` would swallow a longer paste without a word."""
    if len(text) > longest:
        raise InvalidInput(f"{name} has {len(text):,} characters, and the limit is {longest:,}.")
    return text


def key_for(name: str, corpus: Corpus) -> str:
    """For a field that starts with the corpus's example."""
    return f"{name} {hash(corpus.example)}"


def show_caveat(caveat: str) -> None:
    if caveat:
        layout.alert(caveat)


def show_remark(remark: str) -> None:
    """It may quote a user's text, which `st.caption` would read as Markdown."""
    if remark:
        st.html(f'<small style="opacity: 0.8">{html.escape(remark)}</small>')


def show_accuracy(folds: Vector, caveat: str, corpus: Corpus) -> None:
    majority = np.unique(corpus.labels, return_counts=True)[1].max() / len(corpus.labels)
    st.markdown(
        f"Cross-validated accuracy: **{with_spread(folds)}**. Always the majority: "
        f"{percent(majority)}."
    )
    show_caveat(caveat)


def show_picture(picture: Picture, name: str) -> None:
    still.single(picture, f"picture {name}")
    with st.container(horizontal=True, horizontal_alignment="right"):
        export_menu.show_plain(picture, name)


def show_verdict(told: Verdict, parts: Iterable[tuple[str, float]] = ()) -> None:
    """`parts` are the pieces of the input, each with its pull towards the winner."""
    parts, (winner, other) = list(parts), map(html.escape, (told.winner, told.runner_up))
    strongest = max((abs(pull) for _, pull in parts), default=0) or 1

    def span(text: str, pull: float) -> str:
        colour = (
            f"rgb({'46 143 208' if pull > 0 else '230 159 0'} / {0.5 * abs(pull) / strongest:.2f})"
        )
        look = f'class="{"for" if pull >= 0 else "against"}" title="{pull:+.3f}"'
        return f'<span {look} style="background: {colour}">{html.escape(text)}</span>'

    key = f" Blue pulls towards {winner}; orange, dotted, towards {other}."
    key *= any(pull for _, pull in parts)
    said = f"Verdict: <b>{winner}</b>, {html.escape(remarks.grounds(told))}"
    st.html(
        f'<p data-testid="verdict">{said}{key}</p>'
        f'<p class="svm-pulls">{"".join(span(*part) for part in parts)}</p>'
    )
    show_caveat(told.caveat)


def show_behind(
    told: Verdict, corpus: Corpus, kind: str, parts: str, chart: Callable[[], Picture] | None
) -> None:
    """What is behind a verdict on a `kind` of item: the support vectors, or a chart of its `parts`
    if any of them counts.
    """
    names = parts.capitalize(), f"Support {kind}s"
    if choice("Behind it", names, f"behind {kind}", label_visibility="collapsed") == names[0]:
        if chart:
            show_picture(flagged(chart(), told.caveat), f"{kind}-{parts}")
        else:
            st.caption(f"There are no {parts} to chart.")
        return
    if not told.terms.any():
        st.caption(f"K is 0 between this {kind} and every support vector, so none has a say.")
        return
    order = np.argsort(-np.abs(told.terms), kind="stable")[:SUPPORT_ROWS]
    which = strongest_of(len(order), len(told.support), "support vector")
    show_table(
        ("αy·K", "label", which + " of this duel" * (len(set(corpus.labels)) > 2)),
        [
            (number(round(term, 3)), shortened(corpus.labels[k]), shortened(corpus.texts[k], 240))
            for term, k in zip(told.terms[order], told.support[order], strict=True)
        ],
    )


def show_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Unlike `st.dataframe` it wraps long texts, and unlike `st.table` it reads no Markdown."""

    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    st.html(f'<table class="svm-table">{row("th", head)}{body}</table>')


def show_examples(examples: Mapping[str, Mapping[str, str]]) -> None:
    """Buttons that fill in text fields, which are named by their keys."""
    with st.container(horizontal=True, key="tries"):
        for name, texts in examples.items():
            fill = partial(st.session_state.update, texts)
            st.button(f"→ Example: {name}", type="tertiary", on_click=fill)
