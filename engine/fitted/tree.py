"""The tree that answers as the library does."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.ensembles.criteria import Similarity
from engine.fitted.growers import Following, Unfollowed
from engine.fitted.stored import Obstacle, StoredTree
from engine.impurity import Criterion
from engine.node import Chooser
from engine.record import Record
from engine.splits import Condition, Split, Threshold
from engine.tree import Tree


class Found(NamedTuple):
    """By our numbers of the nodes."""

    stored: StoredTree
    neighbours: Floats  # (2, node): the nearest values of the node's rows on either side of its threshold


@dataclass(frozen=True, eq=False, repr=False)
class FollowedTree(Tree):
    """Rows follow thresholds that allow for the library's rounding. `split` has them as they are written."""

    grower: Following
    found: Found | None = None  # a pruned tree asks the grown one

    @property
    def _found(self) -> Found:
        found = self.source.found if isinstance(self.source, FollowedTree) else self.found
        assert found
        return found

    @property
    def obstacle(self) -> Obstacle | None:
        return self.grower.obstacle if isinstance(self.grower, Unfollowed) else None

    @property
    def cover(self) -> Floats:
        shares = self._found.stored.share[list(self.origin)]
        return np.where(np.isnan(shares), super().cover, shares)

    @cached_property
    def impurity_decreases(self) -> Floats:
        """A booster's are the gains that it stored."""
        gains = np.where(self.is_leaf, 0, self._found.stored.gain[list(self.origin)])
        if self.obstacle or (self.grower.library.binned and not np.isnan(gains).any()):
            return np.nan_to_num(gains)
        return super().impurity_decreases

    def extra_lambda(self, node: int) -> float:
        """What LightGBM adds to λ under a split of many categories."""
        extra = self._found.stored.extra_lambda
        return 0.0 if extra is None else float(extra[node])

    def criterion_at(self, node: int) -> Criterion:
        criterion = self.grower.criterion
        if not isinstance(criterion, Similarity):
            return criterion
        return replace(criterion, reg_lambda=criterion.reg_lambda + self.extra_lambda(node))

    def split(self, node: int) -> Split:
        """Of an inner node."""
        split, (stored, neighbours), own = self.nodes.routings.split(node), self._found, self.origin[node]
        if not isinstance(split, Threshold) or self.nodes.chosen_by[node] is not Chooser.LIBRARY:
            return split
        low, high = neighbours[:, own].tolist()
        return self.grower.library.comparison.written(split, float(stored.threshold[own]), low, high)

    def condition(self, node: int) -> Condition:
        return self.split(int(self.parents[node])).condition(self.branch(node))

    def record(self, node: int) -> Record:
        """What it has as taken is the candidate that parts the rows as the library's split does."""
        if self.is_leaf[node]:
            return super().record(node)
        split = self.split(node)
        grower = replace(self.grower, taken=split)
        record = Record(grower, self.rows(node), split)
        return record if grower.library.random_thresholds else replace(record, taken=_same(record, split))

    def decide(self, estimates: Floats) -> Floats | Ints:
        """With no tolerance: rounding settles some of scikit-learn's tied votes."""
        return super().decide(estimates) if self.data.regression else estimates.argmax(axis=-1)


def _same(record: Record, split: Split) -> Split:
    candidates, values = record.scored_splits(split.feature), record.rows.values(split.feature)
    if not candidates:
        return split
    branches = split.branches(values)
    sizes = np.isin(candidates.sizes[0], np.bincount(branches, minlength=2))
    for candidate in map(candidates.split, np.flatnonzero(sizes).tolist()):
        agree = candidate.branches(values) == branches
        if agree.all() or not agree.any():
            return candidate
    return split
