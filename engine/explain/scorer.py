"""Any split of any table under any measure, whichever method is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import TOLERANCE
from engine.candidates import Candidates, branch_per_level, cuts
from engine.dataset import Dataset
from engine.grower import Grower
from engine.impurity import Criterion
from engine.measures import Measure
from engine.methods.quinlan import gain_ratio
from engine.methods.two_way import two_way
from engine.record import Record, ScoredSplit
from engine.rows import Rows
from engine.search import Scores
from engine.splits import Split


@dataclass(frozen=True, eq=False, kw_only=True)
class Scorer(Grower):
    """It has no limits and no corrections. Split information and gain ratio are in bits, for classes."""

    multiway: bool = False  # a branch for each level, in place of every two-way grouping

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        if self.multiway:
            yield from cuts(rows)
            yield from (branch_per_level(rows, feature) for feature in rows.columns.categorical)
        else:
            yield from two_way(rows)

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        scores = super().score(rows, candidates)
        if not self.data.regression:
            children, weight = np.asarray(candidates.children).swapaxes(0, 1), float(rows.total.sum())
            ratios = gain_ratio.ratio_measures(candidates.parent, children, weight)
            scores.measures = gain_ratio.with_penalty(ratios, np.zeros(1)) | scores.measures
        return scores


def _record(data: Dataset, criterion: Criterion, multiway: bool = False) -> Record:
    scorer = Scorer(data=data, criterion=criterion, multiway=multiway)
    return Record(scorer, scorer.root_rows())


def score_split(data: Dataset, criterion: Criterion, split: Split) -> ScoredSplit:
    return _record(data, criterion).scored(split)


def score_all(data: Dataset, criterion: Criterion, multiway: bool = False) -> list[ScoredSplit]:
    found = filter(None, map(_record(data, criterion, multiway).scored_splits, range(len(data.features))))
    return [splits[number] for splits in found for number in range(len(splits))]


def winners(splits: list[ScoredSplit], measure: Measure) -> list[ScoredSplit]:
    """The best by a measure, with all that tie with it."""
    merits = np.array([split.measures[measure] for split in splits]) * (-1 if measure.lower_is_better else 1)
    least = merits.max() - TOLERANCE * np.abs(merits).max()
    return [split for split, merit in zip(splits, merits, strict=True) if merit >= least]
