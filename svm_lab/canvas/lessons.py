"""What the canvas shows of a lesson whatever its state: the steps, with their text typeset."""

import re
from textwrap import dedent
from typing import Any

import msgspec
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svm_lab.documents.topics import KIND_OF, STEPS
from svm_lab.plane.lesson import Lesson

_TITLES = {"beyond": "Beyond two classes"}  # any other is named as its kind is
_AS_IN_TEX = {  # where MathML's habits differ
    "<mo>(&#x02016;|&#x0002F;|max|min)<": r'<mo lspace="0" rspace="0" stretchy="false">\1<',
    "<m[io]>(ln|&#x02211;)</m[io]>": r'<mo lspace="0.06em" rspace="0.15em">\1</mo>',  # and ∑
    "<msub>(<mi>[^A-Z<][^<]*</mi>)": r'<msub><mpadded depth="0">\1</mpadded>',  # yᵢ level with xᵢ
    "<mi>&#x003A6;": '<mi mathvariant="normal">&#x003A6;',  # an upright Φ
    "&#x000B7;": "&#x022C5;",  # the dot of a product
}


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
    kind = KIND_OF[lesson]
    return msgspec.json.encode({"title": _TITLES.get(kind, kind.capitalize()), "steps": steps})


def typeset(text: str) -> str:
    """Markdown with LaTeX as HTML with MathML. A paragraph in `:small[…]` is small print."""
    markdown = MarkdownIt(options_update={"html": False}).use(dollarmath_plugin, renderer=_formula)
    html = markdown.render(dedent(text))
    html = re.sub(r"<p>:small\[(.*?)]</p>", r"<p><small>\1</small></p>", html, flags=re.DOTALL)
    return re.sub(r"</math></span>([.,:;])", r"</math>\1</span>", html)  # on the same line


def _formula(latex: str, options: dict[str, Any]) -> str:
    mathml = convert(latex.strip(), display="block" if options["display_mode"] else "inline")
    for pattern, replacement in _AS_IN_TEX.items():
        mathml = re.sub(pattern, replacement, mathml)
    return mathml
