"""Searches, sparse text and real tables beside scikit-learn: part of `make benchmark`.

The rows that use the LIBSVM guide's data run only if SVM_LAB_OUTSIDE_DATA names a folder with it.
"""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from engine import in_turns, peer, sample
from report import Report
from sklearn import datasets, svm
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import MinMaxScaler
from threadpoolctl import threadpool_limits

from svm_core import RBF, SVC, Kernel, Linear, LinearSVC, grid_search

OUTSIDE = os.environ.get("SVM_LAB_OUTSIDE_DATA")
POWERS = [2.0**k for k in range(-4, 5)]


class LinearByRows(Linear):
    """Without the product X(Xᵀa), the solver takes no gradient steps."""

    def fast_product(self, points: Any) -> None:
        return None


def grid(report: Report, name: str, X: Any, y: Any) -> None:
    search = GridSearchCV(svm.SVC(), {"C": POWERS, "gamma": POWERS}, cv=5, refit=False)
    ours, theirs = in_turns(partial(grid_search, X, y, POWERS, POWERS), partial(search.fit, X, y))
    report.ratio(f"9×9×5 grid: {name}", ours, theirs, 3)


def fit_and_predict(
    report: Report,
    name: str,
    kernel: Kernel,
    X: Any,
    y: Any,
    X_test: Any,
    target: float = 0.67,
) -> None:
    """The usual target is at most 1.5× its time."""

    def once(svc: Any) -> None:
        svc.fit(X, y).predict(X_test)

    ours, theirs = in_turns(partial(once, SVC(kernel)), partial(once, peer(kernel, 1)), tries=7)
    report.ratio(f"fit and predict: {name}", ours, theirs, target)


def sparse_text(report: Report, name: str, X: Any, y: Any) -> None:
    machines = SVC(Linear()), peer(Linear(), 1), SVC(LinearByRows())
    ours, libsvm, by_rows = in_turns(*(partial(each.fit, X, y) for each in machines))
    report.ratio(f"sparse text fit: {name}", ours, libsvm, 8)
    report.ratio("  against ours without gradient steps", ours, by_rows, 2)
    for loss in ("squared_hinge", "hinge"):
        kinds: list[Any] = [LinearSVC, svm.LinearSVC]
        fits = (partial(kind(loss=loss).fit, X, y) for kind in kinds)
        ours, liblinear = in_turns(*fits, tries=7)
        report.ratio(f"  LinearSVC, {loss}, against LIBLINEAR", ours, liblinear, 0.5)


def load(*names: str) -> list[Any]:
    loaded: list[Any] = datasets.load_svmlight_files([Path(OUTSIDE or "") / name for name in names])
    for X in loaded[::2]:  # scikit-learn's SVC takes only 32-bit indices
        X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
    return loaded


def train_many_rows() -> tuple[float, float]:
    """In a process of its own: the seconds, and its peak memory in MB."""
    X, y = load("a1a.t")
    start = time.process_time()
    with threadpool_limits(1):
        svc = SVC(RBF(1 / 123)).fit(X, y)
        assert svc.converged_ and svc.score(X, y) > 0.84
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def outside(report: Report) -> None:
    questions = pd.read_csv(Path(OUTSIDE or "") / "trec_questions_train.csv")
    words = TfidfVectorizer().fit_transform(questions.iloc[:, 0])
    sparse_text(report, "TREC questions", words, questions.iloc[:, -1] == questions.iloc[0, -1])
    sparse_text(report, "Reuters", *load("svmlight_example1_train.dat"))
    X, y, X_test, _ = load("svmguide1", "svmguide1.t")
    X, X_test = X.toarray(), X_test.toarray()
    fit_and_predict(report, "svmguide1, raw", RBF(0.25), X, y, X_test)
    scaler = MinMaxScaler((-1, 1)).fit(X)
    fit_and_predict(
        report, "svmguide1, scaled", RBF(0.25), scaler.transform(X), y, scaler.transform(X_test)
    )
    X, y, X_test, _ = load("a1a", "a1a.t")
    fit_and_predict(report, "a1a", RBF(1 / 119), X, y, X_test)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seconds, megabytes = pool.submit(train_many_rows).result()
    report.at_most(f"30,956 rows in {seconds:.0f} s: peak MB", megabytes, 1500)


def main() -> int:
    report = Report()
    with threadpool_limits(1):
        grid(report, "moons, n = 200", *sample("moons", 200, seed=0))
        X, y = datasets.load_breast_cancer(return_X_y=True)
        grid(report, "breast cancer", MinMaxScaler((-1, 1)).fit_transform(X), y)
        if OUTSIDE:
            outside(report)
        else:
            print("Some rows are left out: SVM_LAB_OUTSIDE_DATA is not set.")
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
