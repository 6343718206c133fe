"""Live comparison with scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import Cart
from tests.versions import MISHANDLES_MISSING

_ERRS = pytest.mark.skipif(MISHANDLES_MISSING, reason="scikit-learn before 1.8 errs with missing values")
MISSING = [0, pytest.param(0.15, marks=_ERRS)]
SETTINGS = [
    {},
    {"max_depth": 3},
    {"min_samples_split": 25},
    {"min_samples_split": 0.13},
    {"min_samples_split": 1.0},
    {"min_samples_leaf": 7},
    {"min_samples_leaf": 0.033},
    {"max_leaf_nodes": 9},
    {"min_impurity_decrease": 0.01},
    {"ccp_alpha": 0.012},
    {"max_depth": 5, "min_samples_leaf": 4, "max_leaf_nodes": 14, "ccp_alpha": 0.004},
]
CLASS_WEIGHTS = [{"class_weight": "balanced"}, {"class_weight": {0: 3, 2: 0.5}}, {"class_weight": {1: 0}}]
CASES = [(c, s) for c in ("gini", "entropy", "squared_error") for s in SETTINGS]
CASES += [("gini", {"max_depth": 4} | weights) for weights in CLASS_WEIGHTS]


def fit_both(criterion, settings, seed, n_features, missing=0.0):
    """Values that single precision holds exactly, and uneven weights so that no two partitions tie."""
    random = np.random.default_rng(seed)
    X = random.integers(4096, size=(200, n_features)) / 1024
    y = np.sin(2 * X).sum(axis=1) + random.normal(size=len(X)) / 2
    X[random.random(X.shape) < missing] = np.nan
    regression = criterion == "squared_error"
    y, weights = y if regression else np.digitize(y, [-0.3, 0.8]), random.uniform(0.5, 2, len(X))
    theirs = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(random_state=0, **settings)
    theirs.set_params(criterion=criterion).fit(X, y, weights)
    return Cart(criterion=criterion, **settings).fit(X, y, weights), theirs, (X, y, weights)


def estimates(model, X, criterion):
    return model.predict(X) if criterion == "squared_error" else model.predict_proba(X)


@pytest.mark.parametrize("criterion, settings", CASES, ids=str)
@pytest.mark.parametrize("missing", MISSING)
def test_the_same_leaves_and_pruning_path(criterion, settings, missing):
    ours, theirs, (X, y, weights) = fit_both(criterion, settings, seed=1, n_features=4, missing=missing)
    # With fractional weights, rounding makes scikit-learn split some pure nodes too. Those splits have α = 0.
    real_splits = (theirs.tree_.children_left > 0) & (theirs.tree_.impurity > 1e-12)
    assert ours.n_leaves == real_splits.sum() + 1
    weighed = X[ours.data.weights > 0]
    assert estimates(ours, weighed, criterion) == approx(estimates(theirs, weighed, criterion))
    assert ours.predict(weighed) == approx(theirs.predict(weighed))
    expected, path = theirs.cost_complexity_pruning_path(X, y, weights), ours.grown.pruning_path()
    start = (expected.ccp_alphas < 1e-14).sum() - 1
    assert path.ccp_alphas == approx(expected.ccp_alphas[start:], abs=1e-10)
    assert path.risks / path.total_weight == approx(expected.impurities[start:], abs=1e-10)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("missing", MISSING)
def test_the_same_importances_and_answers_on_new_rows(criterion, seed, missing):
    """Large nodes only: in small ones features tie, and scikit-learn then draws lots."""
    settings = {"min_samples_leaf": 12, "max_depth": 4}
    ours, theirs, (X, _, _) = fit_both(criterion, settings, seed, n_features=4, missing=missing)
    new = np.random.default_rng(seed).permuted(X, axis=0)
    assert ours.feature_importances.to_numpy() == approx(theirs.feature_importances_)
    assert estimates(ours, new, criterion) == approx(estimates(theirs, new, criterion))
