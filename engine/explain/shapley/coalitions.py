"""Shapley values by their definition: each coalition's worth, each marginal contribution, and their sum."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb, factorial
from typing import NamedTuple

from engine.explain.ensemble_nodes import carried
from engine.terms import Term, number, total

Coalition = tuple[int, ...]  # the features that are known, in the table's order


def shapley_weight(size: int, players: int) -> Fraction:
    """Of a coalition of `size` others: |S|! (n − |S| − 1)! / n!."""
    return Fraction(1, players * comb(players - 1, size))


def coalitions_of(players: Sequence[int]) -> list[Coalition]:
    """The smallest first."""
    return [each for size in range(len(players) + 1) for each in combinations(players, size)]


class Contribution(NamedTuple):
    """What a feature adds to one coalition of the others."""

    without: Coalition
    joined: Coalition
    change: Term
    orders: int  # in which just those features come before it,
    all_orders: int  # out of these

    @property
    def weight(self) -> Term:
        return number(self.orders) / number(self.all_orders)


class Game(ABC):
    """One case and one output. The players are the features that the model asks about."""

    def __init__(self, players: Sequence[int]) -> None:
        self.players = tuple(players)

    @abstractmethod
    def work_out(self, known: Coalition) -> Term:
        """The output to expect when only these features of the case are known."""

    @cached_property
    def worth(self) -> dict[Coalition, Term]:
        return {known: self.work_out(known) for known in coalitions_of(self.players)}

    def contributions(self, feature: int) -> list[Contribution]:
        count, found = len(self.players), []
        for without in coalitions_of([other for other in self.players if other != feature]):
            joined = tuple(sorted((*without, feature)))
            change = carried(self.worth[joined]) - carried(self.worth[without])
            orders = int(shapley_weight(len(without), count) * factorial(count))
            found.append(Contribution(without, joined, change, orders, factorial(count)))
        return found

    def shapley(self, feature: int) -> Term:
        return total(each.weight.result * carried(each.change) for each in self.contributions(feature))

    def written_out(self, feature: int) -> Term:
        """The same, with each contribution as the difference that it is."""
        return total(each.weight.result * each.change for each in self.contributions(feature))
