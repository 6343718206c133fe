"""CART: two-way splits chosen by impurity, with scikit-learn's settings."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from engine import checks
from engine.arrays import TOLERANCE
from engine.candidates import Candidates
from engine.checks import Unsuitable
from engine.dataset import Dataset, Inputs, Labels
from engine.grower import Grower
from engine.growth import grow
from engine.impurity import CRITERIA, GeneralisedGini
from engine.methods.two_way import two_way
from engine.model import Method
from engine.node import SmallDecrease, Stop
from engine.predictor import Loss, checked_loss, loss_for
from engine.pruning.chi_squared import ChiSquared, NotSignificant
from engine.rows import Rows
from engine.search import Scores, Winners, tolerances
from engine.splits import Imposed
from engine.tree import Tree
from engine.workload import Workload

ClassWeight = Mapping[Hashable, float] | tuple[tuple[Hashable, float], ...] | str | None


class UnknownClasses(Unsuitable):
    def __init__(self, named: Labels, classes: Labels) -> None:
        super().__init__(f"class_weight names {list(named)}, and the classes are {list(classes)}")
        self.named, self.classes = named, classes


@dataclass(frozen=True, kw_only=True)
class Cart(Method):
    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    class_weight: ClassWeight = None
    ccp_alpha: float = 0.0
    loss: Loss | None = None  # [true class][predicted class]
    significance: float | None = None  # split only if a chi-squared test gives a p-value up to this
    # 1 row equals 1.0 in Python, but 1.0 means every row.
    _leaf_is_share: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        checks.one_of("criterion", self.criterion, CRITERIA)
        checks.whole("max_depth", self.max_depth, 0, optional=True)
        checks.count_or_share("min_samples_split", self.min_samples_split, 2)
        checks.count_or_share("min_samples_leaf", self.min_samples_leaf, 1)
        checks.within("min_weight_fraction_leaf", self.min_weight_fraction_leaf, 0, 0.5)
        checks.whole("max_leaf_nodes", self.max_leaf_nodes, 2, optional=True)
        checks.within("min_impurity_decrease", self.min_impurity_decrease, 0)
        checks.within("ccp_alpha", self.ccp_alpha, 0)
        object.__setattr__(self, "_leaf_is_share", not isinstance(self.min_samples_leaf, Integral))
        if not isinstance(self.class_weight, Mapping | tuple):
            checks.one_of("class_weight", self.class_weight, [None, "balanced"])
        else:
            pairs = tuple(sorted(dict(self.class_weight).items(), key=repr))
            for label, weight in pairs:
                checks.within(f"class_weight of {label!r}", weight, 0)
            object.__setattr__(self, "class_weight", pairs)
        if self.loss is not None:
            object.__setattr__(self, "loss", checked_loss(self.loss))
        if self.significance is not None:
            checks.within("significance", self.significance, 0, 1)
        for name in ("class_weight", "loss", "significance"):
            if getattr(self, name) is not None and self.criterion == "squared_error":
                raise ValueError(f"{name} does not apply to regression")

    if TYPE_CHECKING:

        def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Tree: ...

    def regresses(self, y: ArrayLike) -> bool:
        return self.criterion == "squared_error"

    @property
    def nested_setting(self) -> str | None:
        return None if self.max_leaf_nodes or self.ccp_alpha else "max_depth"

    def workload(self, data: Dataset) -> Workload:
        return Workload(
            max_depth=self.max_depth,
            max_leaves=self.max_leaf_nodes,
            min_leaf=self.min_samples_leaf,
            by_level=self.max_leaf_nodes is None,
            settings=("max_depth", "max_leaf_nodes"),
        )

    def grower(self, data: Dataset) -> "CartGrower":
        generalised = self.loss if self.criterion == "gini" else None
        weighted = self._weighted(data)
        return CartGrower(
            data=weighted,
            criterion=GeneralisedGini(generalised) if generalised else CRITERIA[self.criterion],
            loss=loss_for(data, self.loss),
            max_depth=self.max_depth,
            max_leaves=self.max_leaf_nodes,
            min_split=_rows(self.min_samples_split, len(data)),
            min_leaf=_rows(self.min_samples_leaf, len(data)),
            min_weight=self.min_weight_fraction_leaf * float(weighted.weights.sum()),
            min_decrease=self.min_impurity_decrease,
            significance=self.significance,
        )

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        tree = grow(self.grower(data), imposed)
        if not self.ccp_alpha:
            return tree
        path = tree.pruning_path()
        return path.prune(self.ccp_alpha * path.total_weight)

    def _weighted(self, data: Dataset) -> Dataset:
        if self.class_weight is None:
            return data
        if isinstance(self.class_weight, str):
            totals = data.class_totals()
            return data.reweighted(totals.sum() / np.count_nonzero(totals) / np.maximum(totals, 1))
        weights = dict(self.class_weight)
        if strangers := [label for label in weights if label not in data.classes]:
            raise UnknownClasses(tuple(strangers), data.classes)
        return data.reweighted(np.array([weights.get(label, 1.0) for label in data.classes]))


def _rows(setting: float, n_rows: int) -> int:
    return int(setting) if isinstance(setting, Integral) else math.ceil(setting * n_rows)


@dataclass(frozen=True, eq=False, kw_only=True)
class CartGrower(Grower):
    by_level = True
    min_weight: float = 0.0  # of each child
    min_decrease: float = 0.0
    significance: float | None = None

    def propose(self, rows: Rows) -> Iterable[Candidates]:
        return two_way(rows)

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        scores = super().score(rows, candidates)
        if self.min_weight:
            for child in candidates.children:
                heavy = self.criterion.weight(child) >= self.min_weight * (1 - TOLERANCE)
                scores.allowed = scores.allowed & heavy
        return scores

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return self._not_significant(rows, winners) | self._small_decreases(rows, winners)

    def _small_decreases(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        if not self.min_decrease:
            return {}
        shares = self.criterion.weight(rows.totals) / self.data.weights.sum()
        decreases = shares * winners.gains
        at_most = decreases + shares * tolerances(rows)
        small = np.flatnonzero(at_most < self.min_decrease).tolist()
        return {node: SmallDecrease(max(float(decreases[node]), 0), self.min_decrease) for node in small}

    def _not_significant(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        if self.significance is None:
            return {}
        stops: dict[int, Stop] = {}
        for node, alone in enumerate(rows.each()):
            if node in winners.splits:
                test = ChiSquared.of(alone, winners.splits[node])
                if test.p_value > self.significance:
                    stops[node] = NotSignificant(
                        test.statistic, test.degrees, test.p_value, self.significance
                    )
        return stops
