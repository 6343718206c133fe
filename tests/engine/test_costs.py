import numpy as np
import pytest

from engine import C50, Cart, GradientBoosting, LightGBM, XGBoost
from engine.costs import TooLarge, estimate
from engine.dataset import Dataset
from pages.common.methods import METHODS


def table(rows, features, classes=0):
    random = np.random.default_rng(0)
    y = np.arange(rows) % classes if classes else random.normal(size=rows)
    return Dataset.of(random.normal(size=(rows, features)), y, regression=not classes)


@pytest.mark.parametrize("name", METHODS)
def test_every_method_runs_unasked_on_a_small_table(name):
    assert not estimate(METHODS[name].make(), table(150, 4, 3)).is_long


@pytest.mark.parametrize(
    ("method", "shape"),
    [
        (GradientBoosting(n_estimators=5000, learning_rate=0.001), (506, 12)),
        (LightGBM(n_estimators=1000, num_leaves=2000, min_child_samples=1), (5000, 5)),
        (C50(trials=100), (5000, 5, 2)),
        (Cart(), (100_000, 20, 100)),
    ],
)
def test_a_long_fit_is_known_to_be_long_and_is_allowed(method, shape):
    needed = estimate(method, table(*shape))
    assert needed.is_long and not needed.is_too_large


def test_folds_multiply_the_time_and_only_kept_models_the_memory():
    method, data = XGBoost(), table(1000, 5)
    one, ten = estimate(method, data), estimate(method, data, fits=10)
    assert (ten.seconds, ten.memory, ten.trees) == (pytest.approx(10 * one.seconds), one.memory, 1000)
    assert estimate(method, data, fits=10, kept=10).memory > 5 * one.memory
    assert (one + ten).fits == 11


def test_a_refusal_names_only_the_settings_that_would_help():
    with pytest.raises(TooLarge) as refusal:
        estimate(GradientBoosting(n_estimators=10**9, max_depth=1), table(10, 1)).check()
    assert refusal.value.settings == ["n_estimators"]
