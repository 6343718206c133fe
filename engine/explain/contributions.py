"""How the members of a booster add up to one case's prediction, as arithmetic."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.arrays import Floats
from engine.ensembles.boosting import GradientBoosted
from engine.explain.decision_path import vote_totals
from engine.explain.ensemble_nodes import carried
from engine.model import Vote
from engine.terms import Term, number, total


@dataclass(frozen=True, eq=False)
class BoostedSum:
    """F = start + rate · Σ leaf, for each of a booster's scores."""

    start: Floats
    rate: float
    leaves: Floats  # (round, score)

    @classmethod
    def of(cls, model: GradientBoosted, case: Floats) -> Self:
        seen = model.as_seen(case[:, None])
        leaves = [[tree.estimate(seen).item() for tree in trees] for trees in model.rounds]
        return cls(model.start, model.learning_rate, np.array(leaves))

    def after(self, rounds: int, score: int) -> float:
        return float(self.start[score] + self.rate * self.leaves[:rounds, score].sum())

    def update(self, stage: int, score: int) -> Term:
        """What one round does."""
        return number(self.after(stage, score)) + number(self.rate) * number(self.leaves[stage, score])

    def whole(self, score: int) -> Term:
        return number(self.start[score]) + number(self.rate) * total(map(number, self.leaves[:, score]))


def samme_scores(votes: list[Vote], n_classes: int) -> list[Term]:
    """AdaBoost's, whose softmax is the probability: (for − against/(K − 1)) / (Σα · (K − 1))."""
    totals, others = vote_totals(votes, n_classes), number(n_classes - 1)
    whole = number(totals.sum())
    sides = [(number(own), carried(whole - number(own))) for own in totals]
    if n_classes == 2:
        return [(own - against) / whole for own, against in sides]
    return [(own - against / others) / (whole * others) for own, against in sides]
