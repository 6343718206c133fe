"""One prediction, from the base value to the model's output."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.explain.decision_path import Prediction, asked_features
from engine.explain.ensemble_scores import probability_term
from engine.explain.shapley.games import RowGame, TreeGame
from engine.explain.shapley.substitution import Substitution
from engine.explain.shapley.values import Attribution, Explainer
from engine.terms import Term, number
from engine.tree_sum import Scale

BY_HAND_UP_TO = 4  # features, which make 16 coalitions


class Bar(NamedTuple):
    """Of a waterfall."""

    features: tuple[int, ...]  # one, or all those that are left
    start: float
    value: float

    @property
    def end(self) -> float:
        return self.start + self.value


@dataclass(frozen=True, eq=False)
class CaseExplanation:
    explainer: Explainer
    case: Floats  # encoded
    output: int  # the position among the explainer's

    @cached_property
    def by_trees(self) -> bool:
        return bool(self.explainer.by_trees(self.case[:, None]).item())

    @cached_property
    def players(self) -> list[int]:
        """A surrogate only answers its split's question, so it is the split's feature that plays."""
        if not (self.by_trees and self.explainer.trees):
            return asked_features(self.explainer.model)
        return self.explainer.trees.features

    @property
    def is_by_hand(self) -> bool:
        return 0 < len(self.players) <= BY_HAND_UP_TO

    @property
    def is_exact(self) -> bool:
        return self.by_trees or Substitution.is_exact_for(len(self.players))

    @cached_property
    def game(self) -> TreeGame | RowGame:
        if self.by_trees and self.explainer.trees:
            return TreeGame(self.explainer.trees, self.case, self.output, self.players)
        return RowGame(Substitution(self.explainer.model), self.case, self.output)

    @cached_property
    def prediction(self) -> Prediction:
        return Prediction.of(self.explainer.model, self.case)

    @cached_property
    def _found(self) -> Attribution:
        return self.explainer.shapley(self.case[:, None])

    @property
    def base(self) -> float:
        return self._clean(self._found.bases[0, self.output]).item()

    @cached_property
    def values(self) -> Floats:
        return self._clean(self._found.values[0, :, self.output])

    @cached_property
    def outputs(self) -> Floats:
        """All of the model's, since a softmax needs them."""
        return self._clean(self._found.bases[0] + self._found.values[0].sum(axis=0))

    @property
    def result(self) -> float:
        return float(self.outputs[self.output])

    def _clean(self, numbers: Floats) -> Floats:
        """What is 0 but for rounding is 0."""
        size = max(np.abs(self._found.values).max(), np.abs(self._found.bases).max() / 100)
        return np.where(np.abs(numbers) > TOLERANCE * size, numbers, 0.0)

    def waterfall(self, most: int) -> list[Bar]:
        """The largest value first. Beyond `most` bars, the last one holds the rest."""
        sizes = np.abs(self.values[self.players])
        ranks = np.argsort(-(sizes / (sizes.max(initial=0) or 1)).round(9), kind="stable")
        order = [self.players[rank] for rank in ranks]
        groups = [[feature] for feature in order]
        if len(order) > most:
            groups[most - 1 :] = [order[most - 1 :]]
        bars, start = [], self.base
        for features in groups:
            bars.append(Bar(tuple(features), start, float(self.values[features].sum())))
            start = float(self._clean(np.array(bars[-1].end)))
        return bars

    def total(self, bars: list[Bar]) -> Term:
        term = number(self.base)
        for bar in bars:
            term = term + number(bar.value) if bar.value >= 0 else term - number(-bar.value)
        return term

    @property
    def probability(self) -> Term | None:
        """The step from a booster's scores to the probability of the output's class."""
        is_score = self.explainer.scale in (Scale.LOG_ODDS, Scale.SCORE)
        return probability_term(self.outputs, self.output) if is_score else None
