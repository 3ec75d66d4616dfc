"""One user's study: their files and choices, and what has been computed from them.

It lives in their session alone. No upload enters a shared cache or a link.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from svm_core import InvalidInput
from svm_lab.data import datasets
from svm_lab.data.datasets import Dataset, Task
from svm_lab.data.numerals import Mark
from svm_lab.data.preparation import Recipe
from svm_lab.data.tables import Role
from svm_lab.shell.widgets import slow
from svm_lab.shell.widgets.uploads import QUICK_BYTES, File
from svm_lab.topics.study.sources import SOURCES, Tables, read_tables
from svm_lab.topics.study.study import Setting, Study

OWN = "own"


@dataclass
class Reading:
    """How to understand the files. It starts afresh with new data."""

    header: bool | None = None
    mark: Mark | None = None
    label: str | None = None
    task: Task | None = None
    roles: dict[str, Role] = field(default_factory=dict)
    may_sample: bool = False
    may_sample_search: bool = False


@dataclass
class Desk:
    step: str = "Load"
    source: str = "penguins"
    upload: File | None = None
    test_upload: File | None = None
    reading: Reading = field(default_factory=Reading)
    seed: int = 0
    recipe: Recipe = field(default_factory=Recipe)
    setting: Setting = field(default_factory=Setting)
    is_guess: bool = True  # whether C and γ are still as they began
    cells_chosen: int = 0
    reach: int = 4  # the grid runs from 2 to the minus this, to 2 to the plus this
    set_aside: dict[str, tuple[Reading, Setting, bool]] = field(default_factory=dict)

    def turn_to(self, source: str) -> None:
        """Each source keeps what was chosen for it."""
        self.set_aside[self.source] = self.reading, self.setting, self.is_guess
        self.source = source
        self.start_afresh()
        if source in self.set_aside:
            self.reading, self.setting, self.is_guess = self.set_aside.pop(source)

    def start_afresh(self) -> None:
        self.reading, self.setting, self.is_guess = Reading(), Setting(), True

    def tune(self, **values: Any) -> None:
        self.setting, self.is_guess = replace(self.setting, **values), False

    def tables(self) -> Tables:
        reading, files = self.reading, (self.upload, self.test_upload)
        if self.source != OWN:
            named = [(self.source, SOURCES[self.source].content())]
        elif self.upload:
            named = [(file.name, file.content) for file in files if file]
        else:
            raise InvalidInput("Upload a training file in step 1.")
        return slow.result(
            "Reading",
            (self.source, files, reading.header, reading.mark),
            partial(read_tables, named, reading.header, reading.mark),
            quick=sum(len(content) for _, content in named) < QUICK_BYTES,
        )

    def understanding(self) -> tuple[str, Task, dict[str, Role]]:
        """The label, the task and every column's role: as guessed, unless the user has said."""
        (table, _, usual), reading = self.tables(), self.reading
        label = reading.label if reading.label and reading.label in usual else table.usual_label
        roles = {name: reading.roles.get(name, role) for name, role in usual.items()}
        return label, reading.task or datasets.usual_task(table[label]), roles

    def study(self) -> Study:
        (table, test_table, _), (label, task, roles) = self.tables(), self.understanding()

        def build() -> Study:
            data = datasets.build(table, label, task, roles)
            test: Dataset | None = None
            if test_table:
                try:
                    test = datasets.build_test(test_table, table, data)
                except InvalidInput as error:
                    raise InvalidInput(f"The test file does not fit. {error}") from error
            return Study.of(data, test, self.seed)

        return slow.remembered(
            "study", (table, label, task, tuple(roles.items()), self.seed), build
        )


def current() -> Desk:
    desk: Desk = st.session_state.setdefault("desk", Desk())
    return desk
