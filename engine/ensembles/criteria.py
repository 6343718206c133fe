"""How a booster's tree judges a node, from its rows' residuals r and hessians h."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.batches.segments import Segments
from engine.dataset import Dataset
from engine.impurity import Criterion, SquaredError


def _weighted_hessians(data: Dataset, index: Ints, weights: Floats) -> Floats:
    assert data.hessians is not None
    return weights * data.hessians[index]


@dataclass(frozen=True)
class ResidualSquares(SquaredError):
    """A plain regression tree on the residuals, whose leaves are G / H. The statistics are followed by H."""

    def statistics(
        self, data: Dataset, index: Ints, weights: Floats, nodes: Segments
    ) -> tuple[Floats, Floats]:
        stats, means = super().statistics(data, index, weights, nodes)
        return np.vstack([stats, _weighted_hessians(data, index, weights)]), means

    def leaf_value(self, stats: Floats, centres: Floats) -> Floats:
        """G / H, where G is the mean residual times N."""
        n, cover = stats[0], np.where(stats[3] > 0, stats[3], np.inf)
        return (centres * (n / cover))[None]


@dataclass(frozen=True)
class Similarity(Criterion):
    """A node scores G² / (D + λ), and a split gains its children's scores less its parent's.

    The statistics are (D, G, H), where D is the cover H or, for CatBoost, the rows' weight.
    """

    scored = slice(2)
    least_total = -np.inf
    per_row = False

    reg_lambda: float
    reg_alpha: float = 0.0
    by_rows: bool = False
    sizes: tuple[float, ...] = (1.0,)  # of the gains of each tree that it judges, for telling ties

    @classmethod
    def of(
        cls, data: Dataset, reg_lambda: float, reg_alpha: float = 0.0, by_rows: bool = False
    ) -> "Similarity":
        covers = data.weights if by_rows else _weighted_hessians(data, np.arange(len(data)), data.weights)
        squares = data.weights @ data.y**2
        size = float(squares * data.weights.sum() / (covers.sum() + reg_lambda))
        return cls(reg_lambda, reg_alpha, by_rows, (size,))

    def statistics(
        self, data: Dataset, index: Ints, weights: Floats, nodes: Segments
    ) -> tuple[Floats, Floats]:
        hessians = _weighted_hessians(data, index, weights)
        covers, gradients = weights if self.by_rows else hessians, weights * data.y[index]
        return np.array([covers, gradients, hessians]), np.zeros(len(nodes))

    def shrunk(self, gradient: Floats) -> Floats:
        """G, moved towards 0 by α."""
        return gradient - np.clip(gradient, -self.reg_alpha, self.reg_alpha) if self.reg_alpha else gradient

    def _over(self, gradient: Floats, cover: Floats) -> Floats:
        return gradient / (cover + self.reg_lambda if self.reg_lambda else np.where(cover > 0, cover, np.inf))

    def leaf_value(self, stats: Floats, centres: Floats) -> Floats:
        """G / (H + λ)."""
        return self._over(self.shrunk(stats[1]), stats[2])[None]

    def score(self, stats: Floats) -> Floats:
        gradient = self.shrunk(stats[1])
        score = self._over(gradient, stats[0])
        score *= gradient
        return score

    def total(self, stats: Floats) -> Floats:
        return -self.score(stats)

    def weight(self, stats: Floats) -> Floats:
        return np.ones(stats.shape[1:])

    def scale(self, stats: Floats, trees: Ints | int = 0) -> Floats:
        return np.full(stats.shape[1:], np.array(self.sizes)[trees])
