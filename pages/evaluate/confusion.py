"""The confusion matrix, and statistics that open to their arithmetic."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from markupsafe import Markup

from engine.evaluation.metrics import Confusion, Statistic, Statistics
from pages.common.figures import markup
from pages.common.figures.chart import layout, named_axis
from pages.common.figures.formulas import formula_html
from pages.common.figures.style import ACCENT, class_label, translucent
from pages.common.locale import _
from pages.common.player.scene import Chart
from pages.common.wording import escaping
from pages.common.wording.evaluation import MEANINGS, PLACES
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import decimal
from pages.common.wording.phrases import name
from pages.common.wording.text import shorten

MOST_TABULATED = 8  # classes

_MATRIX = Markup(
    '<table class="sl-matrix"><tr><td></td><th class="sl-axis" colspan="{}">{}</th><td></td></tr>'
    '<tr><th class="sl-axis" scope="col">{}</th>{}</tr>'
)
_ROW = Markup('<tr><th scope="row">{}</th>{}<td class="sl-total">{}</td></tr>')


def confusion_table(
    confusion: Confusion, names: Sequence[str], positive: int | None = None, codes: Sequence[int | None] = ()
) -> list[Markup]:
    """With a `positive` class, each cell says which of the four outcomes it counts for.

    `codes` gives each name's marker, where that is not its position.
    """
    cells = confusion.cells
    outcomes = {
        (True, True): _("TP"),
        (True, False): _("FN"),
        (False, True): _("FP"),
        (False, False): _("TN"),
    }

    def cell(i: int, j: int) -> Markup:
        tag = "" if positive is None else outcomes[i == positive, j == positive]
        return Markup('<td class="{}" style="--share:{:.0%}">{}<small>{}</small></td>').format(
            "sl-right" if i == j else "sl-wrong", 0.4 * math.sqrt(cells[i, j] / confusion.n), cells[i, j], tag
        )

    short = [shorten(text, 16 if len(names) < 5 else 8) for text in names]
    heads = [
        text if code is None else class_label(code, text)
        for code, text in zip(codes or range(len(names)), short, strict=True)
    ]
    across = Markup().join(Markup('<th scope="col">{}</th>').format(head) for head in [*heads, _("Total")])
    pieces = [_MATRIX.format(len(names), _("Predicted class"), _("True class"), across)]
    for i, head in enumerate(heads):
        pieces.append(_ROW.format(head, Markup().join(cell(i, j) for j in range(len(names))), cells[i].sum()))
    totals = Markup().join(Markup('<td class="sl-total">{}</td>').format(n) for n in cells.sum(axis=0))
    return [*pieces, _ROW.format(_("Total"), totals, confusion.n), Markup("</table>")]


def confusion_chart(confusion: Confusion, names: Sequence[str]) -> Chart:
    """For more classes than a table has room for."""
    truths, answers = np.nonzero(confusion.cells)
    counts = confusion.cells[truths, answers]
    words = _("True {truth}, predicted {answer}: {n}")
    texts = [
        escaping.plotly(words.format(truth=shorten(names[i], 20), answer=shorten(names[j], 20), n=n))
        for i, j, n in zip(truths.tolist(), answers.tolist(), counts.tolist(), strict=True)
    ]
    sizes = np.maximum(300 / len(names) * np.sqrt(counts / counts.max()), 2).round(1)
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": answers.tolist(),
        "y": truths.tolist(),
        "text": texts,
        "hoverinfo": "text",
        "marker": {
            "symbol": "square",
            "size": sizes.tolist(),
            "color": translucent(ACCENT, 0.85),
            "line": {"width": 0},
        },
    }
    down = named_axis(_("True class"), names, range=[len(names) - 0.5, -0.5])
    alt = _("The confusion matrix. The larger a square, the more rows it holds.")
    return Chart([trace], layout(named_axis(_("Predicted class"), names), down), alt)


def statistics_html(
    shown: Sequence[Statistic], columns: Mapping[str, Statistics], label: str = ""
) -> list[Markup]:
    """A line a statistic, which opens to its meaning and its formula in the first of the named columns.

    `label` names the positive class.
    """
    head = Markup('<div class="sl-statistics" style="--columns:{}"><div class="sl-columns">{}</div>')
    invitation = markup.by_device(_("Click one to see its formula"), _("Tap one to see its formula"))
    pieces = [head.format(len(columns), _spans([invitation, *columns]))]
    summary = Markup('<details><summary class="sl-columns"><span>{}</span><b>{}</b>{}</summary>')
    for statistic in shown:
        line, *others = (column[statistic] for column in columns.values())
        beside = _spans([decimal(other.value, PLACES) for other in others])
        pieces += [
            summary.format(name(statistic), decimal(line.value, PLACES), beside),
            markup.aside(_(MEANINGS[statistic]).format(label=label)),
        ]
        if math.isnan(line.value):
            pieces.append(markup.aside(_("It has no value here, because it would divide by zero.")))
        elif line.term.parts:
            pieces += formula_html(Formula("", abridged(line.term)))
        pieces.append(Markup("</details>"))
    return [*pieces, Markup("</div>")]


def _spans(texts: Sequence[str]) -> Markup:
    return Markup().join(Markup("<span>{}</span>").format(text) for text in texts)
