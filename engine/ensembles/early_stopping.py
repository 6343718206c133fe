"""Boosting that sets some training rows aside, and stops once their loss no longer falls."""

import math
from abc import abstractmethod
from dataclasses import dataclass, fields, replace

import numpy as np

from engine import checks
from engine.arrays import Floats, Ints
from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.ensembles.base import positive_class
from engine.ensembles.boosting import Booster, GradientBoosted, estimates_from, leaf_values

_LEAST = 1e-16  # of a probability, so that no loss is infinite


class TooFewToSetAside(Unsuitable):
    def __init__(self) -> None:
        super().__init__(
            "early stopping needs two rows of each class, and a validation_fraction that leaves "
            "room for each class among both the validation rows and the others"
        )


def validation_rows(data: Dataset, share: float, seed: int) -> Ints:
    """Each class gives its share. They are the rows of scikit-learn's train_test_split with that seed."""
    rows, random = np.flatnonzero(data.weights), np.random.RandomState(seed)
    held = math.ceil(share * len(rows))
    if data.regression:
        if held == len(rows):
            raise TooFewToSetAside
        return np.sort(rows[random.permutation(len(rows))[:held]])
    codes = range(len(data.classes))
    if len(codes) == 2 and not positive_class(data):
        codes = codes[::-1]  # the libraries have the positive class last
    classes = [members for code in codes if len(members := rows[data.y[rows] == code])]
    sizes = np.array([len(members) for members in classes])
    if sizes.min() < 2 or min(held, len(rows) - held) < len(classes):
        raise TooFewToSetAside
    kept = _apportion(sizes, len(rows) - held, random)
    _apportion(sizes - kept, held, random)  # it gives the rest, and may use up a random number
    aside = [members[random.permutation(len(members))[n:]] for members, n in zip(classes, kept, strict=True)]
    return np.sort(np.concatenate(aside))


def _apportion(sizes: Ints, seats: int, random: np.random.RandomState) -> Ints:
    """By largest remainder, with lots drawn among equal ones."""
    quotas = sizes / sizes.sum() * seats
    given = np.floor(quotas).astype(np.intp)
    remainders = quotas - given
    for remainder in np.unique(remainders)[::-1]:
        if left := seats - int(given.sum()):
            equals = np.flatnonzero(remainders == remainder)
            given[random.choice(equals, min(left, len(equals)), replace=False)] += 1
    return given


def mean_loss(estimates: Floats, rows: Dataset) -> float:
    """What boosting lowers: the mean squared error, or the log loss, −ln p of the true class."""
    if rows.regression:
        losses = (rows.y - estimates[:, 0]) ** 2
    else:
        losses = -np.log(np.maximum(estimates[np.arange(len(rows)), rows.y.astype(np.intp)], _LEAST))
    return float(np.average(losses, weights=rows.weights))


@dataclass(frozen=True)
class Stopping:
    """The rule of XGBoost, LightGBM and CatBoost: wait some rounds for a new low, then go back to it."""

    patience: int

    def is_over(self, losses: list[float]) -> bool:
        return len(losses) - self.kept(losses) >= self.patience

    def kept(self, losses: list[float]) -> int:
        return int(np.argmin(losses)) + 1


@dataclass(frozen=True)
class NoChange(Stopping):
    """scikit-learn's: stop at a loss that beats none of the last few by `tolerance`. Every round stays."""

    tolerance: float

    def is_over(self, losses: list[float]) -> bool:
        *before, last = losses[-self.patience - 1 :]
        return len(before) == self.patience and last + self.tolerance >= max(before)

    def kept(self, losses: list[float]) -> int:
        return len(losses)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Validated(GradientBoosted):
    """In its `data`, the validation rows have weight 0."""

    rule: Stopping
    validation: Ints  # the rows
    losses: Floats  # theirs, after each round that was grown, whether or not it was kept
    stopped: bool  # by the rule, and not because the rounds ran out


@dataclass(frozen=True, kw_only=True)
class StoppingBooster(Booster):
    validation_fraction: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.positive("validation_fraction", self.validation_fraction, 1)

    @property
    def nested_setting(self) -> str | None:
        return None if self.stops_early else super().nested_setting

    @property
    @abstractmethod
    def stops_early(self) -> bool: ...

    @abstractmethod
    def stopping(self, data: Dataset) -> Stopping: ...

    def build(self, data: Dataset) -> GradientBoosted:
        if not self.stops_early:
            return super().build(data)
        rule, held = (
            self.stopping(data),
            validation_rows(data, self.validation_fraction, self.random_state or 0),
        )
        validation, weights = data.take(held), data.weights.copy()
        weights[held] = 0
        model, coming = self.begin(replace(data, weights=weights))
        seen, scores = model.as_seen(validation.values), np.tile(model.start, (len(held), 1))
        rounds, losses = [], []
        for trees in coming:
            scores += self.learning_rate * leaf_values(trees, seen)
            rounds.append(trees)
            losses.append(mean_loss(estimates_from(scores, data), validation))
            if rule.is_over(losses):
                break
        parts = {each.name: getattr(model, each.name) for each in fields(model)}
        parts["rounds"] = tuple(rounds[: rule.kept(losses)])
        return Validated(
            **parts, rule=rule, validation=held, losses=np.array(losses), stopped=rule.is_over(losses)
        )


@dataclass(frozen=True, kw_only=True)
class BestRoundBooster(StoppingBooster):
    early_stopping_rounds: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole("early_stopping_rounds", self.early_stopping_rounds, 1, optional=True)

    @property
    def stops_early(self) -> bool:
        return self.early_stopping_rounds is not None

    def stopping(self, data: Dataset) -> Stopping:
        return Stopping(self.early_stopping_rounds or 0)
