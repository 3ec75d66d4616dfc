"""Every frame needs only numpy, msgspec and contourpy, which is all that a browser's Python has."""

import json
import subprocess
import sys
from inspect import isgeneratorfunction
from itertools import pairwise
from typing import get_args

import msgspec
import numpy as np
import pytest
from matplotlib.path import Path
from sentences import values_of
from sklearn import svm
from sklearn.multiclass import OneVsRestClassifier
from walks import EVERY_STEP

from svm_core import InvalidInput, NuSVC
from svm_lab.api.requests import Memory, handle
from svm_lab.demos import views
from svm_lab.demos.beyond import many_classes, quantities
from svm_lab.demos.catalogue import step_of
from svm_lab.demos.kernels import landscape
from svm_lab.demos.relatives import shares
from svm_lab.demos.solver.smo import SMO
from svm_lab.demos.state import DemoState
from svm_lab.demos.step import with_changes, with_points
from svm_lab.exercises.state import Exercise, Topic
from svm_lab.formats.document import with_view
from svm_lab.formats.kinds import KIND_OF
from svm_lab.formats.presets import PRESETS
from svm_lab.pictures.detail import Detail, drawn_in
from svm_lab.scene.fitting import arrays
from svm_lab.scene.scene import KERNELS, LayerName, Learner, Scene
from svm_lab.scene.sources import default_scene
from svm_lab.tools.compare.state import Axis, Comparison

BARE_PYTHON = """
import json, msgspec, sys
ALLOWED = {*sys.stdlib_module_names, "numpy", "msgspec", "contourpy", "svm_core", "svm_lab"}

class Bar:
    def find_spec(name, *_):
        if name.partition(".")[0] not in ALLOWED:
            raise ModuleNotFoundError(f"{name} is barred")

sys.meta_path.insert(0, Bar)
from svm_lab.api.requests import Memory, handle
memory = Memory()
for name, body in json.load(sys.stdin):
    if name == "problem":  # only its typesetting needs more, and a site loads that when it is asked
        from svm_lab.api import slides
        asked = msgspec.json.decode(body, type=slides.ProblemRequest)
        print(json.dumps(bool(slides.exercise_frame(asked.state, asked.attempt))), flush=True)
        continue
    sys.stdout.buffer.write(handle(name, body.encode(), memory) + b"\\n")
"""


def request(name, state, **more):
    fields = {"canvas": "test", "kind": KIND_OF[type(state)], "state": state, **more}
    return name, msgspec.json.encode(fields).decode()


def in_bare_python(requests):
    return subprocess.run(
        [sys.executable, "-c", BARE_PYTHON],
        input=json.dumps(requests).encode(),
        capture_output=True,
    )


def states():
    scene = with_view(default_scene(), layers=get_args(LayerName))
    yield from (Scene(scene.data, Learner(kernel), scene.view) for kernel in KERNELS)
    yield Comparison(default_scene())
    yield from (preset.state for preset in PRESETS.values())
    for step in EVERY_STEP:
        yield from (step.start, *step.examples.values())


def test_every_page_step_and_exercise_is_answered_with_all_else_barred():
    requests = []
    for state in dict.fromkeys(states()):
        requests.append(request("frame", state))
        if not isinstance(state, Comparison):
            requests.append(
                ("probe", json.dumps({"canvas": "test", "x": 0.3, "y": 0.2, "point": 0}))
            )
        if isinstance(state, DemoState) and state == step_of(state).start:
            requests.append(request("frame", state, moving=True, dragging=True, draft=True))
            requests.append(request("frame", state, look={"live": ["C"]}))
            requests.append(request("goal", state, measure="C", until="> 0"))
    question = {"answer": "2 * a", "draws": ["a = 1..9"]}
    requests.append(("variant", json.dumps({"question": question, "seed": 1, "typed": "4"})))
    attempt = {"checked": True, "hinted": True, "solved": True}
    requests += [request("problem", Exercise(topic), attempt=attempt) for topic in get_args(Topic)]
    run = in_bare_python(requests)
    assert run.returncode == 0, run.stderr.decode()
    replies = list(map(json.loads, run.stdout.splitlines()))
    assert len(replies) == len(requests) and all(replies)


def test_the_bar_holds():
    """The rivals are scikit-learn's, so a comparison with them needs the app."""
    rivals = Comparison(default_scene(), Axis("classifier", ("svm", "tree")), None)
    assert b"sklearn is barred" in in_bare_python([request("frame", rivals)]).stderr


def marks_of(frame):
    return frame["picture"]["panels"][0][0]["marks"]


def exercise(**attempt):
    _, body = request("problem", Exercise("support"), attempt=attempt)
    return json.loads(handle("problem", body.encode(), Memory()))


def test_an_exercise_s_frame_holds_back_what_has_not_been_asked_for():
    fresh, helped = exercise(), exercise(hinted=True, solved=True)
    assert (fresh["verdict"], fresh["hint"], fresh["solution"]) == (None, "", "")
    assert "free" not in fresh["picture"]["legend"]
    assert helped["hint"] and "free" in helped["picture"]["legend"]
    key = [
        i for mark in marks_of(helped) if mark["role"] in ("free", "bound") for i in mark["handles"]
    ]
    assert exercise(typed={"points": key}, checked=True)["verdict"]["right"]
    assert not exercise(typed={"points": key[1:]}, checked=True)["verdict"]["right"]


@pytest.mark.parametrize("picked", [[99], "1", [-1]])
def test_an_answer_that_no_form_could_hold_is_refused(picked):
    with pytest.raises(InvalidInput):
        exercise(typed={"points": picked})


def frame(state, **more):
    return json.loads(handle("frame", request("frame", state, **more)[1].encode(), Memory()))


@pytest.mark.parametrize("draft", [False, True])
def test_less_detail_changes_no_number_and_ends_with_the_gesture(draft):
    scene = default_scene()
    at_rest, moving = frame(scene), frame(scene, moving=True, draft=draft)
    assert moving["picture"] != at_rest["picture"]
    assert all(moving[part] == at_rest[part] for part in ("readouts", "roles", "note", "footnote"))
    assert frame(scene, draft=draft) == at_rest
    bumps = frame(landscape.BUMPS.start, moving=True, dragging=True, draft=draft)
    assert ("partial" in bumps) == draft


@pytest.mark.parametrize("step", [s for s in EVERY_STEP if s.max_points], ids=lambda s: s.title)
def test_a_demo_in_less_detail_shows_the_same_numbers(step):
    at_rest, moving = frame(step.start), frame(step.start, moving=True, draft=True)
    assert all(moving[part] == at_rest[part] for part in ("roles", "working", "note"))
    # Two are measured on the picture's own grid, or wait for the gesture to end.
    changed = {each["id"] for each in moving["readouts"] if each not in at_rest["readouts"]}
    assert changed <= {"no-clear-winner", "diffusion", "rbf"}


LAZY = [step for step in EVERY_STEP if isgeneratorfunction(step.show)]


@pytest.mark.parametrize("step", LAZY, ids=lambda step: step.title)
def test_a_drafts_plane_is_the_whole_views_plane(step):
    for state in (step.start, *step.examples.values()):
        whole, alone = (
            frame(state, moving=True, draft=True, dragging=each) for each in (False, True)
        )
        assert alone["partial"] and "partial" not in whole
        assert alone["picture"] == whole["picture"]


@pytest.mark.parametrize("detail", [Detail.FULL, Detail.DRAFT])
@pytest.mark.parametrize("scheme", ["ava", "ova"])
def test_many_classes_paints_what_libsvm_gives_each(scheme, detail):
    state = with_changes(many_classes.CLASSES.examples["a three-way tie"], scheme=scheme, C=10.0)
    X, y = arrays(state.scene.data)
    theirs = svm.SVC(kernel="linear", C=10, tol=1e-8, break_ties=True)
    theirs = (OneVsRestClassifier(theirs) if scheme == "ova" else theirs).fit(X, y)
    with drawn_in(detail):
        marks = views.demo_view(state).plane.marks()
    places, painted = np.random.RandomState(0).uniform(-2.9, 2.9, (1000, 2)), np.full(1000, -1)
    is_grey = np.zeros(1000, bool)
    for mark in (each for each in marks if each.role.startswith(("land-", "tie"))):
        rings = (Path(mark.vertices[a:b]) for a, b in pairwise(mark.offsets))
        inside = sum(ring.contains_points(places).astype(int) for ring in rings) % 2 == 1
        if mark.role == "tie":
            is_grey = inside
        else:
            painted[inside] = int(mark.role[-1])
    if scheme == "ova":
        is_open = (theirs.decision_function(places) > 0).sum(axis=1) != 1
    else:
        is_open = theirs.decision_function(places).round().max(axis=1) == 1  # one vote each
    assert (is_grey == is_open).mean() > 0.995 and is_open.mean() > 0.005
    assert (painted >= 0).mean() > 0.995
    assert (painted == theirs.predict(places))[painted >= 0].mean() > 0.995


def test_a_drag_under_nu_shows_the_numbers_of_a_fresh_fit_all_the_way():
    state, memory, random = shares.NU.start, Memory(), np.random.RandomState(0)
    points, followed = list(state.scene.data.points), 0
    for k in range(40):
        points[k // 8] = (*random.uniform(-2, 2, 2).tolist(), points[k // 8][2])
        state = with_changes(with_points(state, points), nu=0.99 if k == 20 else 0.25)
        if k == 30:
            state = with_changes(state, kernel="linear", nu=0.05)
        else:
            state = with_changes(state, kernel="rbf")
        body = request("frame", state, moving=True, dragging=True)[1].encode()
        warm, cold = json.loads(handle("frame", body, memory)), frame(state)
        assert all(warm[part] == cold[part] for part in ("readouts", "note", "roles"))
        followed += isinstance(next(iter(memory.fits.values())).svc, NuSVC)
    assert 36 < followed < 39


def test_before_the_optimum_a_point_s_slack_is_still_its_shortfall():
    state, memory = with_changes(SMO.start, position=0), Memory()
    handle("frame", request("frame", state)[1].encode(), memory)
    [hover] = memory.hovers.values()
    assert values_of(hover.at_point(0), "hover.values") == {"alpha": 0, "margin": 0, "slack": 1}


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
def test_a_dragged_ranking_shows_the_numbers_of_a_fresh_fit(kernel):
    state, memory = with_changes(quantities.RANKING.start, kernel=kernel), Memory()
    points, random = list(state.scene.data.points), np.random.RandomState(0)
    for k in range(12):
        points[k // 3] = (*random.uniform(-2, 2, 2).tolist(), points[k // 3][2])
        state = with_points(state, points[:-1] if k == 7 else points)
        body = request("frame", state, moving=True, dragging=True)[1].encode()
        warm, cold = json.loads(handle("frame", body, memory)), frame(state)
        assert all(warm[part] == cold[part] for part in ("readouts", "note", "footnote"))
    assert next(iter(memory.fits.values())).other.converged_
