"""The pictures of a study."""

import math
from collections.abc import Mapping

import numpy as np

from svm_core.arrays import Matrix
from svm_core.selection.search import Cell, best_cell
from svm_lab.drawing.chart import Chart, Scale
from svm_lab.drawing.picture import Picture
from svm_lab.studies.study import Evaluation
from svm_lab.views.bars import MOST_BARS, signed_bars
from svm_lab.views.wording import number, percent, raised, shortened

MOST_CLASSES_SHOWN = 15


def score_text(score: float, is_quantity: bool) -> str:
    return f"R² = {number(round(score, 3))}" if is_quantity else percent(score)


def power_of_two(value: float) -> str:
    return f"2{raised(round(math.log2(value)))}"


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
        Scale.of_cells("γ", [power_of_two(g) for g in gammas])
        if len(gammas) > 1
        else Scale.of_cells("", ["linear"])
    )
    measure = "R² × 100" if is_quantity else "accuracy, %"
    chart = Chart(
        f"Cross-validated {measure}",
        Scale.of_cells("C", [power_of_two(C) for C in Cs]),
        y,
        1.3 if len(gammas) > 1 else 6,
    )
    # Shading follows the order of the scores, since the differences that matter are small.
    distinct, ranks = np.unique(scores.round(9), return_inverse=True)
    chart.heat(
        0.7 * (ranks.reshape(scores.shape).T + 1) / len(distinct),
        ("", "deeper is better"),
    )
    across, up = np.array(path).T + 1
    chart.line("own", across + 0.32, up - 0.32, "doubling search")
    chart.dots("speck", across[0] + 0.32, up[0] - 0.32)
    chart.dots("handle", across[-1] + 0.32, up[-1] - 0.32, "where it stops")
    for cell, role, legend in (
        (best_cell(scores), "margin", f"best, {score_text(scores.max(), is_quantity)}"),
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
        chart.label(
            end, row, score_text(score, is_quantity), "end" if end > 0.5 else "start", "value"
        )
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
    fits = max(map(len, shown)) <= min(18, 44 // len(shown))  # or else they go by number
    across_names = shown if fits else [str(k + 1) for k in range(len(shown))]
    down_names = shown if fits else [f"{shortened(name)} {k + 1}" for k, name in enumerate(shown)]
    across = Scale.of_cells("predicted", across_names)
    chart = Chart(
        "Confusion matrix",
        across,
        Scale.of_cells("true", down_names, downwards=True),
        1.2,
    )
    shares = table / np.maximum(1, table.sum(axis=1, keepdims=True))
    chart.heat(
        np.where(table, 0.1 + 0.6 * shares, 0) * (2 * np.eye(len(shown)) - 1), ("wrong", "right")
    )
    chart.rule(len(shown), len(shown))
    for (row, column), count in np.ndenumerate(table):
        chart.value(column + 1, row + 1, f"{count:,}", large=len(shown) <= 4)
        chart.spot(
            column + 1,
            row + 1,
            f"{shortened(shown[row], 40)} taken for {shortened(shown[column], 40)}: {count:,}",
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
        Scale(
            f"{word} {shortened(test.label, 30)}", low - room, high + room, lambda v: number(v, 6)
        )
        for word in ("true", "predicted")
    )
    chart = Chart("Test rows", x, y, aspect=1.2)
    chart.line("measure", [x.low, x.high], [x.low, x.high], "perfect")
    chart.dots("class-1", truth, said)
    return chart.picture(
        f"Predicted against true values for {len(truth):,} test rows.", marker_scale=0.6
    )


def weight_bars(result: Evaluation, machine: int, about: str) -> Picture:
    w = result.weights(machine)
    used = np.flatnonzero(w)
    largest = used[np.argsort(-np.abs(w[used]), kind="stable")[:MOST_BARS]].tolist()
    names = result.prepare.feature_names(largest)
    return signed_bars("The largest weights", about, dict(zip(names, w[largest], strict=True)))
