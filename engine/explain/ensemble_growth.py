"""What is particular to the growth of an ensemble's trees: drawn features, histograms, turns and levels."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.ensembles.growers import BinnedGrower, reaches_gamma
from engine.explain.ensemble_nodes import carried, score_term, similarity_of
from engine.measures import Measure
from engine.node import LeafLimit
from engine.splits import Condition
from engine.terms import Term, number, total
from engine.tree import Tree


def drawn_features(tree: Tree, node: int) -> list[int]:
    undrawn = tree.record(node).search_result.excluded
    return [feature for feature in range(len(tree.data.features)) if feature not in undrawn]


class Histogram(NamedTuple):
    """A node's bins that hold rows, along the feature that splits it."""

    lowest: Floats  # of the node's values in each; NaN in the bin of the missing ones
    highest: Floats
    gradients: Floats
    sizes: Ints
    branches: Ints


def histogram(tree: Tree, node: int) -> Histogram:
    routing, rows, grower = tree.nodes[node].routing, tree.rows(node), tree.grower
    assert routing and isinstance(grower, BinnedGrower)
    feature = routing.split.feature
    values = rows.values(feature)
    codes = grower.bins.codes[feature, rows.index] if tree.data.features[feature].numeric else values
    bins = np.unique(np.nan_to_num(codes, nan=np.inf), return_inverse=True)[1]
    order, sizes = np.lexsort((values, bins)), np.bincount(bins)
    first, last = order[sizes.cumsum() - sizes], order[sizes.cumsum() - 1]
    gradients = np.bincount(bins, rows.weights * rows.y).astype(float)
    return Histogram(values[first], values[last], gradients, sizes, routing.split.branches(values[first]))


def has_small_bins(tree: Tree, node: int, least: int) -> bool:
    """Whether some bin of the feature that splits a node holds fewer of the table's rows."""
    assert isinstance(tree.grower, BinnedGrower)
    feature = tree.features[node]
    known = ~np.isnan(tree.data.values[feature])
    return bool(np.unique(tree.grower.bins.codes[feature, known], return_counts=True)[1].min() < least)


def waiting_leaves(tree: Tree, is_split: Bools) -> dict[int, float]:
    """While only some nodes are split: the leaves that have a split to offer, each with its gain."""
    gains = {}
    for node in np.flatnonzero(~is_split & np.append(True, is_split[tree.parents[1:]])).tolist():
        if not tree.is_leaf[node]:
            gains[node] = float(tree.impurity_decreases[node])
        elif isinstance(tree.nodes[node].stop, LeafLimit):
            record = tree.record(node)
            gains[node] = record.scored(record.search_result.winners[0].split).measures[Measure.GAIN]
    return gains


class Level(NamedTuple):
    """One question of a symmetric tree."""

    question: Condition
    nodes: list[int]
    before: Term  # the sum of their scores
    after: Term  # and of their children's

    @property
    def gain(self) -> Term:
        return carried(self.after) - carried(self.before)


def level_of(tree: Tree, depth: int) -> Level:
    criterion, stats = similarity_of(tree), tree.nodes.contents.criterion_stats
    nodes = np.flatnonzero((tree.depths == depth) & ~tree.is_leaf).tolist()
    children = [child for node in nodes for child in tree.children[node] if tree.nodes[child].n]
    before, after = (total(score_term(criterion, stats[node]) for node in each) for each in (nodes, children))
    return Level(tree.condition(nodes[0] + 1), nodes, before, after)


class GammaTest(NamedTuple):
    node: int  # of the grown tree
    enough: bool  # its own gain reaches γ
    stays: bool


def gamma_tests(tree: Tree, gamma: float) -> list[GammaTest]:
    """Each split of the grown tree, from the leaves up."""
    grown, staying = tree.grown, set(np.array(tree.origin)[~tree.is_leaf].tolist())
    splits, enough = np.flatnonzero(~grown.is_leaf), reaches_gamma(grown, gamma)
    upwards = splits[np.argsort(-grown.depths[splits], kind="stable")].tolist()
    return [GammaTest(node, bool(enough[node]), node in staying) for node in upwards]


def margin_term(tree: Tree, node: int, gamma: float) -> Term:
    return number(tree.impurity_decreases[node]) - number(gamma)
