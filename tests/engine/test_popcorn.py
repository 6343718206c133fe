"""The lecture's table: its numbers, and the trees that a student's own splits give."""

from fractions import Fraction

import pandas as pd
from pytest import approx

from engine import Cart
from engine.dataset import Dataset
from engine.explain.methods import split_working
from engine.node import Chooser, Empty, Pure, StoppedByUser
from engine.splits import Grouping, Threshold


def answers(letters):
    return pd.Categorical([{"Y": "Yes", "N": "No"}[letter] for letter in letters], ["Yes", "No"])


X = pd.DataFrame(
    {"popcorn": answers("YYNNYYN"), "soda": answers("YNYYYNN"), "age": [7, 12, 18, 35, 38, 50, 83]}
)
Y = answers("NNYYYNN")
BY_POPCORN, BY_SODA = Grouping(0, ((0,), (1,))), Grouping(1, ((0,), (1,)))


def impose(splits, **settings):
    return Cart(**settings).learn(Dataset.of(X, Y, regression=False), splits)


def test_the_root():
    table = Cart().fit(X, Y).candidates()
    assert table.weighted_impurity.round(3).tolist() == [
        0.405,
        0.214,
        0.429,
        0.343,
        0.476,
        0.476,
        0.343,
        0.429,
    ]
    assert table.threshold[2:].tolist() == [9.5, 15, 26.5, 36.5, 44, 66.5]
    assert table[table.chosen].groups.tolist() == [(("Yes",), ("No",))]
    assert table[table.chosen].feature.tolist() == ["soda"]


def test_the_second_level():
    tree = Cart().fit(X, Y)
    table = tree.candidates(1)
    assert table.weighted_impurity.round(3).tolist() == [0.25, 0, 0.25, 0.333]
    assert table[table.chosen].threshold.tolist() == [12.5]
    assert [node.stop for node in tree.nodes] == [None, None, Pure(), Pure(), Pure()]
    assert tree.predict(X).tolist() == list(Y)


def test_the_working_is_exact():
    tree = Cart().fit(X, Y)
    record = tree.record(0)
    lines = split_working(tree.grower, record.rows, record.scored(Threshold(2, 15)))
    assert [line.value for line in lines] == [0, Fraction(12, 25), Fraction(12, 35), Fraction(36, 245)]


def test_pruning():
    tree = Cart().fit(X, Y)
    assert tree.pruning_path().alphas == approx([0, 3 / 2, 27 / 14])
    assert tree.pruning_path("errors").table().to_dict("list") == {
        "leaves": [3, 2, 1],
        "risk": [0, 1, 3],
        "alpha": [0, 1, 2],
        "ccp_alpha": [0, 1 / 7, 2 / 7],
        "cp": [0, 1 / 3, 2 / 3],
    }


def test_growth_goes_on_greedily_below_an_imposed_split():
    tree = impose({(): BY_POPCORN})
    assert tree.nodes[0].routing.split == BY_POPCORN
    assert [node.chosen_by is Chooser.USER for node in tree.nodes] == [True] + [False] * (len(tree.nodes) - 1)
    assert tree.predict(X).tolist() == list(Y)
    table = tree.candidates()
    assert table[table.chosen].feature.tolist() == ["popcorn"]
    assert tree.record(0).search_result.winners[0].split == BY_SODA


def test_splits_and_stops_are_imposed_by_path():
    tree = impose({(0,): Threshold(2, 20), (0, 0): None})
    assert [node.routing and node.routing.split for node in tree.nodes] == [
        BY_SODA,
        Threshold(2, 20),
        *[None] * 3,
    ]
    assert (tree.path(2), tree.nodes[2].stop, tree.nodes[2].n) == ((0, 0), StoppedByUser(), 2)


def test_an_imposed_split_overrules_the_stopping_rules():
    assert impose({(1,): BY_POPCORN}, max_depth=1).n_leaves == 3


def test_an_empty_branch_answers_as_its_parent():
    tree = impose({(): Threshold(2, 1), (0,): BY_SODA})
    assert tree.nodes[1].stop == Empty()
    assert tree.predict_proba(X.assign(age=0))[0] == approx([3 / 7, 4 / 7])
    assert tree.candidates(1).empty
    assert tree.pruning_path().n_leaves[[0, -1]].tolist() == [4, 1]
