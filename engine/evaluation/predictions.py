"""A model's answers for some rows, beside the truth and beside the answer that asks no question."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import TOLERANCE, Bools, Floats, Ints
from engine.dataset import Dataset
from engine.evaluation.cross_validation import Predictions
from engine.evaluation.metrics import Confusion, Roc, Statistics, baseline, regression_errors, roc
from engine.model import Ensemble, Model
from engine.predictor import row_errors


def predict(model: Model, values: Floats) -> Predictions:
    return Predictions(model.probabilities(values), model.answers(values))


@dataclass(frozen=True, eq=False)
class Evaluation:
    train: Dataset
    truth: Floats | Ints
    predictions: Predictions
    loss: Floats | None = None  # what each mistake costs, if not all cost the same

    @classmethod
    def where_known(
        cls, train: Dataset, truth: Floats, predictions: Predictions, loss: Floats | None = None
    ) -> "Evaluation":
        known = ~np.isnan(truth)
        kept = Predictions(predictions.estimates[known], predictions.decisions[known])
        return cls(train, truth[known], kept, loss)

    def __len__(self) -> int:
        return len(self.truth)

    @cached_property
    def usual(self) -> float:
        """The training rows' mean, or their commonest class; with a loss matrix, the cheapest one."""
        return baseline(self.train, self.loss)

    @cached_property
    def baseline(self) -> "Evaluation":
        """The same rows, all given that answer."""
        estimates = np.zeros_like(self.predictions.estimates)
        return replace(self, predictions=Predictions(estimates, np.full(len(self), self.usual)))

    @cached_property
    def error(self) -> float:
        """The share of the rows that are misclassified, or the mean squared error."""
        return float(row_errors(self.train, self.truth, self.predictions.decisions).mean())

    @cached_property
    def mean_loss(self) -> float:
        """The error, with each mistake at its cost."""
        return float(row_errors(self.train, self.truth, self.predictions.decisions, self.loss).mean())

    @property
    def beats_baseline(self) -> bool:
        return self.mean_loss < self.baseline.mean_loss * (1 - TOLERANCE)

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.truth, self.predictions.decisions, len(self.train.classes))

    @cached_property
    def overall(self) -> Statistics:
        if self.train.regression:
            return regression_errors(self.truth, self.predictions.decisions)
        return self.confusion.overall()

    def roc(self, positive: int) -> Roc | None:
        return roc(self.truth == positive, self.predictions.estimates[:, positive])

    def at_point(self, positive: int, curve: Roc, point: int) -> Confusion:
        """The matrix behind a point of the curve: the positive class first, and then all the others."""
        is_positive: Bools = self.truth == positive
        positives, negatives = int(is_positive.sum()), int((~is_positive).sum())
        found = round(curve.true_positive_rates[point] * positives)
        alarms = round(curve.false_positive_rates[point] * negatives)
        return Confusion(np.array([[found, positives - found], [alarms, negatives - alarms]]))


def usual_positive(data: Dataset) -> int:
    """Of two classes in alphabetical order, the second, as 1 is of 0 and 1; otherwise the first."""
    return int(len(data.classes) == 2 and str(data.classes[0]) < str(data.classes[1]))


def by_importance(shares: Floats) -> tuple[list[int], list[int]]:
    """The features from the most important down, and those that share the first place."""
    order = np.argsort(-shares.round(12), kind="stable").tolist()
    return order, [feature for feature in order if shares[feature] >= shares.max() - TOLERANCE]


def uses_surrogates(model: Model) -> bool:
    return any(tree.has_surrogates.any() for tree in model.trees)


def uses_rules(model: Model) -> bool:
    """Whether it predicts with rules that were made from its trees, and not with the trees themselves."""
    return isinstance(model, Ensemble) and (not model.members or uses_rules(model.members[0]))
