"""Tuning: a method's errors for each combination of some settings' values, and which of them to choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from engine.arrays import TOLERANCE, Bools, Floats, Ints
from engine.dataset import Dataset
from engine.evaluation.cross_validation import Folds, each_fold
from engine.jobs import in_turn
from engine.model import Ensemble, Method, Model
from engine.predictor import row_errors
from engine.splits import GREEDY
from engine.terms import Term, number, total
from engine.tree import Tree

Cell = dict[str, float]  # a value for each setting


@dataclass(frozen=True)
class Grid:
    """A method, with the values to try for some of its settings. The first setting's change fastest."""

    method: Method
    names: tuple[str, ...]
    values: tuple[tuple[float, ...], ...]

    @cached_property
    def cells(self) -> list[Cell]:
        combinations = product(*reversed(self.values))
        return [dict(zip(self.names, reversed(each), strict=True)) for each in combinations]

    def method_of(self, cell: int) -> Method:
        return replace(self.method, **self.cells[cell])  # type: ignore[type-var]

    @cached_property
    def fits(self) -> dict[int, list[int]]:
        """The cells whose models must be fitted, each with all those that are read from its model."""
        families: dict[object, list[int]] = {}
        for at, cell in enumerate(self.cells):
            nested = self.method_of(at).nested_setting
            others = tuple(value for name, value in cell.items() if name != nested)
            families.setdefault((nested, others), []).append(at)
        return {max(cells, key=lambda at: [*self.cells[at].values()]): cells for cells in families.values()}


@dataclass(frozen=True, eq=False)
class Trials:
    """Each array is (cell, fold). An error is a row's mistake, its loss or its squared error."""

    leaves: Floats
    training: Floats  # the mean error on the rows that the model learnt from
    held_out: Floats  # the sum of the errors on the rows that it did not
    sizes: Ints  # of each fold

    @cached_property
    def errors(self) -> Floats:
        """The mean of the folds' errors, as GridSearchCV takes it."""
        return (self.held_out / self.sizes).mean(axis=1)

    @cached_property
    def standard_errors(self) -> Floats:
        """s / √k, where s is the standard deviation of the k folds' errors."""
        scale = self.errors.max() or 1  # a squared error is squared again, which could overflow
        return scale * (self.held_out / self.sizes / scale).std(axis=1, ddof=1) / np.sqrt(len(self.sizes))

    @cached_property
    def training_errors(self) -> Floats:
        return self.training.mean(axis=1)

    @cached_property
    def mean_leaves(self) -> Floats:
        return self.leaves.mean(axis=1)

    @cached_property
    def tied(self) -> Bools:
        """The cells with the least error."""
        return self._within(float(self.errors.min()))

    @cached_property
    def winner(self) -> int:
        return self._smallest(self.tied)

    @property
    def limit(self) -> float:
        """The least error plus its standard error."""
        return float(self.errors[self.winner] + self.standard_errors[self.winner])

    @cached_property
    def one_standard_error(self) -> int:
        """The smallest model whose error is within that limit."""
        return self._smallest(self._within(self.limit))

    def _within(self, limit: float) -> Bools:
        return self.errors <= limit * (1 + TOLERANCE)

    def _smallest(self, among: Bools) -> int:
        """By leaves; of those that are equally small, the first with the least error."""
        leaves = np.where(among, self.mean_leaves, np.inf)
        errors = np.where(leaves == leaves.min(), self.errors, np.inf)
        return int((errors <= errors.min() * (1 + TOLERANCE)).argmax())

    def fold_terms(self, cell: int) -> list[Term]:
        pairs = zip(self.held_out[cell].tolist(), self.sizes.tolist(), strict=True)
        return [number(errors) / number(rows) for errors, rows in pairs]

    def mean_term(self, cell: int) -> Term:
        return total(number(float(term.value)) for term in self.fold_terms(cell)) / number(len(self.sizes))


def cross_validate(grid: Grid, data: Dataset, folds: Folds) -> Trials:
    scores = each_fold(data, folds, lambda training, held: _scores(grid, training, data.take(held)))
    return _trials(scores, np.unique(folds.numbers, return_counts=True)[1])


def on_test_set(grid: Grid, train: Dataset, test: Dataset) -> Trials:
    """The test set as the only fold. It is for looking at: a value that it chose would leave no test."""
    return _trials([_scores(grid, train, test)], np.array([len(test)]))


def _trials(scores: Sequence[Floats], sizes: Ints) -> Trials:
    leaves, training, held_out = np.transpose(scores)
    return Trials(leaves, training, held_out, sizes)


def _scores(grid: Grid, training: Dataset, held: Dataset) -> Floats:
    """For each cell: its model's leaves, its mean training error, and the sum of its errors on `held`."""
    scores = np.zeros((len(grid.cells), 3))
    values, truth = np.hstack([training.values, held.values]), np.append(training.y, held.y).astype(float)

    def score(largest: int) -> None:
        method, cells = grid.method_of(largest), grid.fits[largest]
        model, nested = method.learn(training, GREEDY), method.nested_setting
        if nested in grid.names:
            cells = sorted(cells, key=lambda cell: grid.cells[cell][nested])
            stages = _stages(model, [int(grid.cells[cell][nested]) for cell in cells], values)
        else:
            stages = iter([(model.n_leaves, model.answers(values))] * len(cells))
        for cell, (leaves, answers) in zip(cells, stages, strict=True):
            errors = row_errors(training, truth, answers, model.loss)
            scores[cell] = leaves, errors[: len(training)].mean(), errors[len(training) :].sum()

    for _done in in_turn(score, list(grid.fits)):
        pass
    return scores


Stages = Iterator[tuple[int, Floats | Ints]]  # each one's leaves, and its answers


def _stages(model: Model, sizes: list[int], values: Floats) -> Stages:
    """The smaller models that this one holds, by rising size."""
    return _depths(model, sizes, values) if isinstance(model, Tree) else _rounds(model, sizes, values)


def _depths(tree: Tree, depths: list[int], values: Floats) -> Stages:
    for depth in depths:
        top = tree.collapse(np.flatnonzero(tree.depths == depth))
        yield top.n_leaves, top.answers(values)


def _rounds(model: Ensemble, counts: list[int], values: Floats) -> Stages:
    """A model that ended early stays as it is for any more rounds."""
    leaves, waiting = 0, counts[::-1]
    for stage, answers in enumerate(model.staged_answers(values)):
        leaves += sum(member.n_leaves for member in model.members_of(stage))
        while waiting and waiting[-1] == stage + 1:
            waiting.pop()
            yield leaves, answers
    for _count in waiting:
        yield leaves, answers
