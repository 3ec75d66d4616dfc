"""Choosing the data: a generator and its settings, or two columns of a real table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from svm_core.generators import SHAPES, Generator
from svm_lab.data.bundled import TABLES, Excerpt
from svm_lab.documents.topics import most_points
from svm_lab.plane import sources
from svm_lab.plane.scene import MAX_POINTS, Data, Scene
from svm_lab.shell import session
from svm_lab.shell.widgets import numbers
from svm_lab.shell.widgets.fields import field, menu

OWN = "own"
TITLES = {name: source.title for name, source in (SHAPES | TABLES).items()} | {OWN: "Placed points"}
SETTINGS: dict[str, tuple[str, Any, Any, Any]] = {  # label, least, most, step
    "count": ("Points", 2, MAX_POINTS, 1),
    "variance": ("Variance", 0.01, 2.0, 0.01),
    "separation": ("Separation", 0.0, 5.0, 0.1),
    "balance": ("Share of class +1", 0.05, 0.95, 0.05),
    "noise": ("Share of labels flipped", 0.0, 0.5, 0.01),
}
SEEDS = 2**32


def show(scene: Scene, offered: Mapping[str, sources.Source] | None = None) -> None:
    offered = offered or sources.usual()
    generator, excerpt = scene.data.generator, scene.data.excerpt
    source = generator.shape if generator else excerpt.table if excerpt else OWN
    listed = [name for name in TITLES if name in (*offered, source, OWN)]
    choices = {"options": listed, "format_func": TITLES.get, "filter_mode": None}
    # First in the bar, so that it opens beside the picture and not over it.
    with (settings := menu("Data settings")), st.container(gap="xxsmall"):
        if settings.open and generator:
            _generator_settings(generator)
        elif settings.open and excerpt:
            _excerpt_settings(excerpt)
        elif settings.open:
            st.write("Placed points have no settings. Data from the list does.")
    choose = partial(_choose, offered)
    field(st.selectbox, "Data", source, choose, label_visibility="collapsed", width=185, **choices)
    st.button("New sample", on_click=_resample, disabled=not generator)


def _generator_settings(generator: Generator) -> None:
    for name, (label, least, most, step) in SETTINGS.items():
        value, apply = type(step)(getattr(generator, name)), partial(_regenerate, generator, name)
        most = most_points(session.current().state) if name == "count" else most
        reach = {"min_value": min(least, value), "max_value": max(most, value), "step": step}
        field(st.slider, label, value, apply, width=260, **reach)
    reseed = partial(_regenerate, generator, "seed")
    numbers.complain(numbers.field("Seed", generator.seed, reseed, (0, SEEDS - 1), True, width=260))


def _excerpt_settings(excerpt: Excerpt) -> None:
    table = TABLES[excerpt.table]
    for part, labels, names in (
        ("columns", ("Across", "Up"), table.columns),
        ("species", ("Class −1", "Class +1"), {name: name for name in table.species}),
    ):
        for side, label in enumerate(labels):
            apply = partial(_reselect, excerpt, part, side)
            choices = {"options": list(names), "format_func": names.get, "filter_mode": None}
            field(st.selectbox, label, getattr(excerpt, part)[side], apply, width=260, **choices)


def _choose(offered: Mapping[str, sources.Source], name: str) -> None:
    source, old = offered.get(name), session.current().scene.data.generator
    if isinstance(source, Generator) and old:
        kept = {name: getattr(old, name) for name in ("count", "balance", "noise", "seed")}
        source = replace(source, **kept)
    _use(sources.data_of(source) if source else Data())


def _resample() -> None:
    if generator := session.current().scene.data.generator:
        _regenerate(generator, "seed", (generator.seed + 1) % SEEDS)


def _regenerate(generator: Generator, name: str, value: Any) -> None:
    latest = session.current().scene.data.generator or generator
    _use(sources.generated(replace(latest, **{name: value})))


def _reselect(excerpt: Excerpt, part: str, side: int, choice: str) -> None:
    pair = list(getattr(excerpt, part))
    if choice == pair[1 - side]:  # choosing what the other side has swaps the two
        pair.reverse()
    pair[side] = choice
    change: dict[str, Any] = {part: tuple(pair)}
    _use(sources.excerpted(replace(excerpt, **change)))


def _use(data: Data) -> None:
    now = session.current()
    now.replace_scene(sources.with_data(now.scene, data))
    now.preset = None
