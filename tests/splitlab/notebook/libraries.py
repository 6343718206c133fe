"""Seeded tables, and each library's models fitted to them."""

from collections import namedtuple

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn import ensemble
from xgboost import XGBClassifier, XGBRegressor

import splitlab

Case = namedtuple("Case", "theirs X y weights new")
Kind = namedtuple("Kind", "classifier regressor always options missing categories", defaults=(True, False))

_TREES = {"max_depth": [2], "min_samples_leaf": [4], "max_leaf_nodes": [5], "max_features": [2]}
_FOREST = _TREES | {"ccp_alpha": [0.01], "class_weight": ["balanced", "balanced_subsample"]}
_FOUR = {"n_estimators": 4, "random_state": 0}
KINDS = {
    "forest": Kind(ensemble.RandomForestClassifier, ensemble.RandomForestRegressor, _FOUR, _FOREST),
    "extra": Kind(ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor, _FOUR, _FOREST),
    "bagging": Kind(
        ensemble.BaggingClassifier,
        ensemble.BaggingRegressor,
        _FOUR,
        {"max_samples": [0.7], "max_features": [2], "bootstrap": [False], "bootstrap_features": [True]},
    ),
    "adaboost": Kind(
        ensemble.AdaBoostClassifier,
        ensemble.AdaBoostRegressor,
        _FOUR,
        {"learning_rate": [0.5, 1.5], "loss": ["square", "exponential"]},
        missing=False,
    ),
    "gradient": Kind(
        ensemble.GradientBoostingClassifier,
        ensemble.GradientBoostingRegressor,
        _FOUR,
        _TREES | {"subsample": [0.6], "n_iter_no_change": [1], "learning_rate": [0.7], "init": ["zero"]},
        missing=False,
    ),
    "histogram": Kind(
        ensemble.HistGradientBoostingClassifier,
        ensemble.HistGradientBoostingRegressor,
        {"max_iter": 4, "min_samples_leaf": 5},
        {"early_stopping": [True], "l2_regularization": [2.0], "max_bins": [12], "max_features": [0.5]}
        | {"max_depth": [2], "class_weight": ["balanced"]},
        categories=True,
    ),
    "xgboost": Kind(
        XGBClassifier,
        XGBRegressor,
        {"n_estimators": 4, "n_jobs": 1, "enable_categorical": True},
        {"reg_lambda": [0, 5], "reg_alpha": [0.5], "gamma": [0.5], "max_bin": [8], "colsample_bynode": [0.5]}
        | {"min_child_weight": [0, 3], "tree_method": ["approx"], "max_leaves": [4], "learning_rate": [0.8]},
        categories=True,
    ),
    "lightgbm": Kind(
        LGBMClassifier,
        LGBMRegressor,
        {"n_estimators": 4, "n_jobs": 1, "verbose": -1, "min_child_samples": 5, "min_data_per_group": 5},
        {"reg_lambda": [5], "reg_alpha": [0.5], "max_bin": [8], "colsample_bytree": [0.5], "num_leaves": [4]}
        | {"class_weight": ["balanced"], "boost_from_average": [False], "learning_rate": [0.8]},
        categories=True,
    ),
    "catboost": Kind(
        CatBoostClassifier,
        CatBoostRegressor,
        {"iterations": 4, "thread_count": 1, "verbose": 0, "allow_writing_files": False},
        {"depth": [2], "nan_mode": ["Max"], "grow_policy": ["Depthwise", "Lossguide"], "l2_leaf_reg": [1]},
    ),
}


def table(random, n, missing, categories):
    X = pd.DataFrame(random.normal(size=(n, 3)), columns=["a b", "año", "c"]).round({"a b": 1, "c": 0})
    if missing:
        X = X.mask(random.random(X.shape) < [0.15, 0, 0.3])
    if categories:
        X.insert(1, "city", pd.Categorical(random.choice([*"uvwxyz", None], n), categories=[*"zyxwvut"]))
        X["kind"] = pd.Categorical(random.choice([5, 7, 9], n))
    return X


def random_case(name, seed, **settings):
    """Regression, two classes and three in turn. The first three seeds keep the library's defaults."""
    kind, random, n_classes = KINDS[name], np.random.default_rng(seed), [0, 2, 3][seed % 3]
    missing, categories = kind.missing and seed % 2, kind.categories and seed % 4 > 1
    X, new = (table(random, 160, missing, categories) for _ in range(2))
    y = X["a b"].fillna(2) + X["año"] * X["c"].fillna(0) + random.normal(size=len(X)) / 2
    y += 2 * X["city"].isin(["u", "x"]) - (X["kind"] == 7) if categories else 0
    if n_classes:
        codes = pd.qcut(y, [0, 0.35, 1] if n_classes == 2 else 3, labels=False).to_numpy()
        y = codes if name == "xgboost" else np.array(["no", "maybe", "sí"])[codes]
    make = kind.classifier if n_classes else kind.regressor
    known = make().get_params() if make.__module__.startswith("sklearn") else kind.options
    drawn = {key: options[random.integers(len(options))] for key, options in kind.options.items()}
    drawn = {
        key: value for key, value in drawn.items() if seed > 2 and random.random() < 0.3 and key in known
    }
    if not n_classes:
        drawn.pop("class_weight", None)
    weights = random.integers(1, 4, len(X)) / 2 if seed > 2 and random.random() < 0.4 else None
    theirs = make(**kind.always | drawn | settings).fit(X, y, sample_weight=weights)
    return Case(theirs, X, y, weights, new)


def view_of(case, **options):
    return splitlab.explain(case.theirs, case.X, case.y, sample_weight=case.weights, **options)
