"""How C4.5 and C5.0 compare features: by gain ratio, among those of at least average gain."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from engine.arrays import Floats
from engine.batches.best import BestSplits
from engine.dataset import Dataset
from engine.impurity import Entropy
from engine.measures import Measure
from engine.methods.classifier import NoGain
from engine.methods.quinlan.pessimistic import SLACK
from engine.node import Stop
from engine.search import Choice, Exclusion

PENALTY = Measure("penalty")
SPLIT_INFO = Measure("split_info")
GAIN_RATIO = Measure("gain_ratio")

MANY_LEVELS = 0.3  # of the training rows
_NEAR_RATIO = 0.999


@dataclass(frozen=True)
class NoGainAfterPenalty(Exclusion):
    gain: float
    penalty: float


@dataclass(frozen=True)
class BelowAverage(Exclusion):
    gain: float  # after the penalty
    average: float
    uncounted: tuple[str, ...]  # the features left out of the average for their many levels


@dataclass(frozen=True)
class LessGain(Exclusion):
    """Its ratio is level with the winner's, and its gain is lower."""

    winner: str


@dataclass(frozen=True)
class Winnowed(Exclusion):
    pass


@dataclass(frozen=True)
class NoAverage(Stop):
    """Only features with many levels can split, so there is no average gain to reach."""


def ratio_measures(parent: Floats, children: Floats, weight: float) -> dict[Measure, Floats]:
    """From (class, branch, feature, position) counts: gain, and split information −Σ share · log2 share.

    Rows with a missing value gain nothing, and are one more branch in the split information.
    """
    entropy, sizes = Entropy(), children.sum(axis=0)
    gain = (entropy.total(parent) - entropy.total(children).sum(axis=0)) / weight
    split_info = entropy.impurity(np.concatenate([sizes, weight - sizes.sum(axis=0, keepdims=True)]))
    return {Measure.GAIN: gain, SPLIT_INFO: split_info}


def with_penalty(measures: dict[Measure, Floats], penalty: Floats) -> dict[Measure, Floats]:
    """Gain ratio = (gain − penalty) / split information."""
    gain, split_info = measures[Measure.GAIN], measures[SPLIT_INFO]
    return {
        Measure.GAIN: gain,
        PENALTY: np.broadcast_to(penalty, gain.shape),
        SPLIT_INFO: split_info,
        GAIN_RATIO: (gain - penalty) / np.where(split_info > SLACK, split_info, np.inf),
    }


def many_levelled(data: Dataset) -> frozenset[int]:
    """The features whose gain would inflate the average. If all are like that, none is set apart."""
    most = MANY_LEVELS * np.count_nonzero(data.weights) - SLACK
    many = frozenset(
        j for j, feature in enumerate(data.features) if feature.levels and len(feature.levels) >= most
    )
    return many if len(many) < len(data.features) else frozenset()


def _net_gains(best: BestSplits) -> dict[int, float]:
    penalties = best.at(0, PENALTY)
    return {feature: gain - penalties[feature] for feature, gain in best.at(0, Measure.GAIN).items()}


def best_ratio(
    data: Dataset, best: BestSplits, uncounted: Collection[int], winnowed: Collection[int], leeway: float
) -> Choice:
    """A gain may fall short of the average by `leeway`. The `uncounted` are no part of it, but can win."""
    penalties = best.at(0, PENALTY)
    excluded: list[tuple[int, Exclusion]] = []
    rivals: dict[int, float] = {}  # with their gains, less the penalty
    for feature, gain in best.at(0, Measure.GAIN).items():
        penalty = penalties[feature]
        if feature in winnowed:
            excluded.append((feature, Winnowed()))
        elif gain - penalty < SLACK and (penalty or data.features[feature].numeric):
            excluded.append((feature, NoGainAfterPenalty(max(gain, 0), penalty)))
        else:
            rivals[feature] = gain - penalty
    if all(gain < SLACK for gain in rivals.values()):
        return Choice(best.only([]), excluded, {0: NoGain()})
    counted = [gain for feature, gain in rivals.items() if feature not in uncounted]
    if not counted:
        return Choice(best.only([]), excluded, {0: NoAverage()})

    average = fmean(counted)
    names = tuple(data.features[feature].name for feature in rivals if feature in uncounted)
    ratios, eligible = best.at(0, GAIN_RATIO), {}
    for feature, gain in rivals.items():
        if gain < average - leeway:
            excluded.append((feature, BelowAverage(max(gain, 0), average, names)))
        else:
            eligible[feature] = ratios[feature]
    return Choice(best.only(_highest(eligible)), excluded, averaged=counted)


def near_ties_by_gain(data: Dataset, best: BestSplits, choice: Choice) -> Choice:
    """Among ratios within 0.1% of the best, the higher gain wins."""
    if choice.stops:
        return choice
    ratios, gains, excluded = best.at(0, GAIN_RATIO), _net_gains(best), choice.exclusions(0)
    least = _NEAR_RATIO * ratios[int(choice.leaders.argmax())]
    near = {j: gains[j] for j, ratio in ratios.items() if ratio >= least and j not in excluded}
    winners = _highest(near)
    reason = LessGain(data.features[winners[0]].name)
    beaten = [(feature, reason) for feature in near if feature not in winners]
    return replace(choice, leaders=best.only(winners), excluded=[*choice.excluded, *beaten])


def _highest(by_feature: dict[int, float]) -> list[int]:
    top = max(by_feature.values())
    return [feature for feature, value in by_feature.items() if value >= top - SLACK]
