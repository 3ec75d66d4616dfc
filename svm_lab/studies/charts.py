"""The pictures of a study."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from svm_core.arrays import Matrix
from svm_core.selection.search import Cell, best_cell
from svm_lab.drawing.chart import Chart, Scale
from svm_lab.drawing.picture import Picture
from svm_lab.studies.study import Evaluation
from svm_lab.views.wording import number, percent, raised

MOST_CLASSES_SHOWN = 15
MOST_WEIGHTS_SHOWN = 12


def score_text(score: float, is_quantity: bool) -> str:
    return f"R² = {number(round(score, 3))}" if is_quantity else percent(score)


def power_of_two(value: float) -> str:
    return f"2{raised(round(math.log2(value)))}"


def _short(name: str, length: int = 18) -> str:
    name = "".join(c if c.isprintable() else " " for c in name)
    return name if len(name) <= length else f"{name[: length - 1]}…"


def _cells(title: str, names: Sequence[str], downwards: bool = False) -> Scale:
    """An axis of a heat map, whose cell k is at k + 1."""
    ends, every = (0.5, len(names) + 0.5), 1 + len(names) // 16
    low, high = ends[::-1] if downwards else ends
    return Scale(
        title, low, high, lambda k: names[int(k) - 1], marks=range(1, len(names) + 1, every)
    )


def heat_map(
    scores: Matrix,
    Cs: list[float],
    gammas: list[float],
    path: list[Cell],
    chosen: Cell | None,
    is_quantity: bool,
) -> Picture:
    """C runs across, and γ up. With one γ, the kernel is linear."""
    y = (
        _cells("γ", [power_of_two(g) for g in gammas])
        if len(gammas) > 1
        else _cells("", ["linear"])
    )
    measure = "R² × 100" if is_quantity else "accuracy, %"
    chart = Chart(
        f"Cross-validated {measure}",
        _cells("C", [power_of_two(C) for C in Cs]),
        y,
        1.3 if len(gammas) > 1 else 6,
    )
    # Shading follows the order of the scores, since the differences that matter are small.
    distinct, ranks = np.unique(scores.round(9), return_inverse=True)
    chart.heat(0.7 * (ranks.reshape(scores.shape).T + 1) / len(distinct), ("", "better"))
    across, up = np.array(path).T + 1
    chart.line("own", across + 0.32, up - 0.32, "doubling search")
    chart.dots("speck", across[0] + 0.32, up[0] - 0.32)
    chart.dots("handle", across[-1] + 0.32, up[-1] - 0.32, "where it stops")
    for cell, role, legend in (
        (best_cell(scores), "margin", "best"),
        (chosen, "boundary", "chosen"),
    ):
        if cell:
            chart.boxes(
                role, (cell[0] + 0.5, cell[0] + 1.5), (cell[1] + 0.5, cell[1] + 1.5), legend
            )
    for (i, j), score in np.ndenumerate(scores):
        if len(Cs) <= 13:
            chart.value(
                i + 1, j + 1, number(round(100 * score, int(len(Cs) < 10))) if score > -1 else ""
            )
        tip = f"C = {number(Cs[i])}" + f", γ = {number(gammas[j])}" * (len(gammas) > 1)
        sets = (("C",), Cs[i]), (("gamma",), gammas[j])
        chart.spot(i + 1, j + 1, f"{tip}\n{score_text(score, is_quantity)}", *sets)
    return chart.picture(
        f"A heat map of cross-validated scores over C and γ, from "
        f"{score_text(scores.min(), is_quantity)} to {score_text(scores.max(), is_quantity)}.",
        marker_scale=0.7,
    )


def scaling_bars(scores: Mapping[str, float], chosen: str, is_quantity: bool) -> Picture:
    x = Scale(
        "best cross-validated " + ("R²" if is_quantity else "accuracy"),
        0,
        1,
        number if is_quantity else percent,
    )
    chart = Chart("What scaling is worth", x, Scale.of_names(list(scores)), aspect=1.5)
    for row, (name, score) in enumerate(scores.items()):
        end = max(0, score)
        chart.boxes("bar" if name == chosen else "room", (0, end), (row + 0.32, row - 0.32))
        chart.label(end, row, score_text(score, is_quantity), "end" if end > 0.5 else "start")
    listed = "; ".join(
        f"{name}, {score_text(score, is_quantity)}" for name, score in scores.items()
    )
    return chart.picture(f"The cross-validated score with each scaling: {listed}.")


def confusion(result: Evaluation) -> Picture:
    """Past 15 classes, the rarest share a row."""
    test = result.study.test
    truth, said = test.y[test.labelled], result.predicted[test.labelled]
    names, counts = np.unique(np.r_[truth, said], return_counts=True)
    kept = sorted(names[np.argsort(-counts, kind="stable")[:MOST_CLASSES_SHOWN]].tolist())
    shown = kept + ["(others)"] * (len(names) > len(kept))
    table = np.zeros((len(shown), len(shown)), dtype=int)
    for pair in zip(truth, said, strict=True):
        table[tuple(kept.index(name) if name in kept else -1 for name in pair)] += 1
    across = _cells("predicted", [_short(name, max(3, 44 // len(shown))) for name in shown])
    chart = Chart(
        "Confusion matrix", across, _cells("true", [_short(n) for n in shown], downwards=True), 1.2
    )
    shares = table / np.maximum(1, table.sum(axis=1, keepdims=True))
    chart.heat(
        np.where(table, 0.1 + 0.6 * shares, 0) * (2 * np.eye(len(shown)) - 1), ("wrong", "right")
    )
    for (row, column), count in np.ndenumerate(table):
        chart.value(column + 1, row + 1, f"{count:,}")
        chart.spot(
            column + 1,
            row + 1,
            f"{_short(shown[row], 40)} taken for {_short(shown[column], 40)}: {count:,}",
        )
    return chart.picture(
        f"A confusion matrix: {np.sum(truth == said):,} of {len(truth):,} test rows are right."
    )


def predicted_against_true(result: Evaluation) -> Picture:
    test = result.study.test
    truth, said = (values[test.labelled][:2000] for values in (test.y, result.predicted))
    low, high = min(truth.min(), said.min()), max(truth.max(), said.max())
    room = 0.05 * (high - low) or 1
    x, y = (
        Scale(f"{word} {_short(test.label, 30)}", low - room, high + room, lambda v: number(v, 6))
        for word in ("true", "predicted")
    )
    chart = Chart("Test rows", x, y, aspect=1.2)
    chart.line("measure", [x.low, x.high], [x.low, x.high], "perfect")
    chart.dots("class-1", truth, said)
    return chart.picture(
        f"Predicted against true values for {len(truth):,} test rows.", marker_scale=0.6
    )


def weight_bars(result: Evaluation, machine: int, about: str) -> Picture:
    w, names = result.weights()[machine], result.prepare.feature_names()
    order = np.argsort(-np.abs(w), kind="stable")[:MOST_WEIGHTS_SHOWN]
    reach = 1.1 * float(np.abs(w).max()) or 1
    x = Scale(about, -reach, reach, number)
    chart = Chart(
        "The largest weights", x, Scale.of_names([_short(names[k], 24) for k in order]), 1.1
    )
    for row, k in enumerate(order):
        chart.boxes("bar" if w[k] > 0 else "deep-0", (0, w[k]), (row + 0.35, row - 0.35))
        chart.spot(w[k], row, f"{_short(names[k], 60)}: {number(w[k])}")
    chart.upright("measure", 0)
    return chart.picture(
        "The largest weights: "
        + "; ".join(f"{_short(names[k], 40)}, {number(w[k])}" for k in order)
        + "."
    )
