"""What the canvas shows of a lesson whatever its state: the steps, with their text typeset."""

import msgspec

from svm_lab.canvas.typesetting import typeset
from svm_lab.documents.pages import PAGE_OF, TITLES
from svm_lab.documents.topics import STEPS
from svm_lab.plane.lesson import Lesson


def outline(lesson: type[Lesson]) -> bytes:
    steps = {
        name: {
            "title": step.title,
            "html": typeset(step.text),
            "tries": list(step.buttons()),
            "start": step.start,
        }
        for name, step in STEPS[lesson].items()
    }
    return msgspec.json.encode({"title": TITLES[PAGE_OF[lesson]], "steps": steps})
