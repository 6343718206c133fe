"""Permutation importance: how much the error rises when one feature's values are shuffled among the rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine import jobs
from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.predictor import row_errors

_CELLS_AT_ONCE = 2_000_000

# For encoded rows, which are whole copies of the table, one after another.
Answers = Callable[[Floats], Floats | Ints]


@dataclass(frozen=True, eq=False)
class Shuffled:
    """Error rates, mean losses or mean squared errors."""

    before: float
    after: Floats  # by feature

    @property
    def rises(self) -> Floats:
        return np.where(np.isclose(self.after, self.before, rtol=1e-12, atol=0), 0, self.after - self.before)

    @classmethod
    def mean_of(cls, several: Sequence["Shuffled"]) -> Self:
        before = float(np.mean([each.before for each in several]))
        return cls(before, np.mean([each.after for each in several], axis=0))


def shuffle(
    answers: Answers,
    rows: Dataset,
    features: Sequence[int],
    random: np.random.Generator,
    repeats: int = 1,
    loss: Floats | None = None,
) -> Shuffled:
    """`features` are those that can change an answer. Each gets the mean error of `repeats` shuffles."""

    def errors(shuffled: list[int]) -> Floats:
        copies = np.repeat(rows.values[:, None], len(shuffled), axis=1)
        for copy, feature in enumerate(shuffled):
            copies[feature, copy] = random.permutation(rows.values[feature])
        found = answers(copies.reshape(len(copies), -1)).reshape(len(shuffled), -1)
        return row_errors(rows, rows.y, found, loss).mean(axis=1)

    before = float(row_errors(rows, rows.y, answers(rows.values), loss).mean())
    turns, at_once = np.repeat(features, repeats).tolist(), max(1, _CELLS_AT_ONCE // rows.values.size)
    after = np.full(len(rows.features), before)
    if batches := [turns[at : at + at_once] for at in range(0, len(turns), at_once)]:
        after[list(features)] = (
            np.concatenate(list(jobs.in_turn(errors, batches))).reshape(-1, repeats).mean(1)
        )
    return Shuffled(before, after)
