"""Sends the rows down scikit-learn's tree, checks that they are its own, and finds why each leaf is one."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints, Objects
from engine.batches.positions import Positions
from engine.batches.segments import Segments
from engine.fitted.tree import FollowedTree, FollowingGrower, Stored
from engine.growth import grow
from engine.node import Chooser, DepthLimit, LeafLimit, Stop
from engine.outline import Outline
from engine.rows import Rows
from engine.search import search

_CLOSE = 1e-7  # relative: the two programs add in different orders


class Fitted(NamedTuple):
    """The arrays of a `tree_`, by scikit-learn's own numbers of the nodes."""

    left: Ints  # −1 in a leaf
    right: Ints
    feature: Ints
    threshold: Floats
    missing_left: Bools
    n_rows: Ints
    weight: Floats
    impurity: Floats
    value: Floats  # (node, class), or (node, 1)

    def depth_first(self, whole: "Fitted | None" = None) -> Ints | None:
        """Its nodes in our order. Given a tree that it was pruned from, their numbers there, or else None."""
        whole, found, stack = whole or self, [], [(0, 0)]
        while stack:
            own, other = stack.pop()
            found.append(other)
            if self.left[own] >= 0:
                if whole.left[other] < 0 or self.split(own) != whole.split(other):
                    return None
                stack += [(self.right[own], whole.right[other]), (self.left[own], whole.left[other])]
        return np.array(found)

    def split(self, node: int) -> Stored:
        return Stored(int(self.feature[node]), float(self.threshold[node]), int(not self.missing_left[node]))


class Difference(Enum):
    ROWS = auto()
    WEIGHTS = auto()
    TARGETS = auto()
    THRESHOLDS = auto()


class OtherRows(ValueError):
    def __init__(self, difference: Difference, node: int, found: float, fitted: float) -> None:
        super().__init__(f"not the rows that the tree was fitted on: {difference.name} differ at node {node}")
        self.difference, self.node, self.found, self.fitted = difference, node, found, fitted


@dataclass(frozen=True)
class Unsplit(Stop):
    """A split was allowed, and scikit-learn has none. These are the causes that it could have had."""

    draws: bool  # none of those that it drew was allowed, or gained enough
    leaves: int | None  # it had reached this limit
    pruned: bool  # it pruned a branch that cannot be recovered


def follow(grower: FollowingGrower, fitted: Fitted, unpruned: Fitted | None = None) -> FollowedTree:
    """`unpruned` is a refit without `ccp_alpha`, which counts only if the fitted tree is a part of it."""
    kept = fitted.depth_first(unpruned) if unpruned else None
    if unpruned and kept is not None:
        grown = _along(grower, unpruned, pruned=False)
        leaves = kept[fitted.left[_order(fitted)] < 0]
        return grown.collapse(np.flatnonzero(np.isin(_order(unpruned), leaves)))
    tree = _along(grower, fitted, pruned=bool(grower.ccp_alpha))
    if grower.ccp_alpha and not grower.draws:
        return _regrown(tree, fitted) or tree
    return tree


def _order(fitted: Fitted) -> Ints:
    order = fitted.depth_first()
    assert order is not None
    return order


def _grown(grower: FollowingGrower, fitted: Fitted, stop: Stop | None) -> FollowedTree:
    """With no `stop`, CART goes on from the leaves."""
    nodes = [Outline(stop=stop, value=value, chosen_by=Chooser.LIBRARY) for value in fitted.value]
    for node in np.flatnonzero(fitted.left >= 0).tolist():
        nodes[node].split, nodes[node].stop = fitted.split(node), None
        nodes[node].children = {0: nodes[fitted.left[node]], 1: nodes[fitted.right[node]]}
    tree = grow(replace(grower, outline=nodes[0]))
    return FollowedTree.of(replace(tree, grower=grower))  # without the outline: pickle would recurse over it


def _along(grower: FollowingGrower, fitted: Fitted, pruned: bool) -> FollowedTree:
    tree = _grown(grower, fitted, Stop())
    _check(tree, Fitted._make(array[_order(fitted)] for array in fitted))
    return replace(tree, nodes=replace(tree.nodes, stops=_stops(tree, pruned)))


def _regrown(tree: FollowedTree, fitted: Fitted) -> FollowedTree | None:
    """With CART's own branches under the leaves, if `ccp_alpha` prunes just those."""
    grown = _grown(replace(tree.grower, regrown=True), fitted, None)
    theirs = grown.nodes.chosen_by == Chooser.LIBRARY
    path = grown.pruning_path()
    alpha = tree.grower.ccp_alpha * path.total_weight
    least, most = (path.cut_at > path.step(alpha * (1 + by)) for by in (_CLOSE, -_CLOSE))
    prunes_the_same = ((least <= theirs) & (theirs <= most)).all()
    return grown.collapse(np.flatnonzero(~theirs)) if prunes_the_same else None


def _check(tree: FollowedTree, fitted: Fitted) -> None:
    """Every node must hold what scikit-learn recorded there. `fitted` is in our order."""

    def compare(difference: Difference, found: Floats, recorded: Floats | Ints, within: float) -> None:
        wrong = np.argwhere(~np.isclose(found, recorded, rtol=_CLOSE, atol=within))
        if len(wrong):
            at = tuple(wrong[0])
            raise OtherRows(difference, int(at[0]), float(found[at]), float(recorded[at]))

    data, contents = tree.data, tree.nodes.contents
    compare(Difference.ROWS, contents.n, fitted.n_rows, 0)
    weights = tree.grower.criterion.weight(contents.criterion_stats.T)
    compare(Difference.WEIGHTS, weights, fitted.weight, 0)
    if data.regression:
        size, rows = float(np.abs(data.y).max()), _leaf_rows(tree, tree.is_leaf)
        means = np.zeros(len(weights))
        means[tree.is_leaf] = rows.means
        compare(Difference.TARGETS, means, fitted.value[:, 0] * tree.is_leaf, 1e-12 * size)
        # Only at the root: below it, scikit-learn's impurity loses its digits when weights differ widely.
        compare(Difference.TARGETS, tree.totals[:1] / weights[0], fitted.impurity[:1], 1e-9 * size**2)
    else:
        compare(Difference.TARGETS, contents.criterion_stats / weights[:, None], fitted.value, 1e-9)
    for node, routing in enumerate(() if tree.grower.random_thresholds else tree.nodes.routings.others):
        if routing and not routing.halfway:
            raise OtherRows(Difference.THRESHOLDS, node, np.nan, routing.stored)


def _leaf_rows(tree: FollowedTree, leaves: Bools) -> Rows:
    """As if they were one level, so that they can be searched together."""
    reached = np.full(len(tree.data), -1)
    for nodes, rows, _shares, ends in tree.descend(tree.data.values, np.flatnonzero(tree.data.weights)):
        reached[rows[ends]] = nodes[ends]
    index = np.flatnonzero((reached >= 0) & leaves[reached])
    return Rows.of(
        tree.data,
        index[reached[index].argsort(kind="stable")],
        criterion=tree.grower.criterion,
        positions=Positions.of_roots([0] * int(leaves.sum())),
        nodes=Segments(tree.nodes.contents.n[leaves].astype(np.intp)),
    )


def _stops(tree: FollowedTree, pruned: bool) -> Objects:
    """CART's own reason wherever it has one. scikit-learn records none."""
    grower, rows = tree.grower, _leaf_rows(tree, tree.is_leaf)
    own = grower.stops(rows, grower.contents(rows))
    if grower.max_depth is not None:
        deepest = tree.depths[tree.is_leaf] >= grower.max_depth
        own[deepest & ~rows.pure_nodes()] = DepthLimit(grower.max_depth)
    unexplained = ~own.astype(bool)
    if unexplained.any():
        found = search(grower, rows.select(unexplained)).stops
        own[unexplained] = [
            found.get(node) or _other_cause(tree, pruned) for node in range(unexplained.sum())
        ]
    stops = np.full(len(tree.nodes), None)
    stops[tree.is_leaf] = own
    return stops


def _other_cause(tree: FollowedTree, pruned: bool) -> Stop:
    grower = tree.grower
    can_fail = bool(grower.min_leaf > 1 or grower.min_weight or grower.min_decrease)
    draws = grower.draws and (can_fail or (grower.random_thresholds and tree.data.has_missing))
    leaves = grower.max_leaves if pruned or tree.n_leaves == grower.max_leaves else None
    return LeafLimit(leaves) if leaves and not draws and not pruned else Unsplit(draws, leaves, pruned)
