"""What a new method or criterion can rely on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from engine.candidates import Plan, branch_per_level, cuts_at
from engine.dataset import Dataset
from engine.explain.scorer import score_all, score_split, winners
from engine.grower import Grower
from engine.growth import grow
from engine.impurity import Entropy, Gini, SquaredError
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.methods.quinlan.gain_ratio import GAIN_RATIO, SPLIT_INFO
from engine.methods.two_way import with_missing_on_each_side
from engine.node import StoppedByUser
from engine.search import Choice
from engine.splits import Threshold
from tests.engine.oracle import random_table
from tests.engine.test_record import assert_record_agrees

STEPS = Dataset.of([[1], [2], [3], [4]], [1, 3, 20, 40], regression=True)


def test_a_hook_is_told_which_node_it_is_at():
    @dataclass(frozen=True, eq=False, kw_only=True)
    class OnlyLeft(CartGrower):
        def reasons_to_stop(self, rows, contents):
            positions = [rows.positions[node] for node in range(len(rows.nodes))]
            seen.update({each.path: (each.depth, each.parent_split) for each in positions})
            right = np.array([each.path[-1:] == (1,) for each in positions])
            return [(right, StoppedByUser()), *super().reasons_to_stop(rows, contents)]

    seen = {}
    tree = grow(OnlyLeft(data=STEPS, criterion=SquaredError()))
    assert seen[()] == (0, None)
    assert seen[0, 1] == (2, Threshold(0, 1.5))
    assert {tree.rows(node).position.path for node in range(len(tree.nodes))} == set(seen)


def test_a_criterion_supplies_its_statistics_and_its_leaf_value():
    class Shrunk(SquaredError):
        def statistics(self, data, index, weights, nodes):
            y = data.y[index]
            return np.array([weights, weights * y, weights * y * y]), np.zeros(len(nodes))

        def leaf_value(self, stats, centre):
            return stats[1:2] / (stats[0] + 1)

    tree = grow(CartGrower(data=STEPS, criterion=Shrunk(), max_depth=1))
    assert tree.predict([[1], [4]]).tolist() == [4 / 3, 60 / 3]


def test_the_scorer_takes_any_split_under_any_measure():
    data = Dataset.of([[1], [2], [3], [4]], ["a", "a", "b", "b"], regression=False)
    measures = score_split(data, Entropy(), Threshold(0, 1.2)).measures
    assert measures[Measure.GAIN] == pytest.approx(0.311278)
    assert measures[SPLIT_INFO] == pytest.approx(0.811278)
    assert measures[GAIN_RATIO] == pytest.approx(0.311278 / 0.811278)
    [best] = winners(score_all(data, Entropy()), GAIN_RATIO)
    assert best.split == Threshold(0, 2.5)


def mixed_table(seed):
    X, y, _ = random_table(seed, regression=False, n_rows=40)
    X["z"] = np.random.default_rng(seed).normal(size=len(X)) + y
    return Dataset.of(X, y, regression=False)


@pytest.mark.parametrize("seed", range(4))
def test_one_hook_chooses_for_the_tree_and_for_its_record(seed):
    class LowestGain(CartGrower):
        def choose(self, rows, best):
            gains = np.where(best.found, best.measures[Measure.GAIN], np.inf)
            return Choice(best.found & (gains <= gains.min(axis=0) + 1e-9))

    data = mixed_table(seed)
    tree, cart = (grow(kind(data=data, criterion=Gini(), max_depth=3)) for kind in (LowestGain, CartGrower))
    assert_record_agrees(tree)
    assert tree.features[0] != cart.features[0]


def test_a_method_can_rank_by_a_measure_of_its_own():
    class PValue(Measure):
        def merit(self, values):
            return -np.log(values)

    p_value = PValue("p_value", lower_is_better=True)

    class LowestP(Grower):
        ranked_by = p_value

        def propose(self, rows):
            return (branch_per_level(rows, feature) for feature in rows.columns.categorical)

        def score(self, rows, candidates):
            scores, counts = super().score(rows, candidates), candidates.children[:, :, 0, 0]
            scores.measures[p_value] = np.array([[chi2_contingency(counts[:, counts.any(axis=0)]).pvalue]])
            return scores

    y = np.arange(200) % 2
    X = pd.DataFrame({"name": np.arange(200), "weak": y ^ (np.arange(200) < 30), "strong": y})
    X.loc[:5, "strong"] = 0
    data = Dataset.of(X.astype("category"), y, regression=False)
    tree = grow(LowestP(data=data, criterion=Entropy(), max_depth=1))
    assert_record_agrees(tree)
    table = tree.candidates().set_index("feature")
    assert tree.record(0).ranked_by is p_value
    assert table.chosen.idxmax() == table.p_value.idxmin() == "strong"
    assert table.gain.idxmax() == "name" and table.p_value["weak"] < 1e-12 and not table.tied.any()


@pytest.mark.parametrize("seed", range(4))
def test_a_node_draws_the_same_thresholds_in_its_level_and_in_its_record(seed):
    class Drawing(CartGrower):
        def propose(self, rows):
            shares = rows.positions.draws(len(self.data.features)) / 2**64
            for block in rows.sorted_blocks():
                lowest = block.values[:, block.segments.starts]
                highest = np.fmax.reduceat(block.values, block.segments.starts, axis=1)
                thresholds = lowest + (highest - lowest) * shares[np.ix_(block.features, block.nodes)]
                yield with_missing_on_each_side(rows, cuts_at(rows, block, thresholds, Plan.DRAWN))

    tree = grow(Drawing(data=mixed_table(seed), criterion=Gini(), key=seed))
    assert_record_agrees(tree)
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        record = tree.record(node)
        gain = record.search_result.winners[0].measures[Measure.GAIN]
        assert gain * len(record.rows) == pytest.approx(tree.impurity_decreases[node], abs=1e-10)
    assert tree.n_leaves > 5
