"""A state's points and machines in forms that other programs read."""

import math

from svm_lab.data import writers
from svm_lab.scenes.comparison import Comparison
from svm_lab.scenes.document import State
from svm_lab.scenes.fitting import Fitted, fit
from svm_lab.scenes.scene import KERNELS, Scene

SCRIPT = '''"""Reproduces {what} from SVM Lab with scikit-learn."""

import numpy as np
from sklearn.svm import SVC

# Each row: x1, x2, label
data = np.array([
{rows}
])
X, y = data[:, :2], data[:, 2]

# SVM Lab solves to the optimum, hence the small tol. With a large C this can take minutes.
{models}
'''
ONE_MODEL = """model = {model}
model.fit(X, y)
print(len(model.support_), "support vectors;", (model.predict(X) != y).sum(), "training errors")"""
MANY_MODELS = """models = [
{models}
]
for model in models:
    model.fit(X, y)
    errors = (model.predict(X) != y).sum()
    print(model, len(model.support_), "support vectors;", errors, "training errors")"""


def _rows(state: State) -> writers.Rows:
    """Two classes are −1 and +1; more count from 1."""
    data = state.scene.data
    return [((x, y), 2 * k - 1 if len(data.classes) == 2 else k + 1) for x, y, k in data.points]


def csv_text(state: State) -> str:
    return writers.csv_text(_rows(state), features=2)


def svmlight_text(state: State) -> str:
    return writers.svmlight_text(_rows(state))


def script(state: State) -> str | None:
    """None if there is no machine to reproduce. No text of the user's goes into it."""
    is_grid = isinstance(state, Comparison)
    calls = [
        _constructor(scene, result)
        for scene in state.scenes()
        if isinstance(result := fit(scene), Fitted)
    ]
    if not calls:
        return None
    if is_grid:
        models = MANY_MODELS.format(
            models="\n".join(f"    {call},{remark}" for call, remark in calls)
        )
    else:
        models = ONE_MODEL.format(model="".join(calls[0]))
    points = [f"[{x!r}, {y!r}, {label}]," for (x, y), label in _rows(state)]
    rows = "\n".join("    " + " ".join(points[i : i + 4]) for i in range(0, len(points), 4))
    return SCRIPT.format(what="a comparison" if is_grid else "a scene", rows=rows, models=models)


def _constructor(scene: Scene, result: Fitted) -> tuple[str, str]:
    """The call, and a comment to follow it."""
    learner, C, remark = scene.learner, scene.learner.C, ""
    if learner.hard:
        C = 10.0 ** math.ceil(math.log10(2 * result.svc.alpha_.max()))
        remark = "  # a hard margin: no alpha reaches this C"
    if result.svc.w_norm_ is None:
        remark = "  # an indefinite kernel: LIBSVM may stop at another local optimum"
    parameters = "".join(
        f", {name}={value!r}" for name, value in learner.kernel_parameters().items()
    )
    return (
        f'SVC(kernel="{KERNELS[learner.kernel].sklearn_name}"{parameters}, C={C!r}, tol=1e-6)',
        remark,
    )
