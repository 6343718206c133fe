"""What must hold of every ensemble, on tables with ties, categories, missing values and weights."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine import AdaBoost, Bagging, Cart, CatBoost, GradientBoosting, LightGBM, RandomForest, XGBoost
from engine.ensembles.forest import NotDrawn
from engine.ensembles.growers import Bins
from engine.growth import grow
from sample_data import read_sample
from tests.engine.test_record import assert_record_agrees

METHODS = [
    Bagging(n_estimators=3, max_depth=3),
    RandomForest(n_estimators=3, max_features=2, max_depth=3),
    AdaBoost(n_estimators=3, max_depth=2),
    GradientBoosting(n_estimators=2, subsample=0.7, max_depth=2),
    XGBoost(n_estimators=2, max_depth=3, reg_alpha=0.1, gamma=0.1, min_child_weight=0.3),
    LightGBM(n_estimators=2, num_leaves=4, min_child_samples=2, max_bin=6),
    CatBoost(n_estimators=2, max_depth=3, border_count=5),
]
CASES = [
    pytest.param(method, classes, id=f"{type(method).__name__}-{classes}")
    for method in METHODS
    for classes in (0, 2, 3)
    if (type(method), classes) not in [(AdaBoost, 0), (CatBoost, 3)]
]


def table(seed, classes, n=40):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {"a": random.normal(size=n), "b": random.integers(4, size=n), "c": random.choice(list("uvw"), n)}
    )
    y = X["a"] + 0.5 * X["b"] + (X["c"] == "u") + random.normal(size=n)
    X = X.assign(d=random.normal(size=n)).mask(random.random((n, 4)) < [0.1, 0, 0.1, 0])
    return X, pd.qcut(y, classes, list("pqr")[:classes]) if classes else y, random.integers(4, size=n) / 2


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_one_unsampled_tree_with_all_features_is_cart(seed, classes):
    X, y, weights = table(seed, classes)
    [tree] = RandomForest(n_estimators=1, bootstrap=False, max_features=None).fit(X, y, weights).trees
    cart = Cart(criterion="gini" if classes else "squared_error").fit(X, y, weights)
    assert [node.routing for node in tree.nodes] == [node.routing for node in cart.nodes]
    assert (tree.predictions == cart.predictions).all()


@pytest.mark.parametrize(("method", "classes"), CASES)
def test_each_split_is_the_winner_of_its_record(method, classes):
    for tree in method.fit(*table(1, classes)).trees:
        assert_record_agrees(tree.grown)
        assert tree.candidates(0)["chosen"].sum() == (not tree.grown.is_leaf[0])


@pytest.mark.parametrize(("method", "classes"), CASES)
def test_a_seed_repeats_and_more_rounds_keep_the_earlier_ones(method, classes):
    X, y, weights = table(2, classes)
    longer = pickle.loads(pickle.dumps(replace(method, n_estimators=4).fit(X, y, weights)))
    stages = list(longer.staged_estimates(longer.data.values))
    assert (stages[method.n_estimators - 1] == method.fit(X, y, weights).estimate(longer.data.values)).all()
    assert longer.feature_importances.sum() == pytest.approx(1)
    assert len(longer.predict(X.assign(c="never seen", d=np.nan))) == len(X)


@pytest.mark.parametrize("method", [GradientBoosting(n_estimators=3), XGBoost(n_estimators=3)], ids=repr)
def test_a_weight_of_two_is_a_row_twice(method):
    X, y, weights = table(3, 2)
    twice = np.arange(len(X)).repeat((2 * weights).astype(int))
    weighted, repeated = method.fit(X, y, 2 * weights), method.fit(X.iloc[twice], y.iloc[twice])
    assert weighted.predict_proba(X.iloc[twice]) == pytest.approx(repeated.predict_proba(X.iloc[twice]))


@pytest.mark.parametrize("classes", [0, 3])
def test_the_out_of_bag_error_is_a_count_by_brute_force(classes):
    X, y, _ = table(4, classes)
    forest, errors, judged = RandomForest(n_estimators=4).fit(X, y), [], []
    for row in range(len(X)):
        if trees := [tree for tree, draws in zip(forest.trees, forest.draws, strict=True) if not draws[row]]:
            mean = np.mean(
                [(t.predict_proba if classes else t.predict)(X.iloc[[row]])[0] for t in trees], axis=0
            )
            errors.append(
                forest.classes[mean.round(12).argmax()] != y[row] if classes else (mean - y[row]) ** 2
            )
            judged.append(y[row])
    assert 0 < len(errors) < len(X)
    assert forest.oob_errors[-1] == pytest.approx(np.mean(errors))
    assert forest.oob_score == pytest.approx(1 - np.mean(errors) / (1 if classes else np.var(judged)))


def test_trees_that_grow_together_are_those_that_grow_alone():
    for tree in RandomForest(n_estimators=5, max_features=2).fit(*table(5, 3)).trees:
        assert [node.routing for node in tree.nodes] == [node.routing for node in grow(tree.grower).nodes]


def test_each_node_draws_its_own_features():
    forest = RandomForest(n_estimators=30, max_features=1, max_depth=1).fit(*table(6, 2)[:2])
    assert {tree.features[0] for tree in forest.trees} == {0, 1, 2, 3}
    assert list(forest.trees[0].record(0).search_result.excluded.values()) == [NotDrawn()] * 3


def test_shuffling_noise_costs_less_than_shuffling_a_signal():
    importances = RandomForest(n_estimators=20).fit(*table(7, 0, 300)[:2]).permutation_importances
    assert importances["a"] > 5 * abs(importances["d"])


def test_a_level_of_catboost_asks_one_question():
    for tree in CatBoost(n_estimators=3, max_depth=3).fit(*table(8, 2)).trees:
        asked = {(tree.depths[k], node.routing.split) for k, node in enumerate(tree.nodes) if node.routing}
        assert len(asked) == tree.depth > 1


def test_a_category_is_encoded_from_the_earlier_rows_of_each_rounds_order():
    model = CatBoost(n_estimators=9, max_depth=1).fit(*table(9, 2)[:2])
    data, orders = model.data, model.encoding.orders
    levels = np.nan_to_num(data.values[2], nan=-1)
    assert len({tuple(order) for order in orders}) == 8
    for tree, order in zip(model.trees, [*orders, orders[0]], strict=True):
        for at, row in enumerate(order):
            earlier = [data.y[other] for other in order[:at] if levels[other] == levels[row]]
            assert tree.data.values[2, row] == pytest.approx((sum(earlier) + 0.5) / (len(earlier) + 1))


def test_catboost_splits_two_categories_directly():
    X, y = pd.DataFrame({"sex": ["f", "m"] * 3, "pet": ["cat", None] * 3}), list("ab" * 3)
    for name in X:
        assert CatBoost(n_estimators=1).fit(X[[name]], y).predict(X[[name]]).tolist() == y


@pytest.mark.parametrize(("name", "theirs"), [("restaurant", 2.7), ("tennis", 2.9)])
def test_catboost_errs_on_as_few_training_rows_as_the_library(name, theirs):
    """Its mean over seeds 0 to 9, with 100 rounds at rate 0.1 in CatBoost 1.2."""
    frame = read_sample(name).frame.drop(columns="day", errors="ignore")
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1].to_numpy()
    wrong = [(CatBoost(random_state=seed).fit(X, y).predict(X) != y).sum() for seed in range(10)]
    assert np.mean(wrong) == pytest.approx(theirs, abs=1)


def test_lightgbm_cuts_on_the_borders_of_equally_full_bins():
    model = LightGBM(n_estimators=3, max_bin=4, min_child_samples=2).fit(*table(10, 0)[:2])
    bins = Bins.of(model.data, 4)
    assert np.bincount(bins.codes[3]).tolist() == [10] * 4
    used = {x for tree in model.trees for x in tree.nodes.routings.threshold[tree.features == 3].tolist()}
    assert used
    assert used <= set(bins.borders[3])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: XGBoost(learning_rate=0), "learning_rate"),
        (lambda: RandomForest(max_features="half"), "max_features"),
        (lambda: GradientBoosting(subsample=1.5), "subsample"),
        (lambda: CatBoost().fit(*table(0, 3)), "two classes"),
        (lambda: XGBoost(base_score=2).fit(*table(0, 2)), "base_score"),
        (lambda: AdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], list("abba")), "no better than guessing"),
    ],
)
def test_a_refusal_names_its_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_one_feature_is_not_all_of_them():
    assert RandomForest(max_features=1) != RandomForest(max_features=1.0)
