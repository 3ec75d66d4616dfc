"""Train a machine, with the flags and the model file of LIBSVM's svm-train."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from svm_core import SVC, SVR, InvalidInput
from svm_lab.cli import files, scores, training
from svm_lab.cli.flags import Flag, one_of, parse, whole
from svm_lab.data import models, svmlight

FLAGS = {
    "-s": Flag("0 classification (default), 3 regression", "0", one_of("0", "3")),
    "-t": Flag("0 linear, 1 polynomial, 2 RBF (default), 3 tanh", "2", one_of(*"0123")),
    "-d": Flag("degree; default 3", 3, whole),
    "-g": Flag("gamma; default 1 / the largest index", 0.0),
    "-r": Flag("coef0; default 0", 0.0),
    "-c": Flag("C; default 1", 1.0),
    "-p": Flag("epsilon of regression; default 0.1", 0.1),
    "-b": Flag("1 fits probabilities", "0", one_of("0", "1")),
    "-wN": Flag("multiplies C for the label N, as in -w-1 5"),
    "-v": Flag("cross-validates with this many folds, and writes no model", None, whole),
    "-q": Flag("quiet", False, None),
    **{name: Flag("accepted, with no effect: the solver is exact") for name in ("-e", "-m", "-h")},
}


def run(arguments: Sequence[str]) -> None:
    flags, (source, *named) = parse(arguments, "train [flags] TRAIN [MODEL]", FLAGS)
    target, is_regression = named[0] if named else Path(f"{source.name}.model"), flags["-s"] == "3"
    if is_regression and flags["-b"] == "1":
        raise InvalidInput("-b 1 is for classification only.")
    if flags["-v"] is None:
        files.require_writable(target, source)
    rows = files.read_text(source, svmlight.read)
    gamma = flags["-g"] or 1 / max(1, rows.X.shape[1] - 1)
    kernel = training.kernel_of(flags["-t"], flags["-d"], gamma, gamma, flags["-r"])
    machine: SVC | SVR = SVR(kernel, flags["-c"], flags["-p"])
    if not is_regression:
        labels = training.class_labels(rows, "-s 3")
        machine = SVC(kernel, flags["-c"], flags["-wN"], probability=flags["-b"] == "1")

    if flags["-v"] is not None:
        with training.watched(flags["-q"]):
            predicted = training.cross_validated(machine, rows, flags["-v"])
        if is_regression:
            print(scores.regression(predicted, rows.labels, "Cross Validation ", ""))
        else:
            print(f"Cross Validation Accuracy = {100 * np.mean(predicted == rows.labels):g}%")
        return
    with training.watched(flags["-q"]):
        if isinstance(machine, SVC):
            machine, model = training.fit_classifier(machine, rows, labels)
        else:
            model = models.from_scorer(machine.fit(rows.X, rows.labels), rows.X)
    files.write_atomically(target, models.to_text(model).encode())
    training.report(machine, model, flags["-q"])
