"""One feature's candidates, each with its score."""

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from engine.candidates import Plan
from engine.dataset import Dataset
from engine.explain.methods import picking_measure
from engine.explain.replay import Stage, Step, threshold_of
from engine.measures import Measure
from engine.record import ScoredSplit, ScoredSplits
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, level, numbers, padded, thinned
from pages.common.figures.style import ACCENT, MUTED, SECOND
from pages.common.locale import _
from pages.common.player.scene import Chart, Panel, Spec
from pages.common.scenes import ranking
from pages.common.scenes.narration import Narrator
from pages.common.wording import escaping
from pages.common.wording.splits import split_text
from pages.common.wording.text import shorten

MOST_POINTS = 240
_MOST_FLATTENED = 3  # times, by making room for the score to beat


def curve_panel(narrator: Narrator, step: Step, told: Step, scored_splits: ScoredSplits, live: bool) -> Panel:
    """`told` is the step itself, or a candidate that was opened in its place."""
    at_once, measure = step.stage is Stage.BEST, picking_measure(narrator.grower, scored_splits)
    tried_now = told.candidate if told.candidate >= 0 else None
    marked = scored_splits.best if told.stage is Stage.BEST else tried_now
    tried = len(scored_splits) if at_once else step.candidate + 1
    rival = ranking.to_beat(narrator.replay, step) if measure == narrator.deciding else None
    line = rival if rival and _is_near(scored_splits.measures[measure], rival.measures[measure]) else None
    name, click = narrator.presentation.name(measure), {"action": "open"} if live else None
    chart, thinning = _chart(narrator.data, scored_splits, measure, name, tried, marked, click, line)
    if measure != narrator.deciding:
        title = _("The highest gain picks the threshold")
    else:
        title = _("Lower is better") if measure.lower_is_better else _("Higher is better")
    if rival and not line:
        title += f" · {_to_beat(narrator.data, rival, measure)}"
    how = markup.by_device(
        _("Click the chart to open any candidate."), _("Tap the chart to open any candidate.")
    )
    return Panel(chart, title, Markup(" ").join([how if at_once and live else "", thinning]).strip())


def _is_near(scores: Floats, score: float) -> bool:
    return bool(np.ptp(np.append(scores, score)) <= _MOST_FLATTENED * np.ptp(scores))


def _to_beat(data: Dataset, rival: ScoredSplit, measure: Measure) -> str:
    split = shorten(split_text(data, rival.split), 40)
    return _("To beat: {split}, {score}").format(split=split, score=ranking.score_text(rival, measure))


def _rival_line(data: Dataset, rival: ScoredSplit, measure: Measure) -> Spec:
    """Its words are on the better side, where the curve seldom is."""
    words = _to_beat(data, rival, measure)
    side = "top" if measure.lower_is_better else "bottom"
    label = {"text": escaping.plotly(words), "textposition": "end", "yanchor": side}
    return level(rival.measures[measure]) | {"label": label}


def _chart(
    data: Dataset,
    scored_splits: ScoredSplits,
    measure: Measure,
    name: str,
    tried: int,
    marked: int | None,
    click: Spec | None,
    rival: ScoredSplit | None,
) -> tuple[Chart, str]:
    """The first `tried` candidates, on axes that will hold them all, and a note on any thinning."""
    scores, cuts = scored_splits.measures[measure], scored_splits.plan is Plan.CUTS
    drawn = thinned(scores, MOST_POINTS)
    splits = [scored_splits.split(number) for number in drawn.tolist()]

    def place(number: int) -> float:
        return threshold_of(scored_splits, number) if cuts else number + 1

    x = np.array([place(number) for number in drawn.tolist()], dtype=float)
    # Where it can, a curtain hides the candidates still to come, since redrawing the points is slow.
    curtain = marked == tried - 1 and tried <= len(drawn) and bool((np.diff(x) > 0).all() and x[-1] < np.inf)
    allowed, known = scored_splits.allowed[drawn], (curtain | (drawn < tried)) & np.isfinite(x)
    missing_right = np.array([cuts and split.missing_branch == 1 for split in splits])
    two_sided = bool((missing_right & np.isfinite(x)).any())
    series = [
        (allowed & ~missing_right, _("missing values left") if two_sided else _("allowed"), ACCENT, "circle"),
        (allowed & missing_right, _("missing values right"), SECOND, "diamond"),
        (~allowed, _("not allowed"), MUTED, "x-thin-open"),
    ]
    traces = []
    for members, label, colour, symbol in series:
        if len(chosen := np.flatnonzero(members & known)):
            trace: Spec = {
                "type": "scatter",
                "mode": "lines+markers" if cuts and colour != MUTED else "markers",
                "name": label,
                "x": numbers(x[chosen]),
                "y": numbers(scores[drawn[chosen]], 5),
                "line": {"color": colour, "width": 1.5},
                "marker": {"color": colour, "symbol": symbol, "size": 8 if len(drawn) < 40 else 4},
                "hoverinfo": "x+y" if cuts else "text+y",
            }
            if not cuts:
                trace["text"] = [escaping.plotly(shorten(split_text(data, splits[at]), 60)) for at in chosen]
            traces.append(trace)
    feature = data.features[scored_splits.feature].name
    across = axis(_("Threshold on {feature}").format(feature=feature), range=padded(x))
    if not cuts:
        across = axis(
            _("Candidate"),
            range=[0.4, len(scored_splits) + 0.6],
            tickformat="d",
            dtick=1 + len(scored_splits) // 12,
        )
    shapes: list[Spec] = (
        [{"cursor": [place(marked), float(scores[marked])], "curtain": curtain}]
        if marked is not None and place(marked) < np.inf
        else []
    )
    span = padded(scores, 0.15)
    if rival:
        shapes.append(_rival_line(data, rival, measure))
        span = padded([*scores[drawn], rival.measures[measure]], 0.3)
    spec = layout(across, axis(name, range=span), legend=two_sided or not allowed.all())
    alt = _("The score of each candidate on {feature}").format(feature=feature)
    note = _("{shown} of {total} points are drawn.").format(shown=len(drawn), total=len(scored_splits))
    chart = Chart(traces or [{"type": "scatter", "x": [], "y": []}], spec, alt, shapes, click)
    return chart, note if len(drawn) < len(scored_splits) else ""
