"""Pearson's test of whether a split's branches differ in their classes by more than chance."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.special import chdtrc

from engine.arrays import Floats
from engine.node import Stop
from engine.rows import Rows
from engine.splits import UNDECIDED, Split
from engine.terms import Form, Line, Term, number, total


class ChiQuantity(Enum):
    STATISTIC = auto()
    DEGREES = auto()
    P_VALUE = auto()
    CRITICAL = auto()  # the statistic whose p-value is the significance level


@dataclass(frozen=True)
class NotSignificant(Stop):
    """The best split's p-value is above the level asked for."""

    statistic: float
    degrees: int
    p_value: float
    level: float


@dataclass(frozen=True, eq=False)
class ChiSquared:
    observed: Floats  # (branch, class), without the empty ones

    @classmethod
    def of(cls, rows: Rows, split: Split) -> "ChiSquared":
        """Rows are counted, not weighed: a class weight adds no evidence."""
        branches = split.branches(rows.values(split.feature))
        decided = branches != UNDECIDED
        table = np.zeros((split.n_branches, len(rows.data.classes)))
        np.add.at(table, (branches[decided], rows.y[decided].astype(np.intp)), rows.shares[decided])
        return cls.of_counts(table)

    @classmethod
    def of_counts(cls, table: Floats) -> "ChiSquared":
        return cls(table[np.ix_(table.any(axis=1), table.any(axis=0))])

    @property
    def expected(self) -> Floats:
        """E = branch total × class total / n: the counts if the branch said nothing about the class."""
        return np.outer(self.observed.sum(axis=1), self.observed.sum(axis=0)) / self.observed.sum()

    @property
    def statistic(self) -> float:
        """χ² = Σ (O − E)² / E, with no continuity correction."""
        expected = self.expected
        return float(((self.observed - expected) ** 2 / expected).sum())

    @property
    def degrees(self) -> int:
        branches, classes = self.observed.shape
        return (branches - 1) * (classes - 1) if self.observed.size else 0

    @property
    def p_value(self) -> float:
        return float(chdtrc(self.degrees, self.statistic)) if self.degrees else 1.0

    def working(self) -> list[Line]:
        if not self.degrees:
            return []
        n, one, cells = number(self.observed.sum()), number(1), []
        for counts in self.observed:
            for count, class_total in zip(counts, self.observed.sum(axis=0), strict=True):
                expected = (number(counts.sum()) * number(class_total) / n).result
                cells.append((number(count) - expected).squared() / expected)
        branches, classes = map(number, self.observed.shape)
        return [
            Line(ChiQuantity.STATISTIC, total(cells)),
            Line(ChiQuantity.DEGREES, (branches - one) * (classes - one)),
            Line(ChiQuantity.P_VALUE, Term(Form.RESULT, self.p_value)),
        ]
