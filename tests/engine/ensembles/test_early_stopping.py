import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.model_selection import train_test_split

from engine import CatBoost, GradientBoosting, LightGBM, XGBoost
from engine.dataset import Dataset
from engine.ensembles.early_stopping import TooFewToSetAside, validation_rows


def table(classes, rows=120):
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, 2))
    y = X[:, 0] + random.normal(0, 0.7, rows)
    return X, np.array(list("ABC"))[np.searchsorted([-0.3, 0.6][: classes - 1], y)] if classes else y


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_validation_rows_are_those_that_scikit_learn_draws(classes):
    for rows in range(40, 70):
        X, y = table(classes, rows)
        _, theirs = train_test_split(
            range(rows), test_size=0.25, random_state=rows, stratify=y if classes else None
        )
        assert validation_rows(Dataset.of(X, y, not classes, None), 0.25, rows).tolist() == sorted(theirs)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(("patience", "tol"), [(1, 1e-4), (5, 1e-4), (3, 0.03)])
def test_gradient_boosting_stops_in_the_same_round_as_scikit_learn(classes, patience, tol):
    X, y = table(classes)
    settings = {"n_iter_no_change": patience, "tol": tol, "validation_fraction": 0.2, "random_state": 3}
    settings |= {"max_depth": 1, "learning_rate": 0.4, "min_samples_leaf": 5}
    ours = GradientBoosting(**settings).fit(X, y)
    theirs = (GradientBoostingClassifier if classes else GradientBoostingRegressor)(**settings).fit(X, y)
    assert ours.stopped and len(ours.rounds) == theirs.n_estimators_ < 100
    answer = "predict_proba" if classes else "predict"
    assert getattr(ours, answer)(X) == pytest.approx(getattr(theirs, answer)(X))


@pytest.mark.parametrize("library", [XGBoost, LightGBM, CatBoost])
def test_the_libraries_go_back_to_the_round_with_the_lowest_validation_loss(library):
    X, y = table(0)
    model = library(early_stopping_rounds=3, learning_rate=0.5, max_depth=2).fit(X, y)
    kept, held = len(model.rounds), model.validation
    assert (len(model.losses), model.losses.argmin() + 1) == (kept + 3, kept)
    assert np.mean((model.predict(X[held]) - y[held]) ** 2) == pytest.approx(model.losses.min())
    others = np.setdiff1d(range(len(y)), held)
    plain = library(n_estimators=kept, learning_rate=0.5, max_depth=2).fit(X[others], y[others])
    assert model.predict(X) == pytest.approx(plain.predict(X))


@pytest.mark.parametrize("y", ["AAABBB", "A" * 30 + "B"])
def test_too_few_rows_are_refused(y):
    with pytest.raises(TooFewToSetAside, match="validation_fraction"):
        GradientBoosting(n_iter_no_change=2).fit(np.arange(len(y))[:, None], list(y))
