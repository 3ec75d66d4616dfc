"""QTI 1.2 for Canvas, by text2qti: a group for each kind, from which Canvas picks a variant.

A question there takes one number, and a group cannot keep several questions together. So each
variant asks for the one answer that shows most about the rest.
"""

import re
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from svm_lab.topics.exercises.catalogue import TOPICS
from svm_lab.topics.exercises.homework import key, pictures
from svm_lab.topics.exercises.homework.variants import TOLERANCE, Homework, Task, how_to_answer
from svm_lab.topics.exercises.problem import Field
from svm_lab.topics.exercises.writing import Writing, paragraphs, plain


def package(homework: Homework, tasks: Iterable[Task]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # it takes pictures only as files
        lines = [f"Quiz title: {homework.title}"]
        for task in tasks:
            lines += ["GROUP"] * (task.variant == 1)
            lines += _question(task, Path(folder))
            lines += ["END_GROUP"] * (task.variant == homework.variants)
        content: bytes = QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()
    return content


def marked(task: Task) -> Field:
    fields = task.problem.fields
    return fields.get(TOPICS[task.topic].telling) or max(fields.values(), key=lambda f: f.key)


def _question(task: Task, folder: Path) -> Iterator[str]:
    problem, field, figure = task.problem, marked(task), []
    if problem.scene:
        image, alt = pictures.png(problem.scene)
        (path := folder / f"{task.topic}-{task.variant}.png").write_bytes(image)
        figure = [f"![{alt}](<{path.as_posix()}>)", pictures.CLASSES]
    is_number = not (field.is_pick or field.choices)
    name = (
        f"the {field.label}"
        if field.label.isalpha()
        else field.label.replace("Each", "what each") + " does" * bool(field.choices)
    )
    only = f"Of all that, enter only {name}." * (len(problem.fields) > 1)
    yield f"Title: {task.title}"
    yield _item("1.", [*problem.question, *figure, only, how_to_answer(task, field)])
    yield _item("...", problem.worked)
    if field.is_pick and problem.scene:
        for i in range(len(problem.scene.data.points)):
            yield f"[{'*' if i in field.key else ' '}] Point {i + 1}"
    for choice in field.choices:
        yield f"{'*' * (choice == field.key)}a) {plain(choice)}"
    if is_number:
        yield f"= {key.answer(field)} +- {TOLERANCE}"


def _item(mark: str, writing: Writing) -> str:
    text = re.sub(r"\$\s*(.+?)\s*\$", r"$\1$", "\n\n".join(paragraphs(writing)))
    return f"{mark:4}{textwrap.indent(text, ' ' * 4).lstrip()}"
