"""What a coalition is worth, as arithmetic: on the trees, or by asking the model about changed rows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from operator import mul
from typing import NamedTuple

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.explain.ensemble_nodes import carried, sum_term
from engine.explain.ensemble_votes import as_fraction
from engine.explain.shapley.branches import Branches
from engine.explain.shapley.coalitions import Coalition, Game
from engine.explain.shapley.substitution import Substitution
from engine.terms import Form, Term, number, total
from engine.tree_sum import Scale, TreeSum

MOST_ENDS = 5  # that are written out
_MOST_FACTORS, _LARGEST_DENOMINATOR = 4, 50


class End(NamedTuple):
    """A node where a part of the case ends."""

    node: int
    share: Term  # the product of the parts that took each branch on the way
    value: float


class Descent(NamedTuple):
    """The case in one tree, with some of its features unknown."""

    reached: list[int]
    ends: list[End]  # those that add most
    others: int  # the number of further ends
    expected: Term  # Σ share · value


class TreeGame(Game):
    """At a split on an unknown feature, the case is shared among the branches as the training rows were."""

    def __init__(self, model: TreeSum, case: Floats, output: int, players: Sequence[int]) -> None:
        super().__init__(players)
        self.start, self._output, self._scale = float(model.start[output]), output, model.scale
        # Of a booster's trees for several classes, those for this one.
        own = [k for k, addend in enumerate(model.addends) if addend.values[:, output].any()]
        self.numbers = own or [0]
        self.addends = [model.addends[k] for k in self.numbers]
        self._branches = Branches([addend._replace(factor=1.0) for addend in self.addends])
        self._taken = self._branches.taken(model.as_seen(case[:, None]))[:, 0]

    @property
    def is_one_tree(self) -> bool:
        """Whether the output is the tree's own value."""
        return not self.start and [addend.factor for addend in self.addends] == [1]

    @property
    def are_votes(self) -> bool:
        """Whether its trees name classes, and yet add up to a score."""
        return self._scale is not Scale.PROBABILITY and bool(self.addends[0].tree.classes)

    def _parts(self, known: Coalition) -> Floats:
        return np.where(np.isin(self._branches.features, known), self._taken, self._branches.shares)

    def work_out(self, known: Coalition) -> Term:
        if self.is_one_tree:
            return self.descent(known).expected
        amounts = self._branches.reach(self._parts(known)) * self._branches.worth[:, self._output]
        expected = np.add.reduceat(amounts, self._branches.roots)
        factors = np.array([addend.factor for addend in self.addends])
        if np.ptp(factors):
            added = sum_term(expected, factors)
        else:
            added = as_fraction(factors[0]) * sum_term(expected)
        return number(self.start) + added if self.start else added

    def descent(self, known: Coalition) -> Descent:
        """Through the first tree."""
        tree, values = self.addends[0].tree, self.addends[0].values[:, self._output]
        reach = self._branches.reach(self._parts(known))[: len(tree.nodes)]
        staying = reach - np.bincount(tree.parents[1:], reach[1:], len(reach))
        stops = np.flatnonzero(staying > TOLERANCE * reach)
        order = np.lexsort((-staying[stops], -np.abs(staying * values)[stops]))
        largest = np.sort(stops[order[:MOST_ENDS]])
        ends = [End(node, self._share(node, known, staying[node]), values[node]) for node in largest.tolist()]
        products = [_short(end.share) * number(end.value) for end in ends]
        if len(rest := np.setdiff1d(stops, largest)):
            products.append(Term(Form.OMITTED, float(staying[rest] @ values[rest])))
        return Descent(reach.nonzero()[0].tolist(), ends, len(rest), total(products))

    def _share(self, node: int, known: Coalition, staying: float) -> Term:
        branches, tree = self._branches, self.addends[0].tree
        parts, factors = self._parts(known), []
        for step in tree.lineage(node)[1:]:
            whole = branches.family_cover[tree.parents[step]]
            if parts[step] < 1 and whole and branches.features[step] not in known:
                factors.append(number(round(branches.cover[step], 9)) / number(round(whole, 9)))
            elif parts[step] < 1:
                factors.append(as_fraction(parts[step]))
        product = reduce(mul, factors) if factors else Term(Form.RESULT, Fraction(1))
        is_all = abs(float(product.value) - staying) <= TOLERANCE * staying
        return product if is_all and len(factors) <= _MOST_FACTORS else carried(as_fraction(staying))


def _short(share: Term) -> Term:
    """A simple fraction, or else a decimal."""
    is_simple = isinstance(share.value, Fraction) and share.value.denominator <= _LARGEST_DENOMINATOR
    return share.result if is_simple else carried(share)


class RowGame(Game):
    """Some training rows stand in for what is unknown."""

    def __init__(self, substitution: Substitution, case: Floats, output: int) -> None:
        super().__init__(substitution.features)
        self.substitution, self._case, self._output = substitution, case, output

    def predictions(self, known: Coalition) -> Floats:
        """For each of the rows, once it has the case's values of those features."""
        mask = np.isin(self.players, known)[:, None, None]
        return self.substitution.predictions(self._case, mask)[0, :, self._output]

    def work_out(self, known: Coalition) -> Term:
        predictions = self.predictions(known)
        return sum_term(predictions) / number(len(predictions))
