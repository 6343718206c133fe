"""A model of every kind, on a table with categories and missing values, and cases that it has not seen."""

import numpy as np
import pandas as pd
import pytest

from engine import (
    C45,
    C50,
    ID3,
    AdaBoost,
    Cart,
    CatBoost,
    Given,
    GradientBoosting,
    Hunt,
    LightGBM,
    RandomForest,
    Rpart,
    XGBoost,
)

GIVEN = """
a < 0
  c = u: p
  c = v: q
  c = w: p
a >= 0
  a < 99: q
  a >= 99
    b < 1: p
    b >= 1: q
"""
SUMS = {
    "cart": (Cart(), 3),
    "cart, a regression": (Cart(criterion="squared_error"), 0),
    "cart, pruned and weighted": (Cart(ccp_alpha=0.02, class_weight="balanced"), 2),
    "surrogates": (Rpart(minsplit=6), 0),
    "rows that stay at a node": (Rpart(minsplit=6, usesurrogate=0), 2),
    "hunt": (Hunt(), 2),
    "multiway": (ID3(bins=3), 3),
    "fractional rows": (C45(), 3),
    "given, with a branch that no row takes": (Given(GIVEN), 2),
    "forest": (RandomForest(n_estimators=3, max_depth=4), 3),
    "adaboost": (AdaBoost(n_estimators=4, max_depth=2), 2),
    "adaboost, three classes": (AdaBoost(n_estimators=4, max_depth=2), 3),
    "gradient boosting": (GradientBoosting(n_estimators=3, subsample=0.7), 0),
    "xgboost": (XGBoost(n_estimators=2, max_depth=3, min_child_weight=0.3), 3),
    "lightgbm": (LightGBM(n_estimators=3, num_leaves=6, min_child_samples=3), 2),
    "catboost": (CatBoost(n_estimators=3, max_depth=4), 2),
}
OTHERS = {
    "c5.0": (C50(), 3),
    "c5.0, boosted": (C50(trials=3), 3),
    "c5.0's rules": (C50(rules=True), 2),
    "c5.0's rules, boosted": (C50(rules=True, trials=2), 3),
}


def table(classes, n=60, seed=0):
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=n), random.integers(4, size=n), random.choice(list("uvw"), n)
    X = pd.DataFrame({"a": a, "b": b, "c": c, "d": a + random.normal(0, 0.5, n)})
    y = 2 * a + b + 2 * (c == "v") + random.normal(0, 0.7, n)
    return X.mask(random.random(X.shape) < 0.1), pd.qcut(y, classes, list("pqr")[:classes]) if classes else y


def fitted(name):
    method, classes = (SUMS | OTHERS)[name]
    return method.fit(*table(classes))


def cases():
    """Whole rows, rows with gaps, a level never seen, and a row with nothing."""
    X = table(0, n=6, seed=1)[0].astype({"c": object})
    X.loc[0, "a"], X.loc[1, "c"], X.loc[2], X.loc[3, "a"] = np.nan, "new", np.nan, 100
    return X


every_model = pytest.mark.parametrize("name", SUMS | OTHERS)
