"""Filling gaps, one-hot encoding and scaling, learnt from the training rows alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core import InvalidInput
from svm_core.arrays import DENSE_ENTRIES, Rows, Vector, as_rows
from svm_lab.data.choices import Filling, Scaling
from svm_lab.data.datasets import Dataset


@dataclass(frozen=True)
class Recipe:
    scaling: Scaling = "[−1, 1]"
    filling: Filling = "median"

    def scaler(self, is_wide: bool) -> tuple[str, dict[str, Any]]:
        """Its class in `sklearn.preprocessing`, and the arguments. Shifting wide, sparse rows would
        fill in their zeros, so they are only stretched.
        """
        if self.scaling == "none":
            return "FunctionTransformer", {}  # which by default changes nothing
        if self.scaling == "unit variance":
            return "StandardScaler", {"with_mean": not is_wide}
        if is_wide:
            return "MaxAbsScaler", {}
        return "MinMaxScaler", {"feature_range": (-1 if self.scaling == "[−1, 1]" else 0, 1)}


class Preparation:
    def __init__(self, recipe: Recipe, training: Dataset) -> None:
        from sklearn import compose, impute, pipeline, preprocessing  # slow to load

        name, arguments = recipe.scaler(training.is_wide)
        self._steps = getattr(preprocessing, name)(**arguments)
        if not training.is_wide:
            filler = impute.SimpleImputer(strategy=recipe.filling, keep_empty_features=True)
            categories = training.columns("category")
            if len(training) * training.X[categories].nunique().sum() > DENSE_ENTRIES:
                raise InvalidInput("The categories make too many features. Ignore some columns.")
            encoder = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
            self._steps = compose.ColumnTransformer(
                [
                    (
                        "numbers",
                        pipeline.make_pipeline(filler, self._steps),
                        training.columns("number"),
                    ),
                    ("categories", encoder, categories),
                ]
            )
        self._steps.fit(training.X)
        self._training = training

    def __call__(self, data: Dataset) -> Rows:
        return as_rows(self._steps.transform(data.X))

    def in_numbers(self) -> tuple[Vector, Vector, Vector]:
        """For each column of numbers: what fills a gap, and then x · stretch + shift."""
        scaler, (fills, count) = self._steps, (np.zeros(0), self._training.X.shape[1])
        if not self._training.is_wide:
            if not (count := len(self._training.columns("number"))):
                return fills, fills, fills
            filler, scaler = self._steps.named_transformers_["numbers"]
            fills = filler.statistics_
        if hasattr(scaler, "min_"):
            return fills, scaler.scale_, scaler.min_
        stretch = 1 / getattr(scaler, "scale_", np.ones(count))
        return fills, stretch, -stretch * (scaler.mean_ if getattr(scaler, "with_mean", 0) else 0)

    def feature_names(self, positions: list[int]) -> list[str]:
        if self._training.is_wide:
            return [f"feature {index}" for index in positions]
        names = [name if level is None else f"{name} = {level}" for name, level in self._features()]
        return [names[position] for position in positions]

    def feature_columns(self) -> list[int]:
        """The position in the table of the column that each feature comes from."""
        return [self._training.X.columns.get_loc(name) for name, _ in self._features()]

    def _features(self) -> Iterator[tuple[str, str | None]]:
        data = self._training
        yield from ((name, None) for name in data.columns("number"))
        for name in data.columns("category"):
            yield from ((name, level) for level in sorted(set(data.X[name])))
