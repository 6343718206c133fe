"""Impurity from class counts alone: its curve for two classes, and a split as a chord under that curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.explain.working import Quantity, class_working, impurity_term
from engine.impurity import Criterion
from engine.terms import Line


def curve(criterion: Criterion, p: Floats) -> Floats:
    """Q of a node in which a share p is of the second class."""
    return criterion.impurity(np.array([1 - p, p]))


def node_line(criterion: Criterion, counts: Floats) -> Line:
    return Line(Quantity.IMPURITY, impurity_term(criterion, counts))


@dataclass(frozen=True, eq=False)
class CountedSplit:
    """The parent's p is the children's average p, so the chord between them passes it at their average Q."""

    criterion: Criterion
    children: Floats  # (branch, class); no branch is empty

    @property
    def parent(self) -> Floats:
        return self.children.sum(axis=0)

    @property
    def parent_share(self) -> float:
        """p: the share of the last class."""
        return float(self.parent[-1] / self.parent.sum())

    @property
    def shares(self) -> Floats:
        return self.children[:, -1] / self.children.sum(axis=1)

    @property
    def impurities(self) -> Floats:
        return self.criterion.impurity(self.children.T)

    @cached_property
    def working(self) -> list[Line]:
        """The parent's impurity, each child's, their weighted average and the gain."""
        return [node_line(self.criterion, self.parent), *class_working(self.criterion, self.children)]

    @property
    def before(self) -> float:
        return float(self.working[0].value)

    @property
    def after(self) -> float:
        return float(self.working[-2].value)

    @property
    def gain(self) -> float:
        return float(self.working[-1].value)


def preferred(splits: Sequence[CountedSplit]) -> list[int]:
    """The positions of the splits with the highest gain."""
    top = max(split.gain for split in splits)
    return [number for number, split in enumerate(splits) if split.gain >= top - TOLERANCE]
