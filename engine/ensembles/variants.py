"""The gradient booster as four libraries run it, each under its own parameter names."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine import checks
from engine.arrays import Floats
from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.ensembles.base import Departure, positive_class
from engine.ensembles.criteria import ResidualSquares, Similarity
from engine.ensembles.early_stopping import BestRoundBooster, NoChange, StoppingBooster
from engine.ensembles.growers import BinnedGrower, Bins, SimilarityGrower, SymmetricGrower, prune_by_gamma
from engine.ensembles.target_statistics import TargetStatistics
from engine.grower import Grower
from engine.importance import Importance
from engine.methods.cart import CartGrower
from engine.tree import Tree
from engine.workload import Workload

Growers = Callable[[Dataset], Grower]


class TooManyClasses(Unsuitable):
    def __init__(self, classes: int) -> None:
        super().__init__(f"CatBoost takes two classes here, and the target has {classes}")
        self.classes = classes


class BadBaseScore(Unsuitable):
    def __init__(self) -> None:
        super().__init__(
            "with classes, base_score is a probability above 0 and below 1, for two classes only"
        )


@dataclass(frozen=True, kw_only=True)
class GradientBoosting(StoppingBooster):
    own_departures = (Departure.CATEGORIES,)
    importance = Importance.TOTAL_GAIN

    max_depth: int | None = 3
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    n_iter_no_change: int | None = None
    tol: float = 1e-4

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole("max_depth", self.max_depth, 1, optional=True)
        checks.whole("min_samples_split", self.min_samples_split, 2)
        checks.whole("min_samples_leaf", self.min_samples_leaf, 1)
        checks.whole("n_iter_no_change", self.n_iter_no_change, 1, optional=True)
        checks.within("tol", self.tol, 0)

    @property
    def stops_early(self) -> bool:
        return self.n_iter_no_change is not None

    def stopping(self, data: Dataset) -> NoChange:
        """Of two classes, scikit-learn watches the deviance, which is twice the log loss."""
        return NoChange(self.n_iter_no_change or 0, self.tol / (2 if len(data.classes) == 2 else 1))

    def workload(self, data: Dataset) -> Workload:
        return replace(super().workload(data), max_depth=self.max_depth, min_leaf=self.min_samples_leaf)

    def growers(self, data: Dataset) -> Growers:
        return lambda residuals: CartGrower(
            data=residuals,
            criterion=ResidualSquares(),
            max_depth=self.max_depth,
            min_split=self.min_samples_split,
            min_leaf=self.min_samples_leaf,
        )


@dataclass(frozen=True, kw_only=True)
class XGBoost(BestRoundBooster):
    own_departures = (Departure.EXACT_SPLITS,)
    importance = Importance.MEAN_GAIN

    learning_rate: float = 0.3
    max_depth: int = 6
    reg_lambda: float = 1.0
    reg_alpha: float = 0.0
    gamma: float = 0.0
    min_child_weight: float = 1.0
    base_score: float | None = None  # the first prediction, or the first probability of the positive class

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole("max_depth", self.max_depth, 1)
        for name in ("reg_lambda", "reg_alpha", "gamma", "min_child_weight"):
            checks.within(name, getattr(self, name), 0)
        if self.base_score is not None:
            checks.within("base_score", self.base_score, -1e100, 1e100)

    def start(self, data: Dataset) -> Floats:
        if (base := self.base_score) is None:
            return super().start(data)
        if not data.regression and not (len(data.classes) == 2 and 0 < base < 1):
            raise BadBaseScore
        return np.array([base if data.regression else math.log(base / (1 - base))], dtype=float)

    def softmax_factor(self, n_classes: int) -> float:
        return 2

    def workload(self, data: Dataset) -> Workload:
        return replace(super().workload(data), max_depth=self.max_depth)

    def growers(self, data: Dataset) -> Growers:
        return lambda residuals: SimilarityGrower(
            data=residuals,
            criterion=Similarity.of(residuals, self.reg_lambda, self.reg_alpha),
            max_depth=self.max_depth,
            min_cover=self.min_child_weight,
        )

    def prune(self, tree: Tree) -> Tree:
        return prune_by_gamma(tree, self.gamma)


@dataclass(frozen=True, kw_only=True)
class LightGBM(BestRoundBooster):
    own_departures = (Departure.OWN_BINS,)
    importance = Importance.SPLITS

    num_leaves: int = 31
    max_depth: int | None = None  # LightGBM's own −1 also means no limit
    min_child_samples: int = 20
    min_child_weight: float = 0.001
    reg_lambda: float = 0.0
    reg_alpha: float = 0.0
    max_bin: int = 255

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole("num_leaves", self.num_leaves, 2)
        if self.max_depth != -1:
            checks.whole("max_depth", self.max_depth, 1, optional=True)
        checks.whole("min_child_samples", self.min_child_samples, 0)
        checks.whole("max_bin", self.max_bin, 2)
        for name in ("reg_lambda", "reg_alpha", "min_child_weight"):
            checks.within(name, getattr(self, name), 0)

    def workload(self, data: Dataset) -> Workload:
        return replace(
            super().workload(data),
            max_depth=None if self.max_depth == -1 else self.max_depth,
            max_leaves=self.num_leaves,
            min_leaf=self.min_child_samples,
            by_level=False,
            step_cost=0.3,
            settings=("n_estimators", "num_leaves"),
        )

    def growers(self, data: Dataset) -> Growers:
        bins = Bins.of(data, self.max_bin)
        return lambda residuals: BinnedGrower(
            data=residuals,
            criterion=Similarity.of(residuals, self.reg_lambda, self.reg_alpha),
            max_depth=None if self.max_depth == -1 else self.max_depth,
            max_leaves=self.num_leaves,
            min_split=2 * self.min_child_samples,
            min_leaf=self.min_child_samples,
            min_cover=self.min_child_weight,
            bins=bins,
        )


@dataclass(frozen=True, kw_only=True)
class CatBoost(BestRoundBooster):
    own_departures = (Departure.PLAIN_BOOSTING, Departure.TARGET_STATISTICS)
    importance = Importance.VALUE_CHANGE

    max_depth: int = 6
    l2_leaf_reg: float = 3.0
    border_count: int = 1024

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole("max_depth", self.max_depth, 1)
        checks.within("max_depth", self.max_depth, 1, 12)  # a level's histograms double with each
        checks.within("l2_leaf_reg", self.l2_leaf_reg, 0)
        checks.whole("border_count", self.border_count, 1)

    def start(self, data: Dataset) -> Floats:
        return super().start(data) if data.regression else np.zeros(1)

    def encoding(self, data: Dataset) -> TargetStatistics | None:
        if len(data.classes) > 2:
            raise TooManyClasses(len(data.classes))
        if all(feature.numeric for feature in data.features):
            return None
        y = data.y if data.regression else (data.y == positive_class(data)).astype(np.intp)
        return TargetStatistics.of(replace(data, y=y), self.random(0, 1))

    def workload(self, data: Dataset) -> Workload:
        return replace(super().workload(data), max_depth=self.max_depth, step_cost=2)

    def growers(self, data: Dataset) -> Growers:
        bins = Bins.of(data, self.border_count + 1)
        return lambda residuals: SymmetricGrower(
            data=residuals,
            criterion=Similarity.of(residuals, self.l2_leaf_reg, by_rows=True),
            max_depth=self.max_depth,
            bins=bins,
        )
