"""How C4.5 and C5.0 compare features: by gain ratio, among those of at least average gain."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.impurity import Entropy
from engine.measures import Measure
from engine.methods.classifier import NoGain
from engine.methods.quinlan.pessimistic import SLACK
from engine.node import Stop
from engine.search import BestSplit, Exclusion, SearchResult, highest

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


def _net_gain(best_split: BestSplit) -> float:
    return best_split.measures[Measure.GAIN] - best_split.measures[PENALTY]


def best_ratio(
    data: Dataset,
    best_splits: list[BestSplit],
    uncounted: Collection[int],
    winnowed: Collection[int],
    leeway: float,
) -> SearchResult:
    """A gain may fall short of the average by `leeway`. The `uncounted` are no part of it, but can win."""
    excluded: dict[int, Exclusion] = {}
    for best_split in best_splits:
        feature = best_split.feature
        gain, penalty = best_split.measures[Measure.GAIN], best_split.measures[PENALTY]
        if feature in winnowed:
            excluded[feature] = Winnowed()
        elif gain - penalty < SLACK and (penalty or data.features[feature].numeric):
            excluded[feature] = NoGainAfterPenalty(max(gain, 0), penalty)
    rivals = [best_split for best_split in best_splits if best_split.feature not in excluded]
    if all(_net_gain(rival) < SLACK for rival in rivals):
        return SearchResult(best_splits, [], NoGain(), excluded)
    counted = [_net_gain(rival) for rival in rivals if rival.feature not in uncounted]
    if not counted:
        return SearchResult(best_splits, [], NoAverage(), excluded)
    average = fmean(counted)
    names = tuple(data.features[rival.feature].name for rival in rivals if rival.feature in uncounted)
    for rival in rivals:
        if _net_gain(rival) < average - leeway:
            excluded[rival.feature] = BelowAverage(max(_net_gain(rival), 0), average, names)
    eligible = [rival for rival in rivals if rival.feature not in excluded]
    return SearchResult(best_splits, highest(eligible, GAIN_RATIO, SLACK), None, excluded, counted)


def near_ties_by_gain(data: Dataset, search_result: SearchResult) -> SearchResult:
    """Among ratios within 0.1% of the best, the higher gain wins."""
    if search_result.stop:
        return search_result
    least = _NEAR_RATIO * search_result.winners[0].measures[GAIN_RATIO]
    eligible = (
        best_split
        for best_split in search_result.best_splits
        if best_split.feature not in search_result.excluded
    )
    level = [best_split for best_split in eligible if best_split.measures[GAIN_RATIO] >= least]
    most = max(map(_net_gain, level)) - SLACK
    winners = [best_split for best_split in level if _net_gain(best_split) >= most]
    reason = LessGain(data.features[winners[0].feature].name)
    beaten = {best_split.feature: reason for best_split in level if _net_gain(best_split) < most}
    return replace(search_result, winners=winners, excluded={**search_result.excluded, **beaten})
