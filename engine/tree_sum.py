"""A model as a sum of trees: output = start + Σ factor · (the value of the node where the row ends)."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Floats
from engine.tree import Tree


class Scale(StrEnum):
    """What a model's output is."""

    PREDICTION = "prediction"
    PROBABILITY = "probability"  # one for each class
    LOG_ODDS = "log_odds"  # of one of two classes
    SCORE = "score"  # one for each class, whose softmax is the probabilities


class Addend(NamedTuple):
    tree: Tree
    values: Floats  # (node, output)
    factor: float = 1.0


@dataclass(frozen=True, eq=False)
class TreeSum:
    scale: Scale
    classes: tuple[int, ...]  # the position of each output's class; none in regression
    start: Floats
    addends: tuple[Addend, ...]
    as_seen: Callable[[Floats], Floats] = np.asarray  # encoded rows as the trees take them

    @property
    def features(self) -> list[int]:
        """Those that it splits on."""
        asked = np.concatenate([addend.tree.features for addend in self.addends])
        return np.unique(asked[asked >= 0]).tolist()

    @classmethod
    def mean_of(cls, trees: tuple[Tree, ...]) -> Self:
        """The mean of their probabilities, or of their predictions."""
        classes = tuple(range(len(trees[0].classes)))
        addends = tuple(Addend(tree, tree.reported_values, 1 / len(trees)) for tree in trees)
        scale = Scale.PROBABILITY if classes else Scale.PREDICTION
        return cls(scale, classes, np.zeros(len(classes) or 1), addends)
