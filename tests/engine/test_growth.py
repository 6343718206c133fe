"""Deep trees, the budgets that end runaway growth, and progress."""

import pickle
from contextvars import copy_context

import numpy as np

from engine import Cart, growth
from engine.stops import LeafLimit, OutOfBudget, Pure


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
    tree = Cart().fit(*alternating(100_000))
    handled = sum(node.n for node in tree.nodes if node.routing)
    assert stops(tree) == {Pure(), OutOfBudget(handled)}
    assert 20_000_000 < handled <= 20_100_000


def test_the_budget_of_nodes_is_told_apart(monkeypatch):
    monkeypatch.setattr(growth, "MAX_NODES", 8)
    tree = Cart().fit(*alternating(20))
    assert (len(tree.nodes), stops(tree)) == (7, {Pure(), growth.OutOfNodes(20 + 19 + 18, nodes=8)})


def test_the_limit_on_leaves_is_named():
    tree = Cart(max_leaf_nodes=4).fit(*alternating(20))
    assert (tree.n_leaves, stops(tree)) == (4, {Pure(), LeafLimit(4)})


def test_progress_only_rises():
    random, shares = np.random.default_rng(0), []
    context = copy_context()
    context.run(growth.progress.set, shares.append)
    context.run(Cart().fit, random.random((3000, 2)), random.integers(2, size=3000))
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] <= 1
