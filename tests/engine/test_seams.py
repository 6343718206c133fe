"""What a new method or criterion can rely on."""

from dataclasses import dataclass

import numpy as np
import pytest

from engine.dataset import Dataset
from engine.explain.scorer import score_all, score_split, winners
from engine.growth import grow
from engine.impurity import Entropy, SquaredError
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.methods.quinlan.gain_ratio import GAIN_RATIO, SPLIT_INFO
from engine.node import StoppedByUser
from engine.splits import Threshold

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
