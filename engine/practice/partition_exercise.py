"""Which of four partitions is a tree's. The others come from misreading it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from engine.dataset import Dataset, Feature
from engine.methods.cart import Cart
from engine.node import Chooser, Node, Stop
from engine.practice.exercises import Exercise
from engine.practice.questions import ChoiceQuestion, Mark
from engine.splits import Routing, Threshold
from engine.tree import Tree

SIDE = 10  # each feature runs from 0 to this
_NARROWEST = 2  # of a region, so that its name fits
_MISREADINGS = (Mark.SIDES_SWAPPED, Mark.CUT_ACROSS, Mark.FEATURES_SWAPPED)
_NO_ROWS = Dataset(
    (Feature("x1"), Feature("x2")), np.zeros((2, 0)), tuple("ABCD"), np.zeros(0, np.intp), np.zeros(0)
)


@dataclass(frozen=True)
class PartitionMatch(Exercise):
    tree: Tree
    options: list[Tree]  # to be shown by their partitions


class _Cut(NamedTuple):
    """A split that takes one region off what is left."""

    feature: int
    threshold: int
    leaf_branch: int
    label: int


def partition_match(random: RandomState, data: Dataset, criterion: str) -> PartitionMatch:
    """Two misreadings, each alone and both together, so that likeness does not betray the right option."""
    cuts, last = _cuts(random)
    one, other = (_MISREADINGS[at] for at in random.permutation(len(_MISREADINGS))[:2])
    readings = [(), (one,), (other,), (one, other)]
    readings = [readings[at] for at in random.permutation(len(readings))]
    options = [_tree(_misread(cuts, reading), last) for reading in readings]
    question = ChoiceQuestion(tuple(reading[0] if reading else Mark.RIGHT for reading in readings))
    return PartitionMatch((question,), True, options[question.answer[0]], options)


def _cuts(random: RandomState) -> tuple[list[_Cut], int]:
    """On one feature, the other and the first again; and the label of what is left."""
    places = np.arange(_NARROWEST, SIDE - _NARROWEST + 1)
    first, second = random.choice(places, size=2).tolist()
    third = int(random.choice(places[np.abs(places - first) >= _NARROWEST]))
    feature, second_leaf, third_leaf = random.randint(2, size=3).tolist()
    *labels, last = random.permutation(len(_NO_ROWS.classes)).tolist()
    cuts = [
        _Cut(feature, first, int(third < first), labels[0]),
        _Cut(1 - feature, second, second_leaf, labels[1]),
        _Cut(feature, third, third_leaf, labels[2]),
    ]
    return cuts, last


def _misread(cuts: list[_Cut], marks: tuple[Mark, ...]) -> list[_Cut]:
    first, second, third = cuts
    if Mark.SIDES_SWAPPED in marks:
        second = second._replace(leaf_branch=1 - second.leaf_branch)
    read = [second, first, third] if Mark.CUT_ACROSS in marks else [first, second, third]
    return [cut._replace(feature=1 - cut.feature) for cut in read] if Mark.FEATURES_SWAPPED in marks else read


def _tree(cuts: list[_Cut], last: int) -> Tree:
    """The inner nodes come first, then the leaf at the end of them, and then their own leaves."""
    sure, none = np.eye(len(_NO_ROWS.classes)), np.zeros(len(_NO_ROWS.classes))
    nodes, children = [], []
    for at, cut in enumerate(cuts):
        routing = Routing(Threshold(cut.feature, cut.threshold), (1.0, 0.0))
        nodes.append(Node(0, none, none, none, none, routing, chosen_by=Chooser.TEXT))
        leaf, rest = len(cuts) + 1 + at, at + 1
        children.append((rest, leaf) if cut.leaf_branch else (leaf, rest))
    labels = [last, *(cut.label for cut in cuts)]
    nodes += [Node(0, none, none, none, sure[label], stop=Stop()) for label in labels]
    return Tree.assemble(Cart().grower(_NO_ROWS), nodes, children)
