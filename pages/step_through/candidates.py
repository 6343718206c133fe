"""A node's candidates as a table for people: the engine's columns, headed and worded."""

import pandas as pd

from engine.explain.criteria import branch_figures
from engine.record import ScoredSplits
from engine.rows import Rows
from pages.common.locale import _
from pages.common.scenes.narration import Narrator
from pages.common.wording.criteria import Presentation
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import split_text


def candidate_table(narrator: Narrator, node: int, features: list[int]) -> pd.DataFrame:
    """Its index is (feature, candidate)."""
    record, presented = narrator.replay.record(node), narrator.presentation
    found = [scored_splits for scored_splits in map(record.scored_splits, features) if scored_splits]
    if not found:
        return pd.DataFrame()
    table = record.table(features)
    places = [(each.feature, number) for each in found for number in range(len(each))]
    splits = [each.split(number) for each in found for number in range(len(each))]
    excluded = {feature: phrase(reason) for feature, reason in record.search_result.excluded.items()}

    def outcome(feature: int, chosen: bool, tied: bool, allowed: bool, minimum: float) -> str:
        if chosen or tied:
            return _("chosen") if chosen else _("ties with the best")
        return excluded.get(feature, "") if allowed else narrator.limit.in_table(minimum)

    flags = table[["chosen", "tied", "allowed", "minimum_child"]].itertuples(index=False)
    listed = [measure for measure in found[0].measures if measure not in presented.unlisted]
    columns: dict[str, object] = {_("Split"): [split_text(narrator.data, split) for split in splits]}
    columns |= {presented.name(measure): table[measure.name].round(12).to_numpy() for measure in listed}
    columns[_("Outcome")] = [outcome(place[0], *row) for place, row in zip(places, flags, strict=True)]
    branches = pd.concat([_branch_columns(presented, record.rows, each) for each in found])
    columns |= {str(heading): values.to_numpy() for heading, values in branches.items()}
    return pd.DataFrame(columns, index=pd.MultiIndex.from_tuples(places))


def _branch_columns(presented: Presentation, rows: Rows, scored_splits: ScoredSplits) -> pd.DataFrame:
    columns = {}
    for branch, stats in enumerate(scored_splits.children):
        own = {_("Rows"): scored_splits.sizes[branch]}
        own |= {f"[{label}]": stats[code] for code, label in enumerate(rows.data.classes)}
        figures = branch_figures(rows.criterion, rows, stats)
        own |= {presented.name(quantity): values for quantity, values in figures.items()}
        for quantity, values in own.items():
            columns[_("Branch {number}: {quantity}").format(number=branch + 1, quantity=quantity)] = values
    return pd.DataFrame(columns)
