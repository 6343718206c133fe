"""Why an identifier wins on gain and predicts nothing: one-split trees, on their own rows and on others."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import TOLERANCE
from engine.candidates import Candidates, cuts
from engine.dataset import Dataset, Feature
from engine.evaluation.cross_validation import Folds, cross_predict, make_folds
from engine.evaluation.errors import mean_error
from engine.grower import Grower
from engine.growth import grow
from engine.impurity import Criterion
from engine.measures import Measure
from engine.methods.multiway import levels_and_missing
from engine.methods.two_way import with_missing_on_each_side
from engine.model import Method
from engine.predictor import row_errors
from engine.rows import Rows
from engine.search import best_of_each_feature
from engine.splits import GREEDY, Imposed
from engine.tree import Tree

MOST_ROWS = 500  # each gets a branch of its own, in every fold
MOST_RIVALS = 5


@dataclass(frozen=True, eq=False, kw_only=True)
class _StumpGrower(Grower):
    def propose(self, rows: Rows) -> Iterable[Candidates]:
        yield from (with_missing_on_each_side(rows, found) for found in cuts(rows))
        yield from (levels_and_missing(rows, feature) for feature in rows.columns.categorical)


@dataclass(frozen=True)
class _Stump(Method):
    """One question, or with depth 0 none: the best threshold, or a branch for each category."""

    criterion: Criterion
    depth: int = 1

    def grower(self, data: Dataset) -> Grower:
        return _StumpGrower(data=data, criterion=self.criterion, max_depth=self.depth)

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        return grow(self.grower(data), imposed)


@dataclass(frozen=True)
class ColumnScore:
    """How one column does alone. Errors are shares of the rows, or mean squared errors."""

    name: str
    branches: int
    gain: float
    training_error: float
    validated_error: float


@dataclass(frozen=True)
class IdentifierContest:
    n_rows: int
    n_folds: int
    identifier: ColumnScore
    rivals: tuple[ColumnScore, ...]  # the table's features with the highest gains
    baseline: ColumnScore  # no question at all
    tipped: bool  # taking a fold away changes which class is commonest

    @property
    def unbeaten(self) -> bool:
        """In cross-validation no feature does better than the identifier's guess."""
        guess = self.identifier.validated_error * (1 - TOLERANCE)
        return all(rival.validated_error >= guess for rival in self.rivals)


def identifier_contest(data: Dataset, criterion: Criterion, k: int, seed: int) -> IdentifierContest:
    """A new column that names each row, against the table's own features, in k-fold cross-validation."""
    data = _at_most(data, MOST_ROWS, seed)
    folds, stump = make_folds(data, k, seed), _Stump(criterion)
    names = Feature("", tuple(range(len(data))))
    named = replace(data, features=(names,), values=np.arange(len(data), dtype=float)[None])
    gains = best_of_each_feature(stump.grower(data), Rows.of(data)).at(0, Measure.GAIN)
    strongest = sorted(gains, key=lambda feature: -gains[feature])[:MOST_RIVALS]
    rivals = tuple(_column_score(stump, data.only([feature]), folds) for feature in strongest)
    baseline = _column_score(_Stump(criterion, depth=0), named, folds)
    tipped = not data.regression and baseline.validated_error > baseline.training_error + TOLERANCE
    return IdentifierContest(
        len(data), len(folds), _column_score(stump, named, folds), rivals, baseline, tipped
    )


def _at_most(data: Dataset, n: int, seed: int) -> Dataset:
    """Up to n rows drawn at random, with only the levels that occur in them."""
    data = data.take(np.sort(np.random.default_rng(seed).permutation(len(data))[:n]))
    features, values = list(data.features), data.values.copy()
    for j, feature in enumerate(features):
        if feature.levels is not None:
            known = ~np.isnan(values[j])
            codes, values[j, known] = np.unique(values[j, known], return_inverse=True)
            features[j] = replace(feature, levels=tuple(feature.levels[int(code)] for code in codes))
    return replace(data, features=tuple(features), values=values)


def _column_score(stump: _Stump, data: Dataset, folds: Folds) -> ColumnScore:
    tree = stump.learn(data, GREEDY)
    errors = row_errors(data, data.y, cross_predict(stump, data, folds).decisions)
    decrease = float(tree.impurity_decreases[0])
    if decrease <= TOLERANCE * tree.totals[0]:
        decrease = 0.0
    name, gain = data.features[0].name, decrease / len(data)
    return ColumnScore(name, tree.n_leaves, gain, mean_error(tree, data), float(errors.mean()))
