"""One categorical feature at the root: every two-way grouping of its levels, beside the ordered ones."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints
from engine.candidates import Candidates, Plan, all_groupings, level_scores, ordered_groupings
from engine.dataset import Dataset, Feature
from engine.explain.methods import split_working
from engine.grower import Grower
from engine.impurity import Criterion
from engine.levels import Levels
from engine.measures import Measure
from engine.record import Record, ScoredSplits
from engine.rows import Rows
from engine.search import tolerance
from engine.splits import Grouping
from engine.terms import Line

ALL_TRIED_UP_TO = 16  # levels: 32,767 groupings
MOST_LISTED = 511  # every grouping of 10 levels
MOST_ORDERED_LISTED = 60


def n_groupings(q: int) -> int:
    """2^(q−1) − 1: the first level stays left, each other one picks a side, and all left is no split."""
    return (1 << (q - 1)) - 1


def n_ordered(q: int) -> int:
    return q - 1


def with_missing_level(data: Dataset) -> Dataset:
    """The first feature alone, with its missing values as one more level, None, free to go either way."""
    name, levels = data.features[0].name, data.features[0].levels or ()
    values = np.nan_to_num(data.values[:1], nan=len(levels))
    return replace(data, features=(Feature(name, (*levels, None)),), values=values)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Trying(Grower):
    groupings: Callable[[Levels], Candidates]

    def propose(self, rows: Rows) -> Iterable[Candidates]:
        return [self.groupings(Levels.of(rows, 0))]


@dataclass(frozen=True)
class Side:
    first: tuple[int, ...]  # the codes of its first few levels
    n_levels: int

    @classmethod
    def of(cls, codes: Ints) -> "Side":
        return cls(tuple(codes[:ALL_TRIED_UP_TO].tolist()), len(codes))


@dataclass(frozen=True)
class ScoredGrouping:
    sides: tuple[Side, Side]
    gain: float  # in regression, the decrease in the sum of squares
    best: bool  # in its own search
    ordered: bool  # it is one of the q − 1 splits along the order


@dataclass(frozen=True)
class Search:
    tried: int
    listed: tuple[ScoredGrouping, ...]  # the best ones, if there are too many
    winner: ScoredGrouping
    working: tuple[Line, ...]  # the winner's


@dataclass(frozen=True, eq=False)
class GroupingComparison:
    data: Dataset  # with the missing values as a level
    criterion: Criterion
    plan: Plan
    codes: Ints  # the levels in order,
    sizes: Ints  # their rows,
    scores: Floats  # and what they were ordered by
    ordered: Search
    every: Search | None  # None if there are too many to try
    same_winner: bool  # the ordered search is known to have found a best grouping


def compare_groupings(data: Dataset, criterion: Criterion) -> GroupingComparison:
    """The first feature must have at least two levels among the rows, counting its missing values as one."""
    root = _Root(Rows.of(with_missing_level(data)), criterion)
    plan, scores = level_scores(root.levels, data.regression)
    ordered, every = root.search_in_order(), None
    if len(root.order) <= ALL_TRIED_UP_TO:
        every = root.search_all()
    codes, sizes = root.levels.codes[root.order], root.levels.sizes[root.order]
    same = every.winner.ordered if every else plan is Plan.ORDERED_LEVELS
    scores = scores[root.order] + root.rows.mean
    scores[np.abs(scores) < TOLERANCE * np.abs(scores).max()] = 0  # what centring left over
    return GroupingComparison(root.rows.data, criterion, plan, codes, sizes, scores, ordered, every, same)


def best_by_each_class(data: Dataset, criterion: Criterion) -> list[tuple[Ints, ScoredGrouping]]:
    """For each class: the levels in order of its share, and the best split along that order."""
    root = _Root(Rows.of(data), criterion)
    record, found = root.record(all_groupings), []
    for shares in root.levels.stats / root.levels.stats.sum(axis=0):
        codes = root.levels.codes[shares.argsort(kind="stable")]
        order = tuple(codes.tolist())
        splits = [(order[:at], order[at:]) for at in range(1, len(order))]
        gains = [record.scored(Grouping(0, groups)).measures[Measure.GAIN] for groups in splits]
        left, right = map(Side.of, np.split(codes, [1 + int(np.argmax(gains))]))
        found.append((codes, ScoredGrouping((left, right), max(gains), best=True, ordered=True)))
    return found


@dataclass(frozen=True, eq=False)
class _Root:
    rows: Rows
    criterion: Criterion

    @cached_property
    def levels(self) -> Levels:
        return Levels.of(self.rows, 0)

    @cached_property
    def order(self) -> Ints:
        return level_scores(self.levels, self.rows.data.regression)[1].argsort(kind="stable")

    def record(self, groupings: Callable[[Levels], Candidates]) -> Record:
        return Record(_Trying(data=self.rows.data, criterion=self.criterion, groupings=groupings), self.rows)

    def search_in_order(self) -> Search:
        """Listed from one end of the order to the other."""
        record = self.record(lambda levels: ordered_groupings(levels, self.rows.data.regression))
        scored_splits = _scored_splits(record)
        listed = {
            n: self._grouping(scored_splits, n) for n in sorted(_ranking(scored_splits)[:MOST_ORDERED_LISTED])
        }
        return self._search(record, scored_splits, listed, scored_splits.best or 0)

    def search_all(self) -> Search:
        """Listed best first. Among those that tie for the best, the ordered ones lead."""
        record = self.record(all_groupings)
        scored_splits = _scored_splits(record)
        leading = _ranking(scored_splits)[: max(MOST_LISTED, scored_splits.tied.sum())]
        grouping = {n: self._grouping(scored_splits, n) for n in leading}
        best_ordered = {n: one.sides[0].n_levels for n, one in grouping.items() if one.best and one.ordered}
        leading.sort(key=lambda n: best_ordered.get(n, np.inf))
        return self._search(
            record, scored_splits, {n: grouping[n] for n in leading[:MOST_LISTED]}, leading[0]
        )

    def _search(
        self, record: Record, scored_splits: ScoredSplits, listed: dict[int, ScoredGrouping], winner: int
    ) -> Search:
        scored = scored_splits[winner]
        assert isinstance(scored.split, Grouping)
        if listed[winner].sides[0].first[0] not in scored.split.groups[0]:
            scored = record.scored(Grouping(0, scored.split.groups[::-1]))
        working = split_working(record.grower, self.rows, scored)
        return Search(len(scored_splits), tuple(listed.values()), listed[winner], tuple(working))

    def _grouping(self, scored_splits: ScoredSplits, number: int) -> ScoredGrouping:
        """Written with its levels in order, so that a grouping reads the same in both searches."""
        codes = self.levels.codes[self.order]
        branches = scored_splits.split(number).branches(codes.astype(float))
        sides = Side.of(codes[branches == branches[0]]), Side.of(codes[branches != branches[0]])
        gain = float(scored_splits.measures[Measure.GAIN][number])
        if gain < tolerance(self.rows):
            gain = 0.0
        if self.rows.data.regression:
            gain *= float(self.rows.weights.sum())
        return ScoredGrouping(
            sides, gain, bool(scored_splits.tied[number]), bool(np.count_nonzero(np.diff(branches)) == 1)
        )


def _scored_splits(record: Record) -> ScoredSplits:
    if (scored_splits := record.scored_splits(0)) is None:
        raise ValueError("a grouping needs at least two levels")
    return scored_splits


def _ranking(scored_splits: ScoredSplits) -> list[int]:
    """The best first; those that tie with it keep the order in which they were tried."""
    return (
        np.where(scored_splits.tied, -np.inf, -scored_splits.measures[Measure.GAIN])
        .argsort(kind="stable")
        .tolist()
    )
