"""ID3: a branch for every level of the feature with the highest information gain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from engine import checks
from engine.candidates import Candidates
from engine.checks import Unsuitable
from engine.dataset import Dataset, Inputs
from engine.grower import Grower
from engine.growth import grow
from engine.impurity import Entropy
from engine.methods.classifier import NoGain, require_classes
from engine.methods.multiway import bin_cuts, bins_and_missing, levels_and_missing
from engine.methods.quinlan.pessimistic import SLACK
from engine.model import Method
from engine.node import Stop
from engine.rows import Rows
from engine.search import Winners
from engine.splits import Imposed
from engine.tree import Tree
from engine.workload import Workload


class NumericColumns(Unsuitable):
    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__(f"ID3 takes categories only, and {list(names)} hold numbers: set bins to bin them")
        self.names = names


@dataclass(frozen=True, kw_only=True)
class ID3(Method):
    bins: int | None = None  # for each numeric column; None refuses them
    max_depth: int | None = None

    def __post_init__(self) -> None:
        checks.whole("bins", self.bins, 2, optional=True)
        checks.whole("max_depth", self.max_depth, 0, optional=True)

    if TYPE_CHECKING:

        def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Tree: ...

    def workload(self, data: Dataset) -> Workload:
        return Workload(max_depth=self.max_depth, settings=("max_depth",))

    def grower(self, data: Dataset) -> "ID3Grower":
        require_classes("ID3", data)
        numeric = [j for j, feature in enumerate(data.features) if feature.numeric]
        if numeric and self.bins is None:
            raise NumericColumns(tuple(data.features[j].name for j in numeric))
        cuts = {j: bin_cuts(j, data.values[j, data.weights > 0], self.bins or 0) for j in numeric}
        return ID3Grower(data=data, criterion=Entropy(), cuts=cuts, max_depth=self.max_depth)

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        return grow(self.grower(data), imposed)


@dataclass(frozen=True, eq=False, kw_only=True)
class ID3Grower(Grower):
    cuts: Mapping[int, tuple[float, ...]]  # between the bins of each numeric feature, fixed before growing

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        for feature in rows.columns.numeric.tolist():
            yield bins_and_missing(rows, feature, self.cuts[feature])
        for feature in rows.columns.categorical:
            yield levels_and_missing(rows, feature)

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return {0: NoGain()} if winners.gains[0] < SLACK else {}
