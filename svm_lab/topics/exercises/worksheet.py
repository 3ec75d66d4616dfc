"""Question sheets and their answer key, as a zip of LaTeX files and figures."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace

from svm_core import InvalidInput
from svm_lab.drawing.files import drawn
from svm_lab.drawing.sheets import HANDOUT
from svm_lab.topics.exercises import catalogue
from svm_lab.topics.exercises.problem import Field, Problem
from svm_lab.topics.exercises.state import MAX_SEED, Topic
from svm_lab.topics.exercises.writing import document, latex

MOST_VARIANTS = 50
BLANK = r"\rule[-2pt]{2cm}{0.4pt}"
README = """questions.tex  the question sheets; each variant starts a new page
answers.tex    the answer key, and after it the worked solutions
figures/       the pictures, which hold no scene and so no answer

Compile both with pdflatex. A variant's seed gives the same problems on SVM Lab's Exercises page.
"""


def worksheet(
    kinds: Sequence[Topic],
    seed: int,
    variants: int,
    progress: Callable[[float], object] = lambda _: None,
) -> bytes:
    """Variant k has the seed `seed` + k − 1. After the last seed comes 0."""
    if not kinds:
        raise InvalidInput("Choose at least one kind of exercise.")
    if not 1 <= variants <= MOST_VARIANTS:
        raise InvalidInput(f"A worksheet has from 1 to {MOST_VARIANTS} variants.")
    if not 0 <= seed <= MAX_SEED:
        raise InvalidInput(f"A seed is from 0 to {MAX_SEED}.")
    files: dict[str, str | bytes] = {"README.txt": README}
    sheets, keys, solutions = [], [], []
    for variant in range(1, variants + 1):
        own_seed = (seed + variant - 1) % (MAX_SEED + 1)
        questions, answers, worked = [], [], []
        for number, topic in enumerate(kinds, start=1):
            problem, title = (
                catalogue.problem(topic, own_seed),
                f"{number}. {catalogue.TOPICS[topic].title}",
            )
            figure = f"figures/{variant:02}-{topic}.pdf" if problem.scene else ""
            if problem.scene:
                picture = replace(catalogue.picture(problem.scene), marker_scale=2)
                files[figure] = drawn(picture, "pdf", HANDOUT, legend=False)
            questions.append(_question(title, problem, figure))
            answers.append(rf"\item {_key(problem)}")
            worked.append(f"\\subsection*{{{title}}}\n{latex(problem.solution)}")
            progress((variant - 1 + number / len(kinds)) / variants)
        sheets.append(_sheet(variant, questions))
        heading = f"Variant {variant} (seed {own_seed})"
        keys += [
            rf"\subsection*{{{heading}}}",
            r"\begin{enumerate}\itemsep0pt",
            *answers,
            r"\end{enumerate}",
        ]
        solutions += [rf"\clearpage\section*{{{heading}: worked solutions}}", *worked]
    files["questions.tex"] = document("\n\n\\clearpage\n".join(sheets))
    files["answers.tex"] = document("\n".join([r"\section*{Answer key}", *keys, "", *solutions]))
    return _zipped(files)


def _sheet(variant: int, questions: list[str]) -> str:
    """The seed is left off: with it, the app would give a student the answers."""
    return "\n\n".join(
        [
            rf"\setcounter{{page}}{{1}}\section*{{Support vector machines\hfill Variant "
            rf"{variant}}}",
            r"Name: \rule[-2pt]{7cm}{0.4pt}\hfill Triangles are class $-1$, circles class $+1$.",
            *questions,
        ]
    )


def _question(title: str, problem: Problem, figure: str) -> str:
    blanks = "\\quad\n".join(rf"\mbox{{{_blank(each)}}}" for each in problem.fields.values())
    text = f"\\textbf{{{title}}}\\medskip\n\n{latex(problem.question)}\n\n"
    text += f"\\medskip\\raggedright\\baselineskip=20pt {blanks}\\par"
    share = 0.55 if figure else 1
    block = f"\\bigskip\\begin{{minipage}}[t]{{{share}\\linewidth}}\n{text}\n\\end{{minipage}}"
    if figure:
        block += (
            rf"\hfill\raisebox{{\dimexpr "
            rf"1em-\height}}{{\includegraphics[width=0.42\linewidth]{{{figure}}}}}"
        )
    return block


def _blank(field: Field) -> str:
    if field.choices:
        return (
            rf"\parbox[t]{{\linewidth}}{{{field.label}:\\"
            + r"\quad ".join(rf"$\square$ {c}" for c in field.choices)
            + "}"
        )
    return f"{field.label}: {BLANK}"


def _key(problem: Problem) -> str:
    listed = r";\quad ".join(each.answered for each in problem.fields.values())
    return listed + (f" ({problem.latitude})" if problem.latitude else "")


def _zipped(files: dict[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # undated, so that equal choices give equal bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
