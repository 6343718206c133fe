"""Shapley values, held to their definition and to the libraries' own."""

from itertools import permutations

import numpy as np
import pytest
import shap
from lightgbm import LGBMClassifier, LGBMRegressor
from scipy.special import expit, softmax
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from xgboost import DMatrix, XGBClassifier, XGBRegressor

from engine import C50, AdaBoost, Cart, Given, GradientBoosting, LightGBM, RandomForest, XGBoost, shap_values
from engine.explain.shapley import branches, substitution, trees
from engine.explain.shapley.values import Explainer
from tests.engine.explain.models import SUMS, cases, every_model, fitted, table


def by_definition(worth, players):
    """Each player's mean marginal contribution over all the orders in which they can join."""
    known, orders = {}, list(permutations(range(players)))

    def value(members):
        if (key := frozenset(members)) not in known:
            known[key] = worth(key)
        return known[key]

    def added(order, player):
        before = order[: order.index(player)]
        return value([*before, player]) - value(before)

    return [np.mean([added(order, player) for order in orders], axis=0) for player in range(players)], value(
        []
    )


def expected(tree, values, case, known, node=0):
    """Lundberg's recursion. What goes down no branch is answered by the node itself."""
    routing, children = tree.nodes[node].routing, list(tree.children[node])
    if not routing:
        return values[node]
    if routing.split.feature in known:
        parts = routing.route(case[:, None], np.arange(1)).ravel()
    else:
        parts = (
            tree.cover[children] / tree.cover[node]
            if tree.cover[node]
            else [1 / len(children)] * len(children)
        )
    below = sum(
        part * expected(tree, values, case, known, child) for part, child in zip(parts, children, strict=True)
    )
    return below + (1 - sum(parts)) * values[node]


@pytest.mark.parametrize("name", SUMS)
def test_a_sum_of_trees_has_the_values_of_the_definition(name):
    explainer = Explainer(fitted(name))
    rows, model = explainer.model.data.encode(cases()), explainer.trees
    found = explainer.shapley(rows)
    for case, values, base in zip(model.as_seen(rows).T, *found, strict=True):

        def worth(known, case=case):
            return model.start + sum(f * expected(tree, v, case, known) for tree, v, f in model.addends)

        wanted, nothing_known = by_definition(worth, 4)
        assert values == pytest.approx(np.array(wanted), abs=1e-12)
        assert base == pytest.approx(nothing_known)


@pytest.mark.parametrize("name", ["c5.0, boosted", "c5.0's rules"])
def test_any_other_model_is_asked_about_changed_training_rows(name):
    model, X = fitted(name), table(0)[0]
    case = cases().iloc[[1]]

    def worth(known):
        return model.predict_proba(X.assign(**case.iloc[0, sorted(known)])).mean(axis=0)

    assert shap_values(model, case).values[0] == pytest.approx(np.array(by_definition(worth, 4)[0]))


@every_model
def test_they_add_up_to_what_the_model_predicts(name):
    model, X = fitted(name), cases()
    found = shap_values(model, X)
    output = found.base_values + found.values.sum(axis=1)
    if found.scale == "prediction":
        assert output == pytest.approx(model.predict(X))
    else:
        link = {"probability": np.asarray, "log_odds": expit, "score": lambda scores: softmax(scores, axis=1)}
        columns = [model.classes.index(label) for label in found.classes]
        assert link[found.scale](output) == pytest.approx(model.predict_proba(X)[:, columns].squeeze())
    assert shap_values(model, X[:0]).values.shape == (0, *found.values.shape[1:])


def test_with_many_features_they_are_estimated_and_still_add_up(monkeypatch):
    model, X = fitted("c5.0, boosted"), cases()
    exact = shap_values(model, X).values
    monkeypatch.setattr(substitution, "EXACT_UP_TO", 1)
    estimated = shap_values(model, X).values
    assert 0 < np.abs(estimated - exact).max() < 0.05
    assert estimated.sum(axis=1) == pytest.approx(exact.sum(axis=1))


def test_a_c50_tree_is_asked_only_about_the_rows_that_it_shares_out():
    explainer = Explainer(C50().fit(*table(3)))
    assert explainer.by_trees(explainer.model.data.encode(cases().iloc[[2, 4]])).tolist() == [False, True]


def test_batches_do_not_change_them(monkeypatch):
    model = RandomForest(n_estimators=4).fit(*table(2))
    whole = shap_values(model, cases()).values
    monkeypatch.setattr(branches, "_NODES_AT_ONCE", 30)
    monkeypatch.setattr(trees, "_CELLS_AT_ONCE", 100)
    assert shap_values(model, cases()).values == pytest.approx(whole)


def test_a_leaf_alone_a_tree_with_no_rows_and_a_very_deep_one():
    leaf = shap_values(Cart(criterion="squared_error").fit([[1], [2]], [3.3, 3.3]), [[5]])
    assert (leaf.values.tolist(), leaf.base_values.tolist()) == ([[0]], [3.3])
    alone = shap_values(Given("u < 2: 10.5\nu >= 2: 20.5").alone(), [[5]])
    assert (alone.values.tolist(), alone.base_values.tolist()) == ([[5]], [15.5])
    x = np.arange(1200)[:, None]
    assert shap_values(Cart().fit(x, x[:, 0] % 2), x[-1:]).values[0, 0] == pytest.approx([-0.5, 0.5])


def test_a_librarys_model_is_refused_with_the_way_to_explain_it():
    with pytest.raises(TypeError, match=r"splitlab\.explain"):
        shap_values(DecisionTreeClassifier(), [[1]])


def numbers(classes):
    """Every node has all of a feature's few values, so the libraries draw their thresholds where we do."""
    random = np.random.default_rng(3)
    X = 2.0 * random.integers(4, size=(300, 5))
    y = X[:, 0] * X[:, 1] / 5 + X[:, 2] + random.normal(size=300)
    return X, np.searchsorted(np.quantile(y, np.arange(1, classes) / classes), y) if classes else y


def as_labels(y):
    return y if y.dtype == float else y.astype(str)


@pytest.mark.parametrize(
    ("classes", "ours", "theirs"),
    [
        (0, Cart(criterion="squared_error", min_samples_leaf=8), DecisionTreeRegressor(min_samples_leaf=8)),
        (3, Cart(min_samples_leaf=15), DecisionTreeClassifier(min_samples_leaf=15)),
        (
            2,
            GradientBoosting(n_estimators=3, min_samples_leaf=20),
            GradientBoostingClassifier(n_estimators=3, min_samples_leaf=20),
        ),
    ],
)
def test_they_are_shaps_in_shape_and_value(classes, ours, theirs):
    X, y = numbers(classes)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(X))
    wanted = shap.TreeExplainer(theirs.fit(X, y, weights))(X[:20])
    found = shap_values(ours.fit(X, as_labels(y), weights), X[:20])
    assert found.values == pytest.approx(wanted.values, abs=1e-9)
    assert found.base_values == pytest.approx(wanted.base_values)


@pytest.mark.parametrize("classes", [0, 2])
def test_they_are_xgboosts_contributions(classes):
    (X, y), settings = (
        numbers(classes),
        {"n_estimators": 4, "max_depth": 3, "min_child_weight": 4, "base_score": 0.5},
    )
    theirs = (XGBClassifier if classes else XGBRegressor)(**settings, tree_method="exact", n_jobs=1).fit(X, y)
    found = shap_values(XGBoost(**settings).fit(X, as_labels(y)), X)
    wanted = theirs.get_booster().predict(DMatrix(X), pred_contribs=True)
    assert np.column_stack([found.values, found.base_values]) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("classes", [0, 2])
def test_they_are_lightgbms_contributions(classes):
    (X, y), settings = numbers(classes), {"n_estimators": 4, "num_leaves": 4, "min_child_samples": 1}
    theirs = (LGBMClassifier if classes else LGBMRegressor)(
        **settings, min_data_in_bin=1, verbose=-1, n_jobs=1
    )
    found = shap_values(LightGBM(**settings).fit(X, as_labels(y)), X)
    wanted = theirs.fit(X, y).predict(X, pred_contrib=True)
    assert np.column_stack([found.values, found.base_values]) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_adaboosts_add_up_to_the_scores_behind_scikit_learns_probabilities(classes):
    X, y = numbers(classes)
    found = shap_values(AdaBoost(n_estimators=5).fit(X, y), X)
    wanted = AdaBoostClassifier(n_estimators=5).fit(X, y).decision_function(X) / (classes - 1)
    assert found.base_values + found.values.sum(axis=1) == pytest.approx(wanted)
