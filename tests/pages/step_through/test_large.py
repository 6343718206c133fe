"""The work of a step does not grow with the tree, nor with the square of a split's branches."""

from unittest import mock

import numpy as np

from engine import Cart, splits
from engine.explain.replay import Replay
from pages.step_through.scene import growth_scene
from tests.pages.lessons import typed, words


def test_the_first_step_looks_at_few_nodes():
    rng = np.random.default_rng(0)
    tree = Cart(criterion="squared_error").fit(rng.normal(size=(1000, 2)), rng.normal(size=1000))
    kind = type(tree.nodes)
    with (
        mock.patch.object(kind, "__getitem__", autospec=True, side_effect=kind.__getitem__) as looked,
        mock.patch.object(kind, "__iter__", side_effect=AssertionError),
    ):
        growth_scene(Replay(tree), "y").frame(0)
    assert 0 < looked.call_count < len(tree.nodes) / 50


def test_a_split_of_many_branches_is_told_with_a_few_conditions_a_branch():
    replay = typed("id3", code=[f"c{n % 200}" for n in range(600)], y="AB" * 300).replay
    with mock.patch.object(splits, "Condition", side_effect=splits.Condition) as made:
        frame = growth_scene(replay, "y").frame(1)
    assert 200 <= made.call_count <= 5 * 200
    assert "Lines left out here" in words(frame) and "Information gain" in words(frame)
