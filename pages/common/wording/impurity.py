"""The measures of impurity by name, and their arithmetic."""

from collections.abc import Sequence

from engine.explain.working import Quantity
from engine.impurity import CRITERIA, Criterion
from engine.measures import Measure
from engine.terms import Line
from pages.common.wording.criteria import presentation
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import quantity_name

MEASURES = ("gini", "entropy", "entropy_nats", "error")


def measure_name(criterion: Criterion) -> str:
    return quantity_name(criterion, Quantity.IMPURITY)


def decrease_name(criterion: Criterion) -> str:
    """Such as "Information gain" or "Gini decrease"."""
    return quantity_name(criterion, Measure.GAIN)


def measure_names(measures: Sequence[str] = MEASURES) -> dict[str, str]:
    return {measure: measure_name(CRITERIA[measure]) for measure in measures}


def line_formulas(
    criterion: Criterion, lines: Sequence[Line], branches: Sequence[str], node: str = ""
) -> list[Formula]:
    """The last line decides, and the first of each quantity has its symbols. `node` names the parent."""
    quantities = [line.quantity for line in lines]

    def formula(at: int, line: Line) -> Formula:
        whose = node if line.quantity is Quantity.IMPURITY else ""
        words = (
            quantity_name(criterion, line.quantity),
            whose if line.branch is None else branches[line.branch],
        )
        is_first = quantities.index(line.quantity) == at
        general = presentation(criterion).symbols(line.quantity, quantities) if is_first else ""
        return Formula(" · ".join(filter(None, words)), line.term, line is lines[-1], symbols=general)

    return [formula(at, line) for at, line in enumerate(lines)]
