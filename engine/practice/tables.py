"""Tables small enough for paper: invented ones, and excerpts of a real one."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from engine.dataset import Dataset, Feature

WHOLE_ROWS, WHOLE_FEATURES = 14, 4  # a table within these limits can be used as it is
MOST_CLASSES = 3
_FEATURES = 3
_FEWEST_ROWS = 4


@dataclass(frozen=True)
class Story:
    """The names in an invented table. They affect no number, so a sheet is the same in every language."""

    questions: tuple[str, str]  # two features that are answered yes or no
    quantity: str  # a numeric feature
    outcome: str  # the target with classes
    amount: str  # the numeric target
    answers: tuple[str, str]  # yes and no


def invented_classes(random: RandomState, story: Story, n: int) -> Dataset:
    """Every feature has some bearing on the class, and none settles it."""
    answers = random.randint(2, size=(2, n))
    values = np.sort(random.choice(np.arange(1, 16), size=5, replace=False))
    ranks = random.randint(len(values), size=n)
    leaning = random.uniform(0.3, 1.5, 3) @ [*answers, 1 - ranks / 4] + random.normal(0, 0.5, n)
    y = (leaning > np.quantile(leaning, random.uniform(0.25, 0.75))).astype(np.intp)
    features = (*(Feature(name, story.answers) for name in story.questions), Feature(story.quantity))
    return Dataset(features, np.array([*answers, values[ranks]], dtype=float), story.answers, y, np.ones(n))


def invented_amounts(random: RandomState, story: Story, n: int) -> Dataset:
    """Small whole numbers that step up somewhere along one feature."""
    x = np.sort(random.choice(np.arange(1, 13), size=n, replace=False))
    y = random.randint(1, 5, n) + random.randint(2, 7) * (np.arange(n) >= random.randint(2, n - 1))
    return Dataset((Feature(story.quantity),), np.array([x], dtype=float), (), y.astype(float), np.ones(n))


def fits_on_paper(data: Dataset) -> bool:
    small = len(data) <= WHOLE_ROWS and len(data.features) <= WHOLE_FEATURES
    return small and len(data.classes) <= MOST_CLASSES and not data.has_missing


def excerpt(random: RandomState, data: Dataset, n: int) -> Dataset | None:
    """Up to n complete rows of a few features and classes. None if too few are left."""
    features = np.sort(random.permutation(len(data.features))[:_FEATURES])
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
