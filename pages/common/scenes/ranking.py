"""The comparison between a node's features: each one's best split so far, or every candidate."""

from dataclasses import dataclass

from markupsafe import Markup

from engine.arrays import denoised
from engine.explain.methods import picking_measure, shown_measures
from engine.explain.replay import LECTURE_FEATURES, Replay, Stage, Step
from engine.measures import Measure
from engine.record import BestSplit, Record, ScoredSplit
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.wording.growth import quantity_name
from pages.common.wording.numbers import USUAL_PLACES, decimal, places_apart
from pages.common.wording.phrases import phrase
from pages.common.wording.quantities import WORDS
from pages.common.wording.splits import split_text
from pages.common.wording.text import shorten

_EVERY_CANDIDATE_UP_TO = 16


@dataclass(frozen=True)
class RankedSplit:
    split: str
    scores: list[str]
    leads: bool = False
    remark: str = ""  # why it cannot win
    barred: bool = False  # it cannot


@dataclass(frozen=True)
class Ranking:
    head: list[str]
    lines: list[RankedSplit]
    left_out: int = 0

    def html(self) -> list[Markup]:
        """In a long table the first reason is written out, and the others show when pointed at."""
        body, has_room = [], True
        for line in self.lines:
            split = Markup("_<wbr>").join(shorten(line.split, 70).split("_"))  # so that a long name can wrap
            words = Markup("{}{}").format("★ " if line.leads else "✗ " if line.barred else "", split)
            style = "strong" if line.leads else "weak" if line.barred else ""
            tooltip = Markup(' title="{}"').format(line.remark) if line.remark and not has_room else ""
            body.append(markup.row([words, *line.scores], 1, style, tooltip))
            if line.remark and has_room:
                has_room = len(self.lines) <= LECTURE_FEATURES
                body.append(markup.remark_row(line.remark, len(self.head)))
        more = (
            [markup.aside(_("Other features, not shown: {n}.").format(n=self.left_out))]
            if self.left_out
            else []
        )
        return markup.table(self.head, body, 1) + more


def so_far(replay: Replay, step: Step, most: int) -> Ranking:
    """While the search runs, the star goes to the best split of a feature that may win."""
    shown, record = shown_measures(replay.tree.grower), replay.record(step.node)
    tried = [
        f for f in record.search_result.best_splits if f.feature < step.feature + (step.stage is Stage.BEST)
    ]
    kept = _strongest(record, tried, shown[-1], most, keep=step.feature)
    scored_splits = _best_of_each(replay, step.node, kept)
    if step.stage is Stage.CANDIDATE and (every := replay.scored_splits(step.node, step.feature)):
        allowed = [every[number] for number in range(step.candidate + 1) if every.allowed[number]]
        picking = picking_measure(record.grower, every)
        scored_splits += [_first_best(record, allowed, picking)] if allowed else []
    leading = replay.leading(step.node, scored_splits, shown[-1])
    return _ranking(record, scored_splits, shown[-1:], leading, len(tried) - len(kept), explained=False)


def to_beat(replay: Replay, step: Step) -> ScoredSplit | None:
    """The best split of the earlier features that may win."""
    record, measure = replay.record(step.node), shown_measures(replay.tree.grower)[-1]
    result = record.search_result
    earlier = [f for f in result.best_splits if f.feature < step.feature and f.feature not in result.excluded]
    strongest = _strongest(record, earlier, measure, 1, keep=-1)
    return replay.best(step.node, strongest[0].feature) if strongest else None


def final(
    replay: Replay,
    node: int,
    most: int,
    every_candidate: bool = False,
    brief: bool = False,
    one_score: bool = False,
) -> Ranking:
    """A `brief` one has no remarks. It has only the measure that decides, as with `one_score`."""
    shown, record = shown_measures(replay.tree.grower), replay.record(node)
    search_result = record.search_result
    is_split = not search_result.stop and not replay.tree.is_leaf[node]
    winners = [winner.feature for winner in search_result.winners] if is_split else []
    kept = _strongest(record, search_result.best_splits, shown[-1], most, winners[0] if winners else -1)
    scored_splits = _best_of_each(replay, node, kept)
    leading = [scored.split.feature in winners for scored in scored_splits]
    # With several measures, one picks a feature's best split and another compares the features.
    if every_candidate and replay.one_by_one and not search_result.excluded and len(shown) == 1:
        every = [found for feature in replay.features if (found := replay.scored_splits(node, feature))]
        if sum(map(len, every)) <= _EVERY_CANDIDATE_UP_TO:
            scored_splits = [found[number] for found in every for number in range(len(found))]
            leading = [bool(tied) and found.feature in winners for found in every for tied in found.tied]
    left_out = len(search_result.best_splits) - len(kept)
    return _ranking(
        record, scored_splits, shown[-1:] if brief or one_score else shown, leading, left_out, not brief
    )


def _first_best(record: Record, splits: list[ScoredSplit], measure: Measure) -> ScoredSplit:
    best = max(splits, key=lambda scored: measure.merit(scored.measures[measure]))
    return next(scored for scored in splits if record.tie(scored, best, measure))


def _strongest(
    record: Record, best_splits: list[BestSplit], measure: Measure, most: int, keep: int
) -> list[BestSplit]:
    """At most so many, in column order: feature `keep`, and then first those that may win, or should have."""
    by = Measure.GAIN if measure.follows_gain else measure
    excluded = {j for j, why in record.search_result.excluded.items() if why.deserved}

    def place(best: BestSplit) -> tuple[bool, bool, float]:
        return best.feature != keep, best.feature in excluded, -by.merit(best.measures[by])

    ranked = sorted(best_splits, key=place)
    return sorted(ranked[:most], key=lambda best_split: best_split.feature)


def _best_of_each(replay: Replay, node: int, best_splits: list[BestSplit]) -> list[ScoredSplit]:
    return [scored for best_split in best_splits if (scored := replay.best(node, best_split.feature))]


def _ranking(
    record: Record,
    scored_splits: list[ScoredSplit],
    shown: tuple[Measure, ...],
    leading: list[bool],
    left_out: int,
    explained: bool,
) -> Ranking:
    measure, least = shown[-1], 0
    if len(scored_splits) > LECTURE_FEATURES:  # a long table needs the room
        idle = [each for each in shown if not any(scored.measures[each] for scored in scored_splits)]
        shown = tuple(each for each in shown if not (each in idle and each in WORDS and WORDS[each].optional))
    if any(leading):  # enough decimals that a loser does not look like a tie
        leader = scored_splits[leading.index(True)]
        losers = [scored for scored in scored_splits if not record.tie(scored, leader, measure)]
        least = places_apart(leader.measures[measure], (loser.measures[measure] for loser in losers))
    lines = []
    for scored, leads in zip(scored_splits, leading, strict=True):
        exclusion = record.search_result.excluded.get(scored.split.feature)
        reason = phrase(exclusion) if exclusion else "" if scored.allowed else _("not allowed")
        scores = [score_text(scored, m, least=least) for m in shown]
        split = split_text(record.rows.data, scored.split)
        lines.append(RankedSplit(split, scores, leads, reason if explained else "", bool(reason)))
    return Ranking([_("Split"), *(quantity_name(record.grower.criterion, m) for m in shown)], lines, left_out)


def score_text(scored: ScoredSplit, measure: Measure, usual: int = USUAL_PLACES, least: int = 0) -> str:
    """A score that is only rounding noise beside the candidate's others is 0."""
    value, scale = scored.measures[measure], 1.0
    if measure in (Measure.WEIGHTED, Measure.GAIN, Measure.SSE):  # in regression, these have units
        scale = abs(scored.measures[Measure.WEIGHTED]) + abs(scored.measures[Measure.GAIN])
        scale *= scored.sizes.sum() if measure is Measure.SSE else 1
    return decimal(denoised(float(f"{value:.13g}"), scale), usual, least)
