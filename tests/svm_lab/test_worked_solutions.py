"""The derivation, and LaTeX that compiles."""

import io
import re
import zipfile

import numpy as np
import pytest

from svm_core import InvalidInput
from svm_lab.exercises import derivation, topics, writing
from svm_lab.exercises.worked import work_out
from svm_lab.exercises.worksheet import worksheet
from svm_lab.scenes import sources
from svm_lab.scenes.scene import Data, Learner, Scene, View
from svm_lab.views.examples import BY_HAND, HARD_LINE, placed

XOR = placed([(1, -1), (-1, 1)], [(1, 1), (-1, -1)])
UNROUND = Data(sources.labelled(np.random.RandomState(0).uniform(-3, 3, (12, 2)), [-1, 1] * 6))
SCENES = {
    "by hand": Scene(BY_HAND, HARD_LINE),
    "xor": Scene(XOR, Learner("polynomial", hard=True)),
    "square": Scene(placed([(0, 0), (0, 1)], [(2, 0), (2, 1)]), HARD_LINE),
    "no free": Scene(placed([(0, 0), (1, 0)], [(3, 0), (7, 0)]), Learner("linear", C=0.01)),
    "w is 0": Scene(XOR, Learner("linear", C=1 / 3)),
    "unround": Scene(UNROUND, Learner("linear", C=2.5), View(title="50% $ & \\bad {")),
    "high degree": Scene(XOR, Learner("polynomial", degree=5, gamma=0.5)),
}


def text(name):
    return writing.markdown(derivation.derivation(work_out(SCENES[name])))


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("by hand", r"\alpha = \left(\tfrac{5}{2},\ \tfrac{1}{2},\ 2,\ 0\right), \qquad b = -1"),
        ("by hand", r"4\alpha_{2} + b &= 1"),
        ("by hand", "f(x) = x_1 + 2x_2 - 1"),
        ("by hand", r"\frac{2}{\sqrt{5}} = \tfrac{2\sqrt{5}}{5} \approx 0.8944"),
        ("xor", "f(x) = x_1x_2\n"),
        ("xor", r"\left(0,\ 0,\ 0,\ 0,\ \tfrac{\sqrt{2}}{2},\ 0\right)"),
        ("square", r"This $\alpha$ is not unique"),
        ("no free", r"$-1 \le b \le \tfrac{37}{100}$. So $b$ is not unique"),
        ("w is 0", r"$C = \tfrac{1}{3}$"),
        ("w is 0", "no boundary and no width"),
    ],
)
def test_the_derivation_says(name, part):
    assert part in text(name)


def test_a_unique_solution_is_not_called_otherwise():
    assert "not unique" not in text("by hand") + text("xor")


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (sources.default_scene(), "up to 12 points"),
        (Scene(XOR), "linear and the polynomial"),
        (Scene(XOR, HARD_LINE), "Not separable"),
        (Scene(Data(), HARD_LINE), "place a point"),
        (Scene(XOR, Learner("polynomial", coef0=-1)), "no feature space"),
        (Scene(UNROUND, Learner("polynomial", degree=5)), "Round the points"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_scene_with_no_worked_solution_gets_the_reason(scene, reason):
    with pytest.raises(InvalidInput, match=reason):
        work_out(scene)


def test_snapping_rounds_the_points_and_shows_the_grid():
    scene = sources.snapped(Scene(Data(((0.4, -1.6, 0), (2.51, 0, 1)))))
    assert scene.data.points == ((0, -2, 0), (3, 0, 1)) and "grid" in scene.view.layers


@pytest.mark.parametrize("name", SCENES)
def test_a_worked_solution_compiles_and_fits_the_page(name, tmp_path, pdflatex):
    (tmp_path / "worked.tex").write_text(derivation.latex_file(work_out(SCENES[name])), "ascii")
    assert "Overfull" not in pdflatex(tmp_path / "worked.tex")


def test_a_worksheet_compiles_and_its_question_side_holds_no_answer(tmp_path, pdflatex):
    zipfile.ZipFile(io.BytesIO(worksheet(list(topics.TOPICS), 4711, 2))).extractall(tmp_path)
    for name in ("questions", "answers"):
        log = pdflatex(tmp_path / f"{name}.tex")
        assert "Overfull" not in log and int(re.search(r"\((\d+)\s+pages", log)[1]) >= 4
    questions, answers = ((tmp_path / f"{n}.tex").read_text() for n in ("questions", "answers"))
    assert "4712" not in questions and "seed 4712" in answers
    assert writing.latex(topics.problem("smo", 4712).question) in questions
    assert topics.problem("vc", 4712).fields["bound"].shown_key in answers
    figures = list((tmp_path / "figures").iterdir())
    assert len(figures) == 18 and not any(b"svm-lab:" in file.read_bytes() for file in figures)


def test_equal_choices_give_the_same_zip_and_limits_are_stated():
    assert worksheet(["vc", "line"], 1, 1) == worksheet(["vc", "line"], 1, 1)
    for kinds, variants, reason in (([], 1, "at least one"), (["vc"], 51, "1 to 50")):
        with pytest.raises(InvalidInput, match=reason):
            worksheet(kinds, 1, variants)
