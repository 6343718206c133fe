"""A table of rows, as a block."""

from collections.abc import Mapping, Sequence

from engine.dataset import Dataset
from pages.common.documents.blocks import ClassName, Row, Table
from pages.common.locale import _
from pages.common.wording.numbers import in_full
from pages.common.wording.splits import value_text


def data_table(data: Dataset, target: str, more: Mapping[str, Sequence[str]] | None = None) -> Table:
    """Given `more` columns, even none, the rows are numbered."""

    def line(row: int) -> Row:
        y = data.y[row]
        values = [value_text(data, j, value) for j, value in enumerate(data.values[:, row])]
        answer = in_full(y) if data.regression else ClassName(int(y), str(data.classes[y]))
        if more is None:
            return Row([*values, answer])
        return Row([str(row + 1), *values, answer, *(column[row] for column in more.values())])

    head = [*(feature.name for feature in data.features), target]
    return Table(head if more is None else [_("Row"), *head, *more], [*map(line, range(len(data)))])
