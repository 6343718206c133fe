"""Every candidate of one node. A tree stores none: the code that chose the split gives them again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from engine.arrays import Bools, Floats, first_best
from engine.candidates import Candidates, Plan, given
from engine.dataset import Labels
from engine.grower import Parts
from engine.rows import Rows
from engine.search import Measure, Verdict, search, tolerance
from engine.splits import Grouping, Intervals, Split, Threshold

_ALWAYS_THERE = [
    *("feature", "threshold", "groups", "gaps_to", Measure.WEIGHTED.value, Measure.GAIN.value),
    *("allowed", "minimum_child", "chosen", "tied"),
]


@dataclass(frozen=True, eq=False)
class Trial:
    """One candidate, worked out."""

    split: Split
    children: Floats  # (branch, statistic)
    sizes: Floats
    measures: dict[Measure, float]
    allowed: bool
    minimum: float


@dataclass(frozen=True, eq=False)
class Trials:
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

    def __getitem__(self, number: int) -> Trial:
        split = self.split(number)
        branches = slice(split.n_branches)  # a feature's splits may differ in their number of branches
        children, sizes = self.children[branches, :, number], self.sizes[branches, number]
        measures = {measure: float(values[number]) for measure, values in self.measures.items()}
        return Trial(split, children, sizes, measures, bool(self.allowed[number]), self.minimum)


@dataclass(frozen=True, eq=False)
class Record:
    parts: Parts
    rows: Rows
    taken: Split | None = None
    _verdict: list[Verdict] = field(default_factory=list, init=False, repr=False)

    @property
    def verdict(self) -> Verdict:
        # Not a cached_property: in Python 3.11 one long search would make every other visitor's wait.
        if not self._verdict:
            every_feature = range(len(self.parts.data.features))
            self._verdict.append(search(self.parts, self.rows.with_features(every_feature)))
        return self._verdict[0]

    def trials(self, feature: int) -> Trials | None:
        """None if the feature offers no split here."""
        if len(self.rows) < 2:
            return None
        rows = self.rows.with_features([feature])
        return next(
            (self._scored(rows, found) for found in self.parts.propose(rows) if found.exists.any()), None
        )

    def trial(self, split: Split) -> Trial:
        """Any split, whether or not the method would try it. One that it would is scored among its rivals."""
        trials = self.trials(split.feature)
        candidates = given(self.rows, split)
        if trials and len(trials.sizes) >= split.n_branches:
            same_sizes = (trials.sizes[: split.n_branches] == np.array(candidates.sizes)).all(axis=0)
            for number in np.flatnonzero(same_sizes).tolist():
                if trials.split(number) == split:
                    return trials[number]
        candidates.exists[:] = True
        return self._scored(self.rows, candidates)[0]

    def _scored(self, rows: Rows, candidates: Candidates) -> Trials:
        criterion, scores = self.parts.criterion, self.parts.score(rows, candidates)
        positions, source = np.flatnonzero(candidates.exists[0]), candidates.split
        children = np.array([child[:, 0, positions] for child in candidates.children])
        sizes = np.array(
            [np.broadcast_to(size, candidates.exists.shape)[0, positions] for size in candidates.sizes]
        )
        totals = np.maximum(criterion.total(children.swapaxes(0, 1)), 0).sum(axis=0)
        measures = {Measure.WEIGHTED: totals / (float(criterion.weight(candidates.parent[:, 0, 0])) or 1)}
        if rows.data.regression:
            measures[Measure.SSE] = totals
        measures |= {measure: values[0, positions] for measure, values in scores.measures.items()}
        merit, allowed, within = (
            scores.merit()[0, positions],
            scores.allowed[0, positions],
            tolerance(criterion, rows),
        )
        return Trials(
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
        wanted = range(len(self.parts.data.features)) if features is None else features
        tables = [self._table(trials) for trials in map(self.trials, wanted) if trials]
        if not tables:
            return pd.DataFrame(columns=_ALWAYS_THERE)
        table = pd.concat(tables, ignore_index=True)
        branches = [name for name in table if str(name).startswith("child")]
        return table[[*table.columns[:4], *branches, *table.columns[4:].drop(branches)]]

    def _table(self, trials: Trials) -> pd.DataFrame:
        data, feature = self.parts.data, self.parts.data.features[trials.feature]
        splits = [trials.split(number) for number in range(len(trials))]
        columns: dict[str, Any] = {
            "feature": feature.name,
            "threshold": [_threshold(split) for split in splits],
            "groups": [_groups(split, feature.levels or ()) for split in splits],
            "gaps_to": pd.array(
                [None if s.gap_branch is None else s.gap_branch + 1 for s in splits], dtype="Int64"
            ),
        }
        for branch, stats in enumerate(trials.children):
            child = f"child{branch + 1}"
            columns[f"{child}_rows"] = trials.sizes[branch]
            if data.regression:
                columns[f"{child}_mean"] = self.rows.mean + stats[1] / np.where(
                    stats[0] > 0, stats[0], np.nan
                )
            else:
                columns |= {
                    f"{child}_count_{name}": count for name, count in zip(data.classes, stats, strict=True)
                }
            columns[f"{child}_impurity"] = self.parts.criterion.impurity(stats)
        columns |= {measure.value: values for measure, values in trials.measures.items()}
        chosen = np.array([split == self.taken for split in splits])
        winners = [winner.feature for winner in self.verdict.winners]
        in_a_tie = trials.feature in winners and (len(winners) > 1 or trials.tied.sum() > 1)
        columns |= {
            "allowed": trials.allowed,
            "minimum_child": trials.minimum,
            "chosen": chosen,
            "tied": trials.tied & in_a_tie & ~chosen,
        }
        return pd.DataFrame(columns)


def _threshold(split: Split) -> float:
    """The split's cut, if it has exactly one."""
    if isinstance(split, Intervals) and len(split.cuts) == 1:
        return split.cuts[0]
    return split.threshold if isinstance(split, Threshold) and split.threshold < np.inf else np.nan


def _groups(split: Split, levels: Labels) -> tuple[Labels, ...] | None:
    if not isinstance(split, Grouping):
        return None
    return tuple(tuple(levels[code] for code in group) for group in split.groups)
