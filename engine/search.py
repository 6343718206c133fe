"""The search for a node's split: score every candidate, keep each feature's best, and compare those.

Growth and the record both come here, growth with a level's nodes at once and the record with one.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import ClassVar, NamedTuple

import numpy as np

from engine import jobs
from engine.arrays import TOLERANCE, Bools, Floats, Ints
from engine.batches.best import BestSplits
from engine.candidates import Candidates
from engine.impurity import Criterion
from engine.measures import Measure
from engine.node import NoSplitAllowed, NothingToSplit, Stop
from engine.rows import Rows
from engine.splits import Split


def search(splitter: "Splitter", rows: Rows) -> "Winners":
    best = best_of_each_feature(splitter, rows.for_scoring() if splitter.by_level else rows)
    choice = splitter.choose(rows, best) if best.found.any() else Choice(best.found)
    winners = Winners.of(best, choice)
    winners.stops.update(splitter.vetoes(rows, winners))
    return winners


def best_of_each_feature(splitter: "Splitter", rows: Rows) -> BestSplits:
    """Of a feature's candidates that tie, the first is kept: the lowest threshold."""
    best = BestSplits(len(rows.data.features), tolerances(rows))
    for candidates in splitter.propose(rows):
        if candidates.exists.any():
            _keep_best(best, candidates, splitter.score(rows, candidates))
        del candidates  # or two features' running sums are held at once
        jobs.pulse()
    return best


def _keep_best(best: BestSplits, candidates: Candidates, scores: "Scores") -> None:
    nodes, segments = candidates.nodes, candidates.segments
    positions = segments.first_best(scores.merit(), best.tolerances(scores.ranked_by)[nodes])
    found = best.keep(
        candidates.features, nodes, positions, scores.allowed, scores.measures, candidates.split
    )
    if not found.all():  # only a node with no best split needs its reason
        best.any_candidate[nodes] |= segments.any(candidates.exists)


def gain(criterion: Criterion, rows: Rows, candidates: Candidates) -> Floats:
    """Q(node) − Σ N_child/N · Q(child). Rows that a split cannot decide count in N and gain nothing."""
    gains = decrease(criterion, candidates)
    if criterion.per_row:
        gains /= candidates.segments.spread(criterion.weight(rows.totals[:, candidates.nodes]))
    return gains


def decrease(criterion: Criterion, candidates: Candidates) -> Floats:
    """Of N·Q. A criterion's score stands for −N·Q, so that is Σ score(child) − score(node)."""
    children = candidates.children
    if isinstance(children, np.ndarray):  # there may be thousands
        after = criterion.score(children.swapaxes(0, 1)).sum(axis=0)
    else:
        after = reduce(operator.iadd, map(criterion.score, children))
    after -= candidates.segments.spread(criterion.score(candidates.parent))
    return after


def leaders(best: BestSplits, measure: Measure, among: Bools) -> Bools:
    """(feature, node): of some best splits, those that are best by a measure, or tie for it."""
    merit = np.where(among, measure.merit(best.measures[measure]), -np.inf)
    return among & (merit >= merit.max(axis=0) - best.tolerances(measure))


def tolerances(rows: Rows) -> Floats:
    """For each node: gains closer than this tie."""
    return TOLERANCE * rows.criterion.scale(rows.totals, rows.positions.trees)


def tolerance(rows: Rows) -> float:
    return float(tolerances(rows)[0])


@dataclass(frozen=True, eq=False, kw_only=True)
class Splitter(ABC):
    """The part of a method that finds a node's split. The search calls its hooks in this order."""

    criterion: Criterion
    min_leaf: float = 1
    by_level: ClassVar[bool] = False  # its hooks take many nodes at once, and its splits are all two-way
    sorts: ClassVar[bool] = True  # it reads the rows in the order of each numeric feature
    ranked_by: ClassVar[Measure | None] = Measure.GAIN  # what compares the features, if a score does

    @abstractmethod
    def propose(self, rows: Rows) -> Iterable[Candidates]:
        """The splits to try on the features of `rows.columns`. A feature's splits come all together."""

    def score(self, rows: Rows, candidates: Candidates) -> "Scores":
        allowed = candidates.exists
        if self.min_leaf > 1:
            for size in candidates.sizes:
                allowed = allowed & (size >= self.min_leaf)
        measures = {Measure.GAIN: gain(self.criterion, rows, candidates)}
        return Scores(measures, allowed, self.min_leaf, self.ranked_by or Measure.GAIN)

    def choose(self, rows: Rows, best: BestSplits) -> "Choice":
        """Between the features, at each node."""
        assert self.ranked_by, "a method that ranks by no score chooses in its own way"
        return Choice(leaders(best, self.ranked_by, among=best.found))

    def vetoes(self, rows: Rows, winners: "Winners") -> dict[int, Stop]:
        """Why some nodes stay leaves though they have a winner. A gain of 0 is no reason: XOR starts so."""
        return {}


@dataclass(slots=True)
class Scores:
    """What a method makes of some candidates. Arrays are (feature, position)."""

    measures: dict[Measure, Floats]  # the gain is always there
    allowed: Bools
    minimum: float | Floats = 0  # the size that a child must reach, for each feature or for all
    ranked_by: Measure = Measure.GAIN  # what picks each feature's best

    def merit(self) -> Floats:
        return np.where(self.allowed, self.ranked_by.merit(self.measures[self.ranked_by]), -np.inf)


@dataclass(frozen=True)
class Exclusion:
    """Why a feature's best split may not win. Each method defines its own kinds."""

    deserved: ClassVar[bool] = True  # if not, the split should have won, and a short table keeps it


@dataclass(slots=True)
class Choice:
    """What a method makes of the features' best splits. Arrays are (feature, node)."""

    leaders: Bools  # each node's winner, and any that tie with it
    excluded: Sequence[tuple[Bools | int, Exclusion]] = ()  # each reason, with where or for which feature
    stops: Mapping[int, Stop] = field(default_factory=dict)  # why a node has no winner, if the method says
    averaged: Sequence[float] = ()  # the gains whose average a winner had to reach
    taken: Ints | None = None  # each node's feature, if a tie is not to go to the first column

    def exclusions(self, node: int) -> dict[int, Exclusion]:
        """By feature."""
        reasons = np.full(self.leaders.shape, None)
        for where, reason in self.excluded:
            reasons[where] = reason
        return {feature: reason for feature, reason in enumerate(reasons[:, node]) if reason}


class Winners(NamedTuple):
    """What the search found at each node, and how."""

    splits: dict[int, Split]  # of the nodes that have a winner
    gains: Floats  # NaN at the others
    stops: dict[int, Stop]  # of the nodes that stay leaves, with a winner or without
    best: BestSplits
    choice: Choice

    @classmethod
    def of(cls, best: BestSplits, choice: Choice) -> "Winners":
        taken = choice.leaders.argmax(axis=0) if choice.taken is None else choice.taken
        has_winner = choice.leaders[taken, np.arange(len(taken))]
        nodes = has_winner.nonzero()[0]
        features = taken[nodes]
        splits = dict(zip(nodes.tolist(), best.splits(features, nodes), strict=True))
        gains = np.full(len(taken), np.nan)
        gains[nodes] = best.measures[Measure.GAIN][features, nodes]
        stops = dict(choice.stops)
        for node in (~has_winner).nonzero()[0].tolist():
            had_candidates = best.any_candidate[node] or best.found[:, node].any()
            stops.setdefault(node, NoSplitAllowed() if had_candidates else NothingToSplit())
        return cls(splits, gains, stops, best, choice)
