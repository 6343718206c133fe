"""Whether the rows give every number that the library stored."""

from enum import Enum, auto

import numpy as np

from engine.arrays import Floats
from engine.fitted.precision import halfway
from engine.fitted.stored import Share
from engine.fitted.tree import FollowedTree

CLOSE = 1e-7  # relative: the two programs add in different orders
_CLOSE_IN_SINGLE = 1e-3  # a booster keeps its scores and residuals in single precision
_SINGLE = float(np.finfo(np.float32).eps)


class Difference(Enum):
    ROWS = auto()
    WEIGHTS = auto()
    TARGETS = auto()
    THRESHOLDS = auto()


class OtherRows(ValueError):
    def __init__(self, difference: Difference, node: int, found: float, fitted: float) -> None:
        super().__init__(f"not the rows that the tree was fitted on: {difference.name} differ at node {node}")
        self.difference, self.node, self.found, self.fitted = difference, node, found, fitted


def _compare(
    difference: Difference, found: Floats, stored: Floats, close: float, within: Floats | float
) -> None:
    wrong = np.argwhere(np.abs(found - stored) > close * np.abs(stored) + within)
    if len(wrong):
        at = tuple(wrong[0])
        raise OtherRows(difference, int(at[0]), float(found[at]), float(stored[at]))


def check_sizes(tree: FollowedTree) -> None:
    """Those who count rows without weighing them count a row of weight 0 too, and we do not."""
    assert tree.found
    stored, contents, share = tree.found.stored, tree.nodes.contents, tree.grower.library.share
    if stored.n_rows is not None and (share is Share.WEIGHT or tree.data.weights.all()):
        _compare(Difference.ROWS, contents.n, stored.n_rows, 0, 0)
    if share is Share.WEIGHT:
        _compare(Difference.WEIGHTS, tree.grower.cover(contents), stored.share, 1e-6, 1e-12 * stored.share[0])


def check_tree(tree: FollowedTree, means: Floats) -> None:
    """One of scikit-learn's. `means` are the nodes' own, in regression."""
    assert tree.found
    stored, stats = tree.found.stored, tree.nodes.contents.criterion_stats
    check_sizes(tree)
    if tree.data.regression:
        assert stored.impurity is not None
        size = float(np.abs(tree.data.y).max())
        _compare(
            Difference.TARGETS, np.where(tree.is_leaf, means, np.nan), stored.value[:, 0], CLOSE, 1e-12 * size
        )
        # Only at the root: below it, scikit-learn's impurity loses its digits when weights differ widely.
        _compare(
            Difference.TARGETS, tree.totals[:1] / stats[0, 0], stored.impurity[:1], CLOSE, 1e-9 * size**2
        )
    else:
        _compare(Difference.TARGETS, stats / stats.sum(axis=1, keepdims=True), stored.value, CLOSE, 1e-9)
    check_midpoints(tree)


def check_midpoints(tree: FollowedTree) -> None:
    assert tree.found
    stored, neighbours = tree.found
    if not (tree.grower.library.random_thresholds or tree.grower.library.binned):
        nodes = np.flatnonzero(~tree.is_leaf & np.isfinite(stored.threshold))
        wrong = nodes[halfway(*neighbours[:, nodes]) != stored.threshold[nodes]]
        if len(wrong):
            raise OtherRows(Difference.THRESHOLDS, int(wrong[0]), np.nan, stored.threshold[wrong[0]])


def check_round(tree: FollowedTree, values: Floats, size: float) -> None:
    """A booster's tree. `values` are the nodes' own. `size` is that of the targets."""
    assert tree.found and tree.data.hessians is not None
    stored, contents = tree.found.stored, tree.nodes.contents
    check_sizes(tree)
    covers = contents.criterion_stats[:, -1]
    rounding = 8 * _SINGLE * contents.n * float(tree.data.weights.max())  # of a sum over a node's rows
    if stored.cover is not None:
        _compare(Difference.WEIGHTS, covers, stored.cover, _CLOSE_IN_SINGLE, rounding)
    within = size * rounding / np.maximum(covers, 1e-300) + 1e-6 * np.abs(values[tree.is_leaf]).max()
    _compare(
        Difference.TARGETS,
        np.where(tree.is_leaf, values, np.nan),
        stored.value[:, 0],
        _CLOSE_IN_SINGLE,
        within,
    )
