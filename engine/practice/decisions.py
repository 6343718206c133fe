"""A student's own decisions in a tree, and how the outcome compares with the greedy tree."""

from dataclasses import dataclass

from engine.dataset import Dataset
from engine.evaluation.errors import mean_error
from engine.explain.replay import Replay, Stage
from engine.model import Model
from engine.practice.questions import lowest
from engine.splits import Path, Split
from engine.tree import Tree

Decisions = tuple[tuple[Path, Split | None], ...]  # oldest first; None stops


def without(decisions: Decisions, path: Path) -> Decisions:
    """Those below a node go with its own, since they were made for other rows."""
    return tuple(decision for decision in decisions if decision[0][: len(path)] != path)


def decide(decisions: Decisions, tree: Tree, node: int, split: Split | None) -> Decisions:
    """Choosing what the method would choose anyway is no decision of one's own."""
    record, path = tree.record(node), tree.path(node)
    if split == record.taken:
        return decisions
    # A leaf that the method would split was held back by a limit, or by the student.
    needless = split == tree.greedy_split(node, record) and path in dict(decisions)
    return without(decisions, path) + (() if needless else ((path, split),))


def outcome_step(replay: Replay, path: Path) -> int:
    """The step that shows what became of a node: its winning split, or that it is a leaf."""
    node, children = 0, replay.tree.children
    for branch in path:
        if branch >= len(children[node]):
            break
        node = children[node][branch]
    step = replay.start(node)
    while replay[step].stage not in (Stage.WINNER, Stage.LEAF):
        step += 1
    return step


@dataclass(frozen=True)
class Showing:
    """Errors are rows that are wrongly classified, or the mean squared error."""

    leaves: int
    depth: int
    training_error: float
    test_error: float | None

    @classmethod
    def of(cls, model: Model, train: Dataset, test: Dataset) -> "Showing":
        depth = max(tree.depth for tree in model.trees)
        return cls(model.n_leaves, depth, _error(model, train), _error(model, test) if len(test) else None)


def _error(model: Model, data: Dataset) -> float:
    mean = mean_error(model, data)
    return mean if data.regression else round(mean * len(data))


@dataclass(frozen=True)
class Contest:
    """One tree beats another if it is better in leaves or in training error, and worse in neither."""

    own: Showing
    greedy: Showing

    @property
    def as_good(self) -> tuple[bool, bool]:
        """For each of the two, whether it is at least as good as the other on both counts."""
        small = lowest([self.own.leaves, self.greedy.leaves])
        accurate = lowest([self.own.training_error, self.greedy.training_error])
        return small[0] and accurate[0], small[1] and accurate[1]
