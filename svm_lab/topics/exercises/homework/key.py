"""The key, as a table with a row for each variant. Only it and the printed key hold the secret."""

from collections.abc import Iterable

from svm_lab.data.writers import exactly, spreadsheet_text
from svm_lab.topics.exercises.homework.variants import Homework, Task
from svm_lab.topics.exercises.problem import Field
from svm_lab.topics.exercises.writing import plain


def answer(field: Field) -> str:
    if field.is_pick or field.choices:
        return plain(field.shown_key)
    return exactly(round(float(field.key), 6))


def table(homework: Homework, tasks: Iterable[Task]) -> bytes:
    rows: dict[int, dict[str, str]] = {}
    for task in tasks:
        row = rows.setdefault(task.variant, {"variant": str(task.variant), "name": task.name})
        for field in task.problem.fields.values():
            row[f"{task.topic}: {field.name}"] = answer(field)
    lines = [[*rows[1], "secret"], *([*row.values(), homework.secret] for row in rows.values())]
    return spreadsheet_text(lines).encode("utf-8-sig")  # or Excel would misread the names
