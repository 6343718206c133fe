"""The charts of the Evaluate page."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Ints
from engine.evaluation.metrics import Roc
from engine.evaluation.predictions import Evaluation
from pages.common.figures.chart import axis, layout, numbers, padded, ring
from pages.common.figures.regions import MOST_COUNTS_DRAWN, MOST_POINTS
from pages.common.figures.style import ACCENT, MUTED, SECOND, translucent
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording.numbers import times


def _line(name: str, x: Sequence[float | None], y: Sequence[float | None], colour: str, dash: str) -> Spec:
    line = {"color": colour, "dash": dash, "width": 2}
    return {"type": "scatter", "mode": "lines", "name": name, "x": list(x), "y": list(y), "line": line}


def _marked(symbol: str) -> Spec:
    return {"mode": "lines+markers", "marker": {"symbol": symbol, "size": 7}}


def roc_chart(curve: Roc, drawn: Ints, point: int) -> Chart:
    across, up = curve.false_positive_rates, curve.true_positive_rates
    area = {"fill": "tozeroy", "fillcolor": translucent(ACCENT, 0.12)}
    traces = [
        _line(_("the model"), numbers(across[drawn], 4), numbers(up[drawn], 4), ACCENT, "solid")
        | _marked("circle")
        | area,
        _line(_("guessing"), [0, 1], [0, 1], MUTED, "dash"),
    ]
    span = [-0.03, 1.03]
    axes = (
        axis(_("False positive rate (1 − specificity)"), range=span),
        axis(_("True positive rate (sensitivity)"), range=span),
    )
    return Chart(traces, layout(*axes, legend=True), _("The ROC curve"), [ring(across[point], up[point])])


def predicted_points(evaluation: Evaluation) -> tuple[Ints, Ints]:
    """One row for each point, and how many it stands for in a table of counts."""
    return evaluation.train.alike(
        np.arange(len(evaluation)), evaluation.truth, evaluation.predictions.decisions
    )


def predicted_chart(evaluation: Evaluation, target: str) -> Chart:
    """At most MOST_POINTS rows, evenly spread over the table."""
    rows, copies = predicted_points(evaluation)
    drawn = rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_POINTS)).round().astype(np.intp)]
    truth, predicted = evaluation.truth[drawn], evaluation.predictions.decisions[drawn]
    span = padded(np.append(truth, predicted))
    points: Spec = {
        "type": "scatter",
        "mode": "markers",
        "name": _("a row"),
        "x": numbers(truth),
        "y": numbers(predicted),
        "marker": {"color": translucent(ACCENT, 0.6), "size": 7},
    }
    if len(rows) <= MOST_COUNTS_DRAWN and copies.max() > 1:
        labels = [times(k) * (k > 1) for k in copies.tolist()]
        points |= {"mode": "markers+text", "text": labels, "textposition": "top center", "cliponaxis": False}
    traces = [
        points,
        _line(_("a perfect prediction"), span, span, SECOND, "solid"),
        _line(_("baseline"), span, [evaluation.usual] * 2, MUTED, "dash"),
    ]
    across = axis(_("Actual {target}").format(target=target), range=span)
    up = axis(_("Predicted {target}").format(target=target), range=span)
    return Chart(traces, layout(across, up, legend=True), _("Predicted against actual values"))
