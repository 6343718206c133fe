"""Each kind of importance, against the library that reports it."""

import numpy as np
import pytest
from catboost import CatBoostRegressor
from lightgbm import LGBMRegressor
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from xgboost import XGBRegressor

from engine import AdaBoost, CatBoost, GradientBoosting, LightGBM, XGBoost

RANDOM = np.random.default_rng(3)
X = RANDOM.integers(40, size=(200, 4)) / 4
Y = X[:, 0] * X[:, 1] / 5 + X[:, 2] + RANDOM.normal(size=200)


def shares(amounts):
    return pytest.approx(amounts / amounts.sum(), abs=1e-5)


def usual(method):
    model = method.fit(X, Y)
    return model.importances(model.importance_kinds[0]).to_numpy()


@pytest.mark.parametrize("cuts", [[10], [7, 13]])
def test_adaboost_weighs_its_trees_by_alpha(cuts):
    y = np.searchsorted(cuts, Y)
    wanted = AdaBoostClassifier(n_estimators=6).fit(X, y).feature_importances_
    assert AdaBoost(n_estimators=6).fit(X, y).feature_importances.to_numpy() == shares(wanted)


def test_gradient_boosting_reports_the_total_gain():
    settings = {"n_estimators": 4, "min_samples_leaf": 10}
    assert usual(GradientBoosting(**settings)) == shares(
        GradientBoostingRegressor(**settings).fit(X, Y).feature_importances_
    )


def test_xgboost_reports_the_mean_gain_and_has_the_others():
    settings = {"n_estimators": 4, "max_depth": 3, "min_child_weight": 10}
    theirs, model = (
        XGBRegressor(**settings, tree_method="exact", n_jobs=1).fit(X, Y),
        XGBoost(**settings).fit(X, Y),
    )
    assert usual(XGBoost(**settings)) == shares(theirs.feature_importances_)
    for kind, their_name in (("total_gain", "total_gain"), ("splits", "weight")):
        theirs.importance_type = their_name
        assert model.importances(kind).to_numpy() == shares(theirs.feature_importances_)
    with pytest.raises(ValueError, match="kind must be one of 'mean_gain'"):
        model.importances("cover")


def test_lightgbm_reports_the_number_of_splits():
    settings = {"n_estimators": 4, "num_leaves": 6}
    theirs = LGBMRegressor(**settings, min_data_in_bin=1, verbose=-1, n_jobs=1).fit(X, Y)
    assert usual(LightGBM(**settings)) == shares(theirs.feature_importances_)


def test_catboost_reports_the_change_in_its_predictions():
    settings = {"n_estimators": 4, "max_depth": 4, "learning_rate": 0.3}
    plain = {"boosting_type": "Plain", "random_strength": 0, "score_function": "L2", "bootstrap_type": "No"}
    theirs = CatBoostRegressor(**settings, **plain, verbose=0, thread_count=1, allow_writing_files=False).fit(
        X, Y
    )
    assert usual(CatBoost(**settings)) == shares(theirs.feature_importances_)
