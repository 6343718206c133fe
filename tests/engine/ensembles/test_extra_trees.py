"""The splits are drawn as they should be, and the forest does as well as scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kstest
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor

from engine import ExtraTrees


def mixed(regression):
    random = np.random.default_rng(0)
    X = pd.DataFrame({"a": random.normal(size=60), "b": random.integers(3, size=60).astype(float)})
    X["c"] = pd.Series(random.choice(list("pqrst"), 60), dtype=object)
    y = X["a"] + (X["c"] < "r") + random.normal(size=60)
    return X.mask(random.random(X.shape) < 0.2), y if regression else np.where(y > 0.5, "yes", "no")


def test_the_defaults_are_scikit_learns():
    theirs = ExtraTreesClassifier().get_params()
    for name in ("n_estimators", "criterion", "max_depth", "min_samples_leaf", "bootstrap", "max_samples"):
        assert getattr(ExtraTrees(), name) == theirs[name]
    assert all((draws == 1).all() for draws in ExtraTrees(n_estimators=2).fit(*mixed(False)).draws)


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("bootstrap", [False, True])
def test_a_record_has_one_split_a_feature_and_names_the_trees(regression, bootstrap):
    for tree in ExtraTrees(n_estimators=2, bootstrap=bootstrap).fit(*mixed(regression)).trees:
        for node in np.flatnonzero(~tree.is_leaf).tolist():
            record = tree.record(node)
            assert record.search_result.winners[0].split == record.taken
            assert {len(record.scored_splits(j) or [0]) for j in range(3)} == {1}
            sizes = [len(tree.rows(child)) for child in tree.children[node]]
            assert record.scored(record.taken).sizes.tolist() == sizes


def roots(X, y):
    return [tree.nodes[0].routing.split for tree in ExtraTrees(n_estimators=300, max_depth=1).fit(X, y).trees]


def test_a_threshold_is_uniform_between_the_extremes_and_the_missing_side_is_fair():
    splits = roots(pd.DataFrame({"x": [2, 2.1, 2.2, 12, np.nan]}), list("ababa"))
    assert kstest([split.threshold for split in splits], "uniform", (2, 10)).pvalue > 0.01
    assert np.mean([split.missing_branch for split in splits]) == pytest.approx(0.5, abs=0.1)


def test_every_grouping_can_be_drawn():
    assert len(set(roots(pd.DataFrame({"x": list("pqrs")}), list("abab")))) == 7


@pytest.mark.parametrize("x", [[1, 2, np.nan, np.nan], ["p", "p", None, None], [1, 1, 1 + 2e-16, 1 + 2e-16]])
def test_rows_that_differ_are_parted(x):
    X, y = pd.DataFrame({"x": x}), list("aabb")
    assert all(list(tree.predict(X)) == y for tree in ExtraTrees(n_estimators=10).fit(X, y).trees)


def test_its_trees_are_as_large_and_as_good_as_scikit_learns():
    random = np.random.default_rng(1)
    X = random.uniform(size=(600, 4))
    y = np.sin(6 * X[:, 0]) + X[:, 1] * X[:, 2]
    settings = {"n_estimators": 40, "min_samples_split": 10, "max_features": 2, "random_state": 0}
    ours, theirs = (make(**settings).fit(X[:300], y[:300]) for make in (ExtraTrees, ExtraTreesRegressor))
    leaves = np.mean([tree.get_n_leaves() for tree in theirs.estimators_])
    assert np.mean([tree.n_leaves for tree in ours.trees]) == pytest.approx(leaves, rel=0.05)
    errors = [np.abs(model.predict(X[300:]) - y[300:]).mean() for model in (ours, theirs)]
    assert errors[0] == pytest.approx(errors[1], rel=0.2)
