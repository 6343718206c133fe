"""A node's candidates as a table for people: the engine's columns, headed and worded."""

import numpy as np
import pandas as pd

from engine.arrays import Floats
from engine.ensembles.criteria import Similarity
from engine.ensembles.growers import NODE_GAIN
from engine.explain.ensemble_nodes import Newton
from engine.explain.working import Quantity
from engine.measures import Measure
from engine.record import Record, ScoredSplits
from pages.common.locale import _
from pages.common.wording.growth import quantity_name
from pages.common.wording.numbers import count, in_full
from pages.common.wording.phrases import name, phrase
from pages.common.wording.splits import rows_text, split_text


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
        if not allowed and (cover := getattr(record.grower, "min_cover", 0)):
            needs = _("not allowed: a branch needs {rows} and a cover of {cover}")
            return needs.format(rows=rows_text(minimum), cover=in_full(cover))
        if not allowed:
            return _("not allowed: a branch needs {minimum} rows").format(minimum=count(minimum))
        return excluded.get(feature, "")

    flags = table[["chosen", "tied", "allowed", "minimum_child"]].itertuples(index=False)
    columns: dict[str, object] = {_("Split"): splits}
    worked_out = dict.fromkeys(measure for scored_splits in found for measure in scored_splits.measures)
    measures = (Measure.GAIN, NODE_GAIN) if isinstance(criterion, Similarity) else worked_out
    columns |= {
        quantity_name(criterion, m): table[m.name].round(12).to_numpy() for m in measures if m.name in table
    }
    columns[_("Outcome")] = [outcome(place[0], *row) for place, row in zip(places, flags, strict=True)]
    if isinstance(criterion, Similarity):
        branches = _similarity_columns(criterion, found)
    else:
        branches = _branch_columns(record, table)
    for (branch, quantity), values in branches.items():
        columns[_("Branch {number}: {quantity}").format(number=branch, quantity=quantity)] = values
    return pd.DataFrame(columns, index=pd.MultiIndex.from_tuples(places))


def _branch_columns(record: Record, table: pd.DataFrame) -> dict[tuple[int, str], Floats]:
    impurity = quantity_name(record.grower.criterion, Quantity.IMPURITY)
    names = {"rows": _("Rows"), "mean": _("Mean"), "impurity": impurity}
    names |= {f"count_{label}": f"[{label}]" for label in record.grower.data.classes}
    columns = {}
    for column in (str(column) for column in table if str(column).startswith("child")):
        branch, what = column.removeprefix("child").split("_", 1)
        columns[int(branch), names[what]] = table[column].to_numpy()
    return columns


def _similarity_columns(criterion: Similarity, found: list[ScoredSplits]) -> dict[tuple[int, str], Floats]:
    children = np.concatenate([scored_splits.children for scored_splits in found], axis=-1)
    sizes = np.concatenate([scored_splits.sizes for scored_splits in found], axis=-1)
    columns = {}
    for branch, stats in enumerate(children):
        columns[branch + 1, _("Rows")] = sizes[branch]
        sums = {Newton.GRADIENT: stats[1], Newton.COVER: stats[2], Newton.SCORE: criterion.score(stats)}
        columns |= {(branch + 1, name(quantity)): values.round(12) for quantity, values in sums.items()}
    return columns
