"""The search for a node's split: score every candidate, keep each feature's best, and compare those."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from engine.arrays import TOLERANCE, Bools, Floats, Ints, first_best
from engine.candidates import Candidates
from engine.impurity import Criterion
from engine.rows import Rows
from engine.splits import Split
from engine.stops import NoSplitAllowed, NothingToSplit, Stop


class Measure(StrEnum):
    """A number worked out for a candidate. The value names its column in the table of candidates."""

    WEIGHTED = "weighted_impurity"
    SSE = "sse"
    GAIN = "gain"
    IMPROVE = "improve"
    PENALTY = "penalty"
    SPLIT_INFO = "split_info"
    GAIN_RATIO = "gain_ratio"

    @property
    def lower_is_better(self) -> bool:
        return self in (Measure.WEIGHTED, Measure.SSE)


def gain(criterion: Criterion, rows: Rows, candidates: Candidates) -> Floats:
    """Q(node) − Σ N_child/N · Q(child). Rows that a split cannot decide count in N and gain nothing."""
    decrease = criterion.total(candidates.parent)
    for child in candidates.children:
        decrease = decrease - criterion.total(child)
    return decrease / criterion.weight(rows.total)


@dataclass(slots=True)
class Scores:
    """What a method makes of some candidates. Arrays are (feature, position)."""

    measures: dict[Measure, Floats]  # the gain is always there
    allowed: Bools
    minimum: float | Floats = 0  # the size that a child must reach, for each feature or for all
    ranked_by: Measure = Measure.GAIN  # the highest is its feature's best

    def merit(self) -> Floats:
        return np.where(self.allowed, self.measures[self.ranked_by], -np.inf)


class BestSplit(NamedTuple):
    """One feature's best allowed candidate."""

    feature: int
    measures: dict[Measure, float]
    source: Callable[[int, int], Split]  # only the winner's split is ever needed, so it is made on request
    place: tuple[int, int]

    @property
    def split(self) -> Split:
        return self.source(*self.place)


@dataclass(frozen=True)
class Exclusion:
    """Why a feature's best split may not win. Each method defines its own kinds."""


@dataclass(slots=True)
class SearchResult:
    best_splits: list[BestSplit]  # in column order
    winners: list[BestSplit]  # the first is taken; any others tie with it
    stop: Stop | None = None  # set when the node stays a leaf all the same
    excluded: Mapping[int, Exclusion] = field(default_factory=dict)  # by feature
    averaged: Sequence[float] = ()  # the gains whose average a winner had to reach


def tolerance(criterion: Criterion, rows: Rows) -> float:
    """Gains closer than this tie. In regression they have the target's units, squared."""
    return TOLERANCE * (float(criterion.impurity(rows.total)) if rows.data.regression else 1.0)


def highest(best_splits: list[BestSplit], measure: Measure, within: float) -> list[BestSplit]:
    top = max((best_split.measures[measure] for best_split in best_splits), default=0.0)
    return [best_split for best_split in best_splits if best_split.measures[measure] >= top - within]


@dataclass(frozen=True, eq=False, kw_only=True)
class Splitter(ABC):
    """The part of a method that finds a node's split."""

    criterion: Criterion
    min_leaf: float = 1

    @abstractmethod
    def propose(self, rows: Rows) -> Iterable[Candidates]:
        """The splits to try on the features of `rows.columns`. A feature's splits come all together."""

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        allowed = candidates.exists
        if self.min_leaf > 1:
            for size in candidates.sizes:
                allowed = allowed & (size >= self.min_leaf)
        return Scores({Measure.GAIN: gain(self.criterion, rows, candidates)}, allowed, self.min_leaf)

    def choose(self, rows: Rows, best_splits: list[BestSplit], tolerance: float) -> SearchResult:
        return SearchResult(best_splits, highest(best_splits, Measure.GAIN, tolerance))


def search(splitter: Splitter, rows: Rows) -> SearchResult:
    within = tolerance(splitter.criterion, rows)
    best_splits: list[BestSplit] = []
    any_split = False
    for candidates in splitter.propose(rows):
        if candidates.exists.any():
            any_split = True
            scores = splitter.score(rows, candidates)
            best_splits += _best_splits(candidates, scores, first_best(scores.merit(), within))
    if not best_splits:
        return SearchResult([], [], NoSplitAllowed() if any_split else NothingToSplit())
    return splitter.choose(rows, sorted(best_splits, key=lambda best_split: best_split.feature), within)


def _best_splits(candidates: Candidates, scores: Scores, best: Ints) -> list[BestSplit]:
    places = (np.arange(len(best)), best)
    measures: list[dict[Measure, float]] = [{} for _ in range(len(best))]
    for measure, values in scores.measures.items():
        for line, value in enumerate(values[places].tolist()):
            measures[line][measure] = value
    features, positions = candidates.features.tolist(), best.tolist()
    return [
        BestSplit(features[line], measures[line], candidates.split, (line, positions[line]))
        for line in scores.allowed[places].nonzero()[0].tolist()
    ]
