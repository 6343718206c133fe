import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.tree import DecisionTreeRegressor

from engine import (
    AdaBoost,
    Bagging,
    Cart,
    CatBoost,
    ExtraTrees,
    GradientBoosting,
    LightGBM,
    RandomForest,
    XGBoost,
)
from engine.dataset import Dataset
from engine.evaluation.cross_validation import cross_predict, make_folds
from engine.evaluation.tuning import Grid, Trials, cross_validate


def table(regression, rows=47):
    random = np.random.default_rng(1)
    X = random.normal(size=(rows, 3))
    y = X[:, 0] * X[:, 1] + random.normal(0, 0.3, rows)
    return Dataset.of(X, y if regression else np.where(y > 0, "A", "B"), regression, None)


def test_each_folds_error_and_the_winner_are_those_of_grid_search():
    data, values = table(regression=True, rows=123), ((1, 2, 3), (8, 15))
    folds, names = make_folds(data, 5), ("max_depth", "min_samples_leaf")
    grid = Grid(Cart(criterion="squared_error"), names, values)
    ours = cross_validate(grid, data, folds)
    search = GridSearchCV(
        DecisionTreeRegressor(),
        dict(zip(names, values, strict=True)),
        scoring="neg_mean_squared_error",
        cv=PredefinedSplit(folds.numbers),
        return_train_score=True,
    ).fit(data.values.T, data.y)
    theirs, order = search.cv_results_, [search.cv_results_["params"].index(cell) for cell in grid.cells]
    for fold in range(5):
        assert ours.held_out[:, fold] / ours.sizes[fold] == pytest.approx(
            -theirs[f"split{fold}_test_score"][order]
        )
    assert ours.errors == pytest.approx(-theirs["mean_test_score"][order])
    assert ours.training_errors == pytest.approx(-theirs["mean_train_score"][order])
    assert ours.standard_errors == pytest.approx(theirs["std_test_score"][order] / np.sqrt(5 - 1))
    assert grid.cells[ours.winner] == search.best_params_
    assert float(ours.mean_term(3).value) == pytest.approx(ours.errors[3])


@pytest.mark.parametrize(
    ("method", "name", "fits"),
    [
        (Cart(min_impurity_decrease=0.01), "max_depth", 1),
        (Cart(max_leaf_nodes=4), "max_depth", 3),
        (Cart(ccp_alpha=0.03), "max_depth", 3),
        (Bagging(), "n_estimators", 1),
        (RandomForest(), "n_estimators", 1),
        (ExtraTrees(), "n_estimators", 1),
        (AdaBoost(), "n_estimators", 1),
        (AdaBoost(max_depth=20), "n_estimators", 1),
        (GradientBoosting(subsample=0.6, learning_rate=1), "n_estimators", 1),
        (XGBoost(), "n_estimators", 1),
        (XGBoost(early_stopping_rounds=1), "n_estimators", 3),
        (LightGBM(min_child_samples=3), "n_estimators", 1),
        (CatBoost(max_depth=2), "n_estimators", 1),
        (RandomForest(n_estimators=2), "max_depth", 3),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_is_read_from_one_fit_is_what_separate_fits_give(method, name, fits):
    data = table(regression=False)
    grid, folds = Grid(method, (name,), ((1, 2, 4),)), make_folds(data, 2)
    trials = cross_validate(grid, data, folds)
    assert len(grid.fits) == fits
    for cell in range(3):
        alone = grid.method_of(cell)
        wrong = cross_predict(alone, data, folds).decisions != data.y
        assert trials.held_out[cell].tolist() == np.bincount(folds.numbers, wrong).tolist()
        assert trials.leaves[cell, 0] == alone.learn(data.take(np.flatnonzero(folds.numbers)), {}).n_leaves


def test_ties_and_the_one_standard_error_rule_go_to_the_smaller_model():
    mistakes = np.array([[5, 5], [1, 3], [1, 3], [3, 3], [2, 3]], dtype=float)
    leaves = np.array([[1, 1], [9, 9], [7, 7], [3, 3], [3, 3]], dtype=float)
    trials = Trials(leaves, mistakes * 0, mistakes, np.array([10, 10]))
    assert (trials.winner, trials.tied.sum(), trials.limit) == (2, 2, pytest.approx(0.2 + 0.1))
    assert trials.one_standard_error == 4
