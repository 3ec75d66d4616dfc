"""Reads a course's Markdown files into chapters, sections and directives. Nothing is fitted yet."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from svm_core import InvalidInput
from svm_lab.course.images import inside
from svm_lab.locations import COURSE
from svm_lab.text import notation
from svm_lab.text.language import INDEX, code_of

VERSION = 1
GLOSSARY = "glossary.md"
MAX_FILE_BYTES = 500_000
MAX_CHAPTERS = 100

BLANK = re.compile(r"\{\{\s*([^{}]+?)\s*\}\}")


def _blank(state: StateInline, silent: bool) -> bool:
    """Keep what stands between {{ and }} as it is, so that no * in it begins an emphasis."""
    if found := BLANK.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
        state.pending += "" if silent else found[0]
    return bool(found)


MARKDOWN = (
    MarkdownIt(options_update={"html": False})
    .enable("table")
    .use(front_matter_plugin)
    .use(colon_fence_plugin)
    .use(deflist_plugin)
    .use(dollarmath_plugin, allow_labels=False, allow_digits=True, double_inline=False)
    .use(attrs_plugin, after=(), spans=True)
)
MARKDOWN.inline.ruler.before("emphasis", "blank", _blank)
_OPTION = re.compile(r"([a-z]+):[ \t]*(.*)")
# A Mac types a no-break space if the Option key is still down from the #.
_HARD_SPACE = re.compile(r"^(#{1,6})\N{NO-BREAK SPACE}", re.MULTILINE)
_HEADING = re.compile(r"(.*?)\s*(?:\{#([\w-]+)\})?")


@dataclass(frozen=True, order=True)
class Mistake:
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


@dataclass(frozen=True)
class Passage:
    """A paragraph, a list, a table or a displayed formula; or several of them."""

    tokens: list[Token]
    line: int


@dataclass(frozen=True)
class Option:
    text: str
    line: int


@dataclass(frozen=True)
class Directive:
    """What stands between `::: name argument` and `:::`."""

    name: str
    argument: str
    options: dict[str, Option]
    body: list[SyntaxTreeNode]
    line: int

    def option(self, name: str) -> str:
        return self.options[name].text if name in self.options else ""


@dataclass
class Section:
    id: str
    title: str
    line: int
    parts: list[Passage | Directive] = field(default_factory=list)


@dataclass(eq=False)
class Chapter:
    name: str
    file: str
    title: str
    about: dict[str, Option]  # its front matter
    sections: list[Section]  # the first is what stands under the title, and has no heading
    problem: Mistake | None = None  # why it could not be read
    language: str = "en"
    is_borrowed: bool = False  # from our English course, by a translation that lacks it

    def stated(self, name: str) -> str:
        """Return a line of its front matter."""
        return self.about[name].text.strip() if name in self.about else ""

    def parts(self) -> Iterator[Passage | Directive]:
        for section in self.sections:
            yield from section.parts

    def directives(self, *names: str) -> list[Directive]:
        return [p for p in self.parts() if isinstance(p, Directive) and p.name in names]


@dataclass(frozen=True)
class CourseSource:
    index: Chapter
    chapters: list[Chapter]
    notation: Chapter | None  # its table of symbols, and what it says of them
    glossary: Chapter | None  # the terms of its English chapters, in its own language


def read_course(folder: Path) -> CourseSource:
    """Read `index.md` and each NN-name.md, in the order of their numbers."""
    if not (folder / INDEX).is_file():
        raise InvalidInput(f"{folder} is no course: it has no {INDEX}.")
    index = read_chapter(folder, INDEX)
    folders = [COURSE, folder] if index.stated("source") else [folder]  # if it is a translation
    homes = {file.name: each for each in folders for file in each.glob("*.md")}
    numbered = (re.match(r"(\d+)[-_ ]", name) for name in homes)
    names = [name for _, name in sorted((int(m[1]), m.string) for m in numbered if m)]
    if len(names) > MAX_CHAPTERS:
        raise InvalidInput(f"A course has at most {MAX_CHAPTERS} chapters, not {len(names):,}.")
    version = index.about.get("version", Option("", 1))
    if version.text != str(VERSION) and not index.problem:
        raise InvalidInput(f"{INDEX}:{version.line}: This SVM Lab reads “version: {VERSION}”.")
    chapters = [read_chapter(homes[name], name) for name in names]
    own, glossary = (
        read_chapter(folder, name) if (folder / name).exists() else None
        for name in (notation.FILE, GLOSSARY)
    )
    for each in filter(None, [index, own, glossary, *chapters]):
        each.is_borrowed = homes.get(each.file, folder) != folder
        if not each.is_borrowed:
            each.language = code_of(each.stated("language") or index.stated("language")) or "en"
    return CourseSource(index, chapters, own, glossary)


def read_chapter(folder: Path, file: str) -> Chapter:
    """A file that cannot be read gives an empty chapter, so the rest of the course goes on."""
    name = _slug(re.sub(r"^\d+[-_ ]", "", file.removesuffix(".md")))
    chapter = Chapter(name, file, "", {}, [Section("", "", 1)])
    try:
        for node in parsed(text_of(inside(folder, file)), first_line=0):
            _add(chapter, node)
    except InvalidInput as error:
        chapter.title, chapter.problem = file, Mistake(file, 1, str(error))
    return chapter


def text_of(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise InvalidInput(f"It is larger than {MAX_FILE_BYTES:,} bytes.")
        return unicodedata.normalize("NFC", file.read_text("utf-8-sig"))
    except UnicodeError:
        raise InvalidInput("It is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise InvalidInput(f"It cannot be read: {error.strerror}.") from None


def _slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", title).lower()))


def _add(chapter: Chapter, node: SyntaxTreeNode) -> None:
    line = line_of(node)
    if node.type == "front_matter":
        chapter.about, _ = _options(node.content, line)
    elif node.tag == "h1" and not chapter.title:
        chapter.title = node.children[0].content
    elif node.tag == "h2":
        title, id = title_and_id(node)
        chapter.sections.append(Section(id or _slug(title), title, line))
    elif node.type == "colon_fence":
        chapter.sections[-1].parts.append(directive_of(node))
    else:
        chapter.sections[-1].parts.append(passage_of([node]))


def title_and_id(heading: SyntaxTreeNode) -> tuple[str, str | None]:
    found = _HEADING.fullmatch(heading.children[0].content.replace("\n", " "))
    assert found
    return found[1], found[2]


def directive_of(node: SyntaxTreeNode) -> Directive:
    line = line_of(node)
    name, _, argument = node.info.strip().partition(" ")
    options, body = _options(node.content, line)
    nodes = parsed(body, first_line=line + len(options))
    return Directive(name, argument.strip(), options, nodes, line)


def _options(text: str, line_before: int) -> tuple[dict[str, Option], str]:
    """Return the `name: value` lines at the top of a text, and the rest of it."""
    options: dict[str, Option] = {}
    lines = text.splitlines()
    while lines and (found := _OPTION.fullmatch(lines[0].strip())) and found[1] not in options:
        options[found[1]] = Option(found[2], line_before + len(options) + 1)
        lines.pop(0)
    return options, "\n".join(lines)


def parsed(text: str, first_line: int) -> list[SyntaxTreeNode]:
    tokens = MARKDOWN.parse(_HARD_SPACE.sub(r"\1 ", text))
    for token in tokens:
        if token.map:
            token.map = [first_line + each for each in token.map]
    return SyntaxTreeNode(tokens).children


def line_of(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1


def passage_of(nodes: list[SyntaxTreeNode]) -> Passage:
    tokens = [token for node in nodes for token in node.to_tokens()]
    return Passage(tokens, line_of(nodes[0]) if nodes else 1)


def pieces(passage: Passage) -> Iterator[tuple[Token, int]]:
    """Yield each run of text, formula and mark of a passage, with the number of its line."""
    line = passage.line
    for token in passage.tokens:
        if token.map:
            line = token.map[0] + 1
        for piece in token.children or [token]:
            yield piece, line
            if piece.type in ("softbreak", "hardbreak"):
                line += 1
