"""What is said and written at one step, and the arithmetic that several kinds of step share."""

from dataclasses import dataclass, field

from engine.explain.methods import shown_measures, split_working
from engine.explain.one_score import with_one_score
from engine.explain.replay import Replay
from engine.measures import Measure
from engine.record import ScoredSplit
from engine.terms import Line
from pages.common.scenes.ranking import Ranking
from pages.common.wording.criteria import presentation
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import (
    condition_text,
    split_text,
)


@dataclass(frozen=True)
class Telling:
    sentence: str
    formulas: list[Formula] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    table: Ranking | None = None
    scored: ScoredSplit | None = None  # the candidate that the step is about


class Teller:
    def __init__(self, replay: Replay, one_score: bool = False) -> None:
        """With `one_score` it gives only the score that decides. A model answer has the other too."""
        self.one_score = one_score
        self.replay, self.tree = replay, replay.tree
        self.grower, self.data = replay.tree.grower, replay.tree.data
        self.presentation = presentation(self.grower.criterion, self.data)
        self.shown = shown_measures(self.grower)
        self.deciding = self.shown[-1]

    def _formulas(
        self, lines: list[Line], scored: ScoredSplit | None = None, quoted: Measure | None = None
    ) -> list[Formula]:
        """The first line of each kind also has its formula in symbols. `quoted` stands out, or the last."""
        formulas, seen = [], set()
        quantities = {line.quantity for line in lines}
        for line in lines:
            label = self.presentation.name(line.quantity)
            if scored and line.branch is not None:
                label += f" · {condition_text(self.data, scored.split.condition(line.branch), 3)}"
            decides = line.quantity == quoted if quoted else line is lines[-1]
            general = "" if line.quantity in seen else self.presentation.symbols(line.quantity, quantities)
            seen.add(line.quantity)
            formulas.append(Formula(label, line.term, decides, symbols=general))
        return formulas

    def _scored(
        self, node: int, scored: ScoredSplit, measure: Measure
    ) -> tuple[list[Formula], dict[str, str]]:
        """The working, and the words for a sentence that quotes one of its results."""
        lines = split_working(self.grower, self.replay.record(node).rows, scored)
        values = {line.quantity: line.value for line in lines}
        lines = with_one_score(lines, self.deciding) if self.one_score else lines
        return self._formulas(lines, scored, measure), {
            "split": split_text(self.data, scored.split),
            "measure": self.presentation.name(measure),
            "score": decimal(values[measure]),
        }
