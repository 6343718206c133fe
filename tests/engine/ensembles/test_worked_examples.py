"""The numbers of Li Hang's examples 8.1 and 8.2, StatQuest's doses, and James et al.'s exercise 8.5."""

from dataclasses import replace

import numpy as np
import pytest

from engine import AdaBoost, Bagging, Cart, GradientBoosting, XGBoost
from engine.ensembles.growers import BelowGamma
from sample_data import read_sample


def thresholds(model):
    return [tree.nodes[0].routing.split.threshold for tree in model.trees]


def sample(name):
    frame = read_sample(name).frame
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def test_adaboost():
    model = AdaBoost(n_estimators=3).fit(np.arange(10)[:, None], list("+++---+++-"))
    assert thresholds(model) == [2.5, 8.5, 5.5]
    assert [each.error for each in model.rounds] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [each.alpha / 2 for each in model.rounds] == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert model.rounds[1].weights == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert model.staged_errors(model.data).tolist() == [0.3, 0.3, 0]


def test_boosted_stumps():
    model = GradientBoosting(n_estimators=6, learning_rate=1, max_depth=1).fit(*sample("ten_rows"))
    assert thresholds(model) == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    squares = 10 * model.staged_errors(model.data)
    assert squares == pytest.approx([1.930, 0.801, 0.478, 0.306, 0.229, 0.172], abs=5e-4)


def test_gradient_boosting_with_two_classes():
    X, y = sample("popcorn")
    model = GradientBoosting(n_estimators=1, learning_rate=1, max_depth=1).fit(X, y)
    [tree] = model.trees
    assert model.classes == ("Yes", "No")  # the scores are still those of Yes, which sorts last
    assert model.start == pytest.approx([np.log(3 / 4)])
    assert X.columns[tree.features[0]] == "soda"
    assert sorted(tree.predictions[1:]) == pytest.approx([-1.75, 1.3125])
    assert np.unique(model.predict_proba(X)[:, 0]) == pytest.approx([0.115, 0.736], abs=5e-4)


DOSES = [[10], [20], [25], [35]], [-10, 7, 8, -7]
ON_DOSES = XGBoost(n_estimators=1, base_score=0.5, max_depth=2, reg_lambda=0)


@pytest.mark.parametrize(("penalty", "gains"), [(0, [120.33, 140.17]), (1, [62.49, 82.90])])
def test_xgboost_gains(penalty, gains):
    [tree] = replace(ON_DOSES, reg_lambda=penalty).fit(*DOSES).trees
    assert [node.routing.split.threshold for node in tree.nodes if node.routing] == [15, 30]
    assert tree.impurity_decreases[~tree.is_leaf] == pytest.approx(gains, abs=5e-3)
    assert tree.candidates(0).query("chosen")["gain"].item() == pytest.approx(gains[0], abs=5e-3)


def test_xgboost_predicts_and_prunes_from_the_leaves_up():
    assert ON_DOSES.fit(*DOSES).predict(DOSES[0]) == pytest.approx([-2.65, 2.6, 2.6, -1.75])
    assert replace(ON_DOSES, gamma=130).fit(*DOSES).n_leaves == 3
    [tree] = replace(ON_DOSES, gamma=150).fit(*DOSES).trees
    assert (tree.n_leaves, tree.grown.n_leaves, tree.nodes[0].stop) == (1, 3, BelowGamma(150))


def test_the_vote_and_the_mean_can_disagree():
    X, y = [[0], [0]], ["green", "red"]
    reds = (0.1, 0.15, 0.2, 0.2, 0.55, 0.6, 0.6, 0.65, 0.7, 0.75)
    forest = replace(Bagging().fit(X, y), grown=tuple(Cart().fit(X, y, [1 - red, red]) for red in reds))
    assert [tree.predict(X)[0] for tree in forest.trees] == ["green"] * 4 + ["red"] * 6
    assert forest.predict_proba(X)[0, 1] == pytest.approx(0.45)
    assert forest.predict(X)[0] == "green"
