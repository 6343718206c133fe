"""What must hold on any table."""

import numpy as np
import pytest
from pytest import approx

from engine import Cart
from engine.evaluation.errors import best_first, path_errors, staged_errors
from engine.explain.criteria import node_working
from engine.explain.methods import split_working
from engine.explain.working import Quantity
from engine.impurity import CRITERIA
from engine.measures import Measure
from engine.predictor import row_errors
from tests.engine.oracle import random_table


@pytest.fixture(params=[(c, seed) for c in CRITERIA for seed in range(8)], ids=str)
def case(request):
    criterion, seed = request.param
    return Cart(criterion=criterion), *random_table(seed, criterion == "squared_error", n_rows=40)


def splits(tree):
    return [node.routing and node.routing.split for node in tree.nodes]


def assert_same(tree, other):
    assert splits(tree) == splits(other)
    assert tree.predictions == approx(other.predictions)


def test_row_order_changes_nothing(case):
    cart, X, y, weights = case
    order, weights = np.random.default_rng(0).permutation(len(X)), weights / 3
    assert_same(cart.fit(X, y, weights), cart.fit(X.iloc[order], y[order], weights[order]))


def test_a_weight_is_a_repeated_row(case):
    cart, X, y, _ = case
    X = X.astype(dict.fromkeys(X.select_dtypes(exclude=["number", "bool"]), "category"))
    times = np.random.default_rng(0).integers(4, size=len(X))
    index = np.repeat(np.arange(len(X)), times)
    weighted, repeated = cart.fit(X, y, times), cart.fit(X.iloc[index], y[index])
    assert splits(weighted) == splits(repeated)
    assert weighted.predict(X.iloc[index]) == approx(repeated.predict(X.iloc[index]))
    assert weighted.pruning_path().alphas == approx(repeated.pruning_path().alphas)


@pytest.mark.parametrize("factor", [1e-30, 0.1, 1e30])
def test_scaling_the_weights_only_rescales(case, factor):
    cart, X, y, weights = case
    plain, scaled = cart.fit(X, y, weights), cart.fit(X, y, weights * factor)
    assert_same(plain, scaled)
    assert scaled.pruning_path().ccp_alphas == approx(plain.pruning_path().ccp_alphas)


@pytest.mark.parametrize("scale, shift", [(1e-40, 0), (1e40, 0), (1, 1e12), (-0.1, 0)])
@pytest.mark.parametrize("seed", range(6))
def test_the_target_s_units_change_no_split(seed, scale, shift):
    X, y, weights = random_table(seed, True, n_rows=40)
    cart = Cart(criterion="squared_error")
    assert splits(cart.fit(X, y * scale + shift, weights)) == splits(cart.fit(X, y, weights))


def test_the_record_chooses_the_tree_s_split(case):
    cart, *table = case
    tree = cart.fit(*table)
    for number in np.flatnonzero(~tree.is_leaf).tolist():
        split, record = tree.nodes[number].routing.split, tree.record(number)
        scored_splits = record.scored_splits(split.feature)
        assert record.search_result.winners[0].split == scored_splits.split(scored_splits.best) == split
        assert scored_splits[scored_splits.best].sizes.tolist() == [
            tree.nodes[c].n for c in tree.children[number]
        ]
        gain = record.scored(split).measures[Measure.GAIN]
        assert gain * record.rows.weights.sum() == approx(tree.impurity_decreases[number], abs=1e-10)


def test_the_working_gives_the_search_s_numbers(case):
    cart, *table = case
    tree = cart.fit(*table)
    record, regression = tree.record(0), tree.data.regression
    weight = record.rows.weights.sum()
    before = float(node_working(tree.grower.criterion, record.rows)[-1].value)
    assert before * (1 if regression else weight) == approx(tree.totals[0])
    for scored_splits in filter(None, map(record.scored_splits, range(len(tree.data.features)))):
        for scored in map(scored_splits.__getitem__, range(len(scored_splits))):
            lines = {
                line.quantity: float(line.value) for line in split_working(tree.grower, record.rows, scored)
            }
            shown = Measure.SSE if regression else Measure.WEIGHTED
            gain = lines[Quantity.SSE_DECREASE] / weight if regression else lines[Measure.GAIN]
            assert (lines[shown], gain) == approx(
                (scored.measures[shown], scored.measures[Measure.GAIN]), abs=1e-10
            )


def test_staged_errors_are_those_of_each_subtree(case):
    cart, X, y, weights = case
    tree = cart.fit(X[:28], y[:28], weights[:28])
    data = tree.data.like(X, y)

    def sums(subtree):
        errors = row_errors(data, data.y, subtree.decide(subtree.estimate(data.values)))
        return [errors.sum(), errors @ errors]

    order, path = best_first(tree), tree.pruning_path()
    growing = [sums(tree.collapse(order[made:])) for made in range(len(order) + 1)]
    pruning = [sums(path.subtree(k)) for k in range(len(path))]
    for power in (1, 2):
        assert approx(np.array(growing)[:, power - 1]) == staged_errors(tree, order, data, power=power)
        assert approx(np.array(pruning)[:, power - 1]) == path_errors(path, data, power=power)


def test_a_leaf_s_rule_holds_for_its_rows_and_no_others(case):
    cart, *table = case
    tree = cart.fit(*table)

    def meets(condition):
        x = tree.data.values[condition.feature]
        inside = (condition.low < x) & (x <= condition.high)
        return np.where(
            np.isnan(x),
            condition.missing,
            inside if condition.levels is None else np.isin(x, condition.levels),
        )

    for leaf in np.flatnonzero(tree.is_leaf).tolist():
        meeting = np.all([np.ones(len(tree.data)), *map(meets, tree.rule(leaf))], axis=0)
        assert np.flatnonzero(meeting).tolist() == tree.rows(leaf).index.tolist()
