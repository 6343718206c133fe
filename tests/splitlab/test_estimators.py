import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.inspection import partial_dependence
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import engine
from sample_data import read_sample
from splitlab import estimators

WEIGHTS = "check_sample_weight_equivalence_on_dense_data"
EXPECTED_FAILURES = {
    "RpartClassifier": {WEIGHTS: "as in rpart, minsplit and minbucket count rows and not their weights"},
    "RpartRegressor": {WEIGHTS: "as in rpart, minsplit and minbucket count rows and not their weights"},
    "ID3Classifier": {
        WEIGHTS: "the bins of a numeric column hold equal numbers of rows, whatever their weights"
    },
    **{
        name: {WEIGHTS: "a repeated row is drawn apart from its copy"}
        for name in estimators.__all__
        if name.startswith(("Bagging", "RandomForest"))
    },
}
if sklearn.__version__.startswith("1.6."):
    EXPECTED_FAILURES["CatBoostClassifier"] = {WEIGHTS: "the check itself gives its two fits other targets"}


def small(name):
    """Few rounds, for the time that they take."""
    known = getattr(estimators, name)().get_params()
    return {key: value for key, value in {"n_estimators": 3, "learning_rate": 0.7}.items() if key in known}


@pytest.mark.parametrize("name", estimators.__all__)
def test_scikit_learns_own_checks(name):
    estimator, expected = getattr(estimators, name)(**small(name)), EXPECTED_FAILURES.get(name, {})
    results = check_estimator(estimator, expected_failed_checks=expected, on_skip=None)
    assert {result["check_name"] for result in results if result["status"] == "xfail"} == set(expected)
    check_dataframe_column_names_consistency(name, estimator)


@pytest.mark.parametrize("name", estimators.__all__)
def test_it_answers_as_its_method_on_text_and_missing_values(name):
    X = read_sample("penguins").frame.iloc[::3]
    target = "body mass" if name.endswith("Regressor") else "species"
    target = next(column for column in X if column.replace("_", " ").startswith(target))
    X = X.dropna(subset=target).astype(dict.fromkeys(X.select_dtypes("category"), object))
    X = X[X["species"] != "Gentoo"] if name == "CatBoostClassifier" else X
    y = X.pop(target)
    assert X.isna().any(axis=None)
    settings = {"ID3Classifier": {"bins": 5}, "CartRegressor": {"criterion": "squared_error"}}.get(name, {})
    method = getattr(engine, name.removesuffix("Classifier").removesuffix("Regressor"))
    model = method(**settings, **small(name)).fit(X, y)
    fitted = getattr(estimators, name)(**small(name)).fit(X, y)
    assert fitted.predict(X).tolist() == model.predict(X).tolist()
    np.testing.assert_allclose(fitted.feature_importances_, model.feature_importances)
    assert np.isfinite(cross_val_score(fitted, X, y, cv=3, error_score="raise")).all()


def test_the_call_of_the_slides():
    X, y = load_iris(return_X_y=True)
    settings = {"criterion": "gini", "max_depth": None, "min_samples_split": 2, "min_samples_leaf": 1}
    settings |= {"min_impurity_decrease": 0, "ccp_alpha": 0, "random_state": 42}
    ours, theirs = (
        kind(**settings).fit(X, y) for kind in (estimators.CartClassifier, DecisionTreeClassifier)
    )
    np.testing.assert_array_equal(ours.predict_proba(X), theirs.predict_proba(X))
    assert clone(ours).get_params()["random_state"] == 42


def test_classes_are_sorted_whatever_a_categorical_says():
    X, y = [[1, "a"], [2, "a"], [3, "b"]], pd.Categorical(["sí", "sí", "no"], ["sí", "unused", "no"])
    fitted = estimators.CartClassifier().fit(X, y)
    assert fitted.classes_.tolist() == ["no", "sí"]
    assert fitted.predict_proba([[1.5, "a"]]).tolist() == [[0, 1]]


def test_a_search_over_a_pipeline():
    X, y = load_iris(return_X_y=True, as_frame=True)
    grid = {"c50classifier__trials": np.array([1, 3]), "c50classifier__rules": [False, True]}
    pipeline = make_pipeline(SimpleImputer(), estimators.C50Classifier())
    search = GridSearchCV(pipeline, grid, cv=2, scoring="roc_auc_ovr", error_score="raise").fit(X, y)
    assert search.best_score_ > 0.9


def test_the_kind_of_estimator_decides_the_task():
    X, y = [[1], [2], [3]], [0, 0, 1]
    assert estimators.RpartClassifier().fit(X, y).model_.classes == (0, 1)
    assert estimators.RpartRegressor().fit(X, y).predict([[1]]) == pytest.approx(1 / 3)
    for wrong in (
        estimators.CartClassifier(criterion="squared_error"),
        estimators.CartRegressor(criterion="gini"),
    ):
        with pytest.raises(ValueError, match="criterion"):
            wrong.fit(X, y)


@pytest.mark.parametrize("kind", ["boolean", "Int64"])
def test_a_nullable_target_keeps_its_labels(kind):
    y = pd.Series([0, 0, 1]).astype(kind)
    classes = estimators.CartClassifier().fit([[1], [2], [3]], y).model_.classes
    assert list(map(str, classes)) == list(map(str, y.unique()))


def test_an_ensemble_in_a_search_and_its_partial_dependence():
    X, y = load_iris(return_X_y=True, as_frame=True)
    booster = estimators.XGBoostClassifier(n_estimators=3)
    search = GridSearchCV(booster, {"max_depth": [1, 2]}, cv=2, error_score="raise").fit(X, y)
    assert search.best_score_ > 0.9 and search.best_estimator_.model_.classes == (0, 1, 2)
    setosa = partial_dependence(search.best_estimator_, X, [X.columns[2]], grid_resolution=3).average[0]
    assert setosa[0] > 0.5 > setosa[-1]
