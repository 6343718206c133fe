"""A tree's growth as the steps of a lecture: a node, its features, the comparison, the winner, the leaves."""

import bisect
import math
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Ints
from engine.measures import Measure
from engine.record import Record, ScoredSplit, ScoredSplits
from engine.splits import Threshold
from engine.tree import Tree

# A table within these limits is replayed candidate by candidate; a larger one, feature by feature.
LECTURE_ROWS = 30
LECTURE_FEATURES = 8
LECTURE_CANDIDATES = 31  # of one feature at one node: the groupings of six levels


class Stage(Enum):
    NODE = auto()
    FEATURE = auto()  # how its candidates are drawn up, or why it has none
    CANDIDATE = auto()
    BEST = auto()  # all of a feature's candidates at once
    COMPARISON = auto()
    WINNER = auto()
    SURROGATES = auto()
    LEAF = auto()
    GROWN = auto()
    PRUNED = auto()


class Step(NamedTuple):
    stage: Stage
    node: int = 0
    feature: int = -1
    candidate: int = -1


class _Block(NamedTuple):
    """The steps of one node that is split, or those of the ending."""

    start: int
    steps: list[Step]
    marks: Ints  # where a feature, or any other stage, begins


class Replay:
    """Steps are numbered without searching a large tree's nodes, so any one can be reached at once."""

    def __init__(self, result: Tree) -> None:
        self.result = result
        self.tree = tree = result.grown
        self.features = range(len(tree.data.features))
        self.one_by_one = tree.data.n_distinct <= LECTURE_ROWS and len(self.features) <= LECTURE_FEATURES
        self.record = lru_cache(4)(tree.record)
        self.scored_splits = lru_cache(LECTURE_FEATURES if self.one_by_one else 2)(self._scored_splits)
        self.best = lru_cache(1024)(self._best)
        self._blocks = lru_cache(8)(self._node_block)
        self._inner = np.flatnonzero(~tree.is_leaf)
        self._starts = np.append(0, self._lengths().cumsum())
        self.ending = [Step(Stage.GROWN)]
        if not len(self._inner):
            self.ending.insert(0, Step(Stage.LEAF))
        if len(result.nodes) < len(tree.nodes):
            self.ending.append(Step(Stage.PRUNED))

    def _lengths(self) -> Ints:
        """The steps of each inner node: itself, its search, the comparison, the winner and its leaves."""
        tree, inner = self.tree, self._inner
        searching = len(self.features) + np.zeros_like(inner)
        if self.one_by_one:
            searching[:] = [len(self._search(node)) for node in inner.tolist()]
        leaves = np.bincount(tree.parents[1:][tree.is_leaf[1:]], minlength=len(tree.is_leaf))
        return 3 + searching + self._shows_surrogates[inner] + leaves[inner]

    @cached_property
    def _shows_surrogates(self) -> Bools:
        tree = self.tree
        return tree.has_surrogates if tree.data.has_missing else np.zeros_like(tree.is_leaf)

    def __len__(self) -> int:
        return int(self._starts[-1]) + len(self.ending)

    def __getitem__(self, number: int) -> Step:
        start, steps, _marks = self._block(number)
        return steps[number - start]

    def _block(self, number: int) -> _Block:
        return self._blocks(int(self._starts.searchsorted(number, side="right")) - 1)

    def _node_block(self, place: int) -> _Block:
        start, steps = int(self._starts[place]), self.ending
        if place < len(self._inner):
            node = int(self._inner[place])
            steps = [Step(Stage.NODE, node), *self._search(node), *self._outcome(node)]
        marks = [at for at, step in enumerate(steps) if step.feature < 0 or step[1:3] != steps[at - 1][1:3]]
        return _Block(start, steps, start + np.array(marks))

    def _scored_splits(self, node: int, feature: int) -> ScoredSplits | None:
        record: Record = self.record(node)
        return record.scored_splits(feature)

    def _best(self, node: int, feature: int) -> ScoredSplit | None:
        scored_splits = self.scored_splits(node, feature)
        return scored_splits[scored_splits.best] if scored_splits and scored_splits.best is not None else None

    def _search(self, node: int) -> list[Step]:
        steps = []
        for feature in self.features:
            count = len(self.scored_splits(node, feature) or ()) if self.one_by_one else math.inf
            if count > LECTURE_CANDIDATES:
                steps.append(Step(Stage.BEST, node, feature))
                continue
            if count != 1:
                steps.append(Step(Stage.FEATURE, node, feature))
            steps += [Step(Stage.CANDIDATE, node, feature, candidate) for candidate in range(int(count))]
        return steps

    def _outcome(self, node: int) -> list[Step]:
        stages = [Stage.COMPARISON, Stage.WINNER, *[Stage.SURROGATES] * int(self._shows_surrogates[node])]
        leaves = [Step(Stage.LEAF, child) for child in self.tree.children[node] if self.tree.is_leaf[child]]
        return [*(Step(stage, node) for stage in stages), *leaves]

    @cached_property
    def _first_steps(self) -> Ints:
        """By node. A node's leaves are the last steps of its block, in order."""
        first = np.zeros(len(self.tree.is_leaf), dtype=np.intp)
        first[self._inner] = self._starts[:-1]
        leaves = 1 + np.flatnonzero(self.tree.is_leaf[1:])
        leaves = leaves[self.tree.parents[leaves].argsort(kind="stable")]
        parents = self.tree.parents[leaves]
        from_the_end = parents.searchsorted(parents, side="right") - np.arange(len(leaves))
        first[leaves] = self._starts[self._inner.searchsorted(parents) + 1] - from_the_end
        return first

    def start(self, node: int) -> int:
        """The step at which a node is taken up."""
        return int(self._first_steps[node])

    def steps_of(self, node: int) -> list[Step]:
        """Those of a node that is split, its leaves' among them."""
        return self._block(self.start(node)).steps

    def find(self, node: int, feature: int, candidate: int) -> int:
        """The step that shows a candidate: its own, or else its feature's, or else its leaf's."""
        start, steps, _marks = self._block(self.start(node))
        wanted = (Step(Stage.CANDIDATE, node, feature, candidate), Step(Stage.BEST, node, feature))
        return next((start + at for at, step in enumerate(steps) if step in wanted), self.start(node))

    def neighbours(self, number: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """The steps at which the previous and the next feature begin; then the same for nodes."""
        start, steps, marks = self._block(number)
        return _around(marks, number, start + len(steps)), _around(self._starts, number, len(self) - 1)

    def leading(self, node: int, splits: list[ScoredSplit], measure: Measure) -> list[bool]:
        """Which of some splits are best by a measure, among those whose feature may win."""
        record = self.record(node)
        rivals = [scored for scored in splits if scored.split.feature not in record.search_result.excluded]
        best = max(rivals, key=lambda scored: measure.merit(scored.measures[measure]), default=None)
        return [bool(best and scored in rivals and record.tie(scored, best, measure)) for scored in splits]

    def progress(self, step: Step) -> tuple[Bools, Bools]:
        """The nodes that have been split by this step, and the leaves that are known to be leaves."""
        tree, numbers = self.tree, np.arange(len(self.tree.nodes))
        if step in self.ending:
            return ~tree.is_leaf, tree.is_leaf
        current = int(tree.parents[step.node]) if step.stage is Stage.LEAF else step.node
        decided = step.stage in (Stage.WINNER, Stage.SURROGATES, Stage.LEAF)
        announced = (tree.parents < current) | ((tree.parents == current) & (numbers <= step.node))
        return ~tree.is_leaf & (numbers < current + decided), tree.is_leaf & announced


def _around(marks: Ints, number: int, beyond: int) -> tuple[int, int]:
    before, after = marks.searchsorted(number), marks.searchsorted(number, side="right")
    previous = int(marks[before - 1]) if before else number - 1
    following = int(marks[after]) if after < len(marks) else beyond
    return previous, following


def threshold_of(scored_splits: ScoredSplits, number: int) -> float:
    """Infinite for a candidate that cuts no number."""
    split = scored_splits.split(number)
    return split.threshold if isinstance(split, Threshold) else math.inf


def nearest_cut(scored_splits: ScoredSplits, value: float, not_below: bool = False) -> int:
    """The candidate whose threshold is closest to a value; of two with the same threshold, the better."""
    after = bisect.bisect_left(
        range(len(scored_splits)), value, key=lambda number: threshold_of(scored_splits, number)
    )
    nearby = range(
        min(after, len(scored_splits) - 1) if not_below else max(after - 2, 0),
        min(after + 2, len(scored_splits)),
    )
    return min(
        nearby,
        key=lambda n: (abs(threshold_of(scored_splits, n) - value), -scored_splits.measures[Measure.GAIN][n]),
    )
