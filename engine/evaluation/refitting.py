"""Cross-validation makes the chosen tree again in each fold. This is how, or why it cannot."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.model import Method
from engine.pruning.decisions import Pruning
from engine.splits import Imposed
from engine.tree import Tree


class EditedTree(Unsuitable):
    def __init__(self) -> None:
        super().__init__("a fold cannot repeat splits that were imposed by hand")


class LaterTrial(Unsuitable):
    def __init__(self) -> None:
        super().__init__("a later boosting trial depends on the trials before it")


class HalfPruned(Unsuitable):
    def __init__(self) -> None:
        super().__init__("a pruning that was left halfway has no counterpart in a fold")


class NotLearnt(Unsuitable):
    def __init__(self) -> None:
        super().__init__("a given tree was not learnt from the rows, so a fold cannot learn it again")


@dataclass(frozen=True)
class ThenPruned(Method):
    """Grow as `method` does, and then prune node by node."""

    method: Method
    prune: Callable[[Tree], Pruning]

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        return self.prune(self.method.learn(data, imposed).trees[0]).tree
