"""The lab notebooks run, and the students' versions follow from the solved ones."""

import re
import runpy
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from sklearn.datasets import make_moons

FOLDER = Path(__file__).parents[1] / "notebooks"
NAMES = ["1-using-svms.ipynb", "2-writing-smo.ipynb"]
# What the solved notebooks' answers say in words.
CLAIMS = {
    NAMES[0]: """
panel = {(C, g): SVC(RBF(g), C).fit(moons, sides) for C in (0.1, 100) for g in (0.03, 1, 100)}
trained = {key: svc.score(moons, sides) for key, svc in panel.items()}
held = {key: cross_validated(svc, moons, sides) for key, svc in panel.items()}
assert trained[100, 100] == 1 and max(panel, key=lambda k: trained[k] - held[k]) == (100, 100)
assert min(trained, key=trained.get) == (0.1, 0.03) and held[0.1, 0.03] < 0.8
assert abs(raw_score - y.mean()) < 0.01
assert np.allclose(RBF(1 / 30)(X[:4], X[:4]), np.eye(4), atol=1e-3)
""",
    NAMES[1]: """
few, more, most = (len(smo(K_moons, signs, C)[2]) for C in (1, 10, 100))
assert 2 * few < more < most / 2
""",
}


@pytest.fixture(autouse=True)
def inline_figures(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)  # which importing Streamlit sets


def outputs(file, more="", **options):
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell(more))
    NotebookClient(notebook, timeout=300, **options).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", NAMES)
def test_the_solved_version_runs_and_its_answers_hold(name):
    shown = outputs(FOLDER / "solved" / name, CLAIMS[name])
    assert sum("image/png" in output.get("data", {}) for output in shown) >= 3
    assert not [output for output in shown if "Warning" in output.get("text", "")]


@pytest.mark.parametrize("name", NAMES)
def test_the_students_version_is_current_and_fails_only_at_its_blanks(name):
    handout = runpy.run_path(str(FOLDER / "handouts.py"))["handout"]
    text = (FOLDER / name).read_text("utf-8")
    assert text == handout((FOLDER / "solved" / name).read_text("utf-8")), "Run: make notebooks"
    assert "SOLUTION" not in text and "return " not in text
    shown = outputs(FOLDER / name, allow_errors=True)
    errors = {output.evalue for output in shown if output.output_type == "error"}
    assert errors - {"name 'search' is not defined"} == {"Your code here."}  # a blank makes it


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("(alpha * y) @ K @ (alpha * y)", "alpha @ K @ alpha"),
        ("K @ (alpha * y) - y", "K @ alpha - y"),
        ("-= y[i] * y[j] *", "+="),
        ("- 2 * K[i, j]", "- K[i, j]"),
        ("alpha.copy()", "alpha"),
    ],
)
def test_a_common_bug_in_smo_is_caught_in_its_own_cell(right, wrong):
    names = {}
    for cell in nbformat.read(FOLDER / "solved" / NAMES[1], as_version=4).cells:
        if right in cell.source and cell.cell_type == "code":
            with pytest.raises(AssertionError):
                exec(cell.source.replace(right, wrong), names)
            return
        if cell.cell_type == "code":
            exec(re.sub(r"svm_lab\.plot.*", "", cell.source), names)
    pytest.fail("No cell has that code.")


def test_every_line_misclassifies_more_than_a_tenth_of_the_first_labs_moons():
    X, y = make_moons(120, noise=0.3, random_state=0)
    i, j = np.triu_indices(len(X), 1)  # a best line can be moved onto two points
    normals = (X[j] - X[i]) @ [[0, 1], [-1, 0]]
    margins = (normals @ X.T - np.vecdot(normals, X[i])[:, None]) * (2 * y - 1)
    assert min((sign * margins < -1e-12).sum(axis=1).min() for sign in (-1, 1)) > 12
