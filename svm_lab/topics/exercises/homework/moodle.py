"""Moodle XML: a category for each kind, and an "embedded answers" question for each variant."""

import base64
import html
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from svm_lab.topics.exercises.catalogue import TOPICS
from svm_lab.topics.exercises.homework import key, pictures
from svm_lab.topics.exercises.homework.variants import TOLERANCE, Homework, Task, how_to_answer
from svm_lab.topics.exercises.problem import Field, Problem
from svm_lab.topics.exercises.writing import Writing, paragraphs, plain


def xml(homework: Homework, tasks: Iterable[Task]) -> bytes:
    quiz = Element("quiz")
    for task in tasks:
        if task.variant == 1:
            names = (name.replace("/", "//") for name in (homework.title, TOPICS[task.topic].title))
            category = SubElement(quiz, "question", type="category")
            _text(category, "category", "/".join(["$course$/top", *names]))
        quiz.append(_question(task))
    content: bytes = tostring(quiz, "utf-8", xml_declaration=True)
    return content


def _question(task: Task) -> Element:
    problem, question = task.problem, Element("question", type="cloze")
    _text(question, "name", task.title)
    parts = [_html(problem.question)]
    wording = _text(question, "questiontext", "", format="html")
    if problem.scene:
        image, alt = pictures.png(problem.scene)
        file = SubElement(wording, "file", name="points.png", path="/", encoding="base64")
        file.text = base64.b64encode(image).decode()
        look = f'alt="{html.escape(alt)}" width="{pictures.SHOWN_WIDTH}" class="img-fluid"'
        parts += [f'<p><img src="@@PLUGINFILE@@/points.png" {look}></p>', _html([pictures.CLASSES])]
    parts.append(_html([how_to_answer(task)]))
    parts += [f"<p>{_inline(f.label)}: {_gap(f, problem)}</p>" for f in problem.fields.values()]
    wording[0].text = "".join(parts)
    _text(question, "generalfeedback", _html(problem.worked), format="html")
    return question


def _gap(field: Field, problem: Problem) -> str:
    """= marks a right answer, and ~ parts the answers."""
    if field.is_pick and problem.scene:
        points = range(len(problem.scene.data.points))
        options = ("=" * (i in field.key) + str(i + 1) for i in points)
        return f"{{1:MULTIRESPONSE_H:{'~'.join(options)}}}"
    if field.choices:
        options = ("=" * (choice == field.key) + plain(choice) for choice in field.choices)
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    return f"{{1:NUMERICAL:={key.answer(field)}:{TOLERANCE}}}"


def _text(parent: Element, tag: str, text: str, format: str = "") -> Element:
    element = SubElement(parent, tag, {"format": format} if format else {})
    SubElement(element, "text").text = text
    return element


def _inline(text: str) -> str:
    """With the brackets that Moodle's MathJax filter looks for."""
    return re.sub(r"\$(.+?)\$", r"\\(\1\\)", html.escape(text, quote=False))


def _html(writing: Writing) -> str:
    return "".join(f"<p>{_inline(each)}</p>" for each in paragraphs(writing))
