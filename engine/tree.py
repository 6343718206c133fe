"""A fitted tree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from engine import checks
from engine.arrays import Bools, Floats, Ints, read_only
from engine.batches.nodes import Nodes
from engine.batches.positions import Positions
from engine.batches.segments import Segments, grouped
from engine.dataset import Dataset
from engine.grower import Grower
from engine.impurity import Criterion
from engine.listing import listing
from engine.node import Node, OutOfBudget, Pruned, Stop
from engine.predictor import Predictor
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.record import Record
from engine.rows import Rows
from engine.splits import Condition, Path, Split

# A picture has words in it, so the engine draws none. It only knows whom to ask, as pandas does for plots.
PICTURE_BACKEND = "splitlab.notebook.picture:picture"


class Visits(NamedTuple):
    """Rows at the nodes of one depth. A row that was shared out among branches is there several times."""

    nodes: Ints
    rows: Ints
    shares: Floats
    ends: Bools  # it goes no further


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Predictor):
    """Nodes are numbered depth first from the root, 0, so the branch under a node is a range of numbers."""

    grower: Grower
    nodes: Nodes
    parents: Ints  # −1 for the root
    source: "Tree | None"  # the grown tree that this one was pruned from
    origin: tuple[int, ...]  # each node's number there

    @classmethod
    def of_nodes(cls, grower: Grower, nodes: Nodes, parents: Ints) -> Self:
        return cls(grower, nodes, read_only(parents), None, tuple(range(len(nodes))))

    @classmethod
    def assemble(cls, grower: Grower, nodes: Sequence[Node], children: Sequence[Sequence[int]]) -> Self:
        """The tree that can be reached from node 0."""
        order: list[int] = []
        parents, stack = [], [(0, -1)]
        while stack:
            old, parent = stack.pop()
            if nodes[old].routing:
                stack += [(child, len(order)) for child in reversed(children[old])]
            order.append(old)
            parents.append(parent)
        return cls.of_nodes(grower, Nodes.of(nodes[old] for old in order), np.array(parents))

    @classmethod
    def of(cls, tree: "Tree") -> Self:
        """The same tree as one of a method's own kind, which whatever is pruned from it keeps."""
        return cls(tree.grower, tree.nodes, tree.parents, tree.source, tree.origin)

    def __repr__(self) -> str:
        return f"<Tree: {self.n_leaves} leaves, depth {self.depth}>"

    def __str__(self) -> str:
        """As indented text, which `Given` reads back."""
        conditions = [self.condition(node) for node in range(1, len(self.nodes))]
        return listing(self.data, self.nodes, self.depths, conditions, self.predictions)

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        return resolve_name(PICTURE_BACKEND)(self)

    @property
    def data(self) -> Dataset:
        return self.grower.data

    @property
    def loss(self) -> Floats | None:
        return self.grower.loss

    @property
    def trees(self) -> tuple["Tree", ...]:
        return (self,)

    @property
    def grown(self) -> "Tree":
        return self.source or self

    @property
    def features(self) -> Ints:
        """The feature of each node's split; −1 in a leaf."""
        return self.nodes.routings.feature

    @cached_property
    def is_leaf(self) -> Bools:
        return read_only(self.features < 0)

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def depth(self) -> int:
        return int(self.depths.max())

    @cached_property
    def _families(self) -> tuple[Ints, Segments]:
        """All children, parent by parent."""
        parents = self.parents[1:]
        return parents.argsort(kind="stable") + 1, Segments(np.bincount(parents, minlength=len(self.nodes)))

    @property
    def n_children(self) -> Ints:
        return self._families[1].sizes

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        members, families = tuple(self._families[0].tolist()), self._families[1]
        spans = zip(families.starts.tolist(), families.ends.tolist(), strict=True)
        return tuple(members[start:end] for start, end in spans)

    @cached_property
    def branches(self) -> Ints:
        """Which of its parent's branches leads to each node."""
        branches = np.zeros(len(self.nodes), dtype=np.intp)
        branches[self._families[0]] = self._families[1].ranks()
        return read_only(branches)

    @cached_property
    def ends(self) -> Ints:
        """The branch under node t is range(t, ends[t])."""
        members, families = self._families
        last_child = np.append(members, 0)[families.lasts]
        last = np.where(self.is_leaf, np.arange(len(self.nodes)), last_child)
        while not self.is_leaf[last].all():  # the last child's last child, in ever longer strides
            last = last[last]
        return read_only(last + 1)

    @cached_property
    def depths(self) -> Ints:
        return read_only(self.ancestors_among(np.ones(len(self.nodes), dtype=bool)))

    def ancestors_among(self, nodes: Bools) -> Ints:
        """How many of some nodes lie above each node."""
        branches_ended = np.bincount(self.ends[nodes], minlength=len(nodes) + 1)[:-1]
        return (nodes - branches_ended).cumsum() - nodes

    @cached_property
    def predictions(self) -> Floats | Ints:
        """What each node would answer as a leaf."""
        return read_only(self.decide(self.nodes.contents.value))

    @cached_property
    def totals(self) -> Floats:
        """N·Q of each node."""
        criterion, stats = self.grower.criterion, self.nodes.contents.criterion_stats.T
        return read_only(np.maximum(criterion.total(stats), criterion.least_total))

    @cached_property
    def impurity_decreases(self) -> Floats:
        """How much each node's split lowers N·Q; 0 for a leaf."""
        below = np.bincount(self.parents[1:], self.totals[1:], len(self.nodes))
        return read_only(np.where(self.is_leaf, 0.0, np.maximum(self.totals - below, 0)))

    def by_feature(self, amounts: Floats) -> Floats:
        """An amount for each node, added up under the feature of its split."""
        return np.bincount(self.features + 1, amounts, len(self.data.features) + 1)[1:].astype(float)

    @property
    def credits(self) -> Floats:
        """Each feature's decrease in N·Q."""
        return self.by_feature(self.impurity_decreases)

    @property
    def feature_importances(self) -> "pd.Series[Any]":
        """Each feature's share of it."""
        return self.data.shares_by_feature(self.credits)

    @property
    def cover(self) -> Floats:
        """How much of the training set reaches each node. A row is shared by it if a feature is unknown."""
        return self.grower.cover(self.nodes.contents)

    @property
    def reported_values(self) -> Floats:
        """(node, output): what `probabilities` gives a row that ends there."""
        return self.nodes.contents.value

    def reports_its_leaves(self, values: Floats) -> Bools:
        """For each encoded row: whether it gets the mean of those values over the nodes where it ends."""
        return np.ones(values.shape[1], dtype=bool)

    @cached_property
    def has_surrogates(self) -> Bools:
        routings = self.nodes.routings.others.tolist()
        return read_only(np.array([bool(routing and routing.surrogates) for routing in routings]))

    @cached_property
    def cut_short(self) -> OutOfBudget | None:
        """Why growth ended early, if the budget of work or the limit on nodes did that."""
        return next((stop for stop in self.grown.nodes.stops.tolist() if isinstance(stop, OutOfBudget)), None)

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line = [node]
        while line[-1]:
            line.append(int(self.parents[line[-1]]))
        return line[::-1]

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to a node."""
        return int(self.branches[node])

    def path(self, node: int) -> Path:
        return tuple(self.branch(step) for step in self.lineage(node)[1:])

    def condition(self, node: int) -> Condition:
        """What the edge into a node asks of a row."""
        routing = self.nodes[self.parents[node]].routing
        assert node and routing, "no edge leads into the root"
        return routing.split.condition(self.branch(node))

    def rule(self, node: int) -> list[Condition]:
        """The conditions that lead to a node, one a feature."""
        merged: dict[int, Condition] = {}
        for condition in map(self.condition, self.lineage(node)[1:]):
            merged[condition.feature] = merged.get(condition.feature, condition) & condition
        return list(merged.values())

    def descend(self, values: Floats, index: Ints | None = None) -> Iterator[Visits]:
        """Where encoded rows are at each depth."""
        index = np.arange(values.shape[1]) if index is None else index
        nodes, shares = np.zeros(len(index), dtype=np.intp), np.ones(len(index))
        members, families = self._families
        while len(nodes):
            inner = (~self.is_leaf[nodes]).nonzero()[0]
            going, branches, fractions = self.nodes.routings.send(values, index[inner], nodes[inner])
            going, ends = inner[going], np.ones(len(nodes), dtype=bool)
            ends[going] = False
            yield Visits(nodes, index, shares, ends)
            nodes = members[families.starts[nodes[going]] + branches]
            index, shares = index[going], shares[going] * fractions

    def walk(self, values: Floats) -> Iterator[tuple[int, Ints, Floats]]:
        """Each node that encoded rows reach, parents first: the node, which rows, and how much of each."""
        if values.shape[1]:
            nodes, index, shares, _ = map(np.concatenate, zip(*self.descend(values), strict=True))
            for node, there in grouped(nodes, nodes >= 0):
                yield node, index[there], shares[there]

    def estimate(self, values: Floats) -> Floats:
        """A row gets the answer of the node where it ends: a leaf, or one that has no branch for it."""
        return self.blend(values, self.nodes.contents.value)

    def blend(self, values: Floats, answers: Floats) -> Floats:
        """For each encoded row, the mean of some (node, output) answers over the nodes where it ends."""
        if self._all_plain:
            return answers.take(self.nodes.routings.leaves(values, self.parents), axis=0)
        estimates = np.zeros((values.shape[1], answers.shape[1]))
        for nodes, index, shares, ends in self.descend(values):
            np.add.at(estimates, index[ends], shares[ends, None] * answers[nodes[ends]])
        return estimates

    @cached_property
    def _all_plain(self) -> bool:
        return not self.nodes.routings.others.astype(bool).any()

    def rows(self, node: int) -> Rows:
        """The training rows in a node, found by sending them down again. No feature is sorted yet."""
        index, positions = np.flatnonzero(self.data.weights), Positions.of_roots([self.grower.key])
        shares = np.ones(len(index))
        for parent, child in pairwise(self.lineage(node)):
            own = self.nodes.routings.take(slice(parent, parent + 1))
            going, branches, fractions = own.send(self.data.values, index, np.zeros_like(index))
            taken = branches == self.branches[child]
            index, shares = index[going[taken]], shares[going[taken]] * fractions[taken]
            positions = positions.below(own, np.zeros(1, np.intp), self.branches[child : child + 1])
        return Rows.of(self.data, index, shares, (), self.grower.criterion, positions)

    def criterion_at(self, node: int) -> Criterion:
        """What gives a node its value."""
        return self.grower.criterion

    def record(self, node: int) -> Record:
        routing = self.nodes[node].routing
        return Record(self.grower, self.rows(node), routing.split if routing else None)

    def greedy_split(self, node: int, record: Record) -> Split | None:
        """What the method does at a node when left to itself. None is a leaf."""
        if self.grower.stop(record.rows) or record.search_result.stop:
            return None
        return record.search_result.winners[0].split

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """Every split that can be tried at a node, with its calculation."""
        if not isinstance(node, int | np.integer) or not 0 <= node < len(self.nodes):
            raise ValueError(f"no node {node!r}: this tree's nodes are 0 to {len(self.nodes) - 1}")
        return self.grown.record(self.origin[node]).table()

    def collapse(self, nodes: Iterable[int] | Ints, stop: Stop | None = None) -> Self:
        """A new tree in which these nodes are leaves."""
        cut = np.zeros(len(self.nodes), dtype=bool)
        cut[nodes if isinstance(nodes, np.ndarray) else list(nodes)] = True
        stands = self.ancestors_among(cut) == 0
        kept = stands.nonzero()[0]
        renumbered = stands.cumsum() - 1
        parents = np.append(-1, renumbered[self.parents[kept[1:]]])
        pruned = self.nodes.take(kept, (cut & ~self.is_leaf)[kept], stop or Pruned())
        origin = tuple(np.array(self.origin)[kept].tolist())
        return type(self)(self.grower, pruned, read_only(parents), self.grown, origin)

    def pruning_path(self, risk: Risk | str = "impurity") -> PruningPath:
        """The weakest-link sequence, with the risk as "impurity", "errors" or "loss"."""
        checks.one_of("risk", risk, [kind.value for kind in Risk])
        return PruningPath.of(self, Risk(risk))
