"""The errors of a run of models, all in one measure, so that they can share an axis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.ensembles.early_stopping import Validated, mean_loss
from engine.ensembles.forest import Forest
from engine.evaluation.cross_validation import ValidatedPath
from engine.evaluation.errors import mean_error, staged_errors
from engine.model import Ensemble
from engine.predictor import row_errors
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.tree import Tree


class ErrorMeasure(Enum):
    RATE = auto()
    WEIGHTED_RATE = auto()  # each row counts by its class's weight or prior
    LOSS = auto()
    SQUARED = auto()
    LOG_LOSS = auto()


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """Each array has an entry for each model."""

    measure: ErrorMeasure
    sizes: Ints  # leaves, or the members of an ensemble
    training: Floats
    test: Floats | None = None
    validated: ValidatedPath | None = None
    out_of_bag: Floats | None = None  # NaN until some row has been left out
    single: float | None = None  # one tree's error on the test set or, without one, on the training set
    validation: Floats | None = None  # on the training rows that a booster set aside

    def overfits(self, at: int) -> bool:
        """Whether a smaller model does worse on the training set and better on the test set."""
        if self.test is None:
            return False
        test, training = self._rank(self.test), self._rank(self.training)
        return bool(((self.sizes < self.sizes[at]) & (test < test[at]) & (training > training[at])).any())

    @staticmethod
    def _rank(errors: Floats) -> Floats:
        """Running sums leave noise, which must not break a tie."""
        return (errors / (errors.max() or 1)).round(11)


def _measure(data: Dataset, loss: Floats | None, weighted: bool = False) -> ErrorMeasure:
    if data.regression:
        return ErrorMeasure.SQUARED
    if loss is not None:
        return ErrorMeasure.LOSS
    return ErrorMeasure.WEIGHTED_RATE if weighted else ErrorMeasure.RATE


def _path_loss(path: PruningPath) -> Floats | None:
    return path.tree.loss if path.risk is Risk.LOSS else None


def path_measure(path: PruningPath, validated: ValidatedPath | None) -> ErrorMeasure:
    return _measure(path.tree.data, _path_loss(path), bool(validated and validated.weighted))


def growth_curves(tree: Tree, splits: Sequence[int], test: Dataset) -> ErrorCurves:
    """For the root alone, then after each split."""
    leaves = np.append(1, tree.n_children[np.asarray(splits, dtype=np.intp)] - 1).cumsum()
    errors = _on_both(lambda rows: staged_errors(tree, splits, rows, tree.loss) / len(rows), tree.data, test)
    return ErrorCurves(_measure(tree.data, tree.loss), leaves, *errors)


def path_curves(path: PruningPath, test: Dataset, validated: ValidatedPath | None = None) -> ErrorCurves:
    """For each step, in the measure that cross-validation uses."""
    tree, (splits, kept) = path.tree, path.splits()

    def errors(rows: Dataset) -> Floats:
        weights = _class_weights(tree, rows) if validated and validated.weighted else np.ones(len(rows))
        return staged_errors(tree, splits, rows, _path_loss(path), weights)[kept] / (weights.sum() or 1)

    return ErrorCurves(
        path_measure(path, validated), path.n_leaves, *_on_both(errors, tree.data, test), validated
    )


def vote_curves(model: Ensemble, test: Dataset) -> ErrorCurves:
    """After each member is added."""

    def errors(rows: Dataset) -> Floats:
        stages = model.staged_answers(rows.values)
        return np.array([row_errors(rows, rows.y, answers, model.loss).mean() for answers in stages])

    training, on_test = _on_both(errors, model.data, test)
    return ErrorCurves(_measure(model.data, model.loss), np.arange(1, len(training) + 1), training, on_test)


def round_curves(model: Ensemble, test: Dataset, single: Tree | None) -> ErrorCurves:
    """The same with a forest's out-of-bag errors, and one tree's error to compare."""
    rows = test if len(test) else model.data
    return replace(
        vote_curves(model, test),
        out_of_bag=model.oob_errors if isinstance(model, Forest) and model.oob_errors[-1] >= 0 else None,
        single=None if single is None else mean_error(single, rows),
    )


def stopping_curves(model: Validated) -> ErrorCurves:
    """The loss that decided when to stop. The training loss is NaN for the rounds that were not kept."""
    data, training = model.data, np.full(len(model.losses), np.nan)
    training[: len(model.rounds)] = [mean_loss(each, data) for each in model.staged_estimates(data.values)]
    measure = ErrorMeasure.SQUARED if data.regression else ErrorMeasure.LOG_LOSS
    return ErrorCurves(measure, np.arange(1, len(training) + 1), training, validation=model.losses)


def _on_both(
    errors: Callable[[Dataset], Floats], training: Dataset, test: Dataset
) -> tuple[Floats, Floats | None]:
    return errors(training), errors(test) if len(test) else None


def _class_weights(tree: Tree, rows: Dataset) -> Floats:
    """What each row counts for in the tree's risk. A class that training never saw counts for 1."""
    counts = tree.data.class_totals((tree.data.weights > 0).astype(float))
    by_class = np.append(tree.nodes[0].weighted_counts / np.maximum(counts, 1), 1)
    return by_class[rows.y.astype(np.intp)]
