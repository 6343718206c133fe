"""How rpart grows a tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.arrays import Floats
from engine.batches.nodes import Contents
from engine.batches.routings import Routings
from engine.candidates import Candidates, Plan, all_groupings, cuts, groupings_along, ordered_groupings
from engine.dataset import Dataset
from engine.grower import Grower, Reasons
from engine.levels import Levels
from engine.measures import Measure
from engine.methods.rpart.one_pass import exceeds
from engine.methods.rpart.ranks import ranked_cuts
from engine.methods.rpart.surrogates import halfway, surrogates
from engine.node import Stop
from engine.rows import Rows
from engine.search import Scores, Winners, tolerances
from engine.splits import Routing, Split, Surrogate

IMPROVE = Measure("improve", follows_gain=True)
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

    def weighted_counts(self, rows: Rows) -> Floats:
        """The loss matrix weighs the search alone: a node's probabilities follow the priors."""
        if self.data.regression:
            return rows.totals
        counts, _ = self.criterion.statistics(
            self.data, rows.index, self.cases.weights[rows.index], rows.nodes
        )
        return rows.nodes.sum(counts) * self.by_prior[:, None]

    def risks(self, contents: Contents) -> Floats:
        """The sum of squares, or the loss of the cheapest class."""
        if self.data.regression:
            return self.criterion.total(contents.criterion_stats.T)
        counts = contents.weighted_counts
        return (
            counts.sum(axis=1) - counts.max(axis=1) if self.loss is None else (counts @ self.loss).min(axis=1)
        )

    def reasons_to_stop(self, rows: Rows, contents: Contents) -> Reasons:
        risks = enumerate(self.risks(contents).tolist())
        small: Reasons = [
            (node, SmallRisk(risk, self.alpha)) for node, risk in risks if not exceeds(risk, self.alpha)
        ]
        return super().reasons_to_stop(rows, contents) + small

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        """Each feature is tried on the rows where it is known."""
        yield from cuts(rows, halfway)
        for feature in rows.columns.categorical:
            levels = Levels.of(rows, feature)
            if len(levels.codes) < 2:
                continue
            if self.data.features[feature].ordered:
                yield ranked_cuts(rows, levels)
            elif len(self.data.classes) == 2:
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
        scores.measures[IMPROVE] = decrease / (whole or 1)
        return scores

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return {0: NoImprovement()} if winners.gains[0] <= tolerances(rows)[0] else {}

    def routings(self, rows: Rows, splits: Sequence[Split]) -> Routings:
        """A missing value follows the surrogates and then the larger side, as far as `usesurrogate` allows.

        A row that is still undecided goes no further than this node. So it is when the sides are equal,
        and when `maxsurrogate` is 0.
        """
        [split] = splits
        if split.n_branches != 2:
            return super().routings(rows, splits)
        sides = (split.branches(rows.values(split.feature)) == [[0], [1]]) * self.cases.weights[rows.index]
        found = surrogates(rows, split, sides, self.among_known, self.max_surrogates)
        left, right = sides.sum(axis=1).tolist()
        follows = self.use_surrogates == 2 and self.max_surrogates > 0
        fallback = (float(follows and left > right), float(follows and right > left))
        return Routings.of([RpartRouting(split, fallback, found if self.use_surrogates else (), found)])


def _by_first_class(levels: Levels) -> Candidates:
    """Cuts of the levels in order of their share of the first class, which settles ties as rpart does."""
    return groupings_along(
        levels, Plan.ORDERED_LEVELS, (levels.stats[0] / levels.stats.sum(axis=0)).round(12)
    )


@dataclass(frozen=True)
class RpartRouting(Routing):
    found: tuple[Surrogate, ...] = ()  # the surrogates, even if no row may use them: they add to importance
