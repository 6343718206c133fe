"""How much each feature's splits did while the model learnt, in each of the ways that libraries count it."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from engine.arrays import Floats, as_shares
from engine.tree import Tree


class Importance(StrEnum):
    """Links store the values."""

    IMPURITY = "impurity"  # the decrease in N·Q; of several trees, each one's shares of it
    TOTAL_GAIN = "total_gain"
    MEAN_GAIN = "mean_gain"
    SPLITS = "splits"
    VALUE_CHANGE = "value_change"  # CatBoost's PredictionValuesChange


def credits(trees: Sequence[Tree], kind: Importance, weights: Floats | None = None) -> Floats:
    """What each feature earned, before it is made a share. `weights` are what the trees' shares count for."""
    match kind:
        case Importance.IMPURITY if len(trees) == 1:
            return trees[0].credits
        case Importance.IMPURITY:
            return np.average([as_shares(tree.credits) for tree in trees], axis=0, weights=weights)
        case Importance.TOTAL_GAIN:
            return np.sum([tree.credits for tree in trees], axis=0)
        case Importance.SPLITS:
            return np.sum([tree.by_feature(np.ones(len(tree.nodes))) for tree in trees], axis=0)
        case Importance.MEAN_GAIN:
            return credits(trees, Importance.TOTAL_GAIN) / np.maximum(credits(trees, Importance.SPLITS), 1)
        case Importance.VALUE_CHANGE:
            return np.sum([_value_changes(tree) for tree in trees], axis=0)


def _value_changes(tree: Tree) -> Floats:
    """Of a symmetric tree: Σ c₁c₂/(c₁ + c₂) · (v₁ − v₂)², over the pairs of leaves that one level parts."""
    leaves = np.flatnonzero(tree.depths == tree.depth)
    cover, values = np.zeros((2, *[2] * tree.depth))
    for leaf in leaves.tolist():
        cover[tree.path(leaf)], values[tree.path(leaf)] = tree.cover[leaf], tree.predictions[leaf]
    changes = np.zeros(len(tree.nodes))
    for level, node in enumerate(tree.lineage(int(leaves[0]))[:-1]):
        left, right = np.moveaxis(cover, level, 0)
        steps = np.diff(values, axis=level).squeeze(level)
        changes[node] = np.sum(left * right / np.where(left + right > 0, left + right, 1) * steps**2)
    return tree.by_feature(changes)
