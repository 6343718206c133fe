"""Every node of random trees, against the brute-force splitter."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from engine import Cart
from engine.batches import blocks
from engine.candidates import Plan
from engine.impurity import CRITERIA
from engine.node import NoSplitAllowed, NothingToSplit, Pure
from tests.engine import oracle


def nodes_with_rows(tree, rows):
    return [(node, [rows[i] for i in tree.rows(node).index]) for node in range(len(tree.nodes))]


def same_rows(these, those):
    return sorted(map(id, these)) == sorted(map(id, those))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(30))
def test_each_node_takes_the_first_best_split(criterion, seed):
    X, y, weights = oracle.random_table(seed, criterion == "squared_error")
    min_leaf = [1, 1, 3][seed % 3]
    tree = Cart(criterion=criterion, min_samples_leaf=min_leaf).fit(X, y, weights)
    reaching = dict(nodes_with_rows(tree, oracle.rows_of(X, y, weights)))
    for number, rows in reaching.items():
        node, best = tree.nodes[number], oracle.best_options(criterion, rows, min_leaf)
        assert node.n == len(rows)
        assert tree.totals[number] == approx(
            oracle.weight(rows) * oracle.impurity(criterion, rows), abs=1e-10
        )
        if len({row.y for row in rows}) == 1:
            assert node.stop == Pure()
        elif not best:
            assert node.stop == (NoSplitAllowed() if any(oracle.options(rows)) else NothingToSplit())
        else:
            split, left = node.routing.split, reaching[tree.children[number][0]]
            assert X.columns[split.feature] == best[0].feature
            if tree.data.features[split.feature].numeric:
                assert split.threshold == (np.inf if best[0].threshold is None else best[0].threshold)
                best = best[:1]
            assert any(same_rows(left, option.left) for option in best if option.feature == best[0].feature)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(30, 42))
def test_the_table_lists_every_candidate_with_its_numbers(criterion, seed):
    X, y, weights = oracle.random_table(seed, criterion == "squared_error", n_rows=20)
    rows = oracle.rows_of(X, y, weights)
    table = Cart(criterion=criterion, min_samples_leaf=3).fit(X, y, weights).candidates()

    def key(option):
        cells = {row.cells[option.feature] for row in option.left}
        return (
            option.feature,
            option.threshold,
            option.gaps_to,
            frozenset(c for c in cells if isinstance(c, str)),
        )

    expected = {key(option): option for option in oracle.options(rows)}
    best = {key(option) for option in oracle.best_options(criterion, rows, 3)}
    assert len(table) == len(expected)
    for line in table.astype(object).where(table.notna(), None).to_dict("records"):
        name = line["feature"], line["threshold"], line["gaps_to"], frozenset((line["groups"] or [()])[0])
        option = expected.pop(name)
        assert line["gain"] == approx(oracle.gain(criterion, option), abs=1e-12)
        assert line["weighted_impurity"] + line["gain"] == approx(oracle.impurity(criterion, rows))
        assert line["allowed"] == (min(len(option.left), len(option.right)) >= 3)
        assert (line["chosen"] or line["tied"]) == (name in best)
        for child, side in (("child1", option.left), ("child2", option.right)):
            assert line[f"{child}_rows"] == len(side)
            assert line[f"{child}_impurity"] == approx(oracle.impurity(criterion, side), abs=1e-12)
            if criterion == "squared_error":
                assert line[f"{child}_mean"] == approx(
                    sum(r.y * r.weight for r in side) / oracle.weight(side)
                )
            else:
                assert line[f"{child}_count_{y[0]}"] == oracle.weight(r for r in side if r.y == y[0])


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("missing", [0, 3])
def test_ordering_many_levels_finds_the_best_grouping(criterion, missing):
    random = np.random.default_rng(missing)
    X = pd.DataFrame({"c": [*"abcdefghijk" * 2, *[None] * missing]})
    y, weights = random.integers(9 if criterion == "squared_error" else 2, size=len(X)), random.random(len(X))
    weights = np.ceil(weights * 8)
    tree = Cart(criterion=criterion, max_depth=1).fit(X, y, weights)
    best = max(oracle.gain(criterion, option) for option in oracle.options(oracle.rows_of(X, y, weights)))
    assert tree.record(0).scored_splits(0).plan is Plan.ORDERED_LEVELS
    assert tree.impurity_decreases[0] / weights.sum() == approx(best)


def test_many_levels_and_classes_are_parted_by_the_heuristic():
    levels = np.arange(120) % 30
    X, y = pd.DataFrame({"c": levels.astype(str)}), np.minimum(levels % 4, 2)
    tree = Cart().fit(X, y)
    assert tree.record(0).scored_splits(0).plan is Plan.PROJECTED_LEVELS
    assert len(tree.candidates()) == 29
    assert tree.n_leaves == 3


@pytest.mark.parametrize("seed", range(6))
def test_the_block_size_changes_nothing(seed, monkeypatch):
    X, y, weights = oracle.random_table(seed, False, n_rows=60)
    whole = Cart().fit(X, y, weights)
    monkeypatch.setattr(blocks, "CACHED", 1)
    assert [n.routing for n in Cart().fit(X, y, weights).nodes] == [n.routing for n in whole.nodes]


def test_ties_go_to_the_first_column_then_the_lowest_threshold():
    tree = Cart().fit(pd.DataFrame({"z": [1, 2, 3], "a": [1, 2, 3]}), list("ABA"))
    table = tree.candidates()
    assert table.chosen.tolist() == [True, False, False, False]
    assert table.tied.tolist() == [False, True, True, True]


def test_a_leaf_chooses_nothing_and_its_lone_best_ties_with_nothing():
    table = Cart(min_samples_split=9).fit([[1], [2], [3]], list("AAB")).candidates()
    assert len(table) == 2
    assert not (table.chosen | table.tied).any()


@pytest.mark.parametrize(
    "low, high",
    [
        (1.0, np.nextafter(1, 2)),
        (np.nextafter(1, 0), 1.0),
        (-1.7e308, 1.7e308),
        (1e308, 1.7e308),
        (0, 5e-324),
    ],
)
def test_a_threshold_parts_any_two_numbers(low, high):
    assert Cart().fit([[low], [high]], ["A", "B"]).predict([[low], [high]]).tolist() == ["A", "B"]


def test_rounding_in_a_light_row_s_weight_does_not_break_a_tie():
    random = np.random.default_rng(0)
    for _ in range(50):
        weights = [0.001 * (1 + random.random()), 50 + random.random()]
        tree = Cart(criterion="squared_error").fit([[0, 1], [1, 0]], random.normal(size=2), weights)
        assert tree.feature_importances.tolist() == [1, 0]
