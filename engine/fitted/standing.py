"""How the split that a library took stands among all the candidates, and what can have hidden a better."""

from enum import Enum, auto
from typing import NamedTuple

from engine.fitted.growers import Following
from engine.measures import Measure
from engine.record import Record, ScoredSplit
from engine.search import tolerance
from engine.splits import Grouping

_ROUNDING = 1e-5  # of a gain that is added up in single precision


class Cause(Enum):
    RANDOM_THRESHOLDS = auto()
    FEATURE_DRAW = auto()
    BINS = auto()
    CATEGORY_RULES = auto()
    ESTIMATED_ROWS = auto()
    MISHANDLED_MISSING = auto()
    ROUNDING = auto()


class Standing(NamedTuple):
    taken: ScoredSplit
    rank: int  # 1 if no allowed candidate is better
    total: int  # of the allowed candidates, and the one that was taken
    best: ScoredSplit | None  # if it is better
    causes: list[Cause]  # those that can have hidden it; the library does not record which did


def standing(record: Record) -> Standing:
    grower = record.grower
    assert isinstance(grower, Following) and grower.taken and record.taken
    taken = record.scored(grower.taken)
    bar = taken.measures[Measure.GAIN] + tolerance(record.rows)
    better, total, best = 0, int(not record.scored(record.taken).allowed), None
    for candidates in filter(None, map(record.scored_splits, range(len(grower.data.features)))):
        gains = candidates.measures[Measure.GAIN][candidates.allowed]
        better, total = better + int((gains > bar).sum()), total + len(gains)
        if candidates.best is not None and gains.max() > (best.measures[Measure.GAIN] if best else bar):
            best = candidates[candidates.best]
    return Standing(taken, better + 1, total, best, _causes(grower, best, taken) if best else [])


def _causes(grower: Following, best: ScoredSplit, taken: ScoredSplit) -> list[Cause]:
    library, of_categories = grower.library, isinstance(best.split, Grouping)
    if library.random_thresholds:
        return [Cause.RANDOM_THRESHOLDS]
    gain, own = best.measures[Measure.GAIN], taken.measures[Measure.GAIN]
    applies = {
        Cause.FEATURE_DRAW: bool(library.draws_features) and best.split.feature != taken.split.feature,
        Cause.BINS: library.binned and not of_categories,
        Cause.CATEGORY_RULES: of_categories,
        Cause.ESTIMATED_ROWS: library.estimates_rows and _seems_too_small(grower, best),
        Cause.MISHANDLED_MISSING: library.mishandles_missing and grower.data.has_missing,
        Cause.ROUNDING: library.binned and gain - own <= _ROUNDING * abs(gain),
    }
    return [cause for cause, possible in applies.items() if possible] or [Cause.ROUNDING]


def _seems_too_small(grower: Following, split: ScoredSplit) -> bool:
    """LightGBM takes a child's share of the cover for its share of the rows, and rounds that in each bin."""
    covers = split.children[:, -1]
    return bool(covers.min() / covers.sum() * split.sizes.sum() < 2 * grower.min_leaf)
