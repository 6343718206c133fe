"""The weakest-link sequence, against a search through every subtree."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from engine import Cart
from tests.engine import oracle

RISKS = [
    ("gini", "impurity", "gini"),
    ("gini", "errors", "error"),
    ("entropy", "errors", "error"),
    ("squared_error", "impurity", "squared_error"),
]


def leaves(tree):
    return tuple(np.array(tree.origin)[tree.is_leaf].tolist())


@pytest.mark.parametrize("criterion, risk, measure", RISKS)
@pytest.mark.parametrize("seed", range(25))
def test_the_path_is_the_lower_envelope_of_all_subtrees(criterion, risk, measure, seed):
    X, y, weights = oracle.random_table(seed, criterion == "squared_error", n_rows=24)
    tree = Cart(criterion=criterion, max_leaf_nodes=13).fit(X, y, weights)
    rows = oracle.rows_of(X, y, weights)
    reaching = [[rows[i] for i in tree.rows(node).index] for node in range(len(tree.nodes))]
    risks = [oracle.weight(here) * oracle.impurity(measure, here) for here in reaching]
    expected = oracle.pruning_sequence(tree.children, risks)
    if expected[0][1] != leaves(tree):  # some splits lower no risk, and the path still starts with them
        expected.insert(0, (0, leaves(tree)))

    path = tree.pruning_path(risk)
    assert [leaves(path.subtree(step)) for step in range(len(path))] == [kept for _, kept in expected]
    assert path.alphas == approx([float(alpha) for alpha, _ in expected])
    assert path.risks == approx([float(sum(risks[t] for t in kept)) for _, kept in expected], abs=1e-10)
    assert path.n_leaves.tolist() == [len(kept) for _, kept in expected]
    for alpha, kept in expected:
        if alpha:
            assert leaves(path.prune(float(alpha))) == kept
            assert path.prune(float(alpha) * 0.999999).n_leaves > len(kept)


@pytest.mark.parametrize("criterion, risk, _", RISKS)
@pytest.mark.parametrize("seed", range(5))
def test_subtrees_nest_and_each_step_cuts_the_weakest_link(criterion, risk, _, seed):
    tree = Cart(criterion=criterion).fit(*oracle.random_table(seed, criterion == "squared_error", n_rows=150))
    path = tree.pruning_path(risk)
    subtrees = [path.subtree(step) for step in range(len(path))]
    assert subtrees[0] is tree
    assert subtrees[-1].n_leaves == 1
    for step, (larger, smaller) in enumerate(pairwise(subtrees)):
        assert set(smaller.origin) < set(larger.origin)
        assert smaller.grown is tree
        links = path.links(step)
        assert len(links) == larger.n_leaves - 1
        assert min(link.g for link in links) == approx(path.alphas[step + 1], abs=1e-10)
        assert links[0].node not in np.array(smaller.origin)[~smaller.is_leaf]


def test_a_pruned_tree_keeps_each_node_s_candidates():
    X, y, _ = oracle.random_table(4, False, n_rows=80)
    tree = Cart().fit(X, y)
    path = tree.pruning_path()
    pruned = path.subtree(len(path) // 2)
    assert 1 < pruned.n_leaves < tree.n_leaves
    for node, origin in enumerate(pruned.origin):
        assert pruned.candidates(node).equals(tree.candidates(origin))
