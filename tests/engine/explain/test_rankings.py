import numpy as np
import pandas as pd
import pytest
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeRegressor

from engine import ID3, Cart, RandomForest, shap_values
from engine.dataset import Dataset
from engine.evaluation.cross_validation import make_folds
from engine.explain import rankings
from engine.explain.rankings import ByShapley, ByShuffling, BySplits, Unseen, importance_kinds, with_noise
from engine.explain.shapley.values import Explainer
from engine.splits import GREEDY
from tests.engine.explain.models import every_model, fitted, table

METHOD = Cart(criterion="squared_error")


@every_model
def test_each_worked_line_comes_to_its_value(name):
    model = fitted(name)
    unseen = model.data.like(*table(len(model.classes), seed=2))
    found = [BySplits.of(model, kind) for kind in importance_kinds(model)]
    for ranking in (*found, ByShuffling.on_rows(model, unseen, Unseen.TEST), ByShapley.of(Explainer(model))):
        assert [float(ranking.working(j).value) for j in range(4)] == pytest.approx(ranking.values)


def test_shuffling_a_test_set_agrees_with_scikit_learn_but_for_chance():
    (X, y), (X_test, y_test) = (
        (X[["a", "b"]].fillna(0), y) for X, y in (table(0, 300, seed) for seed in (0, 1))
    )
    ours = Cart(criterion="squared_error", max_depth=3).fit(X, y)
    theirs = DecisionTreeRegressor(max_depth=3).fit(X, y)
    wanted = permutation_importance(
        theirs, X_test, y_test, scoring="neg_mean_squared_error", n_repeats=10, random_state=0
    )
    found = ByShuffling.on_rows(ours, ours.data.like(X_test, y_test), Unseen.TEST)
    assert found.values == pytest.approx(wanted.importances_mean, rel=0.15)


def test_noise_fools_the_splits_and_not_the_shuffling():
    X, y = table(0, 300)
    data = with_noise(Dataset.of(X[["a"]], y, True), "a", [0])
    tree = METHOD.learn(data, GREEDY)
    assert [feature.name for feature in data.features] == ["a", "a′"]
    assert BySplits.of(tree, *importance_kinds(tree)).values[1] > 0.2
    signal, noise = ByShuffling.in_folds(tree, METHOD, data, make_folds(data, 3)).values
    assert abs(noise) < signal / 8


def test_a_table_of_categories_gets_noise_that_id3_can_take():
    data = Dataset.of(pd.DataFrame({"a": list("uvuv")}), list("ppqq"), False)
    assert ID3().learn(with_noise(data, "noise", [0]), GREEDY).features[0] == 1


def test_folds_of_one_row_can_be_shuffled():
    data = Dataset.of(np.arange(8)[:, None], np.arange(8), True)
    assert ByShuffling.in_folds(METHOD.learn(data, GREEDY), METHOD, data, make_folds(data, 8)).values[0] > 1


def test_they_are_the_public_numbers_until_the_table_is_large(monkeypatch):
    X, y = table(3, 150)
    forest = RandomForest(n_estimators=4).fit(X, y)
    assert ByShuffling.out_of_bag(forest).values == pytest.approx(forest.permutation_importances.to_numpy())
    assert ByShapley.of(Explainer(forest)).values == pytest.approx(
        np.abs(shap_values(forest, X).values).mean((0, 2))
    )
    monkeypatch.setattr(rankings, "_PREDICTIONS", 1)
    monkeypatch.setattr(rankings, "_NODE_VISITS", 1)
    assert (ByShuffling.out_of_bag(forest).rows, len(ByShapley.of(Explainer(forest)).sizes)) == (100, 20)
