"""The comparison between a node's features: each one's best split so far, or every candidate."""

import math
from dataclasses import dataclass

from markupsafe import Markup

from engine.explain.replay import Replay, Stage, Step
from engine.record import Trial
from engine.search import Finalist, Measure
from pages.figures import markup
from pages.locale import _
from pages.wording.growth import quantity_name
from pages.wording.numbers import decimal
from pages.wording.phrases import phrase
from pages.wording.splits import split_text
from pages.wording.text import shorten

_EVERY_CANDIDATE_UP_TO = 16


@dataclass(frozen=True)
class Standing:
    split: str
    scores: list[str]
    leads: bool = False
    remark: str = ""  # why it cannot win


@dataclass(frozen=True)
class Standings:
    head: list[str]
    lines: list[Standing]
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


def so_far(replay: Replay, step: Step, most: int) -> Standings:
    """While the search runs, the star goes to the best value of the first measure."""
    measure = replay.tree.parts.shown[0]
    verdict = replay.record(step.node).verdict
    tried = [f for f in verdict.finalists if f.feature < step.feature + (step.stage is Stage.BEST)]
    trials = _best_trials(replay, step.node, _strongest(tried, measure, most, keep=step.feature))
    left_out = len(tried) - len(trials)
    if step.stage is Stage.CANDIDATE and (every := replay.trials(step.node, step.feature)):
        allowed = [every[number] for number in range(step.candidate + 1) if every.allowed[number]]
        trials += [max(allowed, key=lambda trial: round(_merit(trial, measure), 12))] if allowed else []
    top = max((_merit(trial, measure) for trial in trials), default=0.0)
    leading = [abs(_merit(trial, measure) - top) <= 1e-11 * abs(top) for trial in trials]
    return _standings(replay, trials, (measure,), leading, [""] * len(trials), left_out)


def final(replay: Replay, node: int, most: int, every_candidate: bool = False) -> Standings:
    shown, verdict = replay.tree.parts.shown, replay.record(node).verdict
    is_split = not verdict.stop and not replay.tree.is_leaf[node]
    winners = [winner.feature for winner in verdict.winners] if is_split else []
    kept = _strongest(verdict.finalists, shown[-1], most, keep=winners[0] if winners else -1)
    trials = _best_trials(replay, node, kept)
    leading = [trial.split.feature in winners for trial in trials]
    # With several measures, one picks a feature's best split and another compares the features.
    if every_candidate and replay.one_by_one and not verdict.excluded and len(shown) == 1:
        every = [found for feature in replay.features if (found := replay.trials(node, feature))]
        if sum(map(len, every)) <= _EVERY_CANDIDATE_UP_TO:
            trials = [found[number] for found in every for number in range(len(found))]
            leading = [bool(tied) and found.feature in winners for found in every for tied in found.tied]
    remarks = [
        phrase(exclusion)
        if (exclusion := verdict.excluded.get(trial.split.feature))
        else ""
        if trial.allowed
        else _("not allowed")
        for trial in trials
    ]
    return _standings(replay, trials, shown, leading, remarks, len(verdict.finalists) - len(kept))


def _merit(trial: Trial, measure: Measure) -> float:
    return -trial.measures[measure] if measure.lower_is_better else trial.measures[measure]


def _strongest(finalists: list[Finalist], measure: Measure, most: int, keep: int) -> list[Finalist]:
    """At most so many, in column order, and among them the feature `keep`."""
    by = Measure.GAIN if measure.lower_is_better else measure
    ranked = sorted(finalists, key=lambda finalist: (finalist.feature != keep, -finalist.measures[by]))
    return sorted(ranked[:most], key=lambda finalist: finalist.feature)


def _best_trials(replay: Replay, node: int, finalists: list[Finalist]) -> list[Trial]:
    return [trial for finalist in finalists if (trial := replay.best(node, finalist.feature))]


def _standings(
    replay: Replay,
    trials: list[Trial],
    shown: tuple[Measure, ...],
    leading: list[bool],
    remarks: list[str],
    left_out: int,
) -> Standings:
    scores = [trial.measures[shown[-1]] for trial in trials]
    leaders = [score for score, leads in zip(scores, leading, strict=True) if leads]
    scale = max(map(abs, scores), default=0.0)
    rivals = [
        score for score in scores if leaders and not math.isclose(score, leaders[0], abs_tol=1e-11 * scale)
    ]
    # Enough decimals that a loser does not look like a tie.
    places = next((p for p in range(3, 9) if all(decimal(r, p) != decimal(leaders[0], p) for r in rivals)), 9)
    lines = [
        Standing(
            split_text(replay.tree.data, trial.split),
            [score_text(trial, m, places) for m in shown],
            leads,
            remark,
        )
        for trial, leads, remark in zip(trials, leading, remarks, strict=True)
    ]
    return Standings(
        [_("Split"), *(quantity_name(replay.tree.parts.criterion, m) for m in shown)], lines, left_out
    )


def score_text(trial: Trial, measure: Measure, places: int = 3) -> str:
    """A score that is only rounding noise beside the candidate's others is 0."""
    value, scale = trial.measures[measure], 1.0
    if measure in (Measure.WEIGHTED, Measure.GAIN, Measure.SSE):  # in regression, these have units
        scale = abs(trial.measures[Measure.WEIGHTED]) + abs(trial.measures[Measure.GAIN])
        scale *= trial.sizes.sum() if measure is Measure.SSE else 1
    return decimal(float(f"{value:.13g}") if abs(value) > 1e-11 * scale else 0, places)
