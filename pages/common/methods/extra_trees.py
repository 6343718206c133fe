"""What the descriptor of extra trees does not share with the random forest's."""

from dataclasses import replace
from functools import partial

from engine.ensembles.extra_trees import ExtraTreesGrower, OwnDraws
from engine.explain.replay import Step
from engine.practice.homework import known_values
from engine.record import ScoredSplit, ScoredSplits
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities
from pages.common.methods.libraries_script import averaging, forest_call
from pages.common.methods.narrators.forest import ForestNarrator
from pages.common.scenes.limits import RowLimit
from pages.common.scenes.narration import narrates
from pages.common.scenes.telling import Telling
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import value_text

ABILITIES = Abilities(
    N_("Impurity decrease, among splits drawn at random"),
    common.ALWAYS_TWO,
    N_("Go to a side drawn at random"),
    common.UNPRUNED,
    N_("Features and thresholds drawn at each node"),
    regression=True,
)
AT_EACH_NODE = N_(
    "A node does not search for a feature's best split. It draws one split of each feature that it may use, "
    "and takes the best of those."
)
SCRIPT = averaging(partial(forest_call, "ExtraTrees", "ExtraTree"), draws=OwnDraws.SPLITS).script


@phrase.register
def _own_draws(departure: OwnDraws) -> str:
    return _("The random draws are SplitLab's own, so the same seed draws other splits in the real program.")


class _DrawnLimit(RowLimit):
    def none_allowed(self, scored_splits: ScoredSplits, feature: str) -> str:
        sentence = _("The split drawn on {feature} is not allowed: it leaves too few rows in a branch.")
        return sentence.format(feature=feature)

    def at_leaf(self) -> str:
        return _("Every split that was drawn would leave too few rows in a branch.")


@narrates(ExtraTreesGrower)
class ExtraTreesNarrator(ForestNarrator):
    compares_features = True
    so_far_title = N_("The random splits so far")
    of_each_title = N_("The random split of each feature")
    which_wins = N_("Each feature has one split, drawn at random. Which one does the method take?")

    @property
    def limit(self) -> RowLimit:
        return _DrawnLimit()

    def trying(self, scored: ScoredSplit) -> str:
        return _("Chance gives “{split}”: {left} to the left and {right} to the right. {measure}: {score}.")

    def candidate(self, step: Step) -> Telling:
        told = super().candidate(step)
        assert told.scored
        return replace(told, remarks=self._how_drawn(step.node, told.scored))

    def on_split(self, node: int, scored: ScoredSplit) -> list[str]:
        return self._how_drawn(node, scored) + super().on_split(node, scored)

    def _how_drawn(self, node: int, scored: ScoredSplit) -> list[str]:
        feature = scored.split.feature
        values = known_values(self.replay.record(node), feature)
        if len(values) == 1:
            return [_("The rows with a value all agree, so this is the only split that can be drawn.")]
        if self.data.features[feature].numeric:
            lowest, highest = (value_text(self.data, feature, values[end]) for end in (0, -1))
            how = _("The threshold was drawn at random between {lowest} and {highest}, this node's extremes.")
            remarks = [how.format(lowest=lowest, highest=highest)]
        else:
            remarks = [_("The categories were put into two groups at random.")]
        if scored.split.missing_branch is not None:
            remarks.append(_("The side of the missing values was drawn too."))
        return remarks

    def on_tie(self, others: str) -> str:
        return _("It ties with {others}. The first column wins a tie.").format(others=others)
