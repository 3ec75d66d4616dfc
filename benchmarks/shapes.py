"""Every shape of work beside `sklearn.svm`, with the same arguments: part of `make benchmark`.

One BLAS thread, CPU time, and scikit-learn at its default tolerance. The work is a fit, and a
prediction for as many new rows. Words on the command line choose among the shapes.
"""

import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd
from engine import in_turns
from report import Report
from sklearn import datasets, svm
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

import svm_core

Data = Callable[[], tuple[Any, Any]]


def classes(n: int, d: int, k: int = 2) -> Data:
    informative = min(d, 10)
    options = {"n_redundant": 0, "n_classes": k, "n_clusters_per_class": 2 if k == 2 else 1}
    return partial(
        datasets.make_classification,
        2 * n,
        d,
        n_informative=informative,
        random_state=0,
        **options,
    )


def blobs(n: int, d: int, k: int) -> Data:
    return partial(datasets.make_blobs, 2 * n, d, centers=k, cluster_std=3, random_state=0)


def matrix(n: int, d: int, k: int) -> Data:
    X, y = blobs(n, d, k)()
    return lambda: (rbf_kernel(X, X[:n], gamma=1 / d / X.var()), y)


def quantity(n: int, d: int) -> Data:
    return partial(datasets.make_friedman1, 2 * n, d, noise=1, random_state=0)


def bundled(load: Any) -> Data:
    X, y = load(return_X_y=True)
    order = pd.Series(y).sample(frac=1, random_state=0).index
    return lambda: (scale(X)[order], y[order])


def text(**options: Any) -> Data:
    table = pd.read_csv(Path(__file__).parents[1] / "datasets" / "wordnet_glosses.csv")
    table = table.sample(frac=1, random_state=0)
    words = TfidfVectorizer(**options)
    return lambda: (words.fit_transform(table["text"]), table["topic"].to_numpy(str))


LINEAR, HINGE, COUNTS = {"kernel": "linear"}, {"loss": "hinge"}, {"use_idf": False, "norm": None}
SHAPES: dict[str, tuple[str, dict[str, Any], Data]] = {
    "iris": ("SVC", {}, bundled(datasets.load_iris)),
    "wine": ("SVC", {}, bundled(datasets.load_wine)),
    "5 classes on 150 rows": ("SVC", {}, classes(150, 10, 5)),
    "breast cancer": ("SVC", {}, bundled(datasets.load_breast_cancer)),
    "300 rows of 2": ("SVC", {}, classes(300, 2)),
    "300 rows of 20": ("SVC", {}, classes(300, 20)),
    "300 rows, linear": ("SVC", LINEAR, classes(300, 20)),
    "300 rows, ν": ("NuSVC", {}, classes(300, 20)),
    "1,000 rows": ("SVC", {}, classes(1000, 10)),
    "1,000 rows, C = 100": ("SVC", {"C": 100}, classes(1000, 10)),
    "1,000 rows, cubic": ("SVC", {"kernel": "poly"}, classes(1000, 10)),
    "1,000 rows, one class": ("OneClassSVM", {"nu": 0.1}, classes(1000, 10)),
    "2,000 rows": ("SVC", {}, classes(2000, 20)),
    "5,000 rows of 2": ("SVC", {}, classes(5000, 2)),
    "5,000 rows of 20": ("SVC", {}, classes(5000, 20)),
    "5,000 rows of 100": ("SVC", {}, classes(5000, 100)),
    "5,000 rows of 100, C = 10": ("SVC", {"C": 10}, classes(5000, 100)),
    "5,000 rows, C = 10": ("SVC", {"C": 10}, classes(5000, 20)),
    "3,000 rows, narrow": ("SVC", {"gamma": 0.5, "C": 10}, classes(3000, 20)),
    "3,000 rows, most free": ("SVC", {"gamma": 0.1, "C": 10}, classes(3000, 20)),
    "5,000 rows, linear": ("SVC", LINEAR, classes(5000, 20)),
    "5,000 rows, ν": ("NuSVC", {}, classes(5000, 20)),
    "5,000 rows, 10 classes": ("SVC", {}, classes(5000, 20, 10)),
    "10 classes far apart": ("SVC", {}, blobs(1500, 20, 10)),
    "digits": ("SVC", {}, bundled(datasets.load_digits)),
    "digits, linear": ("SVC", LINEAR, bundled(datasets.load_digits)),
    "digits, ν": ("NuSVC", {}, bundled(datasets.load_digits)),
    "digits, probabilities": ("SVC", {"probability": True}, bundled(datasets.load_digits)),
    "40 classes on 500 rows": ("SVC", {}, classes(500, 20, 40)),
    "50 classes on 500 rows": ("SVC", {"C": 10}, blobs(500, 10, 50)),
    "50 classes on 500 rows, linear": ("SVC", LINEAR, blobs(500, 10, 50)),
    "50 classes on 500 rows, ν": ("NuSVC", {"nu": 0.3}, blobs(500, 10, 50)),
    "50 classes on 500 rows, tanh": ("SVC", {"kernel": "sigmoid"}, blobs(500, 10, 50)),
    "50 classes on 500 rows, precomputed": ("SVC", {"kernel": "precomputed"}, matrix(500, 10, 50)),
    "50 classes, probabilities": ("SVC", {"probability": True}, blobs(750, 10, 50)),
    "200 classes on 2,000 rows": ("SVC", {}, blobs(2000, 10, 200)),
    "SVR, 300 rows": ("SVR", {}, quantity(300, 10)),
    "SVR, 1,000 rows": ("SVR", {"C": 10}, quantity(1000, 10)),
    "SVR, 5,000 rows": ("SVR", {}, quantity(5000, 20)),
    "SVR, 1,000 rows, ν": ("NuSVR", {}, quantity(1000, 10)),
    "SVC on text": ("SVC", LINEAR, text()),
    "LinearSVC on text": ("LinearSVC", {}, text()),
    "LinearSVC on text, word pairs": ("LinearSVC", {}, text(ngram_range=(1, 2))),
    "LinearSVC on text, raw counts": ("LinearSVC", {}, text(**COUNTS)),
    "LinearSVC on text, hinge": ("LinearSVC", HINGE, text()),
    "LinearSVC on text, hinge, raw counts": ("LinearSVC", HINGE, text(**COUNTS)),
    "LinearSVC, 20,000 rows": ("LinearSVC", {}, classes(20_000, 20)),
    "LinearSVC, hinge": ("LinearSVC", HINGE, classes(5000, 20)),
    "LinearSVR, 5,000 rows": ("LinearSVR", {}, quantity(5000, 20)),
}
MEMORY = [name for name in SHAPES if "5,000" in name and "Linear" not in name]
MEMORY.append("3,000 rows, most free")


def work(module: Any, name: str) -> tuple[Callable[[], Any], Callable[[], Any]]:
    """The fit, and the prediction."""
    kind, settings, data = SHAPES[name]
    (X, y), machine = data(), getattr(module, kind)(**settings)
    n = X.shape[0] // 2
    X_train, y_train, X_test = X[:n], y[:n], X[n:]

    def fit() -> None:
        assert getattr(machine.fit(X_train, y_train), "converged_", True)

    return fit, partial(machine.predict, X_test)


def megabytes(is_ours: bool, name: str) -> float:
    """In a process of its own: by how much the work raises its peak."""
    fit, predict = work(svm_core if is_ours else svm, name)
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before = _peak()
    with threadpool_limits(1):
        fit()
        predict()
    return _peak() - before


def _peak() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main() -> int:
    warnings.simplefilter("ignore")
    report, ratios, fits = Report(), [], []
    chosen = [name for name in SHAPES if any(word in name for word in sys.argv[1:] or [""])]
    with threadpool_limits(1):
        for name in chosen:
            tries = 2 if name in MEMORY or "200 classes" in name else 7
            times = in_turns(*work(svm_core, name), *work(svm, name), tries=tries)
            ours, theirs = sum(times[:2]), sum(times[2:])
            ratios.append(ours / theirs)
            fits.append(times[0] / times[2])
            title = f"{name}: {ours:.1f} ms; the fit alone {fits[-1]:.2f}"
            report.at_most(
                f"{title:60}", ratios[-1], 2 if name.startswith("LinearSVC on text") else 1.5
            )
    report.at_most(f"the median; of the fits alone {median(fits):.2f}", median(ratios), 1)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in MEMORY if "memory" in sys.argv or not sys.argv[1:] else []:
            ours, theirs = pool.map(megabytes, (True, False), (name, name))
            report.at_most(f"{name}: MB, beside their {theirs:.0f}", ours, round(2 * theirs + 50))
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
