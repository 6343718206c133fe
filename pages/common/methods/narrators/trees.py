"""The narrators of the methods that grow a single tree."""

from dataclasses import replace

from engine.explain.replay import Step
from engine.explain.working import average_term
from engine.methods.cart import CartGrower
from engine.methods.hunt import HuntGrower
from engine.methods.id3 import ID3Grower
from engine.methods.quinlan.c45 import C45Grower
from engine.methods.quinlan.c50_grower import C50Grower
from engine.methods.rpart.grower import RpartGrower
from pages.common.locale import N_, _
from pages.common.scenes.limits import RowLimit, WeightLimit
from pages.common.scenes.narration import narrates
from pages.common.scenes.scoring import ScoreNarrator
from pages.common.scenes.telling import Telling
from pages.common.wording.formulas import Formula, abridged

narrates(ID3Grower, RpartGrower)(ScoreNarrator)


@narrates(CartGrower)
class CartNarrator(ScoreNarrator):
    grower: CartGrower

    @property
    def limit(self) -> RowLimit:
        return (
            WeightLimit(self.grower.min_leaf, self.grower.min_weight)
            if self.grower.min_weight
            else RowLimit()
        )


@narrates(HuntGrower)
class HuntNarrator(ScoreNarrator):
    def node(self, step: Step) -> Telling:
        told = super().node(step)
        if self.is_users(step.node):
            return told
        case = _(
            "Hunt's case “split”: the classes are mixed, so the next feature in the order divides the rows."
        )
        return replace(told, remarks=[*told.remarks, case])

    def comparison_working(self, node: int) -> list[Formula]:
        """No score chooses the feature."""
        return []


@narrates(C45Grower, C50Grower)
class QuinlanNarrator(ScoreNarrator):
    """A feature's split is chosen by its gain, and only the features are compared by their ratio."""

    compares_features = True
    other_thresholds = N_(
        "Sort the rows by {feature} and split between neighbouring values. "
        "The threshold is a value from the table, not the midpoint."
    )

    def comparison_working(self, node: int) -> list[Formula]:
        gains, working = self.replay.record(node).search_result.averaged, super().comparison_working(node)
        if len(gains) < 2:
            return working
        return [
            Formula(_("Average information gain, after any penalty"), abridged(average_term(gains))),
            *working,
        ]
