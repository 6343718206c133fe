"""Deep trees, the budgets that end runaway growth, and progress."""

import pickle
from contextvars import copy_context
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine import C45, C50, Cart, Hunt, LightGBM, Rpart, XGBoost, jobs, limits
from engine.batches import blocks
from engine.dataset import Dataset
from engine.growth import grow
from engine.node import Chooser, LeafLimit, OutOfBudget, OutOfNodes, Pure
from engine.outline import Outline
from engine.splits import Threshold


def alternating(n):
    return np.arange(n)[:, None], np.arange(n) % 2


def stops(tree):
    return {node.stop for node in tree.nodes if node.stop}


def test_thousands_of_alternating_labels_fit_in_full_and_prune():
    X, y = alternating(5000)
    tree = pickle.loads(pickle.dumps(Cart().fit(X, y)))
    assert (tree.n_leaves, tree.depth, stops(tree)) == (5000, 4999, {Pure()})
    assert (tree.predict(X) == y).all()
    assert len(tree.rule(len(tree.nodes) - 1)) == 1
    path = tree.pruning_path()
    assert path.n_leaves[0] == 5000
    assert path.subtree(len(path) - 1).n_leaves == 1


def test_a_hundred_thousand_stop_at_the_budget_and_say_so():
    with pytest.warns(UserWarning, match="budget of work"):
        tree = Cart().fit(*alternating(100_000))
    handled = sum(node.n for node in tree.nodes if node.routing)
    assert stops(tree) == {Pure(), OutOfBudget(handled)}
    assert 20_000_000 < handled <= 20_100_000


def test_the_budget_of_nodes_is_told_apart(monkeypatch):
    monkeypatch.setattr(limits, "node_limit", lambda data: 8)
    with pytest.warns(UserWarning, match="limit of 8 nodes"):
        tree = Cart().fit(*alternating(20))
    assert (len(tree.nodes), stops(tree)) == (7, {Pure(), OutOfNodes(20 + 19 + 18, nodes=8)})


def test_the_limit_on_leaves_is_named():
    tree = Cart(max_leaf_nodes=4).fit(*alternating(20))
    assert (tree.n_leaves, stops(tree)) == (4, {Pure(), LeafLimit(4)})


def test_progress_only_rises(monkeypatch):
    monkeypatch.setattr(jobs, "_INTERVAL", 0)
    random, shares = np.random.default_rng(0), []
    context = copy_context()
    context.run(jobs.progress.set, shares.append)
    context.run(Cart().fit, random.random((3000, 2)), random.integers(2, size=3000))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 10


@pytest.mark.parametrize("method", [Cart(), Rpart(cp=0), C45(), C50(trials=100), C50(rules=True)], ids=repr)
def test_whoever_is_told_the_progress_can_end_the_work(monkeypatch, method):
    def leave(share):
        if share > 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(jobs, "_INTERVAL", 0)
    random, context = np.random.default_rng(0), copy_context()
    context.run(jobs.progress.set, leave)
    with pytest.raises(KeyboardInterrupt):
        context.run(method.fit, random.random((300, 2)), random.choice(["a", "b"], 300))


def test_a_leaf_for_every_row_of_the_largest_table_is_within_the_limits():
    data = Dataset.of(np.zeros((500_000, 1)), np.zeros(500_000), regression=True)
    assert not limits.may_outgrow(data)
    assert limits.may_outgrow(replace(data, classes=tuple(range(100))))


def test_growth_follows_an_outline_even_where_no_row_goes():
    data = Dataset.of(pd.DataFrame({"x": [1.0, 2, 3, 4]}), list("aabb"), False)
    leaf = Outline(stop=Pure(), value=np.array([0.0, 1.0]))
    beyond = Outline(Threshold(0, 20), children={0: leaf, 1: Outline(stop=Pure())})
    outline = Outline(Threshold(0, 10), children={0: leaf, 1: beyond})
    for method in (Cart(max_leaf_nodes=2), Cart(max_depth=1), Hunt()):
        grower = replace(method.grower(data), outline=outline)
        tree = grow(grower)
        assert tree.nodes.contents.n.tolist() == [4, 4, 0, 0, 0]
        assert tree.predict(pd.DataFrame({"x": [1, 15, 25]})).tolist() == ["b", "b", "a"]
        assert Chooser.USER not in tree.nodes.chosen_by
        edited = grow(grower, {(0,): Threshold(0, 2.5)})
        assert edited.predict(pd.DataFrame({"x": [1, 3, 15]})).tolist() == ["a", "b", "b"]
        assert (edited.nodes.chosen_by == Chooser.USER).tolist() == [False, True, *[False] * 5]
    assert outline.children[0] is leaf and leaf.split is None


@pytest.mark.parametrize(
    "method", [Cart(), Cart(criterion="squared_error"), XGBoost(n_estimators=2), LightGBM(n_estimators=2)]
)
def test_a_level_that_is_scored_a_few_nodes_at_a_time_gives_the_same_trees(monkeypatch, method):
    random = np.random.default_rng(0)
    X, y = random.integers(30, size=(400, 4)).astype(float), random.integers(3, size=400)
    X[random.random(X.shape) < 0.05] = np.nan
    weights = random.uniform(0.5, 2, 400)

    def splits():
        return [[node.routing for node in tree.nodes] for tree in method.fit(X, y, weights).trees]

    whole = splits()
    monkeypatch.setattr(blocks, "_HELD", 100)
    assert splits() == whole and len(whole[0]) > 20


def test_equal_counts_are_stored_once_also_after_pruning():
    X, y = alternating(20)
    tree = Cart().fit(X, y)
    for contents in (tree.nodes.contents, tree.collapse([4]).nodes.contents):
        assert contents.class_counts is contents.criterion_stats is contents.weighted_counts
    root = Cart().fit(X, y, 1 + y).nodes[0]
    assert (root.class_counts.tolist(), root.weighted_counts.tolist()) == ([10, 10], [10, 20])
