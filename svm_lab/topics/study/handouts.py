"""What a user takes away from a study: predictions, a script, and points for the Playground."""

import math

import numpy as np

from svm_lab.data import writers
from svm_lab.data.datasets import Dataset
from svm_lab.drawing.wording import counted, shortened
from svm_lab.plane import sources
from svm_lab.plane.scene import MAX_POINTS, MAX_TEXT, Data
from svm_lab.topics.study.study import EPSILON, Evaluation

SCRIPT = '''"""A study from SVM Lab, in scikit-learn. The rows are at the end of this file."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import compose, impute, pipeline, preprocessing, svm

nan = np.nan


def main():
    prepare = {prepare}
    # {remark}
    machine = {machine}
    model = pipeline.make_pipeline(prepare, machine).fit(features(TRAINING), labels(TRAINING))
    predicted = model.predict(features(TEST))
    if known := [row for row in TEST if row[-1] is not None]:
        print("{measure} on the test rows:", model.score(features(known), labels(known)))
    return predicted


def features(rows):
{features}


def labels(rows):
    return np.array([row[-1] for row in rows])


# Each row ends with its label.
TRAINING = [
{training}
]
TEST = [
{test}
]

if __name__ == "__main__":
    main()
'''
BY_COLUMN = """compose.make_column_transformer(
        (
            pipeline.make_pipeline(
                impute.SimpleImputer(strategy={filling!r}, keep_empty_features=True),
                {scaler},
            ),
            {numbers!r},
        ),
        (preprocessing.OneHotEncoder(handle_unknown="ignore"), {categories!r}),
        sparse_threshold=0,
    )"""
TABLE = "    return pd.DataFrame([row[:-1] for row in rows], columns={names!r})"
SPARSE = """    X = sparse.lil_matrix((len(rows), {width}))
    for i, (values, _) in enumerate(rows):
        X[i, list(values)] = list(values.values())
    return X.tocsr()"""


def predictions_csv(result: Evaluation) -> str:
    test = result.study.test

    def text(value: object) -> str:
        return value if isinstance(value, str) else "" if value != value else writers.exactly(value)  # type: ignore[arg-type]

    rows = zip(test.lines, test.y, result.predicted, strict=True)
    return writers.spreadsheet_text(
        [("line", test.label, "predicted"), *((str(n), text(y), text(p)) for n, y, p in rows)]
    )


def script(result: Evaluation) -> str:
    """A user's text appears only inside Python's own literals."""
    data, setting = result.study.training, result.setting
    name, arguments = result.recipe.scaler(data.is_wide)
    prepare = f"preprocessing.{name}({', '.join(f'{k}={v!r}' for k, v in arguments.items())})"
    features = SPARSE.format(width=data.X.shape[1])
    if not data.is_wide:
        numbers, categories = data.columns("number"), data.columns("category")
        prepare = BY_COLUMN.format(
            filling=result.recipe.filling, scaler=prepare, numbers=numbers, categories=categories
        )
        features = TABLE.format(names=list(data.X))
    kernel = 'kernel="linear"' if setting.linear else f"gamma={setting.gamma!r}"
    if data.task == "classes":
        weights = ', class_weight="balanced"' * setting.balanced
        machine = f"svm.SVC({kernel}, C={setting.C!r}{weights}, break_ties=True, tol=1e-6)"
    else:
        machine = (
            f"compose.TransformedTargetRegressor(\n        svm.SVR({kernel}, C={setting.C!r}, "
            f"epsilon={EPSILON}, tol=1e-6),\n        "
            f"transformer=preprocessing.StandardScaler(),\n    )"
        )
    return SCRIPT.format(
        prepare=prepare,
        remark=f"In SVM Lab: {result.caveat}"
        if result.caveat
        else "SVM Lab solves to the optimum, hence the small tol.",
        machine=machine,
        measure="Accuracy" if data.task == "classes" else "R2",
        features=features,
        training=_literal(data),
        test=_literal(result.study.test),
    )


def _literal(data: Dataset) -> str:
    if data.is_wide:
        X, ends = data.X, data.X.indptr
        spans = (slice(ends[i], ends[i + 1]) for i in range(len(data)))
        rows = [[dict(zip(X.indices[s].tolist(), X.data[s].tolist(), strict=True))] for s in spans]
    else:
        rows = data.X.to_numpy(dtype=object).tolist()
    labels = [y if known else None for y, known in zip(data.y.tolist(), data.labelled, strict=True)]
    return "\n".join(f"    {[*row, label]!r}," for row, label in zip(rows, labels, strict=True))


def excerpt(
    data: Dataset, columns: tuple[str, str], positive: str, negative: str | None
) -> tuple[Data, str]:
    """Two columns, standardised, for one class against another, or against the rest if None.
    Also a sentence on which rows those are.
    """
    values = data.X[list(columns)].to_numpy(dtype=float)
    wanted = (data.y == positive) | (data.y == negative) | (negative is None)
    whole = np.flatnonzero(wanted & ~np.isnan(values).any(axis=1))
    values, labels = values[whole[:MAX_POINTS]], data.y[whole[:MAX_POINTS]] == positive
    said = f"These classes have {counted(int(wanted.sum()), 'training row')}."
    if gaps := wanted.sum() - len(whole):
        said += f" Left out for a gap: {gaps:,}."
    if len(whole) > MAX_POINTS:
        said += f" The Playground takes a sample of {MAX_POINTS:,}."
    if len(values):
        spread = values.std(axis=0)
        values = (values - values.mean(axis=0)) / np.where(
            spread > 1e-12 * np.abs(values).max(axis=0), spread, math.inf
        )

    x, y, *names = (
        shortened(name, MAX_TEXT - 20) for name in (*columns, negative or "the rest", positive)
    )
    axes = f"{x} (standardised)", f"{y} (standardised)"
    return Data(
        sources.labelled(values, labels, (False, True)), axes=axes, classes=tuple(names)
    ), said
