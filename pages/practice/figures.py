"""What an exercise is given: a table or a confusion matrix."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from engine.dataset import Dataset, Labels
from engine.evaluation.metrics import Confusion
from pages.common.figures import markup
from pages.common.figures.style import class_label
from pages.common.locale import _
from pages.common.wording.numbers import in_full
from pages.common.wording.splits import value_text


def whole_table(data: Dataset, target: str, more: Mapping[str, Sequence[str]] | None = None) -> list[Markup]:
    """Given `more` columns, even none, the rows are numbered."""

    def line(row: int) -> Markup:
        y = data.y[row]
        cells = [value_text(data, j, value) for j, value in enumerate(data.values[:, row])]
        cells.append(in_full(y) if data.regression else class_label(int(y), data.classes[y]))
        return markup.row(cells if more is None else [str(row + 1), *cells, *(c[row] for c in more.values())])

    head = [*(feature.name for feature in data.features), target]
    return markup.table(head if more is None else [_("Row"), *head, *more], map(line, range(len(data))))


def matrix_table(confusion: Confusion, classes: Labels, truth_in_rows: bool) -> list[Markup]:
    truths = [_("Truly {label}").format(label=label) for label in classes]
    predictions = [_("Predicted {label}").format(label=label) for label in classes]
    down, across = (truths, predictions) if truth_in_rows else (predictions, truths)
    cells = (confusion.cells if truth_in_rows else confusion.cells.T).tolist()
    rows = (markup.row([name, *map(str, line)], 1) for name, line in zip(down, cells, strict=True))
    return markup.table(["", *across], rows, 1)
