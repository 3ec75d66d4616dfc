"""From a table to a verdict, against scikit-learn's own pipeline."""

import csv
import io

import numpy as np
import pytest
from pytest import approx
from sklearn import pipeline, preprocessing, svm
from sklearn.model_selection import GridSearchCV

from svm_lab.data import datasets, tables
from svm_lab.data.preparation import Recipe
from svm_lab.scenes.scene import checked
from svm_lab.studies import charts, handouts
from svm_lab.studies.sources import SOURCES
from svm_lab.studies.study import Evaluation, Setting, Study, compare_scalings, search
from svm_lab.views.figures import drawn

RANDOM = np.random.RandomState(0)
WIDE = "".join(
    f"{k % 2} {k % 2 + 1}:2 {RANDOM.randint(3, 900)}:{k % 7 + 1}\n" for k in range(60)
).encode()
HOSTILE = "a\"'{x},<b>$y$,=cmd\n" + "".join(
    f"{k},{k % 5},{'=1+1' if k > 9 else '[a](b)'}\n" for k in range(20)
)


def study_of(content):
    table = tables.read(SOURCES[content].content() if content in SOURCES else content)
    label = table.usual_label
    data = datasets.build(
        table, label, datasets.usual_task(table[label]), datasets.usual_roles(table)
    )
    return Study.of(data, None, seed=0)


def test_the_split_is_stratified_and_shares_no_row():
    study = study_of("penguins")
    assert sorted([*study.training.lines, *study.test.lines]) == list(range(2, 346))
    assert np.unique(study.test.y, return_counts=True)[1] == approx(
        [152 / 4, 68 / 4, 124 / 4], abs=1
    )


def test_too_many_rows_become_a_stratified_sample():
    study = study_of(
        (
            "x,label\n" + "".join(f"{k % 97},{'b' if k % 10 else 'a'}\n" for k in range(9000))
        ).encode()
    )
    assert (study.available, len(study.training)) == (6750, 5000)
    assert (study.training.y == "a").sum() == approx(500, abs=1)


def test_the_search_scales_inside_each_fold_as_a_pipeline_does():
    study, Cs, gammas = study_of("cancer"), [0.25, 8.0], [0.125, 2.0]
    steps = pipeline.make_pipeline(preprocessing.MinMaxScaler((-1, 1)), svm.SVC(tol=1e-9))
    theirs = GridSearchCV(steps, {"svc__C": Cs, "svc__gamma": gammas}).fit(
        study.training.X, study.training.y
    )
    shares = []
    assert search(study, Recipe(), Setting(), Cs, gammas, shares.append).ravel() == approx(
        theirs.cv_results_["mean_test_score"]
    )
    assert shares == approx(np.arange(1, 11) / 10)
    assert search(study, Recipe("none"), Setting(), Cs, gammas).max() < 0.7


@pytest.mark.parametrize(
    ("source", "recipe", "setting"),
    [
        ("penguins", Recipe(), Setting(gamma=4, balanced=True)),
        ("iris", Recipe("none"), Setting(linear=True)),
        ("cancer", Recipe("unit variance"), Setting(gamma=0.1)),
        ("heart", Recipe("[0, 1]"), Setting(C=4)),
        ("concrete", Recipe(filling="mean"), Setting(C=8, gamma=0.5)),
        ("senses", Recipe(), Setting(linear=True)),
        (WIDE, Recipe(), Setting(linear=True)),
        (HOSTILE.encode(), Recipe(), Setting()),
    ],
    ids=[*SOURCES, "wide", "hostile names"],
)
def test_the_script_reproduces_the_predictions_and_every_chart_draws(
    source, recipe, setting, capsys
):
    result, script = Evaluation(study_of(source), recipe, setting), {"__name__": "script"}
    exec(handouts.script(result), script)
    is_quantity = source == "concrete"
    assert script["main"]().tolist() == (
        approx(result.predicted, abs=1e-3) if is_quantity else result.predicted.tolist()
    )
    assert float(capsys.readouterr().out.split()[-1]) == approx(result.scores()[0], abs=1e-5)
    pictures = [(charts.predicted_against_true if is_quantity else charts.confusion)(result)]
    pictures += [charts.weight_bars(result, 0, "")] if setting.linear else []
    assert all(drawn(picture, "svg", "paper", True).startswith(b"<?xml") for picture in pictures)


def test_a_sample_keeps_the_commonest_classes():
    sample = study_of("penguins").sample(100, classes=2)  # of 152, 124 and 68 birds
    assert len(sample) == 100 and set(sample.y) == {"Adelie", "Gentoo"}
    assert (sample.y == "Adelie").mean() == approx(152 / 276, abs=0.02)


def test_unscaled_rows_also_get_a_gamma_that_suits_them():
    scores = compare_scalings(study_of("penguins"), Recipe(), id)
    assert scores["none"] + 0.1 < scores["none, γ to suit"] < scores["[−1, 1]"] - 0.1
    assert len(compare_scalings(study_of("heart"), Recipe(), id)) == 4  # which come scaled


def test_the_baseline_and_the_weights():
    result = Evaluation(study_of("cancer"), Recipe("none"), Setting(linear=True, C=0.01))
    assert result.scores()[1] == approx(357 / 569, abs=0.01)
    theirs = svm.SVC(kernel="linear", C=0.01, tol=1e-6).fit(
        result.study.training.X, result.study.training.y
    )
    assert result.weights(0) == approx(theirs.coef_[0], abs=3e-3)  # LIBSVM keeps K in float32


def test_a_users_names_stay_text_in_predictions_and_in_the_playground():
    study = study_of(HOSTILE.encode())
    rows = list(
        csv.reader(io.StringIO(handouts.predictions_csv(Evaluation(study, Recipe(), Setting()))))
    )
    assert rows[0] == ["line", "'=cmd", "predicted"] and rows[-1][1] == "'=1+1" and len(rows) == 6
    data = checked(handouts.excerpt(study.training, tuple(study.training.X), "=1+1", None))
    assert data.axes[1] == "‹b>$y$ (standardised)" and data.classes == ("the rest", "=1+1")
    assert np.array(data.points)[:, :2].std(axis=0) == approx(1, abs=1e-3)
