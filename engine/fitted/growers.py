"""Our own growers, told which split the library took. They grow nothing: they give a node's record."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from engine.arrays import Floats
from engine.batches.best import BestSplits
from engine.candidates import Candidates
from engine.ensembles.growers import SimilarityGrower, SymmetricGrower
from engine.fitted.stored import Library, Obstacle, Share
from engine.grower import Grower
from engine.impurity import SquaredError
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.node import Stop
from engine.rows import Rows
from engine.search import Choice, Exclusion, Winners
from engine.splits import Split


@dataclass(frozen=True)
class Overlooked(Exclusion):
    """The feature has a better split than the one that was taken, so the library cannot have tried it."""

    deserved = False
    library: Library


@dataclass(frozen=True, eq=False, kw_only=True)
class Following(Grower):
    library: Library
    taken: Split | None = None  # at the one node whose record is being made

    def choose(self, rows: Rows, best: BestSplits) -> Choice:
        """The feature that was taken wins, and any better one is marked."""
        if self.taken is None or not self._took_a_winner(best):
            return super().choose(rows, best)
        gains, within = best.measures[Measure.GAIN], best.tolerances(Measure.GAIN)
        lead = gains - gains[self.taken.feature]
        overlooked = (lead > within, Overlooked(self.library))
        return Choice(np.abs(lead) <= within, [overlooked], taken=np.array([self.taken.feature]))

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return {} if self._took_a_winner(winners.best) else super().vetoes(rows, winners)

    def _took_a_winner(self, best: BestSplits) -> bool:
        """A random threshold is none."""
        return bool(self.taken and not self.library.random_thresholds and best.found[self.taken.feature, 0])


@dataclass(frozen=True, eq=False, kw_only=True)
class FollowingCart(Following, CartGrower):
    ccp_alpha: float = 0.0
    regrown: bool = False  # the pruned branches are CART's own, since scikit-learn's could not be had
    on_a_sample: bool = False  # its ensemble gave the rows their weights


@dataclass(frozen=True, eq=False, kw_only=True)
class FollowingSimilarity(Following, SimilarityGrower):
    """It tries every cut, so that the record shows what the library's bins hid."""


@dataclass(frozen=True, eq=False, kw_only=True)
class FollowingSymmetric(Following, SymmetricGrower):
    pass


@dataclass(frozen=True)
class AsStored(SquaredError):
    """A node's statistics are the library's own share and gain, and come from no rows."""

    LEAF: ClassVar[float] = -np.inf  # in place of a gain

    share: Share

    def total(self, stats: Floats) -> Floats:
        return np.zeros_like(stats[0])


class NotReplayed(ValueError):
    def __init__(self, obstacle: Obstacle) -> None:
        cause = obstacle.setting or "its rows do not give its numbers"
        super().__init__(f"this tree is as the library stored it, and its candidates are unknown: {cause}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Unfollowed(Following):
    obstacle: Obstacle

    def propose(self, rows: Rows) -> Iterable[Candidates]:
        raise NotReplayed(self.obstacle)
