"""Every candidate of one node. A tree stores none: the code that chose the split gives them again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from engine.arrays import TOLERANCE, Bools, Floats, first_best
from engine.batches.best import BestSplits
from engine.candidates import Candidates, Plan, given
from engine.dataset import Labels
from engine.grower import Grower
from engine.measures import Measure
from engine.node import Empty, Stop
from engine.rows import Rows
from engine.search import Exclusion, Winners, search, tolerance
from engine.splits import UNDECIDED, Grouping, Intervals, Split, Threshold

_ALWAYS_THERE = [
    *("feature", "threshold", "groups", "gaps_to", Measure.WEIGHTED.name, Measure.GAIN.name),
    *("allowed", "minimum_child", "chosen", "tied"),
]


@dataclass(frozen=True, eq=False)
class ScoredSplit:
    """One candidate, worked out."""

    split: Split
    children: Floats  # (branch, statistic)
    sizes: Floats
    measures: dict[Measure, float]
    allowed: bool
    minimum: float


@dataclass(frozen=True, eq=False)
class ScoredSplits:
    """One feature's candidates, in the order tried. Arrays end in the candidate."""

    feature: int
    plan: Plan
    split: Callable[[int], Split]
    children: Floats  # (branch, statistic, candidate)
    sizes: Floats  # (branch, candidate)
    measures: dict[Measure, Floats]
    allowed: Bools
    minimum: float
    best: int | None  # None if none is allowed
    tied: Bools  # as good as the best, which is among them

    def __len__(self) -> int:
        return len(self.allowed)

    def __getitem__(self, number: int) -> ScoredSplit:
        split = self.split(number)
        branches = slice(split.n_branches)  # a feature's splits may differ in their number of branches
        children, sizes = self.children[branches, :, number], self.sizes[branches, number]
        measures = {measure: float(values[number]) for measure, values in self.measures.items()}
        return ScoredSplit(split, children, sizes, measures, bool(self.allowed[number]), self.minimum)


class BestSplit(NamedTuple):
    """One feature's best allowed candidate."""

    feature: int
    measures: dict[Measure, float]
    among: BestSplits

    @property
    def split(self) -> Split:
        return self.among.splits([self.feature], [0])[0]


class SearchResult(NamedTuple):
    """The search at a single node."""

    best_splits: list[BestSplit]  # in column order
    winners: list[BestSplit]  # the first is taken; any others tie with it
    stop: Stop | None  # set when the node stays a leaf all the same
    excluded: Mapping[int, Exclusion]  # by feature
    averaged: Sequence[float] = ()  # the gains whose average a winner had to reach

    @classmethod
    def of(cls, found: Winners) -> "SearchResult":
        best, choice = found.best, found.choice
        measures = {measure: best.at(0, measure) for measure in list(best.measures)}
        best_splits = [
            BestSplit(feature, {measure: values[feature] for measure, values in measures.items()}, best)
            for feature in measures[Measure.GAIN]
        ]
        winners = [best_split for best_split in best_splits if choice.leaders[best_split.feature, 0]]
        winners.sort(key=lambda winner: winner.feature != found.splits[0].feature)
        return cls(best_splits, winners, found.stops.get(0), choice.exclusions(0), choice.averaged)


@dataclass(frozen=True, eq=False)
class Record:
    grower: Grower
    rows: Rows
    taken: Split | None = None
    _search_result: list[SearchResult] = field(default_factory=list, init=False, repr=False)

    @property
    def search_result(self) -> SearchResult:
        # Not a cached_property: in Python 3.11 one long search would make every other visitor's wait.
        if not len(self.rows):
            return SearchResult([], [], Empty(), {})
        if not self._search_result:
            rows = self.rows.with_features(range(len(self.grower.data.features)))
            self._search_result.append(SearchResult.of(search(self.grower, rows)))
        return self._search_result[0]

    @property
    def ranked_by(self) -> Measure | None:
        """What the method compares the features by. None if no score picks the feature."""
        return self.grower.ranked_by

    def scored_splits(self, feature: int) -> ScoredSplits | None:
        """None if the feature offers no split here."""
        if not len(self.rows):
            return None
        rows = self.rows.with_features([feature])
        for candidates in self.grower.propose(rows):
            if candidates.exists.any():
                return self._scored(rows, candidates)
        return None

    def scored(self, split: Split) -> ScoredSplit:
        """Any split, whether or not the method would try it. One that it would is scored among its rivals."""
        scored_splits = self.scored_splits(split.feature)
        candidates = _with_every_branch(given(self.rows, split))
        if scored_splits and len(scored_splits.sizes) >= split.n_branches:
            same_sizes = (scored_splits.sizes[: split.n_branches] == np.array(candidates.sizes)).all(axis=0)
            for number in np.flatnonzero(same_sizes).tolist():
                if scored_splits.split(number) == split:
                    return scored_splits[number]
        candidates.exists[:] = True
        return self._scored(self.rows, candidates)[0]

    def divide_alike(self, one: Split, other: Split) -> bool:
        """Whether two splits on one feature part this node's rows in the same way."""
        if one.feature != other.feature:
            return False
        values = np.unique(self.rows.values(one.feature))
        first, second = one.branches(values), other.branches(values)
        same_undecided = np.array_equal(first == UNDECIDED, second == UNDECIDED)
        return same_undecided and np.array_equal(pd.factorize(first)[0], pd.factorize(second)[0])

    def tie(self, one: ScoredSplit, other: ScoredSplit, measure: Measure) -> bool:
        if measure.follows_gain:
            return abs(one.measures[Measure.GAIN] - other.measures[Measure.GAIN]) <= self._tolerance
        return abs(measure.merit(one.measures[measure]) - measure.merit(other.measures[measure])) <= TOLERANCE

    def leading(self, splits: Sequence[ScoredSplit]) -> list[bool]:
        """Which of some splits of this node have the highest gain."""
        gains = [split.measures[Measure.GAIN] for split in splits]
        return [gain >= max(gains) - self._tolerance for gain in gains]

    def gains_nothing(self, scored: ScoredSplit) -> bool:
        return scored.measures[Measure.GAIN] <= self._tolerance

    @property
    def _tolerance(self) -> float:
        return tolerance(self.rows)

    def _scored(self, rows: Rows, candidates: Candidates) -> ScoredSplits:
        criterion, scores = self.grower.criterion, self.grower.score(rows, candidates)
        candidates = _with_every_branch(candidates)
        positions, source = np.flatnonzero(candidates.exists[0]), candidates.split
        children = np.array([child[:, 0, positions] for child in candidates.children])
        shape = candidates.exists.shape
        sizes = np.array([np.broadcast_to(size, shape)[0, positions] for size in candidates.sizes])
        totals = np.maximum(criterion.total(children.swapaxes(0, 1)), criterion.least_total).sum(axis=0)
        decided = float(criterion.weight(candidates.parent[:, 0, 0]))
        measures = {Measure.WEIGHTED: totals / (decided or 1)}
        if rows.data.regression:
            measures[Measure.SSE] = totals
        measures |= {measure: values[0, positions] for measure, values in scores.measures.items()}
        merit, allowed = scores.merit()[0, positions], scores.allowed[0, positions]
        within = tolerance(rows) if scores.ranked_by.follows_gain else TOLERANCE
        return ScoredSplits(
            feature=int(candidates.features[0]),
            plan=candidates.plan,
            split=lambda number: source(0, int(positions[number])),
            children=children,
            sizes=sizes,
            measures=measures,
            allowed=allowed,
            minimum=float(np.max(scores.minimum)),
            best=int(first_best(merit, within)) if allowed.any() else None,
            tied=allowed & (merit >= merit.max() - within),
        )

    def table(self, features: list[int] | None = None) -> pd.DataFrame:
        """One row a candidate; docs/engine.md describes the columns."""
        wanted = range(len(self.grower.data.features)) if features is None else features
        tables = [
            self._table(scored_splits) for scored_splits in map(self.scored_splits, wanted) if scored_splits
        ]
        if not tables:
            return pd.DataFrame(columns=_ALWAYS_THERE)
        table = pd.concat(tables, ignore_index=True)
        branches = [name for name in table if str(name).startswith("child")]
        return table[[*table.columns[:4], *branches, *table.columns[4:].drop(branches)]]

    def _table(self, scored_splits: ScoredSplits) -> pd.DataFrame:
        data, feature = self.grower.data, self.grower.data.features[scored_splits.feature]
        splits = [scored_splits.split(number) for number in range(len(scored_splits))]
        columns: dict[str, Any] = {
            "feature": feature.name,
            "threshold": [_threshold(split) for split in splits],
            "groups": [_groups(split, feature.levels or ()) for split in splits],
            "gaps_to": pd.array(
                [None if s.missing_branch is None else s.missing_branch + 1 for s in splits], dtype="Int64"
            ),
        }
        for branch, stats in enumerate(scored_splits.children):
            child = f"child{branch + 1}"
            columns[f"{child}_rows"] = scored_splits.sizes[branch]
            if data.regression:
                weight = np.where(stats[0] > 0, stats[0], np.nan)
                columns[f"{child}_mean"] = self.rows.mean + stats[1] / weight
            else:
                columns |= {
                    f"{child}_count_{name}": count for name, count in zip(data.classes, stats, strict=True)
                }
            columns[f"{child}_impurity"] = self.grower.criterion.impurity(stats)
        columns |= {measure.name: values for measure, values in scored_splits.measures.items()}
        chosen = np.array([split == self.taken for split in splits])
        winners = [winner.feature for winner in self.search_result.winners]
        in_a_tie = scored_splits.feature in winners and (len(winners) > 1 or scored_splits.tied.sum() > 1)
        columns |= {
            "allowed": scored_splits.allowed,
            "minimum_child": scored_splits.minimum,
            "chosen": chosen,
            "tied": scored_splits.tied & in_a_tie & ~chosen,
        }
        return pd.DataFrame(columns)


def _with_every_branch(candidates: Candidates) -> Candidates:
    """The search passes over empty branches, and a record lists them."""
    if candidates.branches is None:
        return candidates
    width = candidates.split(0, 0).n_branches
    children, sizes = np.zeros((width, *candidates.parent.shape)), np.zeros((width, 1), dtype=np.intp)
    children[candidates.branches], sizes[candidates.branches] = candidates.children, candidates.sizes
    return replace(candidates, children=children, sizes=sizes, branches=None)


def _threshold(split: Split) -> float:
    """The split's cut, if it has exactly one."""
    if isinstance(split, Intervals) and len(split.cuts) == 1:
        return split.cuts[0]
    return split.threshold if isinstance(split, Threshold) and split.threshold < np.inf else np.nan


def _groups(split: Split, levels: Labels) -> tuple[Labels, ...] | None:
    if not isinstance(split, Grouping):
        return None
    return tuple(tuple(levels[code] for code in group) for group in split.groups)
