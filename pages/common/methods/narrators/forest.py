"""In a random forest, a node may split only on the features drawn for it."""

from dataclasses import replace

from engine.ensembles.forest import ForestGrower
from engine.explain.replay import Stage, Step
from pages.common.locale import _
from pages.common.methods.narrators.trees import CartNarrator
from pages.common.scenes.narration import narrates
from pages.common.scenes.telling import Telling
from pages.common.wording.splits import all_of
from pages.common.wording.text import shorten

_MOST_NAMED = 12


@narrates(ForestGrower)
class ForestNarrator(CartNarrator):
    def tell(self, step: Step) -> Telling:
        """A node names its draw, and each step of a feature that was not drawn says so."""
        told = super().tell(step)
        if step.stage is not Stage.NODE and step.feature < 0:
            return told
        undrawn, features = self.replay.record(step.node).search_result.excluded, self.data.features
        if step.feature in undrawn:
            opening = _("{feature} was not drawn here, so it cannot win.")
            opening = opening.format(feature=shorten(features[step.feature].name, 40))
            return replace(told, sentence=f"{opening} {told.sentence}")
        if step.stage is not Stage.NODE or not undrawn:
            return told
        drawn = [shorten(feature.name, 30) for j, feature in enumerate(features) if j not in undrawn]
        names = all_of(drawn[:_MOST_NAMED] + ["…"] * (len(drawn) > _MOST_NAMED))
        remark = _("Drawn at this node: {features}. The others are scored only for comparison.")
        return replace(told, remarks=[remark.format(features=names), *told.remarks])
