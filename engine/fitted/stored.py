"""What an adapter hands over: a library's tree as arrays, and how that library searches."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.fitted.precision import Comparison


class Share(Enum):
    """What a library counts in each node."""

    WEIGHT = auto()
    COVER = auto()  # the sum of the hessians
    ROWS = auto()


@dataclass(frozen=True, kw_only=True)
class Library:
    name: str
    comparison: Comparison
    share: Share
    binned: bool = False  # it tries only the borders of bins
    draws_features: str = ""  # the setting that limits a search to some, if one does
    random_thresholds: bool = False
    estimates_rows: bool = False  # of a child, from its cover
    mishandles_missing: bool = False  # in training, as scikit-learn before 1.8 can


class Hindrance(Enum):
    DRAWN_ROWS = auto()  # they cannot be recovered
    SETTING = auto()  # it changes the gains or the leaves
    LOSS = auto()
    DROPOUT = auto()
    FORGOTTEN = auto()  # the model does not record its loss or its settings
    MISHANDLED_MISSING = auto()
    ADDS_NOTHING = auto()  # a lone leaf of value 0, whatever its residuals
    UNEXPLAINED = auto()  # the rows give other numbers than those stored


class Obstacle(NamedTuple):
    """Why a tree can be shown, but not worked out again."""

    hindrance: Hindrance
    setting: str = ""  # as the user wrote it

    @property
    def has_residuals(self) -> bool:
        """Whether the tree is known to have learnt from y − p."""
        return self.hindrance in (Hindrance.DRAWN_ROWS, Hindrance.SETTING, Hindrance.ADDS_NOTHING)


class Group(NamedTuple):
    """A split of categories."""

    named: tuple[Hashable, ...]
    branch: int  # of those; the others take the other
    unseen: int  # the branch of a level that is new


@dataclass(frozen=True, eq=False, kw_only=True)
class StoredTree:
    """By the library's own numbers of the nodes. The root is 0. NaN stands for what it does not store."""

    left: Ints  # −1 in a leaf
    right: Ints
    feature: Ints
    threshold: Floats
    missing_left: Bools
    value: Floats  # (node, class), or (node, 1); a booster's is before the learning rate
    share: Floats
    gain: Floats
    n_rows: Floats | None = None
    cover: Floats | None = None
    impurity: Floats | None = None
    extra_lambda: Floats | None = None  # added to λ in a node's value
    groups: Mapping[int, Group] = field(default_factory=dict)  # by node, in place of a threshold

    def order(self) -> Ints:
        """Its nodes depth first, as ours are numbered. A library may keep others that nothing leads to."""
        left, right = self.left.tolist(), self.right.tolist()
        found, stack = [], [0]
        while stack:
            node = stack.pop()
            found.append(node)
            if left[node] >= 0:
                stack += (right[node], left[node])
        return np.array(found)

    def take(self, nodes: Ints) -> "StoredTree":
        """Those nodes, numbered in their order."""
        number = np.full(len(self.left) + 1, -1)
        number[nodes] = np.arange(len(nodes))
        everything = {each.name: getattr(self, each.name) for each in fields(self)}
        arrays = {name: array[nodes] for name, array in everything.items() if isinstance(array, np.ndarray)}
        arrays |= {side: number[arrays[side]] for side in ("left", "right")}
        groups = {int(number[node]): group for node, group in self.groups.items() if number[node] >= 0}
        return replace(self, **arrays, groups=groups)

    def in_order(self) -> "StoredTree":
        inner = np.flatnonzero(self.left >= 0)
        is_ordered = len(self.left) == 2 * len(inner) + 1 and np.array_equal(self.left[inner], inner + 1)
        return self if is_ordered else self.take(self.order())

    def leaves_within(self, whole: "StoredTree") -> list[int] | None:
        """Its leaves' numbers in a tree that it was pruned from; None if that is another tree."""
        leaves, stack = [], [(0, 0)]
        while stack:
            own, other = stack.pop()
            if self.left[own] < 0:
                leaves.append(other)
            elif whole.left[other] < 0 or self._split(own) != whole._split(other):
                return None
            else:
                stack += [(self.left[own], whole.left[other]), (self.right[own], whole.right[other])]
        return leaves

    def _split(self, node: int) -> tuple[int, float, bool]:
        return self.feature[node], self.threshold[node], self.missing_left[node]
