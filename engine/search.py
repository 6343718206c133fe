"""The search for a node's split: score every candidate, keep each feature's best, and compare those."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, ClassVar, NamedTuple

import numpy as np

from engine import jobs
from engine.arrays import TOLERANCE, Bools, Floats, first_best
from engine.candidates import Candidates
from engine.impurity import Criterion
from engine.measures import Measure
from engine.node import NoSplitAllowed, NothingToSplit, Stop
from engine.rows import Rows
from engine.splits import Split


def gain(criterion: Criterion, rows: Rows, candidates: Candidates) -> Floats:
    """Q(node) − Σ N_child/N · Q(child). Rows that a split cannot decide count in N and gain nothing."""
    spread, children = candidates.segments.spread, candidates.children
    if isinstance(children, np.ndarray):  # there may be thousands
        decrease = criterion.score(children.swapaxes(0, 1)).sum(axis=0)
    else:
        decrease = reduce(np.add, map(criterion.score, children))
    decrease -= spread(criterion.score(candidates.parent))
    decrease /= spread(criterion.weight(rows.totals[:, candidates.nodes]))
    return decrease


@dataclass(slots=True)
class Scores:
    """What a method makes of some candidates. Arrays are (feature, position)."""

    measures: dict[Measure, Floats]  # the gain is always there
    allowed: Bools
    minimum: float | Floats = 0  # the size that a child must reach, for each feature or for all
    ranked_by: Measure = Measure.GAIN  # what picks each feature's best

    def merit(self) -> Floats:
        return np.where(self.allowed, self.ranked_by.merit(self.measures[self.ranked_by]), -np.inf)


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


def tolerances(rows: Rows) -> Floats:
    """For each node: gains closer than this tie."""
    return TOLERANCE * rows.criterion.scale(rows.totals)


def tolerance(rows: Rows) -> float:
    return float(tolerances(rows)[0])


def highest(best_splits: list[BestSplit], measure: Measure, within: float) -> list[BestSplit]:
    top = max((best_split.measures[measure] for best_split in best_splits), default=0.0)
    return [best_split for best_split in best_splits if best_split.measures[measure] >= top - within]


@dataclass(frozen=True, eq=False, kw_only=True)
class Splitter(ABC):
    """The part of a method that finds a node's split."""

    criterion: Criterion
    min_leaf: float = 1
    # Whether its hooks take a whole level. Its splits are then two-way, and the highest gain wins.
    by_level: ClassVar[bool] = False
    ranked_by: ClassVar[Measure | None] = Measure.GAIN  # what compares the features, if a score does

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
        """Between the features of a single node."""
        winners = highest(best_splits, Measure.GAIN, tolerance)
        stops = self.vetoes(rows, np.array([winners[0].measures[Measure.GAIN]]), lambda _: winners[0].split)
        return SearchResult(best_splits, winners, stops.get(0))

    def eligible(self, rows: Rows, can_split: Bools) -> Bools:
        """(feature, node): which features may win, of those that can split."""
        return can_split

    def vetoes(self, rows: Rows, gains: Floats, split: Callable[[int], Split]) -> dict[int, Stop]:
        """Why some nodes stay leaves, given each one's winner. A gain of 0 is no reason: XOR starts so."""
        return {}


class _BestSplits:
    """Each feature's best allowed candidate at each node. Arrays are (feature, node)."""

    def __init__(self, splitter: Splitter, rows: Rows) -> None:
        shape = len(rows.data.features), len(rows.nodes)
        self.tolerances = tolerances(rows)
        self.measures: dict[Measure, Floats] = defaultdict(lambda: np.full(shape, -np.inf))
        self.any_split = np.zeros(len(rows.nodes), dtype=bool)
        self.sources: list[Callable[[int, int], Split]] = []
        self.places = np.zeros((3, *shape), dtype=np.intp)  # the source, and the line and position in it
        for candidates in splitter.propose(rows):
            if candidates.exists.any():
                self._keep_best(candidates, splitter.score(rows, candidates))
            del candidates  # or two features' running sums are held at once
            jobs.pulse()

    def _keep_best(self, candidates: Candidates, scores: Scores) -> None:
        nodes, lines = candidates.nodes, np.arange(len(candidates.features))[:, None]
        best = candidates.segments.first_best(scores.merit(), self.tolerances[nodes])
        cells, allowed = (candidates.features[:, None], nodes), scores.allowed[lines, best]
        for measure, values in scores.measures.items():
            self.measures[measure][cells] = np.where(allowed, values[lines, best], -np.inf)
        sources, their_lines, positions = self.places
        sources[cells], their_lines[cells], positions[cells] = len(self.sources), lines, best
        self.sources.append(candidates.split)
        if not allowed.any(axis=0).all():  # only a node with no best split needs its reason
            exists = candidates.exists.any(axis=0)
            self.any_split[nodes] |= np.logical_or.reduceat(exists, candidates.segments.starts)

    def lack(self, node: int) -> Stop:
        """Why a node has no best split at all."""
        return NoSplitAllowed() if self.any_split[node] else NothingToSplit()

    def of_node(self) -> list[BestSplit]:
        measures = {measure: values[:, 0].tolist() for measure, values in self.measures.items()}
        sources, lines, positions = self.places[:, :, 0].tolist()
        return [
            BestSplit(
                j,
                {name: values[j] for name, values in measures.items()},
                self.sources[sources[j]],
                (lines[j], positions[j]),
            )
            for j, gain in enumerate(measures.get(Measure.GAIN, ()))
            if gain > -np.inf
        ]


def search(splitter: Splitter, rows: Rows) -> SearchResult:
    """Of a single node, with all that a record shows."""
    best = _BestSplits(splitter, rows)
    if not (best_splits := best.of_node()):
        return SearchResult([], [], best.lack(0))
    return splitter.choose(rows, best_splits, float(best.tolerances[0]))


class Winners(NamedTuple):
    """Of each node that was searched."""

    splits: list[Any]  # a Split, unless the node stops
    gains: Floats
    stops: dict[int, Stop]


def find_winners(splitter: Splitter, rows: Rows) -> Winners:
    if not splitter.by_level:
        result = search(splitter, rows)
        if result.stop:
            return Winners([None], np.zeros(1), {0: result.stop})
        return Winners([result.winners[0].split], np.array([result.winners[0].measures[Measure.GAIN]]), {})
    best, nodes = _BestSplits(splitter, rows.for_scoring()), np.arange(len(rows.nodes))
    gains = best.measures[Measure.GAIN]
    gains = np.where(splitter.eligible(rows, gains > -np.inf), gains, -np.inf)
    features = first_best(gains.T, best.tolerances[:, None])
    gains = gains[features, nodes]
    found = zip((gains > -np.inf).tolist(), *best.places[:, features, nodes].tolist(), strict=True)
    splits: list[Any] = [best.sources[source](line, at) if has else None for has, source, line, at in found]
    lacking = {node: best.lack(node) for node in np.isinf(gains).nonzero()[0].tolist()}
    return Winners(splits, gains, splitter.vetoes(rows, gains, splits.__getitem__) | lacking)
