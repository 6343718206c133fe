"""How much a tree depends on the luck of its rows: the method learns again from bootstrap resamples."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.dataset import Dataset
from engine.jobs import in_turn
from engine.model import Method, Model
from engine.splits import GREEDY, Split, Threshold
from engine.tree import Tree

EXAMPLES = 3  # trees that are kept; of the others, only a summary is


def resample(n: int, seed: int, number: int) -> Ints:
    """n of the n rows, drawn with replacement. It depends on no method, so all get the same rows."""
    return np.sort(np.random.default_rng([seed, number]).integers(n, size=n))


@dataclass(frozen=True)
class Refit:
    root: Split | None  # None for a single leaf
    leaves: int
    change: float  # from the original's predictions: the share that differ, or the mean distance

    @property
    def feature(self) -> int | None:
        return self.root.feature if self.root else None


@dataclass(frozen=True, eq=False)
class Stability:
    original: Refit  # on all the rows
    refits: tuple[Refit, ...]
    examples: dict[int, Tree]  # by the number of the resample

    @property
    def by_root(self) -> dict[int | None, list[Refit]]:
        """The refits under the feature at their root, the commonest first."""
        groups = defaultdict(list)
        for refit in self.refits:
            groups[refit.feature].append(refit)
        return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

    @property
    def same_root(self) -> int:
        """How many refits start with the original's feature."""
        return len(self.by_root.get(self.original.feature, ()))

    @property
    def sizes(self) -> list[int]:
        return sorted(refit.leaves for refit in self.refits)

    @property
    def change(self) -> float:
        return float(np.mean([refit.change for refit in self.refits]))


def threshold_range(splits: Sequence[Split]) -> tuple[float, float] | None:
    """The lowest and the highest, if all are splits at a threshold and these are not all the same."""
    values = [split.threshold if isinstance(split, Threshold) else np.inf for split in splits]
    return (min(values), max(values)) if min(values) < max(values) < np.inf else None


def stability(method: Method, data: Dataset, seed: int, numbers: range) -> Stability:
    """Refit on each of the resamples `numbers`, and predict all of the table's rows with each refit."""
    original = method.learn(data, GREEDY)
    before = original.answers(data.values)

    def summary(model: Model) -> Refit:
        after, root = model.answers(data.values), model.trees[0].nodes[0].routing
        change = np.abs(after - before) if data.regression else after != before
        return Refit(root.split if root else None, model.n_leaves, float(change.mean()))

    refits: list[Refit] = []
    kept: list[tuple[bool, int, Tree]] = []  # those with a root not seen before come first
    resamples = in_turn(lambda at: method.learn(data.take(resample(len(data), seed, at)), GREEDY), numbers)
    for number, model in zip(numbers, resamples, strict=True):
        refit = summary(model)
        seen = any(earlier.feature == refit.feature for earlier in refits)
        kept = sorted([*kept, (seen, number, model.trees[0])])[:EXAMPLES]
        refits.append(refit)
    return Stability(summary(original), tuple(refits), dict(sorted(entry[1:] for entry in kept)))
