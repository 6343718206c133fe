"""A regression node's rows, each branch's mean, and the residuals whose squares are added."""

import numpy as np
from markupsafe import Markup

from engine.explain.working import branch_means
from engine.record import ScoredSplit
from engine.rows import Rows
from engine.splits import UNDECIDED
from pages.common.figures import markup
from pages.common.figures.chart import padded
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.wording.criteria import presentation
from pages.common.wording.numbers import decimal
from pages.step_through.along import Along
from pages.step_through.sketch import Scale, Sketch, some_of

_LARGE_POINTS_UP_TO = 40


def residual_panel(rows: Rows, target: str, feature: int, scored: ScoredSplit | None, sweeps: bool) -> Panel:
    """With no split, the residuals are those around the node's own mean."""
    along, name = Along.of(rows, feature, scored.split if scored else None), rows.data.features[feature].name
    span = padded(along.x[along.drawn]) if along.levels is None else [-0.5, max(len(along.levels), 1) - 0.5]
    height = padded(rows.y, 0.14)
    sketch = Sketch(Scale(name, span[0], span[1], along.levels), Scale(target, height[0], height[1]))
    means = branch_means(rows, scored.split if scored else None)
    branches = scored.split.branches(rows.values(feature)) if scored else np.zeros(len(rows), dtype=np.intp)
    presented = presentation(rows.criterion)
    first, copies = rows.data.alike(rows.index, rows.values(feature), rows.y)
    places, thinning = some_of(along.drawn[first])
    some = first[places]

    residuals = "".join(
        "M{} {}V{}".format(*sketch.place(along.x[row], rows.y[row]), sketch.place(0, means[branches[row]])[1])
        for row in some[branches[some] != UNDECIDED]
    )
    few = len(some) <= _LARGE_POINTS_UP_TO
    lines = Markup('<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="{}" d="{}"/></svg>')
    point = Markup('<circle class="sl-point" cx="{}%" cy="{}%" r="{}"/>')
    pieces = [
        lines.format("sl-residuals" + " sl-crowded" * (not few), residuals),
        Markup().join(
            point.format(*sketch.place(along.x[row], rows.y[row]), 4 if few else 2) for row in some
        ),
        sketch.counts(along.x[some], rows.y[some], np.zeros_like(some), copies[places]),
    ]
    for branch in np.unique(branches[along.drawn & (branches != UNDECIDED)]).tolist():
        start = int(np.searchsorted(along.borders, along.x[along.drawn & (branches == branch)].mean()))
        pieces += _mean(
            sketch,
            [span[0], *along.borders, span[1]][start : start + 2],
            means[branch],
            branch,
            presented.mean_letter,
        )
    box = (span, height)
    sweeps = sweeps and along.levels is None
    pieces += [sketch.threshold(0, border, box, sweeps, at) for at, border in enumerate(along.borders)]
    alt = _("{target} against {feature} in this node").format(target=target, feature=name)
    key = _(presented.sketch_key)
    return Panel(sketch.html(pieces, alt), note=" ".join(filter(None, [key, along.note, thinning])))


def _mean(sketch: Sketch, ends: list[float], mean: float, branch: int, letter: str) -> list[Markup]:
    """The first is labelled above its left end and any other below its right, to keep them apart."""
    label = Markup('<text class="sl-mean-label" x="{}" y="{}" text-anchor="{}">{} = {}</text>')
    place = (-3, "1.2em", "end") if branch else (3, "-.5em", "start")
    return [
        sketch.line((ends[0], mean), (ends[1], mean), "sl-mean", markup.moves(f"mean-{branch}")),
        sketch.pinned(ends[bool(branch)], mean, label.format(*place, letter, decimal(mean))),
    ]
