"""Cross-validation makes the chosen tree again in each fold. This is how, or why it cannot."""

from dataclasses import dataclass

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.model import Method
from engine.pruning.reduced_error import reduced_error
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


@dataclass(frozen=True)
class ReducedError(Method):
    """Grow as `method` does, and prune on the same held-out rows whatever the training rows are."""

    method: Method
    held_out: Dataset

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        tree = self.method.learn(data, imposed).trees[0]
        return reduced_error(tree, self.held_out, tree.loss).tree
