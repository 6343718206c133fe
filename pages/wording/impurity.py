"""The measures of impurity by name, and their arithmetic."""

from collections.abc import Sequence

from engine.explain.working import Quantity
from engine.impurity import CRITERIA, Criterion
from engine.terms import Line
from pages.wording.formulas import Formula
from pages.wording.growth import quantity_name

MEASURES = ("gini", "entropy", "entropy_nats", "error")


def measure_name(criterion: Criterion) -> str:
    return quantity_name(criterion, Quantity.IMPURITY)


def measure_names(measures: Sequence[str] = MEASURES) -> dict[str, str]:
    return {measure: measure_name(CRITERIA[measure]) for measure in measures}


def line_formulas(criterion: Criterion, lines: Sequence[Line], branches: Sequence[str]) -> list[Formula]:
    """The last line decides."""

    def label(line: Line) -> str:
        name = quantity_name(criterion, line.quantity)
        return name if line.branch is None else f"{name} · {branches[line.branch]}"

    return [Formula(label(line), line.term, line is lines[-1]) for line in lines]
