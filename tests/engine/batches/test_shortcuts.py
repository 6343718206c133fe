"""Each quick way gives what the plain way does."""

import numpy as np
import pandas as pd
import pytest

from engine import Cart, RandomForest
from engine.batches.classes import ClassWeights
from engine.batches.segments import Segments
from engine.evaluation.errors import best_first
from engine.node import LeafLimit
from tests.engine.test_record import assert_record_agrees


def table(seed, classes, n=120):
    """Few distinct values, so that many gains tie."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.integers(6, size=(n, 3)), dtype=float).mask(random.random((n, 3)) < 0.05)
    return X, random.integers(classes, size=n), random.integers(1, 3, size=n)


@pytest.mark.parametrize("leaves", [2, 3, 7, 20])
@pytest.mark.parametrize("seed", range(3))
def test_a_limit_on_leaves_keeps_the_first_splits_of_best_first_growth(seed, leaves):
    X, y, _weights = table(seed, 3)
    full, limited = Cart().fit(X, y), Cart(max_leaf_nodes=leaves).fit(X, y)
    later = np.setdiff1d(np.flatnonzero(~full.is_leaf), best_first(full)[: leaves - 1])
    expected = full.collapse(later, LeafLimit(leaves))
    assert str(limited) == str(expected)
    assert list(limited.nodes.stops) == list(expected.nodes.stops)


@pytest.mark.parametrize("seed", range(3))
def test_runs_of_class_weights_are_their_running_sums(seed):
    random, nodes = np.random.default_rng(seed), Segments(np.array([1, 9, 2, 18]))
    classes, weights = random.integers(5, size=30), random.integers(4, size=30).astype(float)
    order, known = np.array([random.permutation(30) for _ in range(3)]), random.random((3, 30)) < 0.8
    spelt_out = ((classes == np.arange(6)[:, None]) * weights)[:, order] * known
    expected = np.concatenate([part.cumsum(axis=-1) for part in np.split(spelt_out, nodes.ends, -1)], -1)
    assert (ClassWeights(classes, weights, 6).running_sums(order, known, nodes) == expected).all()


@pytest.mark.parametrize(("classes", "n"), [(20, 60), (3, 1500)])
def test_whole_weights_grow_the_tree_that_their_halves_do(classes, n):
    X, y, weights = table(0, classes, n)
    whole, halves = (Cart(max_depth=4).fit(X, y, each) for each in (weights, weights / 2))
    assert [node.routing for node in whole.nodes] == [node.routing for node in halves.nodes]
    assert (whole.nodes.contents.value == halves.nodes.contents.value).all()
    assert_record_agrees(whole)


def test_plain_thresholds_send_rows_where_the_general_descent_does():
    tree, values = Cart().fit(*table(0, 3)), table(1, 3)[0].to_numpy().T
    ends = np.empty(values.shape[1], dtype=int)
    for visits in tree.descend(values):
        ends[visits.rows[visits.ends]] = visits.nodes[visits.ends]
    assert (tree.nodes.routings.leaves(values, tree.parents) == ends).all()


@pytest.mark.parametrize("least", [1, 4])
def test_a_forest_that_skips_undrawn_features_grows_the_same_trees(least, monkeypatch):
    X, y, _weights = table(0, 3)
    X = X.assign(constant=0.0, colour=pd.Categorical(y * X[0].isna()))
    method = RandomForest(n_estimators=3, max_features=1, min_samples_leaf=least)
    plain = method.fit(X, y)
    monkeypatch.setattr("engine.ensembles.forest._MANY_ROWS", 0)
    for tree, other in zip(method.fit(X, y).trees, plain.trees, strict=True):
        assert (str(tree), list(tree.nodes.stops)) == (str(other), list(other.nodes.stops))
