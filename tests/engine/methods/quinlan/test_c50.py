import math
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from engine import C50
from engine.impurity import Entropy
from engine.methods.quinlan.boosting import EarlyStop
from engine.methods.quinlan.gain_ratio import PENALTY, Winnowed
from engine.methods.quinlan.global_pruning import GlobalCut
from engine.methods.quinlan.merging import merge_stages
from engine.model import Ensemble, Voter
from engine.predictor import WrongClassCount
from engine.pruning.decisions import own_pruning
from sample_data import read_sample


@pytest.fixture(scope="module")
def iris():
    frame = read_sample("iris").frame
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def noisy(n=300):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(5, size=(n, 4)), columns=list("abcd"))
    return X, (X["a"] > 1) ^ (rng.random(n) < 0.25)


def test_each_merge_is_the_one_that_loses_least():
    counts = np.random.default_rng(0).random((3, 7))

    def impurity(branches):
        return sum(Entropy().total(counts[:, branches == b].sum(axis=1)) for b in set(branches))

    stages = merge_stages(counts)
    assert [len(set(stage)) for stage in stages] == [7, 6, 5, 4, 3, 2]
    for before, after in pairwise(stages):
        merges = [np.where(before == b, a, before) for b in set(before) for a in range(b)]
        assert impurity(after) == pytest.approx(min(map(impurity, merges)))


def test_the_merges_are_the_candidates():
    X = pd.DataFrame({"x": pd.Categorical(list("abcd") * 10, list("abcde"))})
    tree = C50().fit(X, list("ABAB") * 10)
    trials = tree.grown.record(0).scored_splits(0)
    assert trials.measures[PENALTY] == pytest.approx(np.log2([1, 6, 7]) / 40)
    assert tree.nodes[0].routing.split.groups == ((0, 2), (1, 3), (4,))


def test_leaves_of_one_class_are_joined_without_subsets():
    tree = C50(subset=False).fit(pd.DataFrame({"x": list("abc") * 5}), list("ABA") * 5)
    assert (tree.grown.n_leaves, tree.nodes[0].routing.split.groups) == (3, ((0, 2), (1,)))
    assert tree.nodes[1].class_counts.tolist() == [10, 0]


def test_a_cut_in_a_wide_missing_value_costs_less():
    X, y = pd.DataFrame({"x": [0, 1, 2, 3, 9, 10, 11, 12]}), list("AAAABBBB")
    tree = C50().fit(X, y)
    assert tree.record(0).search_result.winners[0].measures[PENALTY] == pytest.approx(math.log2(12 / 6) / 8)
    assert tree.predict_proba(X)[0] == pytest.approx([4.5 / 5, 0.5 / 5])


def test_global_pruning_stays_within_its_allowance():
    X, y = noisy()
    local, both = (C50(confidence=0.5, global_pruning=on).fit(X, y) for on in (False, True))
    errors = (local.predict(X) != y).sum()
    assert both.n_leaves < local.n_leaves
    assert (both.predict(X) != y).sum() <= errors + math.sqrt(errors * (1 - errors / len(y)))
    assert any(isinstance(decision, GlobalCut) for decision in own_pruning(both).decisions)


def test_boosting_moves_weight_to_the_mistakes(iris):
    model = C50(trials=4).fit(*iris)
    wrong = model.trees[0].predict(iris[0]) != iris[1]
    moved = (150 - 2 * wrong.sum()) / 4
    weights = np.where(wrong, 1 + moved / wrong.sum(), 1 - moved / (~wrong).sum())
    assert model.trees[1].data.weights == pytest.approx(weights)
    assert (next(model.staged_answers(model.data.values)) == model.trees[0].answers(model.data.values)).all()


def test_boosting_stops_when_nothing_is_wrong():
    X, y = pd.DataFrame({"x": range(8)}), list("AAAABBBB")
    model = C50(trials=5).fit(X, y)
    assert (len(model.trees), model.stopped) == (1, EarlyStop.NO_MISTAKES)
    assert len(C50(trials=5, early_stopping=False).fit(X, y).trees) == 5


@pytest.mark.parametrize("settings", [{"trials": 5}, {"rules": True}, {"trials": 3, "rules": True}])
def test_the_votes_add_up_to_the_prediction(iris, settings):
    model = C50(**settings).fit(*iris)
    for row, shares in zip(model.data.values.T[::7], model.predict_proba(iris[0])[::7], strict=True):
        votes = model.votes(row)
        sums = np.bincount([vote.label for vote in votes], [vote.strength for vote in votes], 3)
        assert sums / sums.sum() == pytest.approx(shares)
    assert (model.predict(iris[0]) == iris[1]).mean() > 0.95


def test_rules_are_shorter_than_paths_and_count_their_rows(iris):
    model = C50(rules=True).fit(*iris)
    tree = model.trees[0]
    paths = [tree.rule(leaf) for leaf in np.flatnonzero(tree.is_leaf)]
    assert sum(len(rule.conditions) for rule in model.rules) < sum(map(len, paths))
    for rule in model.rules:
        matched = model.data.y[rule.matches(model.data.values)]
        assert (rule.cover, rule.correct) == (len(matched), (matched == rule.label).sum())
    assert [vote.voter for vote in model.votes(np.full(4, np.nan))] == [Voter.DEFAULT]
    assert not isinstance(tree, Ensemble)  # a single tree holds no vote


def test_a_leaf_takes_the_cheapest_class():
    X, y = pd.DataFrame({"x": [1] * 10}), list("AAAAAAABBB")
    assert C50(loss=[[0, 1], [2, 0]]).fit(X, y).predict(X)[0] == "A"
    assert C50(loss=[[0, 1], [3, 0]]).fit(X, y).predict(X)[0] == "B"
    with pytest.raises(WrongClassCount):
        C50(loss=1 - np.eye(3)).fit(X, y)


def test_winnowing_drops_noise_and_keeps_the_numbering():
    X, y = noisy()
    tree = C50(winnow=True).fit(X[["b", "a", "c", "d"]], y)
    assert tree.grower.winnowed and 1 not in tree.grower.winnowed
    assert tree.nodes[0].routing.split.feature == 1
    excluded = tree.grown.record(0).search_result.excluded
    assert all(excluded[feature] == Winnowed() for feature in tree.grower.winnowed)


def test_a_tree_pruned_by_hand_still_smooths_its_probabilities():
    X, y = pd.DataFrame({"x": range(12)}), list("AAAABBBBBBBB")
    grown = C50().fit(X, y).grown
    for tree in (grown.pruning_path("errors").subtree(0), own_pruning(grown).after(0)):
        assert tree.predict_proba(X)[0] == pytest.approx([(4 + 1 / 3) / 5, (2 / 3) / 5])
