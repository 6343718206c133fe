"""The arithmetic of the ensembles that vote: AdaBoost's weights, and a forest's votes and means."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.ensembles.adaboost import AdaRound
from engine.ensembles.forest import Forest
from engine.explain.ensemble_nodes import sum_term
from engine.fitted.voting import MedianRound
from engine.terms import Form, Term, number
from engine.tree import Tree

_LARGEST_DENOMINATOR = 1000


def as_fraction(value: float) -> Term:
    """A weight or a share, as the short fraction that it is but for rounding. Otherwise a decimal."""
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR) if math.isfinite(value) else value
    return Term(Form.RESULT, near if math.isclose(near, value, rel_tol=1e-13) else float(value))


def error_term(made: AdaRound) -> Term:
    """ε: the weights of the wrong rows."""
    return sum_term(made.weights[made.wrong], written=as_fraction)


def alpha_term(made: AdaRound) -> Term:
    """rate · (ln((1 − ε)/ε) + ln(K − 1)), without the parts that change nothing."""
    if not made.error:
        return number(made.alpha)
    error, n_classes = number(made.error), len(made.tree.classes)
    say = ((number(1) - error) / error).log(math.e)
    if n_classes > 2:
        say += number(n_classes - 1).log(math.e)
    return say if made.learning_rate == 1 else number(made.learning_rate) * say


def textbook_alpha_term(made: AdaRound) -> Term:
    return number(1) / number(2) * number(made.alpha)


@dataclass(frozen=True, eq=False)
class Reweighting:
    made: AdaRound

    @property
    def factor(self) -> Term:
        """e^α, which is often a short fraction."""
        power = number(self.made.alpha).exp()
        return Term(power.form, as_fraction(float(power.value)).value, power.parts)

    @property
    def total(self) -> Term:
        """Z: all the weights, once the wrong rows' have grown."""
        error = as_fraction(self.made.error)
        return number(1) - error + error * self.factor.result

    def weight(self, row: int) -> Term:
        old = as_fraction(self.made.weights[row])
        raised, whole = old * self.factor.result if self.made.wrong[row] else old, self.total.result
        if isinstance(whole.value, Fraction):  # a fraction of fractions is hard to read
            return raised * (number(1) / whole).result
        return raised / whole


def says(rounds: Sequence[AdaRound], values: Floats) -> Floats:
    """(round, row, class): a tree's α under the class that it names, and 0 under the others."""
    classes = np.arange(len(rounds[0].tree.classes))
    return np.array([each.alpha * (each.tree.answers(values)[:, None] == classes) for each in rounds])


def left_out_term(n_rows: int, draws: int) -> Term:
    """(1 − 1/n)^m: the chance that m draws with replacement all miss a row."""
    return number((1 - 1 / n_rows) ** draws)


def estimates_of(trees: Sequence[Tree], values: Floats) -> Floats:
    """(tree, row, class)."""
    return np.array([tree.estimate(values) for tree in trees])


def leaders(merits: Floats) -> list[int]:
    """The classes that tie for the most. The first is the answer."""
    return np.flatnonzero(merits >= merits.max() - TOLERANCE * abs(merits.max())).tolist()


@dataclass(frozen=True, eq=False)
class Poll:
    """What some trees say of one row."""

    estimates: Floats  # (tree, class); in regression, (tree, 1)

    @property
    def answers(self) -> Ints:
        return np.array([first_best(each) for each in self.estimates])

    @property
    def votes(self) -> Ints:
        return np.bincount(self.answers, minlength=self.estimates.shape[1])

    @property
    def means(self) -> Floats:
        return self.estimates.mean(axis=0)

    def mean(self, code: int = 0) -> Term:
        return sum_term(self.estimates[:, code]) / number(len(self.estimates))

    @property
    def by_vote(self) -> list[int]:
        return leaders(self.votes.astype(float))

    @property
    def by_mean(self) -> list[int]:
        return leaders(self.means)


def samples_rows(forest: Forest) -> bool:
    """If not, every tree learns from every row, once."""
    return any((draws != (forest.data.weights > 0)).any() for draws in forest.draws)


def median_round_terms(made: MedianRound) -> tuple[Term, Term]:
    """Of AdaBoost.R2: ε = Σ w · loss, and α."""
    error = number(made.error)
    if not 0 < made.error < 0.5:
        return sum_term(made.losses, made.weights), number(made.alpha)
    say = ((number(1) - error) / error).log(math.e)
    return sum_term(made.losses, made.weights), say if made.learning_rate == 1 else number(
        made.learning_rate
    ) * say
