"""Bagging and random forests: each tree learns from a bootstrap sample, and their estimates are averaged."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from engine import checks, jobs
from engine.arrays import Bools, Floats, Ints
from engine.batches.best import BestSplits
from engine.candidates import Candidates
from engine.dataset import Dataset
from engine.ensembles.base import Departure, EnsembleMethod, StagedEnsemble
from engine.evaluation.permutation import Shuffled, shuffle
from engine.growth import grow_together
from engine.history import RoundTables
from engine.measures import Measure
from engine.methods.cart import Cart, CartGrower
from engine.methods.two_way import two_way
from engine.predictor import row_errors
from engine.rows import Rows
from engine.search import Choice, Exclusion, leaders
from engine.tree import Tree
from engine.tree_sum import TreeSum
from engine.workload import Workload

_CELLS_AT_ONCE = 2_000_000  # rows × features of the trees that grow together
_MANY_ROWS = 3000  # in a level


@dataclass(frozen=True)
class NotDrawn(Exclusion):
    """The feature was not among those drawn at this node."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ForestGrower(CartGrower):
    max_features: int

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        """A record shows every feature. A large level is spared those that its nodes will not draw."""
        p = len(self.data.features)
        if len(rows.nodes) == 1 or len(rows) < _MANY_ROWS or 2 * self.max_features > p:
            return two_way(rows)
        surely = np.zeros((p, len(rows.nodes)), dtype=bool)
        surely[rows.numeric_features] = rows.columns.can_be_cut(rows.nodes, math.ceil(self.min_leaf))
        return two_way(rows, wanted=self.drawn(rows, can_split=surely)[rows.numeric_features])

    def choose(self, rows: Rows, best: BestSplits) -> Choice:
        if self.max_features >= len(self.data.features):
            return super().choose(rows, best)
        drawn = self.drawn(rows, can_split=best.found)
        return Choice(leaders(best, Measure.GAIN, among=best.found & drawn), excluded=[(~drawn, NotDrawn())])

    def drawn(self, rows: Rows, can_split: Bools) -> Bools:
        """(feature, node). A node draws `max_features`, and more only until one of them can split it."""
        shuffled = rows.positions.draws(len(can_split)).argsort(axis=0)
        turns = shuffled.argsort(axis=0)
        first_useful = np.where(can_split, turns, len(turns)).min(axis=0)
        return turns <= np.maximum(self.max_features - 1, first_useful)


@dataclass(frozen=True, eq=False, repr=False)
class Forest(StagedEnsemble):
    grown: tuple[Tree, ...]
    draws: Sequence[Ints]  # for each tree, how often it drew each row
    seed: int

    @property
    def members(self) -> tuple[Tree, ...]:
        return self.grown

    def staged_estimates(self, values: Floats) -> Iterator[Floats]:
        """The mean of the trees' probabilities, or of their predictions."""
        total: Any = 0.0
        for count, tree in enumerate(self.grown, 1):
            jobs.pulse()
            total = total + tree.estimate(values)
            yield total / count

    def as_sum(self) -> TreeSum:
        return TreeSum.mean_of(self.grown)

    def out_of_bag(self, tree: int) -> Ints:
        return np.flatnonzero((self.draws[tree] == 0) & (self.data.weights > 0))

    @cached_property
    def _out_of_bag(self) -> tuple[Floats, Bools]:
        data, errors = self.data, []
        totals, counts = np.zeros((len(data), len(data.classes) or 1)), np.zeros(len(data))
        for number, tree in enumerate(self.grown):
            jobs.pulse()
            left_out = self.out_of_bag(number)
            totals[left_out] += tree.estimate(data.values[:, left_out])
            counts[left_out] += 1
            judged = counts > 0
            answers = self.decide(totals[judged] / counts[judged, None])
            errors.append(row_errors(data, data.y[judged], answers).mean() if judged.any() else np.nan)
        return np.array(errors), counts > 0

    @property
    def oob_errors(self) -> Floats:
        """After each tree: the error on the rows that some tree left out, each predicted by those trees."""
        return self._out_of_bag[0]

    @property
    def oob_score(self) -> float:
        """The out-of-bag accuracy, or R². NaN if no row was ever left out."""
        errors, judged = self._out_of_bag
        scale = float(self.data.y[judged].var()) if self.data.regression and judged.any() else 1.0
        return float(1 - errors[-1] / scale) if scale else math.nan

    @property
    def permutation_importances(self) -> "pd.Series[Any]":
        """How much a tree's out-of-bag error rises when a feature is shuffled, averaged over the trees."""
        rises = self.shuffled_out_of_bag(np.arange(len(self.data))).rises
        return pd.Series(rises, [feature.name for feature in self.data.features])

    def shuffled_out_of_bag(self, among: Ints) -> Shuffled:
        """The trees' mean errors, each on those of some rows that it left out. NaN if none left any out."""
        left_out = [np.intersect1d(self.out_of_bag(number), among) for number in range(len(self.grown))]

        def of_tree(number: int) -> Shuffled:
            tree, random = self.grown[number], np.random.default_rng([self.seed, number, 1])
            asked = np.unique(tree.features[~tree.is_leaf]).tolist()
            return shuffle(tree.answers, self.data.take(left_out[number]), asked, random)

        if judged := [number for number, rows in enumerate(left_out) if len(rows)]:
            return Shuffled.mean_of(list(jobs.in_turn(of_tree, judged)))
        return Shuffled(math.nan, np.full(len(self.data.features), np.nan))


@dataclass(frozen=True, kw_only=True)
class Bagging(EnsembleMethod):
    grower_type: ClassVar[type[ForestGrower]] = ForestGrower

    n_estimators: int = 10
    criterion: str = "gini"  # of classes; a regression uses the squared error
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    bootstrap: bool = True
    max_samples: int | float | None = None
    # 1 row or feature equals 1.0 in Python, but 1.0 means all of them.
    _shares: tuple[bool, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._cart(self.criterion)
        checks.one_of("bootstrap", self.bootstrap, (True, False))
        if self.max_samples is not None:
            checks.count_or_share("max_samples", self.max_samples, 1)
        object.__setattr__(self, "_shares", tuple(isinstance(value, float) for value in vars(self).values()))

    @property
    def departures(self) -> tuple[Enum, ...]:
        return Departure.RANDOM_DRAWS, Departure.CATEGORIES

    def _cart(self, criterion: str) -> Cart:
        return Cart(
            criterion=criterion,
            max_depth=self.max_depth,
            min_samples_split=self.min_samples_split,
            min_samples_leaf=self.min_samples_leaf,
        )

    def regresses(self, y: Any) -> bool:
        return self.criterion == "squared_error" or super().regresses(y)

    def features_drawn(self, data: Dataset) -> int:
        return len(data.features)

    def workload(self, data: Dataset) -> Workload:
        """Its trees are grown together, and share the cost of each step."""
        return replace(
            super().workload(data), max_depth=self.max_depth, min_leaf=self.min_samples_leaf, step_cost=0.1
        )

    def build(self, data: Dataset) -> Forest:
        draws = Draws(self, data)
        samples = RoundTables(data, draws.sample)
        cart = self._cart("squared_error" if data.regression else self.criterion).grower(data)
        plain = self.grower_type(**vars(cart), max_features=self.features_drawn(data))
        keys = self.random(0, 2).integers(2**63, size=self.n_estimators).tolist()

        def grower(number: int) -> ForestGrower:
            return replace(plain, data=samples.table(number), key=keys[number])

        cells = len(data) * max(len(data.features), 2 * len(data.classes), 10)  # of one tree
        numbers, at_once = range(self.n_estimators), max(1, _CELLS_AT_ONCE // cells)
        batches = [numbers[start : start + at_once] for start in numbers[::at_once]]
        grown = jobs.in_turn(lambda batch: grow_together([grower(number) for number in batch]), batches)
        trees = tuple(tree for batch in grown for tree in batch)
        return Forest(data, None, trees, draws, self.random_state or 0)

    def draw(self, data: Dataset, number: int) -> Ints:
        rows, wanted = np.flatnonzero(data.weights), self.max_samples or 1.0
        size = int(wanted) if isinstance(wanted, Integral) else max(1, round(wanted * len(rows)))
        takes_all = size >= len(rows) and not self.bootstrap
        drawn = rows if takes_all else self.random(number).choice(rows, size, replace=self.bootstrap)
        return np.bincount(drawn, minlength=len(data))


@dataclass(frozen=True, eq=False)
class Draws(Sequence[Ints]):
    """A tree's draws follow from the seed, so none are kept."""

    method: Bagging
    data: Dataset

    def __len__(self) -> int:
        return self.method.n_estimators

    def __getitem__(self, tree: Any) -> Any:
        return self.method.draw(self.data, range(len(self))[tree])

    def sample(self, tree: int) -> list[Dataset]:
        return [replace(self.data, weights=self.data.weights * self[tree])]


@dataclass(frozen=True, kw_only=True)
class RandomForest(Bagging):
    n_estimators: int = 100
    max_features: int | float | str | None = "auto"  # "sqrt" with classes, and all in regression

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.max_features, str):
            checks.one_of("max_features", self.max_features, ("auto", "sqrt", "log2"))
        elif self.max_features is not None:
            checks.count_or_share("max_features", self.max_features, 1)

    def features_drawn(self, data: Dataset) -> int:
        p, wanted = len(data.features), self.max_features
        if wanted is None or (wanted == "auto" and data.regression):
            return p
        if isinstance(wanted, str):
            return max(1, int(math.log2(p) if wanted == "log2" else math.sqrt(p)))
        return min(int(wanted), p) if isinstance(wanted, Integral) else max(1, int(wanted * p))
