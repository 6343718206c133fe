"""Stopping early by a chi-squared test, and pruning on held-out rows."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from engine import Cart
from engine.evaluation.errors import mean_error
from engine.explain.methods import split_working
from engine.methods.rpart.method import Rpart
from engine.pruning.chi_squared import ChiQuantity, ChiSquared, NotSignificant
from engine.pruning.decisions import Outcome
from engine.pruning.reduced_error import reduced_error
from pages.common.wording import stopping
from sample_data import read_sample


def sample(name):
    frame = read_sample(name).frame
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def test_chi_squared_agrees_with_scipy():
    test = ChiSquared(np.array([[5.0, 1, 2], [2, 6, 3]]))
    expected = chi2_contingency(test.observed, correction=False)
    assert [test.statistic, test.degrees, test.p_value] == pytest.approx(
        [expected.statistic, 2, expected.pvalue]
    )
    assert [float(line.value) for line in test.working()] == pytest.approx(
        [expected.statistic, 2, expected.pvalue]
    )


def test_the_level_decides_whether_the_best_split_is_made():
    assert Cart(significance=0.05).fit(*sample("popcorn")).n_leaves == 3
    stop = Cart(significance=0.01).fit(*sample("popcorn")).nodes[0].stop
    assert stop == NotSignificant(pytest.approx(63 / 16), 1, pytest.approx(0.0472209, rel=1e-5), 0.01)
    assert "p = 0.0472" in stopping.phrase(stop)


def test_the_test_is_part_of_a_splits_arithmetic():
    tree = Cart(significance=0.05).fit(*sample("popcorn"))
    record = tree.record(0)
    lines = {
        line.quantity: line.value
        for line in split_working(tree.grower, record.rows, record.scored(record.taken))
    }
    assert lines[ChiQuantity.STATISTIC] == Fraction(63, 16)


def test_classes_absent_from_a_node_add_no_degrees_of_freedom():
    tree = Cart().fit(*sample("iris"))
    assert [ChiSquared.of(tree.rows(t), tree.nodes[t].routing.split).degrees for t in (0, 2)] == [2, 1]


def test_on_xor_stopping_early_fails_where_pruning_succeeds():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]] * 10, list("abba") * 10
    assert Cart(significance=0.05).fit(X, y).n_leaves == 1
    tree = Cart().fit(X, y)
    assert reduced_error(tree, tree.data).tree.n_leaves == 4


def test_reduced_error_by_hand():
    tree = Cart().fit(np.arange(8)[:, None], list("aaaabbba"))
    pruning = reduced_error(tree, tree.data.like([[1], [5], [7], [7]], ["a", "b", "b", "new"]))
    assert [(d.node, d.rows, d.as_leaf, d.beneath, d.outcome) for d in pruning.decisions] == [
        (2, 3, 1, (0, 2), Outcome.LEAF),
        (0, 4, 3, (0, 1), Outcome.KEPT),
    ]
    assert [pruning.after(count).n_leaves for count in range(3)] == [3, 2, 2]
    assert [line.value for line in pruning.decisions[0].working()] == [1, 2]
    assert "1 as a leaf and 2 as a branch, so it is pruned" in stopping.phrase(pruning.decisions[0])


@pytest.mark.parametrize(
    ("name", "method"),
    [("diabetes", Cart(criterion="squared_error")), ("penguins", Rpart(usesurrogate=0, minsplit=2, cp=0))],
)
def test_no_subtree_on_the_path_beats_reduced_error_on_its_own_rows(name, method):
    X, y = sample(name)
    X = X.mask(np.random.default_rng(0).random(X.shape) < 0.2)
    tree = method.fit(X[::2], y[::2]).grown
    held_out, path = tree.data.like(X[1::2], y[1::2]), tree.pruning_path()
    pruning = reduced_error(tree, held_out)
    error = mean_error(pruning.tree, held_out)
    assert error * len(held_out) == pytest.approx(min(pruning.decisions[-1].compared.values()))
    assert error <= min(mean_error(path.subtree(step), held_out) for step in range(len(path))) * (1 + 1e-9)
