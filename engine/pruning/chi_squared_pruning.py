"""Chi-squared pruning: from the leaves up, a split whose children are all leaves goes unless significant."""

from dataclasses import dataclass

from scipy.special import chdtri

from engine.arrays import Floats
from engine.pruning.chi_squared import ChiQuantity, ChiSquared
from engine.pruning.decisions import Cuts, Decision, Outcome, Pruning
from engine.terms import Form, Line, Named, Term
from engine.tree import Tree


@dataclass(frozen=True, eq=False)
class ChiDecision(Decision):
    counts: Floats  # (branch, class)
    level: float

    @property
    def test(self) -> ChiSquared:
        return ChiSquared.of_counts(self.counts)

    @property
    def critical(self) -> float:
        return float(chdtri(self.test.degrees, self.level))

    @property
    def compared(self) -> dict[Named, float]:
        if not self.test.degrees:
            return {}
        return {ChiQuantity.STATISTIC: self.test.statistic, ChiQuantity.CRITICAL: self.critical}

    def working(self) -> list[Line]:
        lines = self.test.working()[:2]
        return lines and [*lines, Line(ChiQuantity.CRITICAL, Term(Form.RESULT, self.critical))]


@dataclass(frozen=True)
class Untested(Decision):
    """A split under it was kept."""

    @property
    def compared(self) -> dict[Named, float]:
        return {}

    def working(self) -> list[Line]:
        return []


def chi_squared_pruning(tree: Tree, level: float) -> Pruning:
    grown = tree.grown
    is_leaf = grown.is_leaf.copy()

    def judge(node: int) -> Decision:
        children = list(grown.children[node])
        if not is_leaf[children].all():
            return Untested(node, Outcome.KEPT)
        counts = grown.nodes.contents.class_counts[children]
        test = ChiSquared.of_counts(counts)
        is_leaf[node] = not test.degrees or test.p_value > level
        return ChiDecision(node, Outcome.LEAF if is_leaf[node] else Outcome.KEPT, counts, level)

    return Cuts(grown, judge)
