"""Three answers to "which features matter?", with their arithmetic, and a column of noise to try them on."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints, as_shares
from engine.dataset import Dataset, Feature
from engine.ensembles.forest import Forest
from engine.evaluation.cross_validation import Folds, fold_models
from engine.evaluation.permutation import Answers, Shuffled, shuffle
from engine.evaluation.sampling import sampled_rows
from engine.explain.decision_path import asked_features
from engine.explain.ensemble_nodes import sum_term
from engine.explain.shapley.values import Explainer
from engine.importance import Importance
from engine.model import Method, Model
from engine.terms import Term, number
from engine.tree import Tree

_PREDICTIONS = 2_000_000  # rows × trees, over all the shuffles
_MOST_SHUFFLES = 10
_NODE_VISITS = 20_000_000  # rows × nodes, for the Shapley values
_FEWEST_ROWS, _MOST_ROWS, _MOST_ASKED = 20, 1000, 40
_NOISE_LEVELS = tuple("abcdefgh")


def importance_kinds(model: Model) -> tuple[Importance, ...]:
    return (Importance.IMPURITY,) if isinstance(model, Tree) else model.importance_kinds


@dataclass(frozen=True, eq=False)
class BySplits:
    kind: Importance
    credits: Floats

    @classmethod
    def of(cls, model: Model, kind: Importance) -> "BySplits":
        return cls(kind, model.credits if isinstance(model, Tree) else model.credits(kind))

    @property
    def values(self) -> Floats:
        return as_shares(self.credits)

    def working(self, feature: int) -> Term:
        return number(self.credits[feature]) / number(self.credits.sum())


class Unseen(Enum):
    """Rows that the model did not learn from."""

    TEST = auto()
    TABLE = auto()  # a given tree learnt from none
    OUT_OF_BAG = auto()
    FOLDS = auto()


@dataclass(frozen=True, eq=False)
class ByShuffling:
    errors: Shuffled
    unseen: Unseen
    rows: int  # that were used,
    available: int  # out of these
    repeats: int

    @classmethod
    def on_rows(cls, model: Model, rows: Dataset, unseen: Unseen) -> "ByShuffling":
        most, repeats = _shuffling_plan(model, len(rows))
        sample = rows.take(sampled_rows(rows, most))
        errors = _shuffled(model.answers, sample, [model], repeats)
        return cls(errors, unseen, len(sample), len(rows), repeats)

    @classmethod
    def out_of_bag(cls, model: Model) -> "ByShuffling":
        """Of a model that `leaves_rows_out`. Each tree shuffles its own, once."""
        assert isinstance(model, Forest)
        most, _repeats = _shuffling_plan(model, len(model.data))
        rows = sampled_rows(model.data, most)
        return cls(model.shuffled_out_of_bag(rows), Unseen.OUT_OF_BAG, len(rows), len(model.data), 1)

    @classmethod
    def in_folds(cls, model: Model, method: Method, data: Dataset, folds: Folds) -> "ByShuffling":
        """A value may come from a row of any fold, so that even a fold of one row can be shuffled."""
        most, repeats = _shuffling_plan(model, len(data))
        models, rows = fold_models(method, data, folds), sampled_rows(data, most)

        def answers(values: Floats) -> Floats | Ints:
            numbers = np.resize(folds.numbers[rows], values.shape[1])
            found = np.zeros(len(numbers))
            for fold, own in models.items():
                found[numbers == fold] = own.answers(values[:, numbers == fold])
            return found

        errors = _shuffled(answers, data.take(rows), list(models.values()), repeats)
        return cls(errors, Unseen.FOLDS, len(rows), len(data), repeats)

    @property
    def values(self) -> Floats:
        return self.errors.rises

    def working(self, feature: int) -> Term:
        after = self.errors.after[feature] if self.values[feature] else self.errors.before
        return number(after) - number(self.errors.before)


def leaves_rows_out(model: Model) -> bool:
    return isinstance(model, Forest) and any(len(model.out_of_bag(tree)) for tree in range(len(model.trees)))


def _shuffling_plan(model: Model, rows: int) -> tuple[int, int]:
    """The most rows to use, and how often to shuffle each feature."""
    affordable = _PREDICTIONS // (len(model.trees) * max(len(asked_features(model)), 1))
    most = max(min(affordable, 5 * _MOST_ROWS), 5 * _FEWEST_ROWS)
    return most, min(max(most // rows, 1), _MOST_SHUFFLES)


def _shuffled(answers: Answers, rows: Dataset, models: list[Model], repeats: int) -> Shuffled:
    features = sorted({feature for model in models for feature in asked_features(model)})
    return shuffle(answers, rows, features, np.random.default_rng(0), repeats, models[0].loss)


@dataclass(frozen=True, eq=False)
class ByShapley:
    sizes: Floats  # (row, feature): each value without its sign, averaged over the outputs
    available: int  # rows

    @classmethod
    def of(cls, explainer: Explainer) -> "ByShapley":
        data, nodes = explainer.model.data, sum(len(tree.nodes) for tree in explainer.model.trees)
        most = min(max(_NODE_VISITS // nodes, _FEWEST_ROWS), _MOST_ROWS)
        rows = data.values[:, sampled_rows(data, most)]
        if np.count_nonzero(~explainer.by_trees(rows)) > _MOST_ASKED:
            rows = data.values[:, sampled_rows(data, _MOST_ASKED)]
        sizes = np.abs(explainer.shapley(rows).values).mean(axis=2)
        return cls(np.where(sizes > TOLERANCE * sizes.max(), sizes, 0), int(np.count_nonzero(data.weights)))

    @property
    def values(self) -> Floats:
        return self.sizes.mean(axis=0)

    def working(self, feature: int) -> Term:
        return sum_term(self.sizes[:, feature]) / number(len(self.sizes))


def rank_of(values: Floats, feature: int) -> int:
    """From 1. Those that tie share the better place."""
    return 1 + int(np.count_nonzero(values > values[feature] + TOLERANCE * np.abs(values).max()))


def with_noise(data: Dataset, name: str, seed: list[int]) -> Dataset:
    """One more feature, last, of random numbers. A table of categories alone gets random letters."""
    taken, random = {feature.name for feature in data.features}, np.random.default_rng(seed)
    name = next(own for own in (name + "′" * primes for primes in count()) if own not in taken)
    if any(feature.numeric for feature in data.features):
        feature, values = Feature(name), random.random(len(data)).round(3)
    else:
        feature, values = (
            Feature(name, _NOISE_LEVELS),
            np.floor(random.random(len(data)) * len(_NOISE_LEVELS)),
        )
    return replace(data, features=(*data.features, feature), values=np.vstack([data.values, values]))
