"""One of scikit-learn's trees: the branches that it pruned, and why each leaf is one. It records neither."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Objects
from engine.batches.positions import Positions
from engine.batches.segments import Segments
from engine.fitted.checks import CLOSE, OtherRows, check_tree
from engine.fitted.descent import Unsplit, as_stored, descend
from engine.fitted.growers import FollowingCart
from engine.fitted.stored import Hindrance, Obstacle, StoredTree
from engine.fitted.tree import FollowedTree, Found
from engine.growth import grow
from engine.node import Chooser, LeafLimit, Stop
from engine.outline import Outline
from engine.rows import Rows
from engine.search import search


@dataclass(frozen=True)
class PassedOver(Stop):
    """A split was allowed, and scikit-learn has none. These are the causes that it could have had."""

    draws: bool  # none of those that it drew was allowed, or gained enough
    leaves: int | None  # it had reached this limit
    pruned: bool  # it pruned a branch that cannot be recovered


def follow(grower: FollowingCart, stored: StoredTree, unpruned: StoredTree | None = None) -> FollowedTree:
    """`unpruned` is a refit without `ccp_alpha`, which counts only if the stored tree is a part of it."""
    try:
        return _with_pruned_branches(grower, stored, unpruned)
    except OtherRows as error:
        if not (error.node and grower.library.mishandles_missing and grower.data.has_missing):
            raise
        return as_stored(
            grower.data, stored.in_order(), grower.library, Obstacle(Hindrance.MISHANDLED_MISSING)
        )


def _with_pruned_branches(
    grower: FollowingCart, stored: StoredTree, unpruned: StoredTree | None
) -> FollowedTree:
    tree = _along(grower, stored.in_order(), pruned=bool(grower.ccp_alpha))  # this checks the rows
    whole = unpruned.in_order() if unpruned else None
    leaves = stored.leaves_within(whole) if whole else None
    if whole and leaves is not None:
        return _along(grower, whole, pruned=False).collapse(leaves)
    if grower.ccp_alpha and not _draws(grower):
        return _regrown(grower, tree) or tree
    return tree


def _draws(grower: FollowingCart) -> bool:
    return grower.library.random_thresholds or bool(grower.library.draws_features)


def _along(grower: FollowingCart, stored: StoredTree, pruned: bool) -> FollowedTree:
    tree, own_values = descend(grower, stored)
    check_tree(tree, own_values)
    return replace(tree, nodes=replace(tree.nodes, stops=_stops(grower, tree, pruned)))


def _regrown(grower: FollowingCart, tree: FollowedTree) -> FollowedTree | None:
    """With CART's own branches under the leaves, if `ccp_alpha` prunes just those."""
    assert tree.found
    grown = grow(replace(grower, outline=_outline(tree)))
    theirs = grown.nodes.chosen_by == np.array(Chooser.LIBRARY)
    path = grown.pruning_path()
    alpha = grower.ccp_alpha * path.total_weight
    least, most = (path.cut_at > path.step(alpha * (1 + by)) for by in (CLOSE, -CLOSE))
    if not ((least <= theirs) & (theirs <= most)).all():
        return None
    routings, inner = grown.nodes.routings.take(np.arange(len(theirs))), np.flatnonzero(~tree.is_leaf)
    routings.put(np.flatnonzero(theirs), tree.nodes.routings.take(inner))
    same = np.zeros(len(theirs), np.intp)  # of each of their splits, its node in `tree`
    same[theirs] = inner
    stored = replace(tree.found.stored.take(same), share=np.full(len(same), np.nan))
    nodes = replace(grown.nodes, routings=routings)
    whole = FollowedTree.of_nodes(replace(grower, regrown=True), nodes, grown.parents)
    return replace(whole, found=Found(stored, tree.found.neighbours[:, same])).collapse(
        np.flatnonzero(~theirs)
    )


def _outline(tree: FollowedTree) -> Outline:
    nodes = [Outline(value=value, chosen_by=Chooser.LIBRARY) for value in tree.nodes.contents.value]
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        nodes[node].split = tree.nodes.routings.split(node)
        nodes[node].children = {branch: nodes[child] for branch, child in enumerate(tree.children[node])}
    return nodes[0]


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


def _stops(grower: FollowingCart, tree: FollowedTree, pruned: bool) -> Objects:
    """CART's own reason wherever it has one."""
    stops = tree.nodes.stops.copy()
    unexplained = np.array([type(stop) in (Unsplit, LeafLimit) for stop in stops.tolist()])
    if unexplained.any():
        found = search(grower, _leaf_rows(tree, unexplained).for_scoring()).stops
        other = _other_cause(grower, tree, pruned)
        stops[unexplained] = [found.get(node, other) for node in range(unexplained.sum())]
    return stops


def _other_cause(grower: FollowingCart, tree: FollowedTree, pruned: bool) -> Stop:
    can_fail = bool(grower.min_leaf > 1 or grower.min_weight or grower.min_decrease)
    draws = _draws(grower) and (can_fail or (grower.library.random_thresholds and tree.data.has_missing))
    leaves = grower.max_leaves if pruned or tree.n_leaves == grower.max_leaves else None
    return LeafLimit(leaves) if leaves and not draws and not pruned else PassedOver(draws, leaves, pruned)
