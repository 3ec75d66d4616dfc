"""The table of a room's answers: a row for each student's answer to each question."""

import csv
import io

from svm_lab.data.writers import spreadsheet_text
from svm_lab.documents.topics import State
from svm_lab.room import views
from svm_lab.room.poll import Answer

HEADINGS = ["student", "question", "asked", "answer", "score", "what the score is"]


def rows(number: int, state: State, name: str, answers: dict[int, Answer]) -> str:
    """Return one question's part of the CSV file. `answers` are by the students' numbers."""
    asked = views.view(state, name, "open", []).asked
    for answer in answers.values():
        asked.require_fitting(answer)
    view = views.view(state, name, "revealed", list(answers.values()))
    (*_, scored), *own = csv.reader(io.StringIO(view.table))
    return spreadsheet_text(
        [str(student), str(number), asked.text, written, score, scored]
        for student, (_, written, score) in zip(answers, own, strict=True)
    )
