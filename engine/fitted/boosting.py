"""Our one gradient booster, run again with a library's trees in place of those that it would grow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from engine.arrays import Bools, Floats
from engine.dataset import Dataset
from engine.ensembles.boosting import Booster, GradientBoosted, TreeMaker
from engine.ensembles.criteria import Similarity
from engine.fitted.checks import Difference, OtherRows, check_round, check_sizes
from engine.fitted.descent import as_stored, descend
from engine.fitted.growers import Following
from engine.fitted.precision import Comparison
from engine.fitted.stored import Hindrance, Obstacle, StoredTree
from engine.fitted.tree import FollowedTree
from engine.importance import Importance
from engine.tree_sum import TreeSum

_SINGLE = 5e-7  # relative: a few roundings in single precision


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedBooster(Booster):
    own_departures = ()
    importance = Importance.TOTAL_GAIN

    following: Following  # with the library's limits and penalties
    stored: Sequence[StoredTree]  # round by round, with a tree for each score
    stored_start: Floats
    factor: float  # of p(1 − p), with more than two classes
    reports: Importance = Importance.TOTAL_GAIN
    for_shapley: Sequence[
        StoredTree
    ] = ()  # the same trees, if it takes their questions in another order there
    samples: Sequence[Bools] = ()  # each round's rows, if it drew some and they are known
    obstacle: Obstacle | None = None
    counts_every_row: bool = True  # in the sizes that it stored, whatever the obstacle
    doubt: Obstacle | None = None  # why even the first round may differ, though the rows are its own

    def __post_init__(self) -> None:
        """The library has checked its own settings."""

    def follow(self) -> "FittedBoosted":
        built = replace(self.build(self.following.data), importance=self.reports)
        model = FittedBoosted(**{each.name: getattr(built, each.name) for each in fields(built)})
        object.__setattr__(model, "fitted_by", self)
        return model

    def start(self, data: Dataset) -> Floats:
        """XGBoost's is in single precision. Without that rounding, the first residuals add up to 0."""
        usual = self.usual_start(data)
        is_rounded = self.following.library.comparison is Comparison.SINGLE_BELOW
        return usual if is_rounded and usual is not None else self.stored_start

    def usual_start(self, data: Dataset) -> Floats | None:
        """The best constant, if the library starts there. It may move all the classes' scores alike."""
        usual, stored = super().start(data), self.stored_start
        if len(usual) > 1 and not np.allclose(usual, stored, rtol=_SINGLE):
            usual = usual - usual.mean()
        is_near = np.allclose(usual, stored, rtol=_SINGLE, atol=_SINGLE * float(data.y.std()))
        return usual if is_near else None

    def softmax_factor(self, n_classes: int) -> float:
        return self.factor

    def sample(self, data: Dataset, number: int) -> Floats:
        return data.weights * self.samples[number] if self.samples else data.weights

    def growers(self, data: Dataset) -> Callable[[Dataset], Following]:
        def grower(residuals: Dataset) -> Following:
            own = self.following.criterion
            if isinstance(own, Similarity):
                own = Similarity.of(residuals, own.reg_lambda, own.reg_alpha, own.by_rows)
            return replace(self.following, data=residuals, criterion=own)

        return grower

    def tree_maker(self, data: Dataset) -> TreeMaker:
        grower_for, obstacle = self.growers(data), self.obstacle
        size = float(np.abs(data.y).max()) if data.regression else 1.0

        def tree(member: int, residuals: Dataset) -> FollowedTree:
            nonlocal obstacle
            stored, grower = self.stored[member].in_order(), grower_for(residuals)
            if obstacle and not member and self.counts_every_row:
                check_sizes(descend(grower, stored)[0])
            if obstacle:
                return as_stored(residuals, stored, grower.library, obstacle)
            try:
                return _replayed(grower, stored, size)
            except OtherRows as error:
                if (
                    error.difference is Difference.TARGETS
                    and len(stored.left) == 1
                    and not stored.value.any()
                ):
                    return as_stored(residuals, stored, grower.library, Obstacle(Hindrance.ADDS_NOTHING))
                if member == 0:
                    if not self.doubt:
                        raise
                    obstacle = self.doubt
                return as_stored(
                    residuals, stored, grower.library, obstacle or Obstacle(Hindrance.UNEXPLAINED)
                )

        def trees(number: int, residuals: Sequence[Dataset]) -> tuple[FollowedTree, ...]:
            return tuple(tree(member, own) for member, own in enumerate(residuals, number * len(residuals)))

        return trees


class FittedBoosted(GradientBoosted):
    fitted_by: FittedBooster

    def as_sum(self) -> TreeSum:
        if not self.fitted_by.for_shapley:
            return super().as_sum()
        following = replace(self.fitted_by.following, data=self.trees[0].data.take(np.arange(1)))
        trees = iter([descend(following, stored.in_order())[0] for stored in self.fitted_by.for_shapley])
        rounds = tuple(tuple(next(trees) for _tree in own) for own in self.rounds)
        return GradientBoosted.as_sum(replace(self, rounds=rounds))

    @property
    def starts_from_target(self) -> bool:
        """Whether it starts where our own booster would."""
        usual = self.fitted_by.usual_start(self.data)
        return usual is not None and np.array_equal(usual, Booster.start(self.fitted_by, self.data))


def _replayed(grower: Following, stored: StoredTree, size: float) -> FollowedTree:
    tree, values = descend(grower, stored)
    stats = tree.nodes.contents.criterion_stats
    for node in np.flatnonzero(0 if stored.extra_lambda is None else stored.extra_lambda).tolist():
        values[node] = tree.criterion_at(node).leaf_value(stats[node], np.zeros(1))[0]
    check_round(tree, values, size)
    return tree
