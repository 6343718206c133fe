"""The Shapley values of one row, in a tree that asks about two features."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.random import RandomState

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.shapley.coalitions import Coalition
from engine.explain.shapley.games import TreeGame
from engine.methods.cart import Cart
from engine.practice.exercises import Exercise
from engine.practice.questions import Mark, NumberQuestion
from engine.splits import GREEDY
from engine.terms import Line
from engine.tree import Tree
from engine.tree_sum import TreeSum


class Shapley(Enum):
    WORTH = auto()
    VALUE = auto()


@dataclass(frozen=True)
class ShapleyValues(Exercise):
    """Of the first class's probability, or of the prediction."""

    tree: Tree
    row: Floats
    game: TreeGame
    root: int  # the root's feature,
    other: int  # and the one that is asked below it


def shapley_values(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    return shapley_values_in(random, Cart(criterion=criterion, max_depth=2).learn(data, GREEDY))


def shapley_values_in(random: RandomState, tree: Tree) -> ShapleyValues | None:
    """It asks for the base value, for the coalition that the root's split shares out, and for both values."""
    model, row = TreeSum.mean_of((tree,)), tree.data.values[:, random.randint(len(tree.data))]
    if len(model.features) != 2 or not _has_a_branch_everywhere(tree, row):
        return None
    game, root = TreeGame(model, row, 0, model.features), int(tree.features[0])
    [other] = set(model.features) - {root}
    worth = {known: float(term.value) for known, term in game.worth.items()}
    lines = tuple(Line(Shapley.WORTH, term) for term in game.worth.values())

    def coalition(known: Coalition) -> NumberQuestion:
        mistakes = ((Mark.EQUAL_SHARES, _by_halves(tree, row, known)),)
        return NumberQuestion(worth[known], mistakes, working=(Line(Shapley.WORTH, game.worth[known]),))

    def value(feature: int) -> NumberQuestion:
        first, last = (float(each.change.value) for each in game.contributions(feature))
        mistakes = (
            (Mark.FIRST_ORDER_ONLY, first),
            (Mark.LAST_ORDER_ONLY, last),
            (Mark.ORDERS_ADDED, first + last),
        )
        term = game.written_out(feature)
        return NumberQuestion(float(term.value), mistakes, working=(*lines, Line(Shapley.VALUE, term)))

    questions = coalition(()), coalition((other,)), value(root), value(other)
    return ShapleyValues(questions, all(one.telling for one in questions), tree, row, game, root, other)


def _has_a_branch_everywhere(tree: Tree, row: Floats) -> bool:
    """A level that no branch names would go by a rule that the picture does not show."""
    splits = [node.routing.split for node in tree.nodes if node.routing]
    return all(split.branches(row[[split.feature]])[0] >= 0 for split in splits)


def _by_halves(tree: Tree, row: Floats, known: Coalition) -> float:
    """What comes of sharing the row equally at a split on an unknown feature."""
    reach = np.ones(len(tree.nodes))
    for node in range(1, len(tree.nodes)):
        routing = tree.nodes[tree.parents[node]].routing
        assert routing
        own = routing.route(row[:, None], np.arange(1))[tree.branch(node), 0]
        reach[node] = reach[tree.parents[node]] * (own if routing.split.feature in known else 1 / 2)
    return float(reach[tree.is_leaf] @ tree.reported_values[tree.is_leaf, 0])
