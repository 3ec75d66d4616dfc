"""Step 4: the verdict of the untouched rows, and what can be taken away."""

from functools import partial
from itertools import combinations

from svm_core import SVC
from svm_lab.data.datasets import Dataset
from svm_lab.drawing.wording import counted, number, shortened
from svm_lab.plane import sources
from svm_lab.plane.blocks import Blocks, Choice, Handout, Host, Menu, Row, Score, Send, Shown, Words
from svm_lab.plane.scene import Scene
from svm_lab.topics.study import charts, handouts, remarks, tuning
from svm_lab.topics.study.state import StudyBoard
from svm_lab.topics.study.study import Evaluation, Study

EVALUATE = """
The test rows have no part in preparing, searching or training. If you change the settings or the
seed to please them, they are no longer a fair test.
"""


def evaluate(state: StudyBoard, host: Host, study: Study, origin: str) -> Blocks:
    yield Words(EVALUATE, "prose")
    yield from tuning.choose_setting(state, study)
    inputs = study, tuning.recipe_of(state), tuning.setting_of(state)
    result, data = host.result("Training", inputs, Evaluation(*inputs).completed), study.training
    yield Row(list(_scores(result)))
    yield Words(result.caveat, "caveat")
    gamma = f", γ = {number(state.gamma, 6)}" * (state.kernel == "rbf")
    weighted = ", rare classes weighted up" * (state.balanced and data.task == "classes")
    setting = f"{tuning.KERNELS[state.kernel]} kernel, C = {number(state.C, 6)}{gamma}{weighted}."
    yield from _chart(state, result, f"{setting} {origin}")
    if result.caveat:
        remedy = partial(remarks.remedy, result)
        yield Words(host.result("Looking for a remedy", result, remedy), "notice")
    yield Words(remarks.on_score(study), "remark")
    if not state.tuned and state.C == state.gamma == 1:
        yield Words(remarks.on_first_guess(result.setting), "remark")
    yield Handout(
        "Predictions",
        lambda: handouts.predictions_csv(result).encode("utf-8-sig"),
        "predictions.csv",
        "text/csv",
    )
    script = partial(handouts.script, result)
    yield Handout("scikit-learn script", script, "study.py", "text/x-python")
    if data.task == "classes" and not data.is_wide and len(data.columns("number")) > 1:
        yield Menu("To Playground", partial(_to_playground, state, data), minor=True)


def _scores(result: Evaluation) -> Blocks:
    study, is_quantity = result.study, result.study.test.task == "quantity"
    if scores := result.scores():
        own, usual = (charts.score_text(s, is_quantity).removeprefix("R² = ") for s in scores)
        rows = counted(int(study.test.labelled.sum()), "test row")
        yield Score(f"{'R²' if is_quantity else 'Accuracy'}, {rows}", own)
        yield Score("Always the mean" if is_quantity else "Always the majority", usual)
    yield Score(f"Support vectors, of {len(study.training):,}", f"{len(result.machine.support_):,}")


def _chart(state: StudyBoard, result: Evaluation, origin: str) -> Blocks:
    has_labels, is_linear = result.scores() is not None, result.setting.linear
    if has_labels and is_linear:
        titles = {"test": "Test rows", "weights": "Weights"}
        yield Choice("Show", "chart", titles, labelled=False, beside=True)
    if has_labels and not (is_linear and state.chart == "weights"):
        is_quantity = result.study.test.task == "quantity"
        draw = charts.predicted_against_true if is_quantity else charts.confusion
        yield Shown(draw(result), "test rows", origin)
    elif is_linear:
        duel, axis = 0, "weight"
        if isinstance(result.machine, SVC):
            pairs = list(combinations(result.machine.classes_.tolist(), 2))
            duel = state.duel if state.duel < len(pairs) else 0
            axis = "← {}   ·   {} →".format(*map(shortened, pairs[duel]))
            if len(pairs) > 1:
                duels = dict(enumerate(map(" or ".join, pairs)))
                yield Choice(
                    "Machine", "duel", duels, "list", labelled=False, value=duel, beside=True
                )
        bars = charts.weight_bars(result, duel, axis)
        nothing = Words("Every weight is 0.", "notice", beside=True)
        yield Shown(bars, "weights", origin) if bars else nothing


def _to_playground(state: StudyBoard, data: Dataset) -> Blocks:
    def among(label: str, name: str, titles: list[str], usual: int) -> Choice:
        options, chosen = dict(enumerate(titles)), getattr(state, name)
        return Choice(label, name, options, "list", value=chosen if chosen in options else usual)

    columns, names = data.columns("number"), sorted(set(data.y.tolist()))
    x, y = among("Across", "across", columns, 0), among("Up", "up", columns, 1)
    plus = among("Class +1", "positive", names, len(names) - 1)
    others = [name for name in names if name != names[plus.value]]
    minus = among("Class −1", "negative", others + ["(all the rest)"] * (len(others) > 1), 0)
    yield Row([x, y])
    yield Row([plus, minus])
    negative = others[minus.value] if minus.value < len(others) else None
    axes = columns[x.value], columns[y.value]
    points, which = handouts.excerpt(data, axes, names[plus.value], negative)
    yield Words(f"{which} The points replace the Playground's scene, and enter its link.", "remark")
    yield Send(sources.with_data(Scene(), points))
