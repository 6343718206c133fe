"""The Shapley values of any model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine import jobs
from engine.arrays import Bools, Floats
from engine.dataset import Inputs, Labels
from engine.explain.shapley.substitution import Substitution
from engine.explain.shapley.trees import tree_shapley
from engine.model import Model, require_model
from engine.tree import Tree
from engine.tree_sum import Scale, TreeSum


@dataclass(frozen=True, eq=False)
class ShapValues:
    """A row's values and its base value add up to the model's output. A single output has no axis."""

    values: Floats  # (row, feature, output)
    base_values: Floats  # (row, output)
    feature_names: list[str]
    scale: Scale
    classes: Labels  # of the outputs


def shap_values(model: Model, X: Inputs) -> ShapValues:
    """What each feature adds to each row's prediction, shaped and scaled as `shap.TreeExplainer` has it."""
    require_model(model)
    explainer = Explainer(model)
    values, bases = explainer.shapley(model.data.encode(X))
    if explainer.scale in (Scale.PREDICTION, Scale.LOG_ODDS):
        values, bases = values[..., 0], bases[..., 0]
    names = [feature.name for feature in model.data.features]
    return ShapValues(
        values, bases, names, explainer.scale, tuple(model.classes[k] for k in explainer.classes)
    )


class Attribution(NamedTuple):
    values: Floats  # (row, feature, output)
    bases: Floats  # (row, output)


class Explainer:
    """Rows go down the trees where the model's output is their sum. Otherwise the model itself is asked."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.trees = TreeSum.mean_of((model,)) if isinstance(model, Tree) else model.as_sum()
        plain = Scale.PREDICTION if model.data.regression else Scale.PROBABILITY
        self.scale = self.trees.scale if self.trees else plain
        self.classes = self.trees.classes if self.trees else tuple(range(len(model.classes)))

    def by_trees(self, values: Floats) -> Bools:
        """For each encoded row."""
        if isinstance(self.model, Tree):
            return self.model.reports_its_leaves(values)
        return np.full(values.shape[1], self.trees is not None)

    def shapley(self, values: Floats) -> Attribution:
        """For encoded rows."""
        by_trees, outputs = self.by_trees(values), len(self.classes) or 1
        found, bases = np.zeros((len(by_trees), len(values), outputs)), np.zeros((len(by_trees), outputs))
        if self.trees and by_trees.any():
            found[by_trees], bases[by_trees] = tree_shapley(self.trees, values[:, by_trees])
        if not by_trees.all():
            game = Substitution(self.model)
            found[~by_trees] = list(jobs.in_turn(game.shapley, list(values.T[~by_trees])))
            bases[~by_trees] = game.base
        return Attribution(found, bases)
