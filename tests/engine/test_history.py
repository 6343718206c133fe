"""An ensemble keeps no number for each row of each tree, and still gives every tree's table."""

import gc
import pickle
import weakref
from dataclasses import replace

import numpy as np
import pytest

from engine import C50, AdaBoost, CatBoost, GradientBoosting, LightGBM, RandomForest, XGBoost
from engine.history import History

STUMPS = [
    RandomForest(max_depth=1),
    AdaBoost(),
    GradientBoosting(max_depth=1, subsample=0.5),
    XGBoost(max_depth=1),
    LightGBM(num_leaves=2),
    CatBoost(max_depth=1, border_count=8),
]


def table(n):
    random = np.random.default_rng(0)
    X = random.normal(size=(n, 2))
    return X, X.sum(axis=1) + random.normal(size=n) > 0


@pytest.mark.parametrize("method", STUMPS, ids=lambda method: type(method).__name__)
def test_a_tree_adds_less_than_a_byte_a_row(method):
    X, y = table(8000)
    few, more = (replace(method, n_estimators=count).fit(X, y) for count in (2, 12))
    for tree in more.trees:
        tree.rows(0)
    assert len(pickle.dumps(more)) - len(pickle.dumps(few)) < 10 * len(X)


def test_a_trial_of_c50_adds_less_than_a_byte_a_row():
    X, y = table(8000)
    few, more = (C50(trials=count, min_cases=3000, early_stopping=False).fit(X, y) for count in (2, 12))
    assert len(pickle.dumps(more)) - len(pickle.dumps(few)) < 10 * len(X)


@pytest.mark.parametrize("method", STUMPS, ids=lambda method: type(method).__name__)
def test_rounds_opened_in_any_order_have_the_rows_that_they_grew_on(method):
    model = pickle.loads(pickle.dumps(replace(method, n_estimators=40).fit(*table(60))))
    for number in (39, 0, 33, 32, 31, 5):
        tree = model.trees[number]
        assert tree.rows(0).total == pytest.approx(tree.nodes[0].criterion_stats, abs=1e-12)


@pytest.mark.parametrize("method", STUMPS, ids=lambda method: type(method).__name__)
def test_a_model_is_freed_without_the_garbage_collector(method):
    gc.disable()
    try:
        values = weakref.ref(replace(method, n_estimators=2).fit(*table(60)).data.values)
        assert values() is None
    finally:
        gc.enable()


def test_a_late_round_replays_a_small_part_of_the_history():
    history, replayed = History(np.zeros(1)), []

    def step(state):
        replayed.append(state)
        return state + 1

    for _ in range(5000):
        history.add(step)
    for rounds in (4999, 0, 4095, 1023, 5000):
        replayed.clear()
        assert history.after(rounds) == rounds
        assert len(replayed) <= 5000 / 4
