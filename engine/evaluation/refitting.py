"""Cross-validation makes the chosen tree again in each fold. This is how, or why it cannot."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.model import Method
from engine.pruning.cost_complexity import PruningPath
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


@dataclass(frozen=True)
class PrunedLike(Method):
    """Grow as `method` does, and then cut the tree to match one step of another tree's path."""

    method: Method
    path: PruningPath
    step: int

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        own, steps = matching_steps(self.method, data, self.path)
        return own.subtree(steps[self.step])


def matching_steps(method: Method, training: Dataset, path: PruningPath) -> tuple[PruningPath, list[int]]:
    """A fold's own path, and its step for each step of `path`. α is a total, so it shrinks with the rows."""
    own = method.matching_path(path, training)
    share = own.tree.nodes[0].n / path.tree.nodes[0].n
    return own, [own.step(alpha * share) for alpha in path.typical_alphas.tolist()]
