"""Partial dependence: set one feature to a value in every row, predict, and average."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
import pandas as pd

from engine import checks, jobs
from engine.arrays import Floats
from engine.dataset import Inputs
from engine.model import Model, require_model

_CELLS_AT_ONCE = 2_000_000  # of the changed rows that are predicted together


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
