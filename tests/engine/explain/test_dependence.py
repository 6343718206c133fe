import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

from engine import Cart, GradientBoosting, partial_dependence
from engine.dataset import Dataset
from engine.explain import dependence
from engine.explain.dependence import Dependence, grid_of
from engine.explain.unreal import unreal_cases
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


def test_a_curve_averages_its_rows_and_knows_its_shape():
    X = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "c": [5, 6, 5, 6]})
    added, crossed = (Cart(criterion="squared_error").fit(X, y) for y in ([0, 1, 4, 5], [0, 1, 1, 0]))
    curve = Dependence(added, 0)
    assert [curve.average(place, 0).value for place in range(2)] == [0.5, 4.5]
    assert (curve.extremes(0), curve.is_parallel(0)) == ((0, 1), True)
    assert (Dependence(crossed, 0).extremes(0), Dependence(crossed, 0).is_parallel(0)) == (None, False)


def test_a_large_table_is_sampled_and_its_grid_spans_it():
    x = np.arange(5000.0)[:, None]
    curve = Dependence(Cart(max_depth=1).fit(x, x[:, 0] > 9), 0)
    assert (curve.curves.shape, curve.grid[0], curve.grid[-1]) == ((20, 2000, 2), 0, 4999)


@pytest.mark.parametrize("seed", range(5))
def test_only_related_features_make_cases_that_do_not_occur(seed):
    random = np.random.default_rng(seed)
    height = random.normal(170, 10, 150)
    X = pd.DataFrame(
        {"height": height, "luck": random.random(150), "sign": random.choice(list("abcdefgh"), 150)}
    )

    def doubts(frame):
        data = Dataset.of(frame, height, True)
        return [
            unreal_cases(data, np.arange(150), 0, value, range(1, frame.shape[1]))
            for value in grid_of(data, 0)
        ]

    assert not any(doubts(X))
    for related in (height + random.normal(0, 3, 150), np.where(height > 170, "tall", "short")):
        shortest = doubts(X.assign(related=related))[0]
        assert shortest.other == 3 and shortest.share > 0.35
