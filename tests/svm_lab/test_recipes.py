"""The recipes under "Adding things" in docs/architecture.md, followed in a copy of the project.

The one for a kernel is tried in the browser, by `test_new_kernel.py`.
"""

import json
import os
import subprocess
import sys

import pytest
from recipes import follow

FILES = {
    "svm_lab/topics/count/state.py": """
from typing import Literal
from svm_lab.plane.board import Board
from svm_lab.plane.lesson import Lesson

class CountLesson(Lesson, frozen=True):
    step: Literal["points"] = "points"

class SumBoard(Board, frozen=True):
    term: float = 2.0
""",
    "svm_lab/topics/count/points.py": """
from svm_lab.plane import plot
from svm_lab.plane.notes import Note
from svm_lab.plane.sources import default_scene
from svm_lab.plane.step import Exhibit, Step
from svm_lab.topics.count.state import CountLesson

def show(state, fit):
    return Exhibit(plot.picture(state.scene, fit), Note(f"{len(fit.X)} points."))

POINTS = Step("Points", CountLesson(default_scene()), show, "There are $n$.")
""",
    "svm_lab/topics/count/sums.py": """
from svm_lab.plane.blocks import Words

def show(state, host):
    yield Words(f"Twice that is {2 * state.term:g}.")
""",
    "pages/count.py": """
from svm_lab.shell.pages import lesson
from svm_lab.topics.count.state import CountLesson
lesson.show(CountLesson)
""",
    "pages/sums.py": """
from svm_lab.shell.pages import board
from svm_lab.topics.count.state import SumBoard
board.show(SumBoard)
""",
    "svm_lab/cli/hello.py": """
def add_arguments(parser):
    parser.set_defaults(run=lambda options: print("hello"))
""",
}
TOPICS, FROM = "svm_lab/documents/topics.py", "import Step\n"
EDITS = [
    (
        "svm_core/generators.py",
        "\nSHAPES = {",
        '"pair": Shape("Pair", lambda d: (np.array([[0, -d]]), np.array([[0, d]])), 0.01, 2.0),',
    ),
    (
        "svm_lab/plane/layers.py",
        "# from back to front\n",
        '"mean": Layer("Mean", "", lambda p: [Markers("dot", p.fit.X.mean(0)[None])], ("dot",)),\n',
    ),
    ("svm_lab/plane/scene.py", "LayerName: TypeAlias = Literal[", '"mean",'),
    (
        "svm_lab/documents/presets.py",
        "\nPRESETS = {",
        '"pair": Preset(BELIEFS, "Pair", "Two.", scene_of(placed([(0, 0)], [(2, 0)]), Learner())),',
    ),
    (TOPICS, FROM, "from svm_lab.topics.count import points, state as count\n"),
    (TOPICS, "type[State]] = {", '"count": count.CountLesson, "sums": count.SumBoard,'),
    (TOPICS, "Step[Any]]] = {", "count.CountLesson: _in_order(points.POINTS),"),
    (
        "svm_lab/documents/boards.py",
        "import Board\n",
        "from svm_lab.topics.count import state, sums\n",
    ),
    ("svm_lab/documents/boards.py", "Blocks]] = {", "state.SumBoard: sums.show,"),
    ("svm_lab/documents/pages.py", '"Learn": {', '"count": "Count", "sums": "Sums",'),
    (
        "svm_lab/topics/exercises/catalogue.py",
        "import Line, Problem\n",
        "from svm_lab.topics.exercises.problem import Field\n",
    ),
    (
        "svm_lab/topics/exercises/catalogue.py",
        "dict[Topic, Kind] = {",
        '"sum": Kind("A sum", lambda _: Problem(["$1+1$"], {"s": Field("s", 2)}, "", [], [])),',
    ),
    ("svm_lab/topics/exercises/state.py", "Topic: TypeAlias = Literal[", '"sum",'),
    ("svm_lab/cli/main.py", "COMMANDS = [", '"hello",'),
]
TRIAL = """
import json, msgspec
from streamlit.testing.v1 import AppTest
from svm_lab.canvas.answers import Memory, answer
from svm_lab.canvas.assets import ASSETS
from svm_lab.cli.main import main
from svm_lab.documents.document import from_token, to_token
from svm_lab.documents.topics import KIND_OF
from svm_lab.plane import sources
from svm_lab.plane.scene import Scene, View
from svm_lab.site import build, prepared
from svm_lab.topics.count.points import POINTS
from svm_lab.topics.exercises.state import Exercise

def frame(state, **more):
    request = {"kind": KIND_OF[type(state)], "state": from_token(to_token(state)), **more}
    return json.loads(answer("frame", msgspec.json.encode(request), Memory()))

main(["hello"])
main(["figure", "pair", "-o", "pair.svg"])
print(json.dumps({
    "scene": frame(Scene(sources.data_of(sources.usual()["pair"]), view=View(layers=("mean",)))),
    "step": frame(POINTS.start),
    "site": [prepared.contents()["pages"], list(prepared.states()), list(build.own_python())],
    "needsApp": prepared.contents()["needsApp"],
    "outline": ASSETS["count.json"]().decode(),
    "exercise": frame(Exercise("sum"), attempt={"typed": {"s": "4/2"}, "checked": True}),
    "board": [each.value for each in AppTest.from_file("pages/sums.py").run(timeout=60).markdown],
    "lesson": [each.label for each in AppTest.from_file("pages/count.py").run(timeout=60).button],
}))
"""


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    follow(root := tmp_path_factory.mktemp("project"), FILES | {"trial.py": TRIAL}, EDITS)
    env = os.environ | {"PYTHONPATH": str(root)}
    run = subprocess.run([sys.executable, "trial.py"], cwd=root, env=env, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    said, results = run.stdout.decode().splitlines()
    return json.loads(results) | {"said": said, "root": root}


def test_a_shape_and_a_layer(trial):
    marks = {mark["role"]: mark for mark in trial["scene"]["picture"]["panels"][0][0]["marks"]}
    assert marks["dot"]["xy"] == pytest.approx([0, 0], abs=50)  # in thousandths
    assert trial["scene"]["footnote"].startswith("Pair, drawn with variance 0.01")
    assert "Mean" in [option["label"] for option in trial["scene"]["controls"][-1]["options"]]


def test_a_preset_and_a_command(trial):
    assert trial["said"] == "hello" and b"svm-lab:" in (trial["root"] / "pair.svg").read_bytes()


def test_a_lesson_with_its_step_and_its_page(trial):
    assert trial["step"]["note"]["text"] == "100 points."
    assert "<mi>n</mi>" in trial["outline"] and "To Playground" in trial["lesson"]


def test_the_site_gains_the_lesson_and_says_that_the_board_needs_the_app(trial):
    pages, prepared, modules = trial["site"]
    assert pages["count"]["opening"] == "count-points" and "sums" not in pages
    assert {"count-points", "preset-pair"} <= set(prepared)
    assert "svm_lab/topics/count/points.py" in modules and "Sums" in trial["needsApp"]


def test_an_exercise(trial):
    assert trial["exercise"]["verdict"]["right"]


def test_a_board(trial):
    assert "Twice that is 4." in trial["board"]
