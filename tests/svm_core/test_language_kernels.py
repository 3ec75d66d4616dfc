"""Each kernel against enumeration of its definition."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from scipy.linalg import expm

from svm_core import (
    SVC,
    SVR,
    CategoricalDiffusion,
    InformationDiffusion,
    InvalidInput,
    Normalized,
    Subsequence,
    SubsetTree,
    Substring,
    leave_one_out,
)
from svm_core.kernels.parsing import parse

RANDOM = np.random.RandomState(0)
STRINGS = ["".join(RANDOM.choice(list("abc"), RANDOM.randint(9))) for _ in range(14)]
CAT, DOG = "(NP (D the) (N cat))", "(NP (D the) (N dog))"


def gram(features):
    return np.array([[sum(a[u] * b[u] for u in a) for b in features] for a in features])


def subsequences(s, lengths, decay, gaps=True):
    features = Counter()
    for length in lengths:
        for at in itertools.combinations(range(len(s)), length):
            if gaps or at[-1] - at[0] + 1 == length:
                features[tuple(s[i] for i in at)] += decay ** (at[-1] - at[0] + 1)
    return features


@pytest.mark.parametrize(
    ("kernel", "definition"),
    [
        (Subsequence(3, 0.7), ((1, 2, 3), 0.7)),
        (Subsequence(4, 1), ((1, 2, 3, 4), 1)),
        (Subsequence(3, 0.3, exact_length=True), ((3,), 0.3)),
        (Substring(3), ((1, 2, 3), 1, False)),
    ],
    ids=str,
)
def test_strings_of_letters_and_of_words(kernel, definition):
    features = [subsequences(s, *definition) for s in STRINGS]
    expected, as_words = gram(features), [tuple(f"<{c}>" for c in s) for s in STRINGS]
    assert kernel(STRINGS, STRINGS) == approx(expected)
    assert kernel(as_words[:5], as_words[3:]) == approx(expected[:5, 3:])
    assert kernel.diagonal(kernel.accept(STRINGS)) == approx(expected.diagonal())
    some = sorted(sum(features, Counter()))
    assert kernel.features(some, STRINGS) == approx(
        np.array([[f[u] for f in features] for u in some])
    )


def test_the_published_string_values():
    assert Subsequence(2, 0.5).features(["ab"], ["abcacb"]).item() == 0.5**2 + 0.5**3 + 0.5**6
    assert Subsequence(2, 0.5)(["cat"], ["car", "cat"]).tolist() == [[0.5625, 0.890625]]
    assert Subsequence(2, 0.5, True)(["cat"], ["car", "cat"]).tolist() == [[0.0625, 0.140625]]
    sayings = ["science is organized knowledge"], ["wisdom is organized life"]
    cosines = [Normalized(Subsequence(n, 0.5, True))(*sayings).item() for n in (2, 3, 4)]
    assert cosines == approx([0.5798, 0.4785, 0.4389], abs=5e-5)
    assert Normalized(Subsequence(2, 0.5, True))(["a", "dog"], ["a", "dot"]) == approx(
        np.diag([0, 4 / 9])
    )


def random_tree(depth):
    if not depth or RANDOM.rand() < 0.2:
        return RANDOM.choice(["x", "A"])  # a word may be spelt like a label
    below = " ".join(random_tree(depth - 1) for _ in range(RANDOM.randint(1, 3)))
    return f"({RANDOM.choice(['A', 'B'])} {below})"


def fragments(tree, decay):
    """Every fragment as text, weighted by the root of decay for each of its productions."""
    rooted, features = [], Counter()
    for label, below in zip(tree.labels, tree.children, strict=True):
        options = [
            [f"<{tree.labels[k]}>", *rooted[k]] if tree.children[k] else [tree.labels[k]]
            for k in below
        ]
        rooted.append(
            [f"({label} {' '.join(parts)})" for parts in itertools.product(*options)]
            if below
            else []
        )
        for fragment in rooted[-1]:
            features[fragment] += decay ** (fragment.count("(") / 2)
    return features


@pytest.mark.parametrize("decay", [1, 0.4])
def test_trees(decay):
    trees = [parse(f"(S {random_tree(3)} {random_tree(2)})") for _ in range(25)]
    expected = gram([fragments(tree, decay) for tree in trees])
    assert SubsetTree(decay)(trees[:20], map(str, trees[4:])) == approx(expected[:20, 4:])
    assert SubsetTree(decay).by_node(trees[0], trees).sum(axis=0) == approx(expected[0])


def test_the_published_tree_values_and_a_treebanks_outer_brackets():
    assert SubsetTree(1)([CAT], [f"( {CAT} )", DOG]).tolist() == [[6, 3]]
    assert SubsetTree(0.5)([CAT], [CAT, DOG]).tolist() == [[2.125, 1.25]]


def test_a_deep_tree_does_not_recurse():
    deep = "".join(f"(N{k} " for k in range(200)) + "w" + ")" * 200
    assert SubsetTree(1)([deep], [deep]).item() == 200 * 201 / 2


def test_information_diffusion():
    X = np.array([[1, 0, 0], [0, 3, 0], [2, 2, 4], [0, 0, 0]])
    shares = X[:3] / X[:3].sum(axis=1, keepdims=True)
    expected = np.zeros((4, 4))
    for i, j in np.ndindex(3, 3):
        expected[i, j] = math.exp(
            -(math.acos(min(1, np.sqrt(shares[i] * shares[j]).sum())) ** 2) / 2
        )
    assert InformationDiffusion(2)(X, X) == approx(expected)
    wide = sparse.hstack([sparse.csr_array(X), sparse.csr_array((4, 9000))])
    assert InformationDiffusion(2)(wide, wide) == approx(expected)
    assert InformationDiffusion(1)(X[:1], X[1:2]).item() == approx(0.084805, abs=1e-6)


def test_categorical_diffusion_is_the_heat_kernel_of_its_graph():
    heat = np.kron(*(expm(0.3 * (np.ones((A, A)) - A * np.eye(A))) for A in (4, 3)))
    rows = list(np.ndindex(4, 3))
    K = CategoricalDiffusion(0.3, [4, 3])(rows, rows)
    assert heat / heat[0, 0] == approx(K) and K[0, 3] == approx(0.367100, abs=1e-6)


@pytest.mark.parametrize(
    ("kernel", "X"),
    [
        (Normalized(Subsequence(2)), ["aab", "aaa", "xyz", "xxy", "mno", "mmn"]),
        (Substring(2), [(word, word, last) for word in ("an", "ex", "me") for last in "yz"]),
        (SubsetTree(), [f"(S ({a} u) (Z {w}))" for a in "AXM" for w in "vw"]),
        (
            InformationDiffusion(1),
            [[9, 1, 0], [8, 0, 1], [0, 9, 1], [1, 8, 0], [0, 1, 9], [1, 0, 8]],
        ),
        (CategoricalDiffusion(0.3, (3, 3, 2)), [[k, k, j] for k in range(3) for j in range(2)]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_each_works_in_the_machines_like_any_other(kernel, X):
    y = list("ppqqrr")
    assert SVC(kernel, 100, probability=True).fit(X, y).predict(X).tolist() == y
    assert leave_one_out(SVC(kernel, 100), X[:4], y[:4]).tolist() == y[:4]
    assert SVR(kernel, 1000, 0.01).fit(X, range(6)).predict(X) == approx(range(6), abs=0.011)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: parse("(S (NP a) (VP b)"), "position 1 is never closed"),
        (lambda: parse("(S a))"), "position 6 stands after"),
        (lambda: parse("S (a b)"), "position 1 stands where"),
        (lambda: parse("(S (NP) a)"), "position 4 needs"),
        (lambda: parse(" "), "empty"),
        (lambda: parse("(A " * 10**6), "depth of 200"),
        (lambda: parse("(A " + "w " * 10**6 + ")"), "1,000 nodes"),
        (lambda: Subsequence()(["a" * 1001], ["a"]), "limit is 1,000"),
        (lambda: SVC(Substring()).fit(["a"] * 7001, [0, 1] * 3500 + [0]), "7,000"),
        (lambda: SVC(Substring()).fit("ab", [0, 1]), "list of strings"),
        (lambda: Subsequence(0), "length"),
        (lambda: SubsetTree(1.5), "decay"),
        (lambda: InformationDiffusion()([[-1, 2]], [[1, 1]]), "negative"),
        (lambda: CategoricalDiffusion(1, (2,))([[2]], [[0]]), "from 0 to 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_place(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_any_brackets_give_a_tree_that_reads_back_or_a_message():
    read = 0
    for _ in range(4000):
        try:
            tree = parse(
                "(" + "".join(RANDOM.choice(["(", ")", ")", "a ", " ", "(B b)"], RANDOM.randint(7)))
            )
        except InvalidInput:
            continue
        read += 1
        assert parse(str(tree)) == tree
    assert read > 30
