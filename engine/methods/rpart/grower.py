"""How rpart grows a tree."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.candidates import Candidates, Levels, Plan, all_groupings, cuts, ordered_groupings
from engine.dataset import Dataset
from engine.grower import Grower
from engine.methods.rpart.one_pass import exceeds
from engine.methods.rpart.surrogates import halfway, surrogates
from engine.node import Node
from engine.rows import Rows
from engine.search import BestSplit, Measure, Scores, SearchResult
from engine.splits import Routing, Split, Surrogate
from engine.stops import Stop

EVERY_GROUPING_UP_TO = 16  # levels, with three classes or more: 32,767 groupings


@dataclass(frozen=True)
class SmallRisk(Stop):
    """Even a perfect split would save no more than a leaf costs."""

    risk: float
    alpha: float


@dataclass(frozen=True)
class NoImprovement(Stop):
    """No split that is allowed lowers the impurity."""


@dataclass(frozen=True, eq=False, kw_only=True)
class RpartGrower(Grower):
    cases: Dataset  # the rows with the user's own weights
    by_prior: Floats  # what the priors multiply a row of each class by
    alpha: float  # cp × the root's risk
    max_surrogates: int
    use_surrogates: int
    among_known: bool

    def describe(self, rows: Rows, parent: Node | None) -> Node:
        """The loss matrix weighs the search alone: a node's probabilities follow the priors."""
        node = super().describe(rows, parent)
        if self.data.regression or not len(rows):
            return node
        totals = np.bincount(rows.y.astype(np.intp), self.cases.weights[rows.index], len(self.by_prior))
        weighted_counts = totals * self.by_prior
        return node._replace(weighted_counts=weighted_counts, value=weighted_counts / weighted_counts.sum())

    def risk(self, node: Node) -> float:
        """The sum of squares, or the loss of the cheapest class."""
        if self.data.regression:
            return float(self.criterion.total(node.criterion_stats))
        if self.loss is None:
            return float(node.weighted_counts.sum() - node.weighted_counts.max())
        return float((node.weighted_counts @ self.loss).min())

    def stop(self, rows: Rows, node: Node) -> Stop | None:
        if stop := super().stop(rows, node):
            return stop
        risk = self.risk(node)
        return None if exceeds(risk, self.alpha) else SmallRisk(risk, self.alpha)

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        """Each feature is tried on the rows where it is known."""
        yield from cuts(rows, halfway)
        for feature in rows.columns.categorical:
            levels = Levels.of(rows, feature)
            if len(levels.codes) < 2:
                continue
            if len(self.data.classes) == 2:
                yield _by_first_class(levels)
            elif self.data.classes and len(levels.codes) <= EVERY_GROUPING_UP_TO:
                yield all_groupings(levels)
            else:
                yield ordered_groupings(levels, self.data.regression)

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        """`improve` is the decrease in N·Q; in regression, as a share of the node's."""
        scores = super().score(rows, candidates)
        decrease = scores.measures[Measure.GAIN] * self.criterion.weight(rows.total)
        whole = float(self.criterion.total(rows.total)) if self.data.regression else 1
        scores.measures[Measure.IMPROVE] = decrease / (whole or 1)
        return scores

    def choose(self, rows: Rows, best_splits: list[BestSplit], tolerance: float) -> SearchResult:
        search_result = super().choose(rows, best_splits, tolerance)
        if search_result.winners[0].measures[Measure.GAIN] <= tolerance:
            search_result.stop = NoImprovement()
        return search_result

    def routing(self, rows: Rows, split: Split) -> Routing:
        """A missing value follows the surrogates and then the larger side, as far as `usesurrogate` allows.

        A row that is still undecided goes no further than this node. So it is when the sides are equal,
        and when `maxsurrogate` is 0.
        """
        if split.n_branches != 2:
            return super().routing(rows, split)
        sides = (split.branches(rows.values(split.feature)) == [[0], [1]]) * self.cases.weights[rows.index]
        found = surrogates(rows, split, sides, self.among_known, self.max_surrogates)
        left, right = sides.sum(axis=1).tolist()
        follows = self.use_surrogates == 2 and self.max_surrogates > 0
        fallback = (float(follows and left > right), float(follows and right > left))
        return RpartRouting(split, fallback, found if self.use_surrogates else (), found)


def _by_first_class(levels: Levels) -> Candidates:
    """Cuts of the levels in order of their share of the first class, which settles ties as rpart does."""
    order = (levels.stats[0] / levels.stats.sum(axis=0)).round(12).argsort(kind="stable")
    rank = order.argsort()
    left, n_left = levels.stats[:, order[:-1]].cumsum(axis=1), levels.sizes[order[:-1]].cumsum()
    return levels.two_way(Plan.ORDERED_LEVELS, left, n_left, lambda position: rank <= position)


@dataclass(frozen=True)
class RpartRouting(Routing):
    found: tuple[Surrogate, ...] = ()  # the surrogates, even if no row may use them: they add to importance
