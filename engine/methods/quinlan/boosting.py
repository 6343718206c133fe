"""C5.0's boosting: each trial learns from rows weighted towards the last one's mistakes, and all vote."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine import jobs
from engine.arrays import TOLERANCE, Bools, Floats, Ints
from engine.dataset import Dataset
from engine.history import History, RoundTables
from engine.model import Ensemble, Model, Vote, Voter
from engine.terms import Line, number
from engine.tree import Tree


class Boost(Enum):
    MOVED = auto()
    RIGHT_FACTOR = auto()
    WRONG_EXTRA = auto()


class EarlyStop(Enum):
    NO_MISTAKES = auto()  # the last trial left nothing to correct
    TOO_INACCURATE = auto()  # the next one got half the weight wrong, and was left out


@dataclass(frozen=True, eq=False)
class Mistakes:
    """Those of a trial, and the weights that follow from them."""

    weights: Floats  # of the training rows, as it was given them
    wrong: Bools

    @property
    def error(self) -> float:
        return float(self.weights @ self.wrong / self.weights.sum())

    def working(self) -> list[Line]:
        """A quarter of (right − wrong) leaves the right rows in proportion; the wrong share it equally."""
        if not 0 < self.error < 0.5:
            return []
        right, wrong = (number(float(self.weights @ rows)) for rows in (~self.wrong, self.wrong))
        moved = (right - wrong) / number(4)
        return [
            Line(Boost.MOVED, moved),
            Line(Boost.RIGHT_FACTOR, number(1) - moved.result / right),
            Line(Boost.WRONG_EXTRA, moved.result / number(int(self.wrong.sum()))),
        ]

    def next_weights(self) -> Floats:
        if not (lines := self.working()):
            return self.weights
        _, factor, extra = (float(line.value) for line in lines)
        return np.where(self.wrong, self.weights + extra, self.weights * factor)


@dataclass(frozen=True, eq=False)
class Round:
    """One trial."""

    model: Model  # a tree, or a rule set
    data: Dataset  # as it was given it

    def mistakes(self) -> Mistakes:
        data = self.data
        return Mistakes(data.weights, (self.model.answers(data.values) != data.y) & (data.weights > 0))

    def ballots(self, values: Floats) -> tuple[Ints, Floats]:
        """For each encoded row, the class that this trial votes for, and that class's probability."""
        labels = self.model.answers(values).astype(np.intp)
        strengths = self.model.probabilities(values)[np.arange(len(labels)), labels]
        return labels, np.maximum(strengths, TOLERANCE)  # the cheapest class may be one with no rows


@dataclass(frozen=True, eq=False, repr=False)
class BoostedTrials(Ensemble):
    rounds: tuple[Round, ...]
    stopped: EarlyStop | None = None

    def __repr__(self) -> str:
        return f"<Ensemble: {len(self.rounds)} trials>"

    @property
    def members(self) -> tuple[Model, ...]:
        return tuple(trial.model for trial in self.rounds)

    def running_votes(self, values: Floats) -> Iterator[Floats]:
        """The (row, class) totals of the votes after each trial. It is one array, added to in place."""
        votes = np.zeros((values.shape[1], len(self.classes)))
        for trial in self.rounds:
            labels, strengths = trial.ballots(values)
            votes[np.arange(len(labels)), labels] += strengths
            yield votes

    def estimate(self, values: Floats) -> Floats:
        """Each class's share of the votes."""
        *_, votes = self.running_votes(values)
        return votes / votes.sum(axis=1, keepdims=True)

    def merits(self, estimates: Floats) -> Floats:
        """The costs chose each vote, so they do not count again."""
        return estimates

    def staged_answers(self, values: Floats) -> Iterator[Floats | Ints]:
        return map(self.decide, self.running_votes(values))

    def votes(self, row: Floats) -> list[Vote]:
        voter = Voter.TREE if isinstance(self.rounds[0].model, Tree) else Voter.RULE_SET
        ballots = (trial.ballots(row.reshape(-1, 1)) for trial in self.rounds)
        return [Vote(voter, k, label.item(), strength.item()) for k, (label, strength) in enumerate(ballots)]


def boost(
    learn: Callable[[Dataset, int], Model],
    data: Dataset,
    loss: Floats | None,
    trials: int,
    early_stopping: bool,
) -> BoostedTrials:
    """`learn` is given the weighted rows and the number of the trial."""
    rounds: list[Round] = []
    weights, stopped = History(data.weights), None
    tables = RoundTables(data, partial(_weighted, data, weights))

    def next_trial(number: int) -> Round:
        weighted = tables.table(number)
        return Round(learn(weighted, number), weighted)

    for trial in jobs.in_turn(next_trial, range(trials)):
        mistakes = trial.mistakes()
        if early_stopping and rounds and mistakes.error >= 0.5:
            stopped = EarlyStop.TOO_INACCURATE
        else:
            rounds.append(trial)
            weights.add(partial(_next_weights, np.packbits(mistakes.wrong)))
            if early_stopping and not mistakes.error and len(rounds) < trials:
                stopped = EarlyStop.NO_MISTAKES
        if stopped:
            break
    return BoostedTrials(data, loss, tuple(rounds), stopped)


def _weighted(data: Dataset, weights: History, number: int) -> list[Dataset]:
    return [replace(data, weights=weights.after(number))]


def _next_weights(wrong_bits: NDArray[np.uint8], weights: Floats) -> Floats:
    """A bit a row is all that a trial keeps of them."""
    return Mistakes(weights, np.unpackbits(wrong_bits, count=len(weights)) > 0).next_weights()
