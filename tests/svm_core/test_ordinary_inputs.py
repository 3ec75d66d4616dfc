"""What people really pass: tables, texts in a column, labels of another type, and gaps."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from svm_core import (
    RBF,
    SVC,
    SVR,
    InvalidInput,
    Linear,
    NuSVC,
    OneClassSVM,
    RankSVM,
    Subsequence,
    SubsetTree,
    grid_search,
    leave_one_out,
)
from svm_core.kernels.parsing import parse

TABLE = pd.DataFrame({"h": [0, 1, 4, 5], "w": [9, 8, 1, 0]})
X = TABLE.to_numpy()


@pytest.mark.parametrize("machine", [SVC, NuSVC, SVR, OneClassSVM, RankSVM])
def test_columns_are_held_to_their_names(machine):
    fitted = machine().fit(TABLE, [0, 0, 1, 1])
    with pytest.raises(InvalidInput, match="X has 'w', 'h', but the order must be 'h', 'w'"):
        fitted.predict(TABLE[["w", "h"]])
    with pytest.raises(InvalidInput, match=r"lacks 'w'\. X adds 'v'"):
        fitted.predict(TABLE.rename(columns={"w": "v"}))
    assert fitted.predict(X) == approx(fitted.predict(TABLE))


@pytest.mark.parametrize("form", [pd.DataFrame, pd.Series, np.array, lambda t: np.c_[t]])
def test_a_column_of_texts_is_its_texts(form):
    svc = SVC(Subsequence(), 10).fit(form(["cat", "cart", "dog"]), pd.DataFrame({"y": list("aab")}))
    assert svc.predict(form(["dot", "car", "cat"])).tolist() == list("baa")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SVC().fit(X, list("0011")).score(X, [0, 0, 1, 1]), "types differ.*'0'.* 0"),
        (lambda: SVC().fit(X, [0, 0, 1, 1]).score(X, pd.Series(list("0011"))), "types differ"),
        (lambda: SVC().fit(X, list("aabb")).score(X, np.array(list("aabb"), "S")), "types differ"),
        (lambda: SVC().fit(X, [0.11, 0.52, 0.93, 1.4]), "continuous.*SVR"),
        (lambda: NuSVC().fit(X, pd.Series([0.11, 0.52, 0.93, 1.4], dtype=object)), "SVR"),
        (lambda: grid_search(X, [0.11, 0.52, 0.93, 1.4], [1], [1], 2), "SVR"),
        (lambda: SVC().fit(X, pd.Series(["a", "a", pd.NA, "b"], dtype="string")), "in row 2"),
        (lambda: SVC().fit(X, pd.Series([True, pd.NA, False, False], dtype="boolean")), "in row 1"),
        (lambda: SVC().fit(X, ["a", "a", "b", np.nan]), "missing label .* in row 3"),
        (lambda: SVR().fit(X, [1, pd.NA, 2, 3]), "in row 1"),
        (lambda: RankSVM().fit(X, [1, 2, 1, 2], ["q", "q", None, "r"]), "query .* in row 2"),
        (lambda: SVC().fit(X, [0, 0, 1, 1]).score(X, [0, 0, 1, pd.NA]), "in row 3"),
        (lambda: SVC().fit([[0, 1], [pd.NA, 2]], [0, 1]), r"X\[1\] has a missing"),
        (lambda: SVC().fit(TABLE.assign(sex=list("mfmf")), [0, 0, 1, 1]), r"X\[0\] has “m”"),
        (lambda: SVC(Subsequence()).fit(TABLE.astype(str), [0, 1]), "one column of strings"),
        (lambda: SVC().fit(X, list("aabb"), [1, 1, 0, 0]), "class 'b' has no weight"),
        (lambda: SVC(class_weight={"c": 0}).fit(X, list("aabc")), "class 'c' has no weight"),
        (lambda: RBF()(X[:, :1], X), "the same features"),
        (lambda: SVC(Linear).fit(X, list("aabb")), "with brackets"),
        (lambda: parse("|BT| (A b) |BT| (A c) |ET|"), "no forest"),
        (lambda: parse("|BT| (A b) |ET| 1:0.5 |EV|"), "no vector"),
        (lambda: parse("|BT| (A b |ET|"), "position 6 is never closed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_go_wrong_in_silence_is_refused_by_name(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.1), Linear() + RBF(0.1)])
@pytest.mark.parametrize("copies", [1, 5])
def test_a_kernel_can_be_called_on_tables_and_lists(kernel, copies):
    A = np.tile(X, copies) * copies**3
    assert kernel(pd.DataFrame(A[:3]).add_prefix("x"), A.tolist()) == approx(kernel(A[:3], A))
    assert kernel(A[:3].tolist(), pd.DataFrame(A)) == approx(kernel(A[:3], A))


def test_fractions_that_repeat_stay_classes():
    assert SVC().fit(X, [0.5, 0.5, 1.5, 1.5]).score(X, [0.5, 0.5, 1.5, 1.5]) == 1
    assert SVC().fit(X[:2], [0.5, 1.5]).classes_.tolist() == [0.5, 1.5]
    line, labels = [[0], [1], [5], [6], [20]], [0.5, 0.5, 1.5, 1.5, 2.5]
    assert leave_one_out(SVC(Linear(), 10), line, labels).tolist() == [0.5, 0.5, 1.5, 1.5, 1.5]


@pytest.mark.parametrize("name", ["width_", "w_norm_", "alpha_", "b_", "certificate_"])
def test_with_three_classes_a_two_class_figure_points_to_the_machines(name):
    svc = SVC().fit(X, list("aabc"))
    with pytest.raises(AttributeError, match=f"{name} belongs to each of the 3 .* machines_"):
        getattr(svc, name)
    with pytest.raises(AttributeError, match=r"decision_grid .* machines_"):
        svc.decision_grid(np.arange(2.0), np.arange(2.0))
    assert getattr(svc.machines_[0], name) is not None
    with pytest.raises(AttributeError, match="not been fitted"):
        getattr(SVC(), name)


def test_a_refused_fit_leaves_the_earlier_one():
    svc = SVC(Linear(), np.inf).fit(X, list("aabb"))
    with pytest.raises(InvalidInput):
        svc.fit([[0], [1], [2]], list("xyx"))
    assert svc.predict(X).tolist() == list("aabb")


def test_trees_are_read_as_treebanks_and_svm_light_tk_write_them():
    assert str(parse(" |BT| (S (NP a) (VP b)) |ET| # a remark")) == "(S (NP a) (VP b))"
    wrapped = "( (S (NP a) (VP b)) (. .) )"
    assert parse(wrapped).words == ["a", "b", "."]
    # NP, VP and the stop root one fragment each, S has 2 × 2, and the bracket (1 + 4) × (1 + 1).
    assert SubsetTree(1)([wrapped], [wrapped]).item() == 3 + 4 + 10
