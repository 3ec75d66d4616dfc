"""Mathematical prose that becomes both Markdown and LaTeX.

A paragraph is ASCII with $inline maths$, and never holds a user's text.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from svm_core.theory.rational import fraction, square_root

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=22mm]{geometry}
\usepackage{amsmath,amssymb,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
% A displayed formula, shrunk if it is wider than the line.
\newsavebox{\formulabox}
\newcommand{\formula}[1]{\sbox{\formulabox}{$\displaystyle #1$}%
  \[\ifdim\wd\formulabox>\linewidth\resizebox{0.99\linewidth}{!}{\usebox{\formulabox}}%
    \else\usebox{\formulabox}\fi\]}
"""


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Formula:
    tex: str


Writing: TypeAlias = Sequence[str | Heading | Formula]


def markdown(writing: Writing) -> str:
    return _render(writing, "**{}**", "\n\n$$\n{}\n$$")


def latex(writing: Writing) -> str:
    return _render(writing, r"\subsubsection*{{{}}}", "\n\\formula{{{}}}")


def _render(writing: Writing, heading: str, formula: str) -> str:
    return "".join(
        formula.format(part.tex)
        if isinstance(part, Formula)
        else "\n\n" + (heading.format(part.text) if isinstance(part, Heading) else part)
        for part in writing
    ).strip()


def document(body: str) -> str:
    return f"{PREAMBLE}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def tex(value: Any) -> str:
    top, bottom = abs(fraction(value)).as_integer_ratio()
    return "-" * bool(value < 0) + (str(top) if bottom == 1 else rf"\tfrac{{{top}}}{{{bottom}}}")


def factor(value: Any) -> str:
    """Bracketed if it is negative, to stand in a product."""
    return f"({tex(value)})" if value < 0 else tex(value)


def root(square: Any, times: Any = 1) -> str:
    """times · √square, simplified."""
    outside, inside = square_root(fraction(square))
    top, bottom = Fraction(abs(outside * times)).as_integer_ratio()
    if inside == 1 or not top:
        return tex(outside * times)
    above = f"{top if top > 1 else ''}" + rf"\sqrt{{{inside}}}"
    return "-" * bool(times < 0) + (above if bottom == 1 else rf"\tfrac{{{above}}}{{{bottom}}}")


def row(values: Iterable[Any]) -> str:
    separator = r",\ "
    return rf"\left({separator.join(v if isinstance(v, str) else tex(v) for v in values)}\right)"


def combination(terms: Iterable[tuple[Any, str]]) -> str:
    """Such as 2x − y + 3, from coefficients and what they multiply. Zeros are left out."""
    parts = [
        ("- " if c < 0 else "+ ") + ("" if abs(c) == 1 and name else tex(abs(c))) + name
        for c, name in terms
        if c
    ]
    return " ".join(parts).removeprefix("+ ") or "0"


def aligned(*lines: str) -> Formula:
    return Formula(r"\begin{aligned} " + r" \\[2pt] ".join(lines) + r" \end{aligned}")


def table(head: Sequence[str], rows: Iterable[Sequence[Any]]) -> Formula:
    lines = r" \\[3pt] ".join(
        " & ".join(cell if isinstance(cell, str) else tex(cell) for cell in cells) for cells in rows
    )
    columns = "c|" + "c" * (len(head) - 1)
    return Formula(
        rf"\begin{{array}}{{{columns}}} {' & '.join(head)} \\ \hline \rule{{0pt}}{{1.15em}} "
        rf"{lines} \end{{array}}"
    )


def alpha(i: int) -> str:
    return rf"\alpha_{{{i + 1}}}"


def point(i: int) -> str:
    return rf"\mathbf{{x}}_{{{i + 1}}}"


def listed(indices: Iterable[int]) -> str:
    """Such as "points 1, 2 and 4"."""
    *others, last = (str(i + 1) for i in indices)
    return f"points {', '.join(others)} and {last}" if others else f"point {last}"
