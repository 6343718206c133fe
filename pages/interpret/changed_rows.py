"""The first of some training rows, with some features set to one value in them all."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.wording.splits import value_text
from pages.common.wording.text import shorten
from pages.interpret.wording import amount, feature_name

_MOST_ROWS = 7


def changed_rows_table(
    data: Dataset,
    rows: Ints,
    columns: Sequence[int],
    changes: Mapping[int, str],
    heading: str,
    predictions: Floats | None,
) -> list[Markup]:
    """`changes` are by feature. With no predictions, their column waits for them."""

    def cell(feature: int, row: int) -> str:
        if feature in changes:
            return Markup('<span class="sl-changed">{}</span>').format(shorten(changes[feature], 12))
        return shorten(value_text(data, feature, data.values[feature, row]), 12)

    lines = []
    for place, row in enumerate(rows[:_MOST_ROWS].tolist()):
        predicted = "?" if predictions is None else amount(predictions[place])
        lines.append(markup.row([*(cell(feature, row) for feature in columns), predicted], len(columns)))
    if len(rows) > _MOST_ROWS:
        lines.append(
            markup.remark_row(_("… and {n} more").format(n=len(rows) - _MOST_ROWS), len(columns) + 1)
        )
    head = [feature_name(data, feature, 18) for feature in columns]
    return markup.box("sl-changed-rows", markup.table([*head, heading], lines, len(columns)))
