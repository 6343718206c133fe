"""Hunt's algorithm: the plain recursion, with the features taking turns in an order that the user sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from engine import checks
from engine.batches.best import BestSplits
from engine.batches.nodes import Contents
from engine.candidates import Candidates, cuts
from engine.checks import Unsuitable
from engine.dataset import Dataset, Inputs
from engine.grower import Grower, Reasons
from engine.growth import grow
from engine.impurity import Gini
from engine.methods.classifier import require_classes
from engine.methods.multiway import cuts_and_missing, levels_and_missing
from engine.methods.two_way import two_way
from engine.model import Method
from engine.node import Empty, NothingToSplit, Pure
from engine.rows import Rows
from engine.search import Choice, Exclusion
from engine.splits import Imposed
from engine.tree import Tree
from engine.workload import Workload


@dataclass(frozen=True)
class OneClass(Pure):
    pass


@dataclass(frozen=True)
class NoRows(Empty):
    pass


@dataclass(frozen=True)
class NoAttributeLeft(NothingToSplit):
    pass


@dataclass(frozen=True)
class NotItsTurn(Exclusion):
    turn: str  # the feature whose turn it is


class UnknownFeatures(Unsuitable):
    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__(f"order names {list(names)}, which are not among the features")
        self.names = names


@dataclass(frozen=True, kw_only=True)
class Hunt(Method):
    order: Sequence[str] = ()  # the features that it leaves out follow, in column order
    multiway: bool = False
    max_depth: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.order, str) or len(set(self.order)) < len(self.order):
            raise ValueError(f"order must list feature names, each once, not {self.order!r}")
        object.__setattr__(self, "order", tuple(map(str, self.order)))
        checks.one_of("multiway", self.multiway, (True, False))
        checks.whole("max_depth", self.max_depth, 0, optional=True)

    if TYPE_CHECKING:

        def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Tree: ...

    def workload(self, data: Dataset) -> Workload:
        return Workload(max_depth=self.max_depth, settings=("max_depth",))

    def grower(self, data: Dataset) -> "HuntGrower":
        require_classes("Hunt", data)
        names = [feature.name for feature in data.features]
        if strangers := tuple(name for name in self.order if name not in names):
            raise UnknownFeatures(strangers)
        order = tuple(map(names.index, dict.fromkeys([*self.order, *names])))
        return HuntGrower(
            data=data, criterion=Gini(), order=order, multiway=self.multiway, max_depth=self.max_depth
        )

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        return grow(self.grower(data), imposed)


@dataclass(frozen=True, eq=False, kw_only=True)
class HuntGrower(Grower):
    """The order picks the feature. Gini only picks where to cut it, or how to group its levels."""

    ranked_by = None
    order: tuple[int, ...]
    multiway: bool

    def reasons_to_stop(self, rows: Rows, contents: Contents) -> Reasons:
        values = np.nan_to_num(self.data.values[:, rows.index], nan=np.inf)
        alike = rows.nodes.sum((values != rows.nodes.firsts(values)).any(axis=0)) == 0
        return [
            (rows.nodes.sizes == 0, NoRows()),
            (rows.pure_nodes(), OneClass()),
            (alike, NoAttributeLeft()),
            *self.too_deep(rows),
        ]

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        if not self.multiway:
            yield from two_way(rows)
            return
        for feature in rows.columns.numeric.tolist():
            yield cuts_and_missing(rows, next(cuts(rows.with_features([feature]))))
        for feature in rows.columns.categorical:
            yield levels_and_missing(rows, feature)

    def choose(self, rows: Rows, best: BestSplits) -> Choice:
        """The first feature after the parent's that can still split. After the last comes the first."""
        above = rows.position.parent_split
        start = self.order.index(above.feature) + 1 if above else 0
        queue = self.order[start:] + self.order[:start]
        can_split = best.found[:, 0]
        turn = next(feature for feature in queue if can_split[feature])
        winner, waiting = best.only([turn]), NotItsTurn(self.data.features[turn].name)
        return Choice(winner, excluded=[(best.found & ~winner, waiting)])
