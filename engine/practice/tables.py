"""Tables small enough for paper: invented ones, and excerpts of a real one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from engine.arrays import Floats, Ints
from engine.dataset import Dataset, Feature
from engine.methods.multiway import bin_cuts

WHOLE_ROWS, WHOLE_FEATURES = 14, 4  # a table within these limits can be used as it is
MOST_CLASSES = 3
FEATURES = 3
MOST_LEVELS = 3
_FEWEST_ROWS = 4


@dataclass(frozen=True)
class Story:
    """The names in an invented table. They affect no number, so a sheet is the same in every language."""

    questions: tuple[str, str]  # two features that are answered yes or no
    quantity: str  # a numeric feature
    outcome: str  # the target with classes
    amount: str  # the numeric target
    answers: tuple[str, str]  # yes and no
    levels: tuple[str, str, str]  # of the quantity, where it is a category


def invented_classes(random: RandomState, story: Story, n: int, least_share: float = 0.25) -> Dataset:
    """Every feature has some bearing on the class, and none settles it."""
    answers = random.randint(2, size=(2, n))
    values = np.sort(random.choice(np.arange(1, 16), size=5, replace=False))
    ranks = random.randint(len(values), size=n)
    leaning = random.uniform(0.3, 1.5, 3) @ [*answers, 1 - ranks / 4] + random.normal(0, 0.5, n)
    y = (leaning > np.quantile(leaning, random.uniform(least_share, 1 - least_share))).astype(np.intp)
    features = (*(Feature(name, story.answers) for name in story.questions), Feature(story.quantity))
    return Dataset(features, np.array([*answers, values[ranks]], dtype=float), story.answers, y, np.ones(n))


def invented_amounts(random: RandomState, story: Story, n: int) -> Dataset:
    """Small whole numbers that step up somewhere along one feature."""
    x = np.sort(random.choice(np.arange(1, 13), size=n, replace=False))
    y = random.randint(1, 5, n) + random.randint(2, 7) * (np.arange(n) >= random.randint(2, n - 1))
    return Dataset((Feature(story.quantity),), np.array([x], dtype=float), (), y.astype(float), np.ones(n))


def ruled_rows(random: RandomState, n_values: Sequence[int], n: int) -> tuple[Ints, Ints]:
    """The ranks of each feature's values, and the classes.

    A first question tells the usual class, and in two of its branches a second finds the exceptions.
    """
    ranks = (random.random((len(n_values), n)).T * n_values).T.astype(np.intp)
    # A split in three wins so often that it needs fewer turns at the root.
    turns = [j for j, each in enumerate(n_values) for _turn in range(1 if each == MOST_LEVELS else 3)]
    first = turns[random.randint(len(turns))]
    others, branch = [j for j in range(len(n_values)) if j != first], ranks[first]
    n_branches = MOST_LEVELS if n_values[first] == MOST_LEVELS else 2
    if n_branches == 2:  # of different sizes, so that their weights matter
        branch = (random.permutation(n) <= random.randint(2, max(n // 2, 3))) ^ random.randint(2)
        half = n_values[first] // 2
        ranks[first] = half * branch + ranks[first] % half
    y = (branch + random.randint(2)) % 2
    for taken in random.permutation(n_branches)[:2]:
        rows, second = (
            random.permutation(np.flatnonzero(branch == taken)),
            others[random.randint(len(others))],
        )
        exceptions = rows[: 1 + random.randint(max((len(rows) - 1) // 2, 1))]
        last = n_values[second] - 1
        rank = 1 + np.arange(len(rows)) % last
        rank[: len(exceptions)] = 0
        ranks[second, rows] = last - rank if random.randint(2) else rank
        y[exceptions] ^= 1
    return ranks, y


def invented_rules(random: RandomState, story: Story, n: int, numeric: bool = False) -> Dataset:
    """Rows that often grow a tree of three splits."""
    quantity = Feature(story.quantity, None if numeric else story.levels)
    features = (*(Feature(name, story.answers) for name in story.questions), quantity)
    ranks, y = ruled_rows(random, (2, 2, MOST_LEVELS + numeric), n)
    if numeric:
        ranks[-1] = np.sort(random.permutation(12)[: MOST_LEVELS + 1] + 1)[ranks[-1]]
    return Dataset(features, ranks.astype(float), story.answers, y, np.ones(n))


def invented_categories(random: RandomState, story: Story, n: int) -> Dataset:
    """Two questions, and the quantity in three levels."""
    data = invented_classes(random, story, n)
    values = data.values.copy()
    values[-1] = np.unique(values[-1], return_inverse=True)[1] * MOST_LEVELS // 5
    return replace(data, features=(*data.features[:-1], Feature(story.quantity, story.levels)), values=values)


def coarse(data: Dataset, bins: int = 2, most_values: int = 0) -> Dataset:
    """With few candidates. A number with more than `most_values` values becomes a category of its ranges."""
    features, values = list(data.features), data.values.copy()
    for j, feature in enumerate(data.features):
        if feature.n_levels > MOST_LEVELS:
            features[j], values[j] = _with_levels_present(feature, values[j])
        elif feature.numeric and len(set(values[j].tolist())) > most_values:
            features[j], values[j] = _in_ranges(feature, values[j], bins)
    return replace(data, features=tuple(features), values=values)


def _with_levels_present(feature: Feature, values: Floats) -> tuple[Feature, Floats]:
    assert feature.levels
    present, codes = np.unique(values, return_inverse=True)
    return replace(feature, levels=tuple(feature.levels[int(code)] for code in present)), codes.astype(float)


def _in_ranges(feature: Feature, values: Floats, bins: int) -> tuple[Feature, Floats]:
    """Up to MOST_LEVELS values are each a level of their own."""
    few = len(np.unique(values)) <= MOST_LEVELS
    codes = np.searchsorted(bin_cuts(0, values, MOST_LEVELS if few else bins), values)
    levels = tuple(_range(values[codes == code]) for code in range(codes.max() + 1))
    return Feature(feature.name, levels), codes.astype(float)


def _range(values: Floats) -> str:
    ends = dict.fromkeys(f"{end:.12g}" for end in (values.min(), values.max()))
    return (" … " if values.min() < 0 else "–").join(ends)


def fits_on_paper(data: Dataset) -> bool:
    small = len(data) <= WHOLE_ROWS and len(data.features) <= WHOLE_FEATURES
    return small and len(data.classes) <= MOST_CLASSES and not data.has_missing


def excerpt(random: RandomState, data: Dataset, n: int) -> Dataset | None:
    """Up to n complete rows of a few features and classes. None if too few are left."""
    features = np.sort(random.permutation(len(data.features))[:FEATURES])
    usable = ~np.isnan(data.values[features]).any(axis=0)
    if len(data.classes) > MOST_CLASSES:
        usable &= np.isin(data.y, random.permutation(len(data.classes))[:MOST_CLASSES])
    rows = np.flatnonzero(usable)
    rows = rows[data.distinct(rows)[0]]  # of a table of counts, each row once
    index = np.sort(random.permutation(rows)[: min(n, len(data) - 1)])
    if len(index) < _FEWEST_ROWS:
        return None
    part = data.take(index).only(features.tolist())
    if data.regression:
        return part
    codes, y = np.unique(part.y, return_inverse=True)
    return replace(part, classes=tuple(data.classes[code] for code in codes), y=y)
