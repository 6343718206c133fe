"""One feature's candidates, each with its score."""

import numpy as np

from engine.candidates import Plan
from engine.dataset import Dataset
from engine.explain.replay import threshold_of
from engine.measures import Measure
from engine.record import ScoredSplits
from pages.common.figures.chart import axis, layout, numbers, padded, thinned
from pages.common.figures.style import ACCENT, MUTED, SECOND
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording import escaping
from pages.common.wording.splits import split_text
from pages.common.wording.text import shorten

MOST_POINTS = 240


def curve_chart(
    data: Dataset,
    scored_splits: ScoredSplits,
    measure: Measure,
    name: str,
    tried: int,
    marked: int | None,
    click: Spec | None,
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
    shapes = (
        [{"cursor": [place(marked), float(scores[marked])], "curtain": curtain}]
        if marked is not None and place(marked) < np.inf
        else []
    )
    spec = layout(across, axis(name, range=padded(scores, 0.15)), legend=two_sided or not allowed.all())
    alt = _("The score of each candidate on {feature}").format(feature=feature)
    note = _("{shown} of {total} points are drawn.").format(shown=len(drawn), total=len(scored_splits))
    chart = Chart(traces or [{"type": "scatter", "x": [], "y": []}], spec, alt, shapes, click)
    return chart, note if len(drawn) < len(scored_splits) else ""
