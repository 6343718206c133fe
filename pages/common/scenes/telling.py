"""What is said and written at one step, and the arithmetic that several kinds of step share."""

from collections.abc import Collection
from dataclasses import dataclass, field

from engine.ensembles.criteria import Similarity
from engine.ensembles.growers import NODE_GAIN
from engine.explain.ensemble_nodes import Newton
from engine.explain.methods import shown_measures, split_working
from engine.explain.replay import Replay
from engine.explain.working import has_own_cover
from engine.measures import Measure
from engine.record import ScoredSplit
from engine.terms import Line, Named
from pages.common.scenes.ranking import Ranking
from pages.common.wording.ensembles import newton_symbols
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import quantity_name
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import (
    condition_text,
    split_text,
)
from pages.common.wording.symbols import symbols


@dataclass(frozen=True)
class Telling:
    sentence: str
    formulas: list[Formula] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    table: Ranking | None = None
    scored: ScoredSplit | None = None  # the candidate that the step is about


class Teller:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.tree = replay, replay.tree
        self.grower, self.data = replay.tree.grower, replay.tree.data

    def _formulas(self, lines: list[Line], scored: ScoredSplit | None = None) -> list[Formula]:
        """The first line of each kind also has its formula in symbols."""
        criterion, formulas, seen = self.grower.criterion, [], set()
        quantities = {line.quantity for line in lines}
        for line in lines:
            label = quantity_name(criterion, line.quantity)
            if scored and line.branch is not None:
                label += f" · {condition_text(self.data, scored.split.condition(line.branch), 3)}"
            decides = line.quantity is shown_measures(self.grower)[-1] if scored else line is lines[-1]
            general = "" if line.quantity in seen else self._symbols(line.quantity, quantities)
            seen.add(line.quantity)
            formulas.append(Formula(label, line.term, decides, symbols=general))
        return formulas

    def _symbols(self, quantity: Named, beside: Collection[Named]) -> str:
        criterion = self.grower.criterion
        if isinstance(criterion, Similarity) and quantity in (Measure.GAIN, NODE_GAIN):
            summed = quantity is Measure.GAIN and NODE_GAIN in beside
            return "" if summed else rf"\Delta = {newton_symbols(criterion, Newton.GAIN, 0)}"
        if isinstance(quantity, Newton):
            return newton_symbols(criterion, quantity, has_own_cover(self.data))
        return symbols(criterion, quantity, beside)

    def _scored(
        self, node: int, scored: ScoredSplit, measure: Measure
    ) -> tuple[list[Formula], dict[str, str]]:
        """The working, and the words for a sentence that quotes one of its results."""
        lines = split_working(self.grower, self.replay.record(node).rows, scored)
        return self._formulas(lines, scored), {
            "split": split_text(self.data, scored.split),
            "measure": quantity_name(self.grower.criterion, measure),
            "score": decimal(next(line.value for line in lines if line.quantity is measure)),
        }
