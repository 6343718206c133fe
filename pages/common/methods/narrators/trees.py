"""The narrators of the methods that grow a single tree."""

from dataclasses import replace

from engine.candidates import Plan
from engine.explain.methods import choices_paid_for
from engine.explain.replay import Step
from engine.explain.working import average_term
from engine.methods.cart import CartGrower
from engine.methods.hunt import HuntGrower
from engine.methods.id3 import ID3Grower
from engine.methods.quinlan.c45 import C45Grower
from engine.methods.quinlan.c50_grower import C50Grower
from engine.methods.rpart.grower import RpartGrower
from engine.record import ScoredSplit, ScoredSplits
from engine.splits import Split, Threshold
from pages.common.locale import N_, _
from pages.common.scenes.limits import RowLimit, WeightLimit
from pages.common.scenes.narration import narrates
from pages.common.scenes.scoring import ScoreNarrator
from pages.common.scenes.telling import Telling
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import rows_text, value_text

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


def _on_allowed(found: ScoredSplits) -> list[str]:
    """Why the penalty's m is less than the number of thresholds."""
    allowed = int(found.allowed.sum())
    if found.plan is not Plan.CUTS or allowed in (0, len(found)):
        return []
    remark = _(
        "A branch needs {rows}, which rules out {barred} of the {n} candidates. "
        "The penalty counts only the others: {n} − {barred} = {allowed}."
    )
    barred = len(found) - allowed
    return [remark.format(rows=rows_text(found.minimum), barred=barred, n=len(found), allowed=allowed)]


@narrates(C45Grower, C50Grower)
class QuinlanNarrator(ScoreNarrator):
    """A feature's split is chosen by its gain, and only the features are compared by their ratio."""

    compares_features = True
    other_thresholds = N_(
        "Sort the rows by {feature} and split between neighbouring values. "
        "The threshold is a value from the whole training set, not the midpoint."
    )

    def feature(self, step: Step) -> Telling:
        told, found = super().feature(step), self.replay.scored_splits(step.node, step.feature)
        return replace(told, remarks=[*told.remarks, *_on_allowed(found)]) if found else told

    def candidate(self, step: Step) -> Telling:
        told, found = super().candidate(step), self.replay.scored_splits(step.node, step.feature)
        if not (found and told.scored and found.plan is Plan.CUTS):
            return told
        return replace(told, remarks=self._on_wide_gap(step.node, found, told.scored))

    def best(self, step: Step) -> Telling:
        told, found = super().best(step), self.replay.scored_splits(step.node, step.feature)
        if not (found and told.scored and found.plan is Plan.CUTS):
            return told
        penalty = self._on_wide_gap(step.node, found, told.scored) or _on_allowed(found)
        return replace(told, remarks=penalty + self._on_threshold(step.node, told.scored.split))

    def on_split(self, node: int, scored: ScoredSplit) -> list[str]:
        own = [] if self.is_users(node) else self._on_threshold(node, scored.split)
        return own + super().on_split(node, scored)

    def _on_wide_gap(self, node: int, found: ScoredSplits, scored: ScoredSplit) -> list[str]:
        choices = choices_paid_for(self.replay.record(node).rows, scored)
        if choices >= found.allowed.sum():
            return []
        remark = _(
            "The penalty counts the allowed candidates, {allowed}, or the feature's range divided by the "
            "gap at this threshold, whichever is less: m = {m}."
        )
        return [remark.format(allowed=found.allowed.sum(), m=decimal(choices))]

    def _on_threshold(self, node: int, split: Split) -> list[str]:
        if not isinstance(split, Threshold):
            return []
        values = self.replay.record(node).rows.values(split.feature)
        low, high = values[values <= split.threshold].max(), values[values > split.threshold].min()
        remark = _(
            "The split falls between {low} and {high}. Its threshold, {threshold}, is the largest value "
            "in the whole training set that is not above their midpoint."
        )
        ends = {"low": low, "high": high, "threshold": split.threshold}
        return [remark.format(**{end: value_text(self.data, split.feature, at) for end, at in ends.items()})]

    def comparison_working(self, node: int) -> list[Formula]:
        gains, working = self.replay.record(node).search_result.averaged, super().comparison_working(node)
        if len(gains) < 2:
            return working
        return [
            Formula(_("Average information gain, after any penalty"), abridged(average_term(gains))),
            *working,
        ]
