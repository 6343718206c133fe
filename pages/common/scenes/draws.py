"""In a random forest, a node may split only on the features drawn for it."""

from dataclasses import replace

from engine.ensembles.forest import ForestGrower
from engine.explain.replay import Replay, Stage, Step
from pages.common.locale import _
from pages.common.scenes.telling import Telling
from pages.common.wording.splits import all_of
from pages.common.wording.text import shorten

_MOST_NAMED = 12


def with_draw(replay: Replay, step: Step, telling: Telling) -> Telling:
    """A node names its draw, and each step of a feature that was not drawn says so."""
    is_about_features = step.stage is Stage.NODE or step.feature >= 0
    if not (is_about_features and isinstance(replay.tree.grower, ForestGrower)):
        return telling
    undrawn, features = replay.record(step.node).search_result.excluded, replay.tree.data.features
    if step.feature in undrawn:
        opening = _("{feature} was not drawn here, so it cannot win.")
        opening = opening.format(feature=shorten(features[step.feature].name, 40))
        return replace(telling, sentence=f"{opening} {telling.sentence}")
    if step.stage is not Stage.NODE or not undrawn:
        return telling
    drawn = [shorten(feature.name, 30) for j, feature in enumerate(features) if j not in undrawn]
    names = all_of(drawn[:_MOST_NAMED] + ["…"] * (len(drawn) > _MOST_NAMED))
    remark = _("Drawn at this node: {features}. The others are scored only for comparison.")
    return replace(telling, remarks=[remark.format(features=names), *telling.remarks])
