"""A problem, and the checker that says what is wrong with an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from svm_core import InvalidInput
from svm_lab.exercises.arithmetic import read_number
from svm_lab.exercises.writing import Writing, tex
from svm_lab.scenes.scene import Scene

Answer: TypeAlias = dict[str, Any]  # by field: a float, a choice, or a set of points' indices
Test: TypeAlias = Callable[[Answer], bool]
Line: TypeAlias = Sequence[float]  # w₁, w₂, b


@dataclass(frozen=True)
class Field:
    label: str  # in the markup of a Writing
    key: Any
    key_tex: str = ""  # where the key is no fraction
    choices: tuple[str, ...] = ()

    @property
    def is_pick(self) -> bool:
        return isinstance(self.key, frozenset)

    def read(self, typed: Any) -> Any:
        return frozenset(typed) if self.is_pick else typed if self.choices else read_number(typed)

    @property
    def answered(self) -> str:
        return f"{self.label}{':' if self.is_pick or self.choices else ' ='} {self.shown_key}"

    @property
    def shown_key(self) -> str:
        if self.is_pick:
            return ", ".join(str(i + 1) for i in sorted(self.key))
        return self.key if self.choices else f"${self.key_tex or tex(self.key)}$"


@dataclass(frozen=True)
class Mistake:
    name: str
    made: Test
    diagnosis: str  # plain text


@dataclass(frozen=True)
class Problem:
    question: Writing
    fields: dict[str, Field]
    hint: str
    solution: Writing
    mistakes: Sequence[Mistake]  # the first that fits is named
    scene: Scene | None = None  # its picture
    accepts: Test | None = None  # where answers other than the key are right too
    latitude: str = ""  # which those are, for a marker
    own_line: Callable[[Answer], Line] | None = None
    given: dict[str, Any] = field(default_factory=dict)  # the question's numbers, by name

    @property
    def key(self) -> Answer:
        return {name: each.key for name, each in self.fields.items()}


@dataclass(frozen=True)
class Verdict:
    name: str  # "right", "unreadable", "wrong", or a Mistake's
    text: str
    fields: tuple[str, ...] = ()  # those to look at again
    answer: Answer | None = None


def close(typed: ArrayLike, truth: ArrayLike) -> bool:
    """Equal but for rounding to two decimals or three digits. A small number must be within 2%."""
    typed, truth = np.asarray(typed, dtype=float), np.asarray(truth, dtype=float)
    allowed = np.clip(0.0051, 0.005 * np.abs(truth), 0.02 * np.abs(truth)) + 1e-9
    return bool((np.abs(typed - truth) <= np.minimum(allowed, 0.051)).all())


def gives(**values: Any) -> Test:
    """The test that an answer has these values."""
    return lambda answer: all(
        answer[name] == value if isinstance(value, str | frozenset) else close(answer[name], value)
        for name, value in values.items()
    )


def all_differ(*values: Any) -> bool:
    """Whether the checker can tell these results apart, so that each has its own diagnosis."""
    ordered = np.sort(np.array(values, dtype=float))
    return bool((np.diff(ordered) > 0.011 + 0.011 * np.abs(ordered[1:])).all())


def check(problem: Problem, typed: Mapping[str, Any]) -> Verdict:
    """`typed` has text for a number, a choice or None, and a collection of picked indices."""
    answer: Answer = {}
    for name, each in problem.fields.items():
        value: Any = typed.get(name)
        if not (value.strip() if isinstance(value, str) else value):
            return Verdict("unreadable", "This is still empty.", (name,))
        try:
            answer[name] = each.read(value)
        except InvalidInput as error:
            return Verdict("unreadable", str(error), (name,))
    wrong = tuple(name for name, key in problem.key.items() if not gives(**{name: key})(answer))
    if not wrong or (problem.accepts and problem.accepts(answer)):
        return Verdict("right", "Right.", answer=answer)
    for mistake in problem.mistakes:
        if mistake.made(answer):
            return Verdict(mistake.name, mistake.diagnosis, answer=answer)
    advice = "Not yet. If you rounded, keep three digits."
    return Verdict("wrong", advice, () if problem.accepts else wrong, answer)
