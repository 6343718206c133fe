"""Sends the rows down a stored tree, a level at a time, and describes each node by those that reach it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Floats, Ints, read_only
from engine.batches.nodes import Contents, Nodes
from engine.batches.routings import Routings
from engine.dataset import Dataset
from engine.fitted.growers import AsStored, Following, Unfollowed
from engine.fitted.stored import Library, Obstacle, StoredTree
from engine.fitted.tree import FollowedTree, Found
from engine.impurity import usual_criterion
from engine.node import Chooser, LeafLimit, Stop
from engine.rows import Rows
from engine.splits import UNDECIDED, Grouping, Routing


@dataclass(frozen=True)
class Unsplit(Stop):
    """The library made no split, and does not record why."""

    library: str


def descend(grower: Following, stored: StoredTree) -> tuple[FollowedTree, Floats]:
    """The tree with the library's values, and the values that its rows give. `stored` is `in_order`."""
    inner, count = stored.left >= 0, len(stored.left)
    parents = np.full(count, -1)
    parents[stored.left[inner]] = parents[stored.right[inner]] = np.flatnonzero(inner)
    routings = _routings(grower, stored, parents)
    levels, pieces, stops = [], [], np.full(count, None)
    neighbours, any_missing = np.full((2, count), np.nan), np.zeros(count, bool)
    for nodes, rows in _levels(grower, stored, routings):
        levels.append(nodes)
        pieces.append(grower.contents(rows))
        stops[nodes] = grower.stops(rows, pieces[-1])
        neighbours[:, nodes], any_missing[nodes] = _neighbours(rows, routings.take(nodes))
    contents = Contents._make(map(np.concatenate, zip(*pieces, strict=True)))
    contents = contents.take(np.concatenate(levels).argsort())
    own_values = contents.value
    contents = contents._replace(value=np.where(np.isnan(stored.value), own_values, stored.value))
    _name_missing(routings, any_missing)
    is_full = np.count_nonzero(~inner) == grower.max_leaves
    stops[~stops.astype(bool)] = LeafLimit(int((~inner).sum())) if is_full else Unsplit(grower.library.name)
    stops[inner] = None
    nodes_of_tree = Nodes(
        contents, routings, stops, np.where(inner, np.array(Chooser.LIBRARY), np.array(None))
    )
    tree = FollowedTree.of_nodes(grower, nodes_of_tree, parents)
    return replace(tree, found=Found(stored, neighbours)), own_values[:, 0]


def as_stored(data: Dataset, stored: StoredTree, library: Library, obstacle: Obstacle) -> FollowedTree:
    """A tree whose nodes hold only what the library stored, beside the number of rows that reach each."""
    counter = Unfollowed(
        data=data, criterion=usual_criterion(data.regression), library=library, obstacle=obstacle
    )
    tree, _means = descend(counter, stored)
    stats, values = np.column_stack([stored.share, stored.gain]), stored.value.copy()
    for depth in reversed(range(tree.depth)):  # an inner node needs a value for its colour
        nodes = np.flatnonzero((tree.depths == depth) & np.isnan(values[:, 0]))
        values[nodes] = (values[stored.left[nodes]] + values[stored.right[nodes]]) / 2
    stats[:, 1] = np.where(tree.is_leaf, AsStored.LEAF, stats[:, 1])
    contents = tree.nodes.contents._replace(criterion_stats=stats, weighted_counts=stats, value=values)
    if not data.regression:
        contents = contents._replace(class_counts=values * stored.share[:, None])
    stops = np.where(tree.is_leaf, np.array(Unsplit(library.name)), np.array(None))
    grower = replace(tree.grower, criterion=AsStored(library.share))
    return replace(tree, grower=grower, nodes=replace(tree.nodes, contents=contents, stops=read_only(stops)))


def _routings(grower: Following, stored: StoredTree, parents: Ints) -> Routings:
    inner, routings = stored.left >= 0, Routings.of_leaves(len(stored.left))
    routings.feature[inner] = stored.feature[inner]
    routings.threshold[inner] = grower.library.comparison.limits(stored.threshold[inner])
    routings.fallback[inner] = ~stored.missing_left[inner]
    for node, group in sorted(stored.groups.items()):
        feature, named = int(stored.feature[node]), set(group.named)
        levels = grower.data.features[feature].levels or ()
        arriving = _arriving(routings, parents, node, len(levels))
        sides = [
            tuple(code for code in arriving if (levels[code] in named) == is_named) for is_named in (1, 0)
        ]
        split = Grouping(
            feature, (sides[group.branch], sides[1 - group.branch]), int(routings.fallback[node])
        )
        routings.others[node] = Routing(split, (1.0 - group.unseen, float(group.unseen)))
        routings.threshold[node], routings.fallback[node] = np.nan, group.unseen
    return routings


def _arriving(routings: Routings, parents: Ints, node: int, n_levels: int) -> tuple[int, ...]:
    """The levels that the nearest split above, on the same feature, lets through."""
    child = node
    while child:
        parent = int(parents[child])
        if routings.feature[parent] == routings.feature[node]:
            return routings.others[parent].split.groups[child != parent + 1]
        child = parent
    return tuple(range(n_levels))


def _levels(grower: Following, stored: StoredTree, routings: Routings) -> Iterator[tuple[Ints, Rows]]:
    nodes, rows = np.zeros(1, np.intp), Rows.of(grower.data, features=(), criterion=grower.criterion)
    while True:
        yield nodes, rows
        inner = stored.left[nodes] >= 0
        if not inner.any():
            return
        rows = rows.select(inner).divide(routings.take(nodes[inner]), 2)
        nodes = np.append(stored.left[nodes[inner]], stored.right[nodes[inner]])


def _neighbours(rows: Rows, routings: Routings) -> tuple[Floats, Bools]:
    """Of each node: the nearest values on either side of its threshold, and whether any is missing."""
    owners = rows.nodes.owners()
    values, thresholds = rows.data.values[routings.feature[owners], rows.index], routings.threshold[owners]
    low, high = np.full(len(rows.nodes), -np.inf), np.full(len(rows.nodes), np.inf)
    np.maximum.at(low, owners, np.where(values <= thresholds, values, -np.inf))
    np.minimum.at(high, owners, np.where(values > thresholds, values, np.inf))
    return np.array([low, high]), rows.nodes.sum(np.isnan(values)) > 0


def _name_missing(routings: Routings, any_missing: Bools) -> None:
    """A library keeps a side for missing values at every node. A branch names them only if some came."""
    named = any_missing & ~np.isnan(routings.threshold)
    routings.missing_branch[:] = np.where(named, routings.fallback, UNDECIDED)
    for node in np.flatnonzero(routings.others.astype(bool) & ~any_missing).tolist():
        routing = routings.others[node]
        if routing.split.missing_branch == routings.fallback[node]:
            routings.others[node] = replace(routing, split=replace(routing.split, missing_branch=None))
