"""The narrator of a method that takes the candidate with the best score."""

from typing import ClassVar

from engine.explain.methods import split_working
from engine.measures import Measure
from pages.common.locale import _
from pages.common.scenes.limits import RowLimit
from pages.common.scenes.narration import Narrator
from pages.common.wording.formulas import Formula


class ScoreNarrator(Narrator):
    """It says that the last of the shown measures decides, that the first column wins a tie, and that only
    a small branch bars a split. A method of which any of that is false overrides it."""

    compares_features: ClassVar[bool] = False  # the deciding measure does not choose within a feature

    @property
    def limit(self) -> RowLimit:
        return RowLimit()

    def who_wins(self, node: int) -> str:
        if self.replay.record(node).search_result.excluded:
            return _("Now compare the features. Some may not win here, and the table says why.")
        ranked_by = self.grower.ranked_by or self.deciding
        if ranked_by != self.deciding and not (ranked_by.follows_gain and self.deciding.follows_gain):
            raise NotImplementedError(f"{ranked_by.name} decides, and is not the last of the shown measures")
        return self.presentation.wins(self.deciding)

    def on_tie(self, others: str) -> str:
        sentence = _(
            "It ties with {others}. The first column wins a tie, and within a column the first candidate."
        )
        return sentence.format(others=others)

    def comparison_working(self, node: int) -> list[Formula]:
        """The best value of the deciding measure, over the features j and their splits s."""
        record, measure = self.replay.record(node), self.deciding
        split = self.tree.greedy_split(node, record)
        if split is None:
            return []
        lines = {
            line.quantity: line for line in split_working(self.grower, record.rows, record.scored(split))
        }
        formula = r"\Delta" if measure == Measure.GAIN else self.presentation.symbols(measure, lines)
        label = _("The best allowed split s of any feature j")
        if self.compares_features or record.search_result.excluded:
            label = _("The best of the features j that may win")
        best = "min" if measure.lower_is_better else "max"
        over = "j" if self.compares_features else "j,s"
        symbols = rf"\mathrm{{{best}}}_{{{over}}}\;{formula}"
        return [Formula(label, lines[measure].term.result, True, symbols=symbols)]
