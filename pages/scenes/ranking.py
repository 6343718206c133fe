"""The comparison between a node's features: each one's best split so far, or every candidate."""

from dataclasses import dataclass

from markupsafe import Markup

from engine.explain.methods import shown_measures
from engine.explain.replay import Replay, Stage, Step
from engine.record import Record, ScoredSplit
from engine.search import BestSplit, Measure
from pages.figures import markup
from pages.locale import _
from pages.wording.growth import quantity_name
from pages.wording.numbers import decimal
from pages.wording.phrases import phrase
from pages.wording.splits import split_text
from pages.wording.text import shorten

_EVERY_CANDIDATE_UP_TO = 16


@dataclass(frozen=True)
class RankedSplit:
    split: str
    scores: list[str]
    leads: bool = False
    remark: str = ""  # why it cannot win


@dataclass(frozen=True)
class Ranking:
    head: list[str]
    lines: list[RankedSplit]
    left_out: int = 0

    def html(self) -> list[Markup]:
        body = []
        for line in self.lines:
            words = Markup("{}{}").format("★ " if line.leads else "", shorten(line.split, 70))
            style = "strong" if line.leads else "weak" if line.remark else ""
            body.append(markup.row([words, *line.scores], 1, style))
            if line.remark:
                body.append(markup.remark_row(line.remark, len(self.head)))
        more = (
            [markup.aside(_("Other features, not shown: {n}.").format(n=self.left_out))]
            if self.left_out
            else []
        )
        return markup.table(self.head, body, 1) + more


def so_far(replay: Replay, step: Step, most: int) -> Ranking:
    """While the search runs, the star goes to the best value of the first measure."""
    measure = shown_measures(replay.tree.grower)[0]
    record = replay.record(step.node)
    search_result = record.search_result
    tried = [f for f in search_result.best_splits if f.feature < step.feature + (step.stage is Stage.BEST)]
    scored_splits = _best_of_each(replay, step.node, _strongest(tried, measure, most, keep=step.feature))
    left_out = len(tried) - len(scored_splits)
    if step.stage is Stage.CANDIDATE and (every := replay.scored_splits(step.node, step.feature)):
        allowed = [every[number] for number in range(step.candidate + 1) if every.allowed[number]]
        scored_splits += [allowed[record.leading(allowed).index(True)]] if allowed else []
    return _ranking(
        record, scored_splits, (measure,), record.leading(scored_splits), [""] * len(scored_splits), left_out
    )


def final(replay: Replay, node: int, most: int, every_candidate: bool = False) -> Ranking:
    shown, search_result = shown_measures(replay.tree.grower), replay.record(node).search_result
    is_split = not search_result.stop and not replay.tree.is_leaf[node]
    winners = [winner.feature for winner in search_result.winners] if is_split else []
    kept = _strongest(search_result.best_splits, shown[-1], most, keep=winners[0] if winners else -1)
    scored_splits = _best_of_each(replay, node, kept)
    leading = [scored.split.feature in winners for scored in scored_splits]
    # With several measures, one picks a feature's best split and another compares the features.
    if every_candidate and replay.one_by_one and not search_result.excluded and len(shown) == 1:
        every = [found for feature in replay.features if (found := replay.scored_splits(node, feature))]
        if sum(map(len, every)) <= _EVERY_CANDIDATE_UP_TO:
            scored_splits = [found[number] for found in every for number in range(len(found))]
            leading = [bool(tied) and found.feature in winners for found in every for tied in found.tied]
    remarks = [
        phrase(exclusion)
        if (exclusion := search_result.excluded.get(scored.split.feature))
        else ""
        if scored.allowed
        else _("not allowed")
        for scored in scored_splits
    ]
    return _ranking(
        replay.record(node),
        scored_splits,
        shown,
        leading,
        remarks,
        len(search_result.best_splits) - len(kept),
    )


def _strongest(best_splits: list[BestSplit], measure: Measure, most: int, keep: int) -> list[BestSplit]:
    """At most so many, in column order, and among them the feature `keep`."""
    by = Measure.GAIN if measure.lower_is_better else measure
    ranked = sorted(
        best_splits, key=lambda best_split: (best_split.feature != keep, -best_split.measures[by])
    )
    return sorted(ranked[:most], key=lambda best_split: best_split.feature)


def _best_of_each(replay: Replay, node: int, best_splits: list[BestSplit]) -> list[ScoredSplit]:
    return [scored for best_split in best_splits if (scored := replay.best(node, best_split.feature))]


def _ranking(
    record: Record,
    scored_splits: list[ScoredSplit],
    shown: tuple[Measure, ...],
    leading: list[bool],
    remarks: list[str],
    left_out: int,
) -> Ranking:
    measure, places = shown[-1], 3
    if any(leading):  # enough decimals that a loser does not look like a tie
        leader = scored_splits[leading.index(True)]
        losers = [scored for scored in scored_splits if not record.tie(scored, leader, measure)]
        while places < 9 and decimal(leader.measures[measure], places) in (
            decimal(loser.measures[measure], places) for loser in losers
        ):
            places += 1
    lines = [
        RankedSplit(
            split_text(record.rows.data, scored.split),
            [score_text(scored, m, places) for m in shown],
            leads,
            remark,
        )
        for scored, leads, remark in zip(scored_splits, leading, remarks, strict=True)
    ]
    return Ranking([_("Split"), *(quantity_name(record.grower.criterion, m) for m in shown)], lines, left_out)


def score_text(scored: ScoredSplit, measure: Measure, places: int = 3) -> str:
    """A score that is only rounding noise beside the candidate's others is 0."""
    value, scale = scored.measures[measure], 1.0
    if measure in (Measure.WEIGHTED, Measure.GAIN, Measure.SSE):  # in regression, these have units
        scale = abs(scored.measures[Measure.WEIGHTED]) + abs(scored.measures[Measure.GAIN])
        scale *= scored.sizes.sum() if measure is Measure.SSE else 1
    return decimal(float(f"{value:.13g}") if abs(value) > 1e-11 * scale else 0, places)
