"""Train a machine, with the flags of SVM-light's svm_learn and of SVMseq."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from svm_core import (
    SVC,
    SVR,
    InformationDiffusion,
    InvalidInput,
    Kernel,
    Normalized,
    RankSVM,
    Subsequence,
    SubsetTree,
)
from svm_core.arrays import Rows
from svm_lab.cli import files, training
from svm_lab.cli.flags import Flag, one_of, parse, whole
from svm_lab.data import lines, models, svmlight

FLAGS = {
    "-z": Flag("c classification (default), r regression, p ranking by qid", "c", one_of(*"crp")),
    "-c": Flag("C; default, and for 0, 1 / (mean ‖Φ(x) − Φ(0)‖)²", 0.0),
    "-t": Flag(
        "0 linear (default), 1 polynomial, 2 RBF, 3 tanh, 4 information diffusion",
        "0",
        one_of(*"01234"),
    ),
    "-d": Flag("degree; default 3. With -t 4 it has no effect", 3, whole),
    "-g": Flag("gamma of the RBF kernel, or t of -t 4; default 1", 1.0),
    "-s": Flag("scale of the polynomial and tanh kernels; default 1", 1.0),
    "-r": Flag("their constant; default 1", 1.0),
    "-w": Flag("epsilon of regression; default 0.1", 0.1),
    "--string-lambda": Flag("subsequence kernel on lines of label and text: λ; default 0.5"),
    "--string-maxn": Flag("its longest subsequence; default 3", None, whole),
    "--tree-lambda": Flag("tree kernel on lines of label and bracketed tree: λ"),
    "--normalize": Flag("divides K(u, v) by √(K(u, u) K(v, v))", False, None),
    "--sigmoid": Flag("fits probabilities, which classify then writes", False, None),
}


def run(arguments: Sequence[str]) -> None:
    flags, (source, *named) = parse(arguments, "learn [flags] TRAIN [MODEL]", FLAGS)
    target = named[0] if named else Path("svm_model")
    if flags["--sigmoid"] and flags["-z"] != "c":
        raise InvalidInput("--sigmoid is for classification only.")
    files.require_writable(target, source)
    kernel = _kernel(flags)
    rows = files.read_text(source, partial(lines.read, kernel))
    C = flags["-c"] or usual_C(kernel, kernel.accept(rows.X))
    machine: training.Machine
    with training.watched():
        if flags["-z"] == "c":
            _require_signs(rows)
            svc = SVC(kernel, C, probability=flags["--sigmoid"])
            machine, model = training.fit_classifier(svc, rows, training.class_labels(rows, "-z r"))
        else:
            if flags["-z"] == "r":
                machine = SVR(kernel, C, flags["-w"]).fit(rows.X, rows.labels)
            else:
                machine = RankSVM(kernel, C).fit(rows.X, rows.labels, rows.queries)
            model = models.from_scorer(machine, rows.X)
    files.write_atomically(target, models.to_text(model).encode())
    if not flags["-c"]:
        print(f"Default C = {C:.6g}")
    training.report(machine, model, quiet=False)


def _kernel(flags: dict[str, Any]) -> Kernel:
    decay, length, tree = (
        flags[f"--{name}"] for name in ("string-lambda", "string-maxn", "tree-lambda")
    )
    is_string = decay is not None or length is not None
    if is_string + (tree is not None) + (flags["-t"] != "0") > 1:
        raise InvalidInput("Choose one kernel: -t, the --string flags, or --tree-lambda.")
    kernel: Kernel
    if is_string:
        kernel = Subsequence(3 if length is None else length, 0.5 if decay is None else decay)
    elif tree is not None:
        kernel = SubsetTree(tree)
    elif flags["-t"] == "4":
        kernel = InformationDiffusion(flags["-g"])
    else:
        kernel = training.kernel_of(flags["-t"], flags["-d"], flags["-s"], flags["-g"], flags["-r"])
    return Normalized(kernel) if flags["--normalize"] else kernel


def usual_C(kernel: Kernel, X: Rows) -> float:
    with np.errstate(over="ignore", invalid="ignore"):
        squares = kernel.diagonal(X)
        if not lines.takes_text(kernel):  # for texts, Φ of nothing is 0
            origin = 0 * X[:1]
            squares += kernel.diagonal(origin) - 2 * kernel(origin, X)[0]
        mean = float(np.sqrt(np.maximum(squares, 0)).mean())
    if not 1e-150 < mean < 1e150:
        raise InvalidInput("These rows and this kernel give no default C. Set one with -c.")
    return 1 / mean**2


def _require_signs(rows: svmlight.SparseRows) -> None:
    if len(odd := np.flatnonzero(np.abs(rows.labels) != 1)):
        label = rows.labels[odd[0]]
        why = "To SVM-light, 0 means unlabelled." if label == 0 else "For regression, give -z r."
        raise InvalidInput(
            f"Line {rows.lines[odd[0]]}: the label is {label:g}, but learn takes +1 and -1. {why} "
            "`svm-lab train` takes any classes."
        )
