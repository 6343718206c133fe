"""Shapley values of a model that is no sum of trees, found by asking the model itself.

A coalition is worth the mean prediction for some training rows, given the case's values of its features.
"""

import numpy as np

from engine.arrays import Bools, Floats
from engine.evaluation.sampling import sampled_rows
from engine.explain.decision_path import asked_features
from engine.explain.shapley.coalitions import shapley_weight
from engine.model import Model

MOST_ROWS = 100
EXACT_UP_TO = 6  # features; with more, each row becomes the case in one random order, and in its reverse


class Substitution:
    def __init__(self, model: Model) -> None:
        self.model, self.features = model, asked_features(model)
        self.index = sampled_rows(model.data, MOST_ROWS)
        self.rows = model.data.values[:, self.index]
        self.base: Floats = model.probabilities(self.rows).mean(axis=0)

    @staticmethod
    def is_exact_for(features: int) -> bool:
        return features <= EXACT_UP_TO

    def predictions(self, case: Floats, known: Bools) -> Floats:
        """(coalition, row, output), where `known` is (one of `features`, coalition, row or all rows)."""
        mixed = self.rows[:, None].repeat(known.shape[1], axis=1)
        mixed[self.features] = np.where(known, case[self.features, None, None], mixed[self.features])
        return self.model.probabilities(mixed.reshape(len(case), -1)).reshape(*mixed.shape[1:], -1)

    def shapley(self, case: Floats) -> Floats:
        """(feature, output). They add up to the prediction less the base, exact or not."""
        found = np.zeros((len(case), len(self.base)))
        if self.features:
            exact = self.is_exact_for(len(self.features))
            found[self.features] = self._by_coalitions(case) if exact else self._by_orders(case)
        return found

    def _by_coalitions(self, case: Floats) -> Floats:
        count = len(self.features)
        bits, coalitions = 1 << np.arange(count), np.arange(2**count)
        known = bits[:, None] & coalitions > 0
        worth = self.predictions(case, known[:, :, None]).mean(axis=1)
        weights = np.array([float(shapley_weight(size, count)) for size in range(count)])
        found = []
        for bit, has_it in zip(bits, known, strict=True):
            others = coalitions[~has_it]
            found.append(weights[known.sum(axis=0)[others]] @ (worth[others | bit] - worth[others]))
        return np.array(found)

    def _by_orders(self, case: Floats) -> Floats:
        count, n_rows = len(self.features), self.rows.shape[1]
        turns = np.random.default_rng(0).random((count, n_rows)).argsort(axis=0)
        found = []
        for order in (turns, count - 1 - turns):
            known = order[:, None] < np.arange(count + 1)[:, None]
            changes = np.diff(self.predictions(case, known), axis=0)
            found.append(changes[order, np.arange(n_rows)].mean(axis=1))
        return np.mean(found, axis=0)
