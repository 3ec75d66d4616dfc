"""The format of a chapter: what it gives, and how each mistake in it is named."""

import gzip
import json
import re
import shutil
from unicodedata import normalize

import msgspec
import pytest

from svm_core import InvalidInput
from svm_lab.api import course_files
from svm_lab.api.requests import Memory, handle
from svm_lab.cli.main import main
from svm_lab.course import checking, variants
from svm_lab.course.changes import changed
from svm_lab.course.chapters import Course
from svm_lab.course.formulas import evaluate
from svm_lab.course.variants import NumberQuestion
from svm_lab.formats import document
from svm_lab.locations import COURSE
from svm_lab.scene.scene import Data, Learner, Scene
from svm_lab.tools.compare.state import Comparison

PAIR = Scene(Data(((-1, 0, 0), (1, 0, 1))), Learner("linear", C=100))  # its margin is 2 wide
FIGURE = f"::: figure https://example.edu/svm/?scene={document.to_token(PAIR)}\n"
ANSWERS = "- [x] Narrower\n  > a\n- [ ] The same\n  > b\n- [ ] Wider\n  > c\n:::\n"
GOAL = "- [x] Right\n  > a\n- [ ] Wrong\n  > b\n:::\n"


@pytest.fixture
def course(tmp_path):
    def written(*chapters):
        (tmp_path / "index.md").write_text("---\nversion: 1\n---\n# Notes\n")
        for number, text in enumerate(chapters, 1):
            (tmp_path / f"0{number}-part{number}.md").write_text(f"# Title\n\n{text}", "utf-8")
        return Course(tmp_path)

    return written


def served(course, name="chapter-part1"):
    return json.loads(gzip.decompress(course_files.files(course, is_edited=True)[name]()))


def prose(course):
    blocks = [block for section in served(course)["sections"] for block in section["blocks"]]
    return "".join(block.get("html", "") for block in blocks)


def reply(name, **body):
    return json.loads(handle(name, msgspec.json.encode(body), Memory()))


MISTAKES = {  # the line with the mistake has HERE in it
    "::: figure slack/outliar HERE\n:::": "Did you mean “slack/outlier”",
    f"{FIGURE}:::\n\nOne line,\nand {{{{wdth}}}} HERE": "no measure “wdth”. Did you mean “width”",
    f"{FIGURE}show: boundary\ncontrols: gamma HERE\n:::": "no control “gamma”",
    f"{FIGURE}colour: red HERE\n:::": "no option “colour”",
    f"{FIGURE[:-1]} HERE\nset: C = -1\n:::": "0.001",
    f"{FIGURE[:-1]} HERE\nset: C = big\n:::": "“big” is no number",
    f"{FIGURE[:-1]} HERE\nshow: streets\n:::": "streets",
    f"{FIGURE[:-1]} HERE\npictures: 2\n:::": "no such picture",
    f"{FIGURE}:::\n\n[it]{{point=3}} HERE": "has 2 points",
    f"{FIGURE}:::\n\n[it]{{light=slack}} HERE": "no mark “slack”",
    f'{FIGURE}:::\n\n[it]{{do="delet 1"}} HERE': "Did you mean “delete”",
    f"{FIGURE}:::\n\n$1 + {{{{width}}}}$ HERE": "cannot stand inside a formula",
    "It is {{width}} HERE": "needs a figure above it",
    "[there](02-other.md) HERE": "no chapter",
    "[there](#nowhere) HERE": "no section",
    "::: figur x HERE\n:::": "Did you mean “figure”",
    "## One {#a}\n\n## Two {#a} HERE": "Another section",
    "Some slack HERE.\n\n**Slack** is it.\n\n::: terms\nslack\n: it\n:::": "before it is defined",
    "Take\n$\\xi$ HERE.\n\n**$\\xi$** is it.\n\n::: terms\nξ\n: it\n:::": "before it is defined",
    "Take $q + 1$ HERE.": "No chapter lists the symbol “q”",
    "::: terms\nslack HERE\n: it\n:::": "never defined in bold",
    f"{FIGURE}:::\n\n::: predict HERE\nchange: C = 0.1\nmeasure: width\n\nSo?\n\n{ANSWERS}": (
        "The [x] belongs to “Wider”: the measure goes from 2 to 10"
    ),
    f"{FIGURE}:::\n\n::: goal HERE\nmeasure: width\nuntil: > 1\n\nGo.\n\n{GOAL}": "already met",
    f"{FIGURE}:::\n\n::: goal HERE\nmeasure: width\nuntil: > 5\nsolution: C = 1\n\n{GOAL}": (
        "a change that meets it"
    ),
    f'{FIGURE}:::\n\n[Press]{{do="C = 0.1"}}\n\n::: goal HERE\nmeasure: width\nuntil: > 5\n'
    f"solution: C = 0.1\n\n{GOAL}": "met by pressing “Press”",
    "::: choose HERE\nWhich?\n\n- [x] One\n- [ ] Two\n:::": "have its feedback",
    "::: check HERE\ndraw: a = 1..2\n\n{{a}}?\n\n- [x] `a`\n  > a\n- [ ] `-a`\n  > b\n:::": (
        "The commonest answers pass this check"
    ),
    "::: check HERE\ndraw: a = 0..9\n\nSo?\n\n- [x] `1 / a`\n  > a\n- [ ] `-9`\n  > b\n:::": (
        "cannot be worked out"
    ),
}


@pytest.mark.parametrize(("text", "words"), MISTAKES.items(), ids=range(len(MISTAKES)))
def test_a_mistake_is_named_by_its_file_and_line(course, text, words):
    line = 3 + text[: text.index("HERE")].count("\n")
    [found] = checking.mistakes(course(text.replace(" HERE", "")))
    assert (found.file, found.line) == ("01-part1.md", line) and words in found.text


def test_a_term_may_not_be_used_before_the_chapter_that_defines_it(course):
    defining = "**Slack** is it.\n\n::: terms\nslack\n: it\n:::"
    assert not checking.mistakes(course(defining, "Two slacks."))
    [found] = checking.mistakes(course("Two slacks.", defining))
    assert str(found) == "01-part1.md:3: “slacks” is used before “part2” defines it."


def test_the_command_names_bad_tex_and_fails(course, tmp_path, capsys, require):
    require(checking.can_check_formulas(), package="nodejs")
    course("Fine: $1 + 2$.\n\n$$\n\\frac{1}\n$$\n\nAnd $\\sqrtt 2$.")
    assert main(["course", "check", str(tmp_path)]) == 1
    first, second = capsys.readouterr().out.splitlines()
    assert first.startswith("01-part1.md:5: Bad TeX") and second.startswith("01-part1.md:9: Bad")
    assert "\\sqrtt" in second
    course("Fine: $1 + 2$.")
    assert main(["course", "check", str(tmp_path)]) == 0


def test_a_mistake_shows_in_its_place_and_the_rest_is_read(course):
    [section] = served(course("Before.\n\n::: figure nothing\n:::\n\nAfter."))["sections"]
    assert [block["type"] for block in section["blocks"]] == ["prose", "mistake", "prose"]


def test_a_file_as_windows_saves_it_gives_the_same_chapter(course, tmp_path):
    clean = served(course(f"{FIGURE}controls: C\n:::\n\nIt is {{{{width}}}} wide."))
    file = tmp_path / "01-part1.md"
    file.write_bytes(file.read_text("utf-8").replace("\n", " \r\n").encode("utf-8-sig"))
    assert served(Course(tmp_path)) == clean
    file.write_bytes("# Título".encode("cp1252"))
    [found] = checking.mistakes(Course(tmp_path))
    assert str(found) == "01-part1.md:1: It is not UTF-8 text. Save it as UTF-8."


def test_a_file_as_a_mac_types_and_names_it_gives_the_same_chapter(course, tmp_path):
    course("Before.\n\n## La máquina\n\nAfter.")
    file = (tmp_path / "01-part1.md").rename(tmp_path / "01-lección.md")
    clean, text = served(Course(tmp_path), "chapter-lección"), file.read_text("utf-8")
    file.unlink()
    typed = normalize("NFD", text.replace("# ", "#\N{NO-BREAK SPACE}"))
    (tmp_path / normalize("NFD", file.name)).write_text(typed, "utf-8")
    assert served(Course(tmp_path), "chapter-lección") == clean
    assert [section["id"] for section in clean["sections"]] == ["", "la-máquina"]


def test_a_course_of_another_version_or_too_large_a_file_is_refused(course, tmp_path):
    [found] = checking.mistakes(course("word " * 100_001))
    assert "larger than 500,000 bytes" in found.text
    (tmp_path / "index.md").write_text("---\nversion: 2\n---\n")
    with pytest.raises(InvalidInput, match=r"index\.md:2: .*version: 1"):
        Course(tmp_path)


def test_an_authors_html_stays_text(course):
    text = "<script>1</script> <b onclick=x> $<img src=x>$ [a](javascript:alert(1)) [b]{onclick=x}"
    html = prose(course(f'{FIGURE}:::\n\n{text} [c]{{light="\\"><i>"}}'))
    assert set(re.findall(r"<(\w+)", html)) == {"p", "span"}
    assert not re.search(r"<[^>]*(onclick|href)", html)


def test_a_figure_shows_only_what_is_named_and_its_numbers_follow_the_state(course):
    options = "controls: C = Price\nnumbers: width = Room\nhide: shade\nlegend: boundary = line\n"
    text = f'{FIGURE}{options}:::\n\n{{{{width}}}}, {{{{width at C = 0.1}}}} [Go]{{do="C = 0.25"}}'
    [figure] = served(read := course(text))["figures"]
    assert re.sub("<.*?>", "", prose(read)) == "2, 10 Go"  # w = 2C while both α are at C
    frame = reply("frame", kind="scene", state=figure["actions"][0], look=figure["look"])
    assert frame["live"] == {"width": "4"} and figure["frame"]["live"] == {"width": "2"}
    assert [(each["label"], each["infinite"]) for each in frame["controls"]] == [("Price", None)]
    assert [(each["label"], each["value"]) for each in frame["readouts"]] == [("Room", "4")]
    assert list(frame["picture"]["legend"].values())[2:] == ["line"] and not frame["tools"]
    assert not any("shade" in mark["role"] for mark in frame["picture"]["panels"][0][0]["marks"])


def test_changes_are_made_in_their_order():
    state = changed(PAIR, "add +1 at (2, 1); add −1 at (0, −3); delete 2; move 1 to (-2, 0); C * 2")
    assert (state.data.points, state.learner.C) == (((-2, 0, 0), (2, 1, 1), (0, -3, 0)), 200)


def test_a_preset_is_a_live_figure_and_a_comparison_a_still_one(course):
    link = f"https://example.edu/compare?scene={document.to_token(Comparison(PAIR))}"
    live, still = served(course(f"::: figure overfitting\n:::\n\n::: figure {link}\n:::"))[
        "figures"
    ]
    assert live["frame"]["picture"] and len(still["stills"][0]["panels"]) > 1


@pytest.mark.parametrize(
    ("until", "is_met"),
    [("= 2", True), ("< 2", False), ("> 1 and < 3", True), ("> 2 or < 1", False)],
)
def test_a_goal_is_judged_in_the_state_that_is_sent(until, is_met):
    told = reply("goal", kind="scene", state=PAIR, measure="width", until=until, numbers=["b"])
    assert told == {"isMet": is_met, "obstacle": "", "numbers": {"b": "0"}}


def test_a_goal_with_nothing_to_measure_says_why():
    state = Scene(Data(((0, 0, 0),)))
    told = reply("goal", kind="scene", state=state, measure="width", until="< 1")
    assert not told["isMet"] and "no machine" in told["obstacle"]


def test_an_answer_is_right_nearly_right_a_known_slip_or_unreadable():
    question = NumberQuestion("2 / sqrt(a)", ("1 / sqrt(a)",), ("a = 5",), blanks=("-a / 4",))

    def told(typed):
        return reply("variant", question=question, seed=0, typed=typed)

    assert told(None) == {"blanks": ["−1.25"]}
    for typed in ("0.894", "0,89", "2/sqrt(5)"):
        assert told(typed)["verdict"]["is_right"]
    assert told("0.9")["verdict"] == {"is_right": False, "is_nearly": True, "slip": None}
    assert told("0.447")["verdict"] == {"is_right": False, "is_nearly": False, "slip": 0}
    assert "cannot stand there" in told("about one")["unreadable"]


def test_every_variant_meets_its_condition_and_tells_its_answers_apart():
    question = NumberQuestion("a * b", ("a + b",), ("a = 1..3", "b = 2 | a + 1"), "a != 1")
    drawn = {tuple(variants.drawn(question, seed).values()) for seed in range(60)}
    assert drawn == {(2, 3), (3, 2), (3, 4)}  # 2 × 2 is 2 + 2


@pytest.mark.parametrize(
    "formula",
    ["__import__('os')", "a.real", "[1]", "9^9^9^9", "1 << 9", "-" * 400 + "1", "'a'", ""],
)
def test_a_formula_is_only_arithmetic(formula):
    with pytest.raises(InvalidInput):
        evaluate(formula, {"a": 1})


def test_a_chapter_prints_as_one_file_with_its_figures_and_answers(tmp_path):
    for name in ("index.md", "01-line.md"):
        shutil.copy(COURSE / name, tmp_path)
    for name in ("03-slack.md", "04-kernels.md", "05-practice.md"):
        (tmp_path / name).write_text("# Linked to")
    out = tmp_path / "course.html"
    out.write_text("my notes")
    command = ["course", "print", str(tmp_path), "-o", str(out)]
    assert main(command) == 1 and out.read_text() == "my notes"
    assert main([*command, "--force"]) == 0
    source, page = (tmp_path / "01-line.md").read_text("utf-8"), out.read_text("utf-8")
    body = page[page.index("<body>") : page.index("<script>")]
    assert body.count('<img src="data:image/svg+xml') == source.count("::: figure")
    asked = len(re.findall("::: (predict|choose|number|check)", source))
    assert body.count('class="question"') == body.count('class="answer"') == asked
    assert "{{" not in body and not re.search(r'(src|href)="(?!data:|#)|url\((?!data:)', body)
    assert "url(fonts" not in page and 'href="#slack/"' in body and 'id="slack/"' in body
