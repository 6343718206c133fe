import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

from engine import Cart, GradientBoosting, partial_dependence
from engine.explain import dependence
from tests.engine.explain.models import cases, every_model, fitted, table


@every_model
def test_it_is_the_mean_prediction_with_the_feature_set_in_every_row(name, monkeypatch):
    monkeypatch.setattr(dependence, "_CELLS_AT_ONCE", 500)
    model = fitted(name)
    predict = model.predict_proba if model.classes else model.predict
    for feature, values, X in (("a", [-1, 0.5, None], None), ("c", ["v", "new", None], cases())):
        found = partial_dependence(model, feature, values, X)
        rows = table(0)[0] if X is None else X
        wanted = [np.atleast_1d(predict(rows.assign(**{feature: value})).mean(axis=0)) for value in values]
        assert found.to_numpy() == pytest.approx(np.array(wanted))
        assert (found.index.name, list(found)) == (feature, list(model.classes) or ["prediction"])


@pytest.mark.parametrize("classes", [0, 2])
def test_it_is_scikit_learns(classes):
    X, y = table(classes, n=150)
    X, limit = X[["a", "b", "d"]].fillna(0), {"min_samples_leaf": 15}
    if classes:
        ours, theirs = (
            GradientBoosting(n_estimators=3, **limit),
            GradientBoostingClassifier(n_estimators=3, **limit),
        )
    else:
        ours, theirs = Cart(criterion="squared_error", **limit), DecisionTreeRegressor(**limit)
    wanted = inspection.partial_dependence(theirs.fit(X, y), X, ["a"], method="brute", grid_resolution=9)
    found = partial_dependence(ours.fit(X, y), "a", wanted["grid_values"][0])
    assert found.iloc[:, -1].to_numpy() == pytest.approx(wanted["average"][0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("z", [1]), "feature must be one of 'a'"),
        (("a", 3), "values must be a list"),
        (("a", ["tall"]), "must hold numbers"),
        (("a", [1], pd.DataFrame(columns=list("abcd"))), "no rows"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        partial_dependence(fitted("cart"), *arguments)
