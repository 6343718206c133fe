"""Impurity against p, a split as a chord, and the gains of a row of thresholds."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from markupsafe import Markup

from engine.dataset import Dataset
from engine.demos.concavity import CountedSplit, curve
from engine.demos.costly_class import Scan
from engine.impurity import Criterion, Gini
from pages.common.figures.chart import axis, layout, numbers, ring, upright
from pages.common.figures.style import ACCENT, MUTED, SECOND, THIRD, class_label
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording.impurity import decrease_name, measure_name
from pages.common.wording.numbers import decimal, in_full
from pages.impurity.wording import branch_names

_P = np.linspace(0, 1, 201)
_LINES = ((ACCENT, "solid"), (SECOND, "dash"), (THIRD, "dot"))


def _line(name: str, x: Sequence[float | None], y: Sequence[float | None], colour: str, dash: str) -> Spec:
    line = {"color": colour, "width": 3, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": x,
        "y": y,
        "line": line,
        "hoverinfo": "skip",
    }


def _curve(criterion: Criterion, colour: str, dash: str) -> Spec:
    return _line(measure_name(criterion), numbers(_P), numbers(curve(criterion, _P), 4), colour, dash)


def _share_axis() -> Spec:
    return axis(_("p, the share of class B"), range=[-0.04, 1.04], dtick=0.25)


def curves_chart(criteria: Sequence[Criterion], click: Spec | None) -> Chart:
    traces = [_curve(criterion, *look) for criterion, look in zip(criteria, _LINES, strict=True)]
    spec = layout(_share_axis(), axis(_("Impurity"), range=[-0.03, 1.05]), legend=True)
    return Chart(traces, spec, _("Three measures of impurity against p"), click=click)


def marks_at(criteria: Sequence[Criterion], p: float) -> list[Spec]:
    return [upright(p), *(ring(p, float(curve(criterion, np.array(p)))) for criterion in criteria)]


def _label_side(p: float) -> str:
    """Outside the curve where there is room, and otherwise below the chord."""
    if abs(p - 0.5) < 0.33:
        return "top left" if p <= 0.5 else "top right"
    return "bottom right" if p < 0.5 else "bottom left"


def chord_chart(split: CountedSplit) -> Chart:
    """For two classes and two children."""
    p, top = split.parent_share, float(curve(split.criterion, _P).max())
    chord = _line(_("Chord"), numbers(split.shares), numbers(split.impurities), ACCENT, "dash")
    gain = _line(decrease_name(split.criterion), [p, p], [split.after, split.before], SECOND, "solid")
    gain["line"]["width"] = 6
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [*split.shares.tolist(), p],
        "y": [*split.impurities.tolist(), split.before],
        "text": [*branch_names(2), _("parent")],
        "textposition": [*map(_label_side, split.shares), "top center"],
        "marker": {"color": [ACCENT, ACCENT, SECOND], "size": 11, "symbol": ["circle", "circle", "diamond"]},
        "hoverinfo": "x+y",
        "showlegend": False,
        "cliponaxis": False,
    }
    height = axis(measure_name(split.criterion), range=[-0.1 * top, 1.12 * top])
    alt = _("The chord passes {gain} below the curve.").format(gain=decimal(split.gain))
    traces = [_curve(split.criterion, MUTED, "solid"), chord, gain, points]
    return Chart(traces, layout(_share_axis(), height, legend=True), alt)


def gains_chart(plain: Scan, changed: Scan, name: str, top: float) -> Chart:
    """Each scan's best threshold has a ring."""
    scans = ((plain, _("Plain Gini"), MUTED, "dot"), (changed, name, ACCENT, "solid"))
    traces = [
        _line(label, numbers(scan.thresholds), numbers(scan.gains), colour, dash)
        | {"mode": "lines+markers", "hoverinfo": "x+y"}
        for scan, label, colour, dash in scans
    ]
    rings = [
        ring(float(scan.thresholds[scan.best]), float(scan.gains[scan.best])) for scan in (plain, changed)
    ]
    across = axis(_("Threshold on x"), dtick=1)
    spec = layout(across, axis(decrease_name(Gini()), range=[0, 1.12 * top]), legend=True)
    return Chart(traces, spec, _("The Gini decrease at each threshold"), rings)


def row_strip(data: Dataset, n_left: int) -> Markup:
    """Rows that are sorted by their first feature, with a threshold after the first `n_left`."""
    cells = (
        Markup('<span class="{}">{}<small>{}</small></span>').format(
            "sl-last-left" if place == n_left else "", class_label(code, data.classes[code]), in_full(x)
        )
        for place, (x, code) in enumerate(zip(data.values[0], map(int, data.y), strict=True), start=1)
    )
    return Markup('<div class="sl-line-up">{}</div>').format(Markup().join(cells))


@cache
def _member(code: int) -> Markup:
    return class_label(code, "")


def crowd(counts: Sequence[int]) -> list[Markup]:
    """A marker for each row."""
    members = (_member(code) for code, count in enumerate(counts) for _row in range(count))
    return [Markup('<div class="sl-crowd" aria-hidden="true">'), *members, Markup("</div>")]
