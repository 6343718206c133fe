"""A node's candidates as a table for people: the engine's columns, headed and worded."""

import pandas as pd

from engine.explain.working import Quantity
from engine.record import Record
from engine.search import Measure
from pages.locale import _
from pages.wording.growth import quantity_name
from pages.wording.numbers import count
from pages.wording.phrases import phrase
from pages.wording.splits import split_text


def candidate_table(record: Record, features: list[int]) -> pd.DataFrame:
    """Its index is (feature, candidate)."""
    data, criterion = record.grower.data, record.grower.criterion
    table = record.table(features)
    found = [scored_splits for scored_splits in map(record.scored_splits, features) if scored_splits]
    places = [
        (scored_splits.feature, number) for scored_splits in found for number in range(len(scored_splits))
    ]
    if not places:
        return pd.DataFrame()
    splits = [
        split_text(data, scored_splits.split(number))
        for scored_splits in found
        for number in range(len(scored_splits))
    ]
    excluded = {feature: phrase(reason) for feature, reason in record.search_result.excluded.items()}

    def outcome(feature: int, chosen: bool, tied: bool, allowed: bool, minimum: float) -> str:
        if chosen or tied:
            return _("chosen") if chosen else _("ties with the best")
        if not allowed:
            return _("not allowed: a branch needs {minimum} rows").format(minimum=count(minimum))
        return excluded.get(feature, "")

    flags = table[["chosen", "tied", "allowed", "minimum_child"]].itertuples(index=False)
    columns: dict[str, object] = {_("Split"): splits}
    columns |= {
        quantity_name(criterion, m): table[m.value].round(12).to_numpy() for m in Measure if m.value in table
    }
    columns[_("Outcome")] = [outcome(place[0], *row) for place, row in zip(places, flags, strict=True)]
    names = {"rows": _("Rows"), "mean": _("Mean"), "impurity": quantity_name(criterion, Quantity.IMPURITY)}
    names |= {f"count_{label}": f"[{label}]" for label in data.classes}
    for column in (str(column) for column in table if str(column).startswith("child")):
        branch, what = column.removeprefix("child").split("_", 1)
        heading = _("Branch {number}: {quantity}").format(number=branch, quantity=names[what])
        columns[heading] = table[column].to_numpy()
    return pd.DataFrame(columns, index=pd.MultiIndex.from_tuples(places))
