"""CART's candidates: every cut and every grouping, with the missing values tried on each side."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.arrays import Bools
from engine.batches.blocks import categories_together, nodes_together
from engine.batches.segments import Segments, interleave
from engine.candidates import Candidates, all_groupings, every_cut, ordered_groupings
from engine.levels import Levels
from engine.rows import Rows
from engine.splits import Split, Threshold

EVERY_GROUPING_UP_TO = 10  # levels: 511 groupings


def two_way(rows: Rows, wanted: Bools | None = None) -> Iterator[Candidates]:
    for block in rows.sorted_blocks(wanted):
        yield with_missing_on_each_side(rows, every_cut(block))
    yield from groupings(rows)


def groupings(rows: Rows) -> Iterator[Candidates]:
    """All of a category's, if it has few levels at a node; otherwise those along an order."""
    declared = {feature: rows.data.features[feature].n_levels for feature in rows.columns.categorical}
    for features in categories_together(declared, EVERY_GROUPING_UP_TO, len(rows.totals) * len(rows)):
        levels = Levels.of(rows, *features)
        q = levels.by_feature(levels.nodes.sizes)
        some_missing = levels.by_feature(levels.nodes.sum(levels.sizes)) < rows.nodes.sizes
        rows_differ, most = (q + some_missing > 1).any(axis=0), q.max(axis=0)
        many = most > EVERY_GROUPING_UP_TO
        for nodes in nodes_together(most, rows_differ & ~many, len(rows.stats) * len(features)):
            yield with_missing_on_each_side(rows, all_groupings(levels, nodes))
        for node in many.nonzero()[0].tolist():
            ordered = ordered_groupings(levels.of_node(node), rows.data.regression)
            ordered.nodes = np.array([node])
            yield with_missing_on_each_side(rows, ordered)


def with_missing_on_each_side(rows: Rows, known: Candidates) -> Candidates:
    """Each two-way split twice, with the missing values on the left and on the right; last, those alone."""
    features, known_split, spread = known.features, known.split, known.segments.spread
    if rows.data.features_with_missing.isdisjoint(features.tolist()):
        return known
    own = rows.nodes.positions_of(known.nodes)
    is_missing = np.isnan(rows.data.values[features[:, None], rows.index[own]])
    if not is_missing.any():
        return known

    nodes = Segments(rows.nodes.sizes[known.nodes])
    missing = nodes.sum(rows.stats.take(own, axis=1)[:, None] * is_missing)
    n_missing = nodes.sum(is_missing)
    any_missing = n_missing > 0
    parent, n = known.parent + missing, nodes.sizes

    doubled = Segments(2 * known.segments.sizes)
    exists = interleave(known.exists, known.exists & spread(any_missing))
    left = interleave(known.children[0] + spread(missing), known.children[0])
    n_left = interleave(known.sizes[0] + spread(n_missing), known.sizes[0])
    exists[:, doubled.lasts] = any_missing & (n_missing < n)
    n_left[:, doubled.lasts] = n - n_missing
    right, n_right = doubled.spread(parent) - left, doubled.spread(n) - n_left

    def split(line: int, position: int) -> Split:
        feature, node = int(features[line]), doubled.ends.searchsorted(position, side="right")
        if position == doubled.lasts[node] and rows.data.features[feature].numeric:
            return Threshold(feature, math.inf, missing_branch=1)
        known_position, side = divmod(position, 2)
        plain = known_split(line, known_position)
        return replace(plain, missing_branch=side) if any_missing[line, node] else plain

    children, sizes = (left, right), (n_left, n_right)
    return Candidates(known.plan, features, exists, parent, children, sizes, split, doubled, known.nodes)
