"""C4.5, as Weka's J48 runs it: gain ratio, corrected cuts, fractional rows and error-based pruning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from engine import checks
from engine.arrays import Bools, Floats
from engine.batches.best import BestSplits
from engine.batches.nodes import Contents
from engine.batches.routings import Routings
from engine.candidates import Candidates, Plan, branch_per_level, cuts, midpoint, some_groupings
from engine.dataset import Dataset, Inputs
from engine.grower import Grower, Reasons
from engine.growth import grow
from engine.impurity import Entropy
from engine.levels import Levels
from engine.measures import Measure
from engine.methods.classifier import require_classes
from engine.methods.quinlan import error_based, gain_ratio
from engine.methods.quinlan.gain_ratio import GAIN_RATIO
from engine.methods.quinlan.pessimistic import SLACK
from engine.model import Method
from engine.node import Empty, Node, Pure, TooFewRows
from engine.pruning.decisions import PrunesItself, Pruning
from engine.rows import Rows
from engine.search import Choice, Scores
from engine.splits import UNDECIDED, Grouping, Imposed, Routing, Split, Threshold
from engine.tree import Tree
from engine.workload import Workload

CLOSEST_VALUES = 1e-5  # no cut falls between values nearer than this
NEAR_AVERAGE = 1e-3  # how far a gain may fall short of the average
SIDE_SHARE, LARGEST_SIDE = 0.1, 25  # what each side of a cut must hold: see `_least_side`


@dataclass(frozen=True, kw_only=True)
class C45(Method):
    confidence: float = 0.25
    min_cases: int = 2
    pruned: bool = True
    subtree_raising: bool = True
    multiway: bool = True  # if not, one level against the rest

    def __post_init__(self) -> None:
        checks.positive("confidence", self.confidence, 0.5)
        checks.whole("min_cases", self.min_cases, 1)
        for name in ("pruned", "subtree_raising", "multiway"):
            checks.one_of(name, getattr(self, name), (True, False))

    if TYPE_CHECKING:

        def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Tree: ...

    def workload(self, data: Dataset) -> Workload:
        return Workload(min_leaf=self.min_cases, step_cost=2)

    def grower(self, data: Dataset) -> "C45Grower":
        require_classes("C4.5", data)
        return C45Grower(
            data=data,
            criterion=Entropy(),
            min_leaf=self.min_cases,
            confidence=self.confidence if self.pruned else None,
            raising=self.subtree_raising,
            multiway=self.multiway,
            observed=observed_values(data),
            uncounted=gain_ratio.many_levelled(data),
        )

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        grower = self.grower(data)
        return grower.pruning(grow(grower, imposed)).tree


@dataclass(frozen=True, eq=False, kw_only=True)
class C45Grower(Grower, PrunesItself):
    """Every size here is a weight, since a row with a missing value is in several nodes at once."""

    ranked_by = GAIN_RATIO
    confidence: float | None  # None leaves the tree unpruned
    observed: Floats  # each feature's values in the whole training set, sorted
    uncounted: frozenset[int]  # features left out of the average gain
    raising: bool = True
    multiway: bool = True
    winnowed: tuple[int, ...] = ()  # features that may not be chosen

    def reasons_to_stop(self, rows: Rows, contents: Contents) -> Reasons:
        light = rows.totals.sum(axis=0) < 2 * self.min_leaf - SLACK
        return [
            (rows.nodes.sizes == 0, Empty()),
            (rows.pure_nodes(), Pure()),
            (light, TooFewRows(2 * self.min_leaf)),
        ]

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        for candidates in cuts(rows, self._threshold):
            values = sorted_values(rows, candidates)
            candidates.exists[:, :-1] &= values[:, :-1] + CLOSEST_VALUES < values[:, 1:]
            yield candidates
        for feature in rows.columns.categorical:
            yield self._groupings(rows, feature)

    def _groupings(self, rows: Rows, feature: int) -> Candidates:
        return branch_per_level(rows, feature) if self.multiway else _one_against_the_rest(rows, feature)

    def _threshold(self, feature: int, low: float, high: float) -> Threshold:
        """The largest value in the whole training set that is not above the midpoint."""
        observed = self.observed[feature]
        above = observed.searchsorted(midpoint(feature, low, high).threshold, side="right")
        return Threshold(feature, float(observed[above - 1]))

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        """A feature's cut is chosen by gain, and its grouping by gain ratio."""
        numeric = self.data.features[candidates.features[0]].numeric
        children, weight = np.asarray(candidates.children).swapaxes(0, 1), float(rows.total.sum())
        allowed, minimum = self._allowed(candidates, children)
        penalty = np.log2(np.maximum(self._choices(rows, candidates, allowed), 1)) / weight
        uncorrected = gain_ratio.ratio_measures(candidates.parent, children, weight)
        measures = gain_ratio.with_penalty(uncorrected, penalty)
        return Scores(measures, allowed, minimum, Measure.GAIN if numeric else GAIN_RATIO)

    def _allowed(self, candidates: Candidates, children: Floats) -> tuple[Bools, float | Floats]:
        """Those with two branches that are large enough, and how large that is."""
        numeric = self.data.features[candidates.features[0]].numeric
        known = candidates.parent.sum(axis=0)
        minimum = self._least_side(known) if numeric else self._least_branch(candidates)
        large_enough = children.sum(axis=0) >= minimum - SLACK
        return candidates.exists & (large_enough.sum(axis=0) >= 2), minimum

    def _least_side(self, known: Floats) -> Floats:
        """0.1 × known weight / classes, held between `min_cases` and 25."""
        share = SIDE_SHARE * known / len(self.data.classes)
        return np.where(share <= self.min_leaf, self.min_leaf, np.minimum(share, LARGEST_SIDE))

    def _least_branch(self, candidates: Candidates) -> float:
        """What two of a grouping's branches must each hold."""
        return self.min_leaf

    def _choices(self, rows: Rows, candidates: Candidates, allowed: Bools) -> Floats:
        """How many splits each one was picked from. Naming it costs log2 of that: the MDL penalty."""
        if candidates.plan is Plan.GIVEN:
            return np.array([self._choices_behind(rows, candidates.split(0, 0))])
        return allowed.sum(axis=1, keepdims=True, dtype=float) if candidates.plan is Plan.CUTS else np.ones(1)

    def _choices_behind(self, rows: Rows, split: Split) -> float:
        """A split is its division of the rows: any threshold pays as the cut between the same two values."""
        if not self.data.features[split.feature].numeric or split.n_branches != 2:
            return 1
        rows = rows.with_features([split.feature])
        own = next(iter(self.propose(rows)), None)
        if own is None:
            return 1
        allowed, _ = self._allowed(own, np.asarray(own.children).swapaxes(0, 1))
        choices = np.broadcast_to(self._choices(rows, own, allowed), allowed.shape)
        n_left = np.count_nonzero(split.branches(sorted_values(rows, own)[0]) == 0)
        return float(choices[0, n_left - 1])

    def choose(self, rows: Rows, best: BestSplits) -> Choice:
        return gain_ratio.best_ratio(self.data, best, self.uncounted, self.winnowed, NEAR_AVERAGE)

    def routings(self, rows: Rows, splits: Sequence[Split]) -> Routings:
        """A row with a missing value goes down every branch, in proportion to the weights that are known."""
        [split] = splits
        branches = split.branches(rows.values(split.feature))
        decided = branches != UNDECIDED
        known = np.bincount(branches[decided], rows.weights[decided], split.n_branches)
        shares = known if known.any() else np.ones(len(known))
        return Routings.of([Routing(split, tuple((shares / shares.sum()).tolist()))])

    def pruning(self, grown: Tree) -> Pruning:
        pruning = error_based.collapsed(grown)
        if self.confidence is not None:
            error_based.prune(pruning, self.confidence, self._raisable)
        return pruning

    def _raisable(self, node: Node, children: list[Node]) -> list[int]:
        return list(range(len(children))) if self.raising else []


def observed_values(data: Dataset) -> Floats:
    return np.sort(data.values[:, data.weights > 0], axis=1)


def sorted_values(rows: Rows, candidates: Candidates) -> Floats:
    """(feature, rank): the values that some cuts lie between."""
    return rows.columns.values[rows.columns.numeric.searchsorted(candidates.features)]


def _one_against_the_rest(rows: Rows, feature: int) -> Candidates:
    levels, declared = Levels.of(rows, feature), range(len(rows.data.features[feature].levels or ()))
    q = len(levels.codes)
    count = q if q > 2 else q // 2  # two levels part in one way

    def split(_: int, position: int) -> Split:
        alone = int(levels.codes[position])
        return Grouping(feature, ((alone,), tuple(code for code in declared if code != alone)))

    return some_groupings(levels, Plan.GIVEN, levels.stats[:, :count], levels.sizes[:count], split)
