"""Small inputs on which tree tools are known to go wrong."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from engine import Cart
from engine.node import NothingToSplit, Pure
from engine.splits import UNDECIDED


def fit(x, y, **settings):
    return Cart(**settings).fit(pd.DataFrame({"x": x}), list(y))


def predict(tree, x):
    return tree.predict(pd.DataFrame({"x": x})).tolist()


def chosen(tree, node=0):
    table = tree.candidates(node)
    return table[table.chosen].squeeze()


def thresholds(tree):
    return [node.routing.split.threshold for node in tree.nodes if node.routing]


def test_class_names_out_of_order():
    for rows in permutations([(1, "sí"), (2, "sí"), (3, "no"), (4, "no")]):
        assert predict(fit(*zip(*rows, strict=True)), [2.5, 2.6]) == ["sí", "no"]


def test_categories_are_not_codes():
    tree = fit(["azul", "rojo", "verde"], "ABA")
    assert (tree.n_leaves, chosen(tree).groups) == (2, (("azul", "verde"), ("rojo",)))


def test_a_row_with_a_missing_value_counts_once():
    split = chosen(fit([1, 2, 8, 9, None], "AABBA"))
    assert (split.child1_rows, split.child2_rows, split.gaps_to) == (3, 2, 1)


@pytest.mark.parametrize("x, new", [([1, 2], 1e300), (["a", "b"], "b"), (["a", "a"], "a")])
def test_a_missing_value_is_the_only_signal(x, new):
    tree = fit([*x, None, None], "AABB")
    assert tree.n_leaves == 2
    assert tree.condition(2).only_missing
    assert np.isnan(chosen(tree).threshold)
    assert predict(tree, [new, None]) == ["A", "B"]


@pytest.mark.parametrize(
    "name, labels", [("身長", ["sí", "否"]), ("cost_$", ["<18", "R&D"]), ("año", ["![x](y)", "x"])]
)
def test_names_stay_as_typed(name, labels):
    X = pd.DataFrame({name: labels})
    tree = Cart().fit(X, labels)
    assert tree.predict(X).tolist() == labels
    assert (chosen(tree).feature, chosen(tree).groups) == (name, ((labels[0],), (labels[1],)))


def test_many_classes():
    tree = fit(range(1, 13), "lkjihgfedcba")
    assert (tree.n_leaves, predict(tree, range(1, 13))) == (12, list("lkjihgfedcba"))


@pytest.mark.parametrize(
    "x, y, expected",
    [
        ([0.001, 0.002, 0.003], "ABA", [0.0015, 0.0025]),
        (range(1700000001, 1700000005), "AABB", [1700000002.5]),
        ([1e-8, 2e-8, 3e-8, 4e-8], "AABB", [2.5e-8]),
        ([0.1, 0.7], "AB", [0.4]),
    ],
)
def test_thresholds_are_those_on_paper(x, y, expected):
    assert thresholds(fit(x, y)) == expected


def test_constant_target():
    tree = fit([1, 2, 3], [3.3] * 3, criterion="squared_error")
    assert (tree.nodes[0].stop, predict(tree, [9])) == (Pure(), [3.3])
    assert tree.pruning_path().table().to_numpy().tolist() == [[1, 0, 0, 0, 0]]
    assert tree.feature_importances.tolist() == [0]


def test_target_far_from_zero():
    assert thresholds(fit([1, 2, 3, 4], [1e9, 1e9, 1e9 + 1, 1e9 + 1], criterion="squared_error")) == [2.5]


def test_an_unseen_level_or_missing_value_follows_the_larger_branch():
    tree = fit(["rojo", "rojo", "azul"], "AAB")
    assert predict(tree, ["verde", None]) == ["A", "A"]
    unseen = tree.data.encode([["verde"]])[0]
    assert tree.nodes[0].routing.split.branches(unseen).tolist() == [UNDECIDED]


def test_levels_that_cannot_arrive_are_not_named():
    tree = fit(list("SSMMLL"), [1, 1, 2, 2, 9, 9], criterion="squared_error")
    assert chosen(tree, 2).groups == (("M",), ("S",))


def test_a_first_split_that_gains_nothing():
    tree = Cart().fit([[0, 0], [0, 1], [1, 0], [1, 1]], list("ABBA"))
    assert (tree.n_leaves, chosen(tree).gain) == (4, 0)


def test_equal_rows_with_different_labels():
    tree = fit([1, 1], "BA")
    assert (tree.nodes[0].stop, predict(tree, [1])) == (NothingToSplit(), ["A"])
    assert tree.predict_proba([[1]]).tolist() == [[0.5, 0.5]]
