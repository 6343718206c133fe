"""Partial dependence: set one feature to a value in every row, predict, and average."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine import checks, jobs
from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.dataset import Dataset, Inputs
from engine.evaluation.sampling import sampled_rows
from engine.explain.decision_path import asked_features
from engine.explain.ensemble_nodes import sum_term
from engine.explain.unreal import Unreal, unreal_cases
from engine.model import Model, require_model
from engine.terms import Term, number

_CELLS_AT_ONCE = 2_000_000  # of the changed rows that are predicted together
_PREDICTIONS = 100_000  # rows × trees, at each value of a curve
_FEWEST_ROWS, _MOST_ROWS = 100, 2000
MOST_VALUES = 20


def partial_dependence(
    model: Model, feature: str, values: Iterable[Hashable], X: Inputs | None = None
) -> pd.DataFrame:
    """A row for each value: the mean prediction, or each class's mean probability.

    The mean is over the rows of `X`, or else the training rows.
    """
    require_model(model)
    data, names = model.data, [each.name for each in model.data.features]
    checks.one_of("feature", str(feature), names)
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"values must be a list of the feature's values, not {values!r}")
    position, cells = names.index(str(feature)), pd.Series(list(values), dtype=object).infer_objects()
    rows = data.values[:, data.weights > 0] if X is None else data.encode(X)
    if not rows.shape[1]:
        raise ValueError("there are no rows to average over: give some as X")
    grid = data.features[position].encode(cells)
    means = [predicted.mean(axis=0) for predicted in each_value(model, rows, position, grid)]
    return pd.DataFrame(means, pd.Index(cells, name=feature), list(data.classes) or ["prediction"])


def each_value(model: Model, rows: Floats, feature: int, grid: Floats) -> Iterator[Floats]:
    """(row, output) for each value in turn: the predictions for the rows, with the feature set to it."""

    def predict(values: Floats) -> Floats:
        changed = np.tile(rows, len(values))
        changed[feature] = values.repeat(rows.shape[1])
        return model.probabilities(changed).reshape(len(values), rows.shape[1], -1)

    at_once = max(1, _CELLS_AT_ONCE // rows.size)
    for batch in jobs.in_turn(predict, [grid[at : at + at_once] for at in range(0, len(grid), at_once)]):
        yield from batch


def varying_features(data: Dataset) -> list[int]:
    """Those with two values or more."""
    return [feature for feature in range(len(data.features)) if len(grid_of(data, feature)) > 1]


def grid_of(data: Dataset, feature: int) -> Floats:
    """The values that occur. Of too many: evenly spaced quantiles, or the commonest levels."""
    known = data.values[feature, data.weights > 0]
    known = known[~np.isnan(known)]
    values, counts = np.unique(known, return_counts=True)
    if len(values) <= MOST_VALUES:
        return values
    if data.features[feature].numeric:
        return np.unique(np.quantile(known, np.linspace(0, 1, MOST_VALUES), method="nearest"))
    return np.sort(values[np.argsort(-counts, kind="stable")[:MOST_VALUES]])


@dataclass(frozen=True, eq=False)
class Dependence:
    """One feature's curve, with each row's own. A large table is sampled."""

    model: Model
    feature: int

    @cached_property
    def grid(self) -> Floats:
        return grid_of(self.model.data, self.feature)

    @cached_property
    def rows(self) -> Ints:
        most = min(max(_PREDICTIONS // len(self.model.trees), _FEWEST_ROWS), _MOST_ROWS)
        return sampled_rows(self.model.data, most)

    @cached_property
    def others(self) -> list[int]:
        """The other features that the model asks about."""
        return [feature for feature in asked_features(self.model) if feature != self.feature]

    @cached_property
    def unreal(self) -> list[Unreal | None]:
        """At each value: the changed rows that do not occur, if there are many."""
        data = self.model.data
        return [
            unreal_cases(data, self.rows, self.feature, value, self.others) for value in self.grid.tolist()
        ]

    @cached_property
    def unchanged(self) -> Floats:
        """(row, output): the predictions for the rows as they are."""
        return self.model.probabilities(self.model.data.values[:, self.rows])

    @cached_property
    def curves(self) -> Floats:
        """(value, row, output)."""
        values = self.model.data.values[:, self.rows]
        return np.array(list(each_value(self.model, values, self.feature, self.grid)))

    def means(self, output: int) -> Floats:
        return self.curves[:, :, output].mean(axis=1)

    def average(self, place: int, output: int) -> Term:
        """At one place on the grid."""
        return sum_term(self.curves[place, :, output]) / number(len(self.rows))

    def extremes(self, output: int) -> tuple[int, int] | None:
        """The places of the lowest mean and of the highest. None if the curve is flat."""
        means = self.means(output)
        noise = TOLERANCE * float(np.abs(self.curves[:, :, output]).max())
        if np.ptp(means) <= noise:
            return None
        return int(first_best(-means, noise)), int(first_best(means, noise))

    def is_parallel(self, output: int) -> bool:
        """Whether the feature does the same to every row."""
        curves = self.curves[:, :, output]
        return bool(np.ptp(curves - curves[0], axis=1).max() <= TOLERANCE * np.abs(curves).max())
