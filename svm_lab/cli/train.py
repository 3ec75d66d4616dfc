"""Train a machine, with the flags and the model file of LIBSVM's svm-train."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from svm_core import SVC, SVR, InvalidInput, Kernel, NuSVC, NuSVR, OneClassSVM
from svm_lab.cli import files, outputs, scores, training
from svm_lab.cli.flags import FORCE, Flag, no_effect, one_of, parse, whole
from svm_lab.cli.notes import warn
from svm_lab.tables import models, precomputed, svmlight
from svm_lab.tables.svmlight import SparseRows

FLAGS = {
    "-s": Flag(
        "0 C-SVC (default), 1 nu-SVC, 2 one-class, 3 regression, 4 nu-regression",
        "0",
        one_of(*"01234"),
    ),
    "-t": Flag(
        "0 linear, 1 polynomial, 2 RBF (default), 3 tanh, 4 precomputed", "2", one_of(*"01234")
    ),
    "-d": Flag("degree; default 3", 3, whole),
    "-g": Flag("gamma; default 1 / the largest index", 0.0),
    "-r": Flag("coef0; default 0", 0.0),
    "-c": Flag("C of -s 0, 3 and 4; default 1", 1.0),
    "-n": Flag("nu of -s 1, 2 and 4; default 0.5", 0.5),
    "-p": Flag("epsilon of regression; default 0.1", 0.1),
    "-b": Flag("1 fits probabilities", "0", one_of("0", "1")),
    "-wN": Flag("multiplies C for the label N, as in -w-1 5"),
    "-v": Flag("cross-validates with this many folds, and writes no model", None, whole),
    "-q": Flag("quiet", False, None),
    **no_effect("-e", "-m", "-h"),
    "--force": FORCE,
}


def run(arguments: Sequence[str]) -> None:
    flags, (source, *named) = parse(arguments, "train [flags] TRAIN [MODEL]", FLAGS)
    target = named[0] if named else Path(f"{source.name}.model")
    if flags["-s"] in "234" and flags["-b"] == "1":
        raise InvalidInput("-b 1 is for classification only.")
    if flags["-v"] is None:
        files.require_writable(target, source)
        outputs.require_model(target, flags["--force"])
    rows = files.read_text(source, partial(_read, flags["-t"] == "4"))
    kernel = _kernel(flags, rows)
    machine = _machine(flags, kernel, rows)
    training.mention_if_indefinite(kernel, rows.X)

    if flags["-v"] is not None:
        with training.watched(flags["-q"]):
            predicted = training.cross_validated(machine, rows, flags["-v"])
        if isinstance(machine, SVR | NuSVR):
            print(scores.regression(predicted, rows.labels, "Cross Validation ", ""))
        else:
            print(f"Cross Validation Accuracy = {100 * np.mean(predicted == rows.labels):g}%")
        return
    with training.watched(flags["-q"]):
        if isinstance(machine, SVC | NuSVC):
            machine, model = training.fit_classifier(machine, rows)
        else:
            model = models.from_scorer(machine.fit(rows.X, rows.labels), rows.X)
    files.write_atomically(target, models.to_text(model).encode())
    training.report(machine, model, flags["-q"])


def _read(is_precomputed: bool, text: str) -> SparseRows:
    rows = svmlight.read(text, compact=True)
    if is_precomputed:
        precomputed.require_training_matrix(rows)
    return rows


def _kernel(flags: dict[str, Any], rows: SparseRows) -> Kernel:
    if flags["-t"] == "4":
        return precomputed.Numbered()
    gamma = flags["-g"] or 1 / max(1, rows.X.shape[1] - 1)
    return training.kernel_of(flags["-t"], flags["-d"], gamma, gamma, flags["-r"])


def _machine(flags: dict[str, Any], kernel: Kernel, rows: SparseRows) -> training.Predictor:
    if flags["-wN"] and flags["-s"] != "0":
        warn("-w has no effect: as in LIBSVM, only -s 0 has class weights.")
    if flags["-s"] == "2":
        return OneClassSVM(kernel, flags["-n"])
    if flags["-s"] == "3":
        return SVR(kernel, flags["-c"], flags["-p"])
    if flags["-s"] == "4":
        return NuSVR(kernel, flags["-c"], flags["-n"])
    labels = training.class_labels(rows, "-s 3")
    probability = flags["-b"] == "1"
    if flags["-s"] == "1":
        return NuSVC(kernel, flags["-n"], probability=probability)
    for label in flags["-wN"].keys() - labels:
        warn(f"-w{label} has no effect: no row has the label {label}.")
    weights = {label: weight for label, weight in flags["-wN"].items() if label in labels}
    return SVC(kernel, flags["-c"], weights, probability=probability)
