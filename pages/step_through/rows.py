"""A node's rows: listed while they are few, and as a histogram or a scatter when they are many."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.rows import Rows
from engine.splits import UNDECIDED, Split
from pages.figures import markup
from pages.figures.chart import axis, layout, named_axis, numbers, upright
from pages.figures.style import ACCENT, PATTERNS, class_label, colour
from pages.locale import _
from pages.player.scene import Chart, Spec
from pages.wording import escaping
from pages.wording.numbers import count, in_full
from pages.wording.splits import condition_text, rows_text, value_text
from pages.wording.text import shorten

MOST_LISTED = 20
MOST_POINTS = 400
MOST_LEVELS = 20
_BINS = 24
_TABLE_LETTERS = 28  # what is left of the panel's width beside the target


def row_table(
    rows: Rows,
    target: str,
    feature: int | None = None,
    split: Split | None = None,
    handle: Callable[[float], Markup] | None = None,
) -> list[Markup]:
    """Sorted by `feature` and divided by `split`. `handle` gives the attributes of the row with a value."""
    data, weighted = rows.data, bool((rows.weights != 1).any())
    shown = _columns_that_fit(rows, feature)
    values = np.zeros(len(rows)) if feature is None else rows.values(feature)
    branches = split.branches(values) if split else np.zeros(len(rows), dtype=np.intp)
    head = [shorten(data.features[j].name, 20) for j in shown] + [target] + [_("weight")] * weighted

    def line(row: int) -> Markup:
        cells: list[str] = [shorten(value_text(data, j, data.values[j, rows.index[row]]), 22) for j in shown]
        if feature in shown:
            cells[shown.index(feature)] = Markup("<b>{}</b>").format(cells[shown.index(feature)])
        y = rows.y[row]
        cells.append(
            in_full(y) if data.regression else class_label(int(y), shorten(str(data.classes[y]), 16))
        )
        cells += [count(rows.weights[row])] * weighted
        return markup.row(cells, attributes=handle(float(values[row])) if handle else "")

    body: list[Markup] = []
    for branch in [*range(split.n_branches if split else 1), UNDECIDED]:
        members = [row for row in values.argsort(kind="stable").tolist() if branches[row] == branch]
        if split and members:
            words = (
                _("Not decided by this split")
                if branch == UNDECIDED
                else condition_text(data, split.conditions()[branch])
            )
            band = Markup('<tr class="sl-group{}"><th colspan="{}">{} · {}</th></tr>')
            body.append(band.format(" sl-cut" if body else "", len(head), words, rows_text(len(members))))
        body += map(line, members)
    return markup.table(head, body)


def _columns_that_fit(rows: Rows, feature: int | None) -> list[int]:
    """Every feature of a narrow table; otherwise the one in hand, or else the first few."""
    shown: list[int] = []
    data, letters = rows.data, 0.0
    for j, column in enumerate(data.features):
        longest = max((len(value_text(data, j, value)) for value in rows.values(j)), default=0)
        letters += max(0.8 * len(column.name), longest) + 1
        if letters > _TABLE_LETTERS:
            return (shown or [0]) if feature is None else [feature]
        shown.append(j)
    return shown


def target_chart(rows: Rows, target: str) -> Chart:
    alt, data = _("How the node's rows divide by {name}").format(name=target), rows.data
    if data.regression:
        heights, edges = np.histogram(rows.y - rows.mean, _BINS, weights=rows.shares)
        bars: Spec = {
            "type": "bar",
            "x": numbers(rows.mean + _centres(edges)),
            "y": numbers(heights),
            "marker": {"color": ACCENT},
        }
        return Chart([bars], layout(axis(target), axis(_("Rows")), bargap=0.05), alt, [upright(rows.mean)])
    counts = np.bincount(rows.y.astype(np.intp), rows.shares, len(data.classes))
    bars = {
        "type": "bar",
        "y": numbers(counts),
        "text": [count(n) for n in counts],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "none",
        "marker": {"color": [colour(code) for code in range(len(counts))]},
    }
    return Chart(
        [bars], layout(named_axis(target, data.classes), axis(_("Rows"), range=[0, 1.1 * counts.max()])), alt
    )


def feature_chart(rows: Rows, target: str, feature: int, split: Split | None) -> tuple[Chart, str]:
    """The chart, and a note on what it leaves out."""
    data, values, notes = rows.data, rows.values(feature), []
    name, drawn, shapes = data.features[feature].name, ~np.isnan(values), []
    if not drawn.all():
        notes.append(_("Not drawn, for lack of a value: {rows}.").format(rows=rows_text(int((~drawn).sum()))))
    if data.features[feature].numeric:
        x, across = values, axis(name)
        cuts = [condition.high for condition in split.conditions()] if split else []
        shapes = [upright(cut) for cut in cuts if np.isfinite(cut)]
        low, high = (values[drawn].min(), values[drawn].max()) if drawn.any() else (0, 1)
        edges = np.linspace(low, high, _BINS + 1) if low < high else np.array([low - 0.5, high + 0.5])
    else:
        codes, branches = _levels_by_branch(values[drawn], split)
        if len(codes) < len(np.unique(values[drawn])):
            notes.append(_("Only the {n} commonest values are drawn.").format(n=MOST_LEVELS))
        drawn &= np.isin(values, codes)
        x = (values[:, None] == codes).argmax(axis=1).astype(float) if len(codes) else values
        across = named_axis(name, [value_text(data, feature, code) for code in codes])
        shapes = [upright(at + 0.5) for at in np.flatnonzero(np.diff(branches)).tolist()]
        edges = np.arange(len(codes) + 1) - 0.5
    alt = _("{target} against {feature} in this node").format(target=target, feature=name)
    if not data.regression:
        bars = _class_bars(data, x[drawn], rows.y[drawn].astype(np.intp), rows.shares[drawn], edges)
        return Chart(
            bars, layout(across, axis(_("Rows")), barmode="stack", bargap=0.08), alt, shapes
        ), " ".join(notes)
    if drawn.sum() > MOST_POINTS:
        notes.append(
            _("{shown} of {total} points are drawn.").format(shown=MOST_POINTS, total=int(drawn.sum()))
        )
    some = np.random.default_rng(0).permutation(np.flatnonzero(drawn))[:MOST_POINTS]
    marker = {"color": ACCENT, "size": 5, "opacity": 0.6}
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": numbers(x[some]),
        "y": numbers(rows.y[some]),
        "marker": marker,
    }
    return Chart([points | {"hoverinfo": "x+y"}], layout(across, axis(target)), alt, shapes), " ".join(notes)


def _centres(edges: Floats) -> Floats:
    return (edges[:-1] + edges[1:]) / 2


def _levels_by_branch(values: Floats, split: Split | None) -> tuple[Floats, Ints]:
    codes, sizes = np.unique(values, return_counts=True)
    codes = np.sort(codes[np.argsort(-sizes, kind="stable")[:MOST_LEVELS]])
    branches = split.branches(codes) if split else np.zeros(len(codes), dtype=np.intp)
    order = branches.argsort(kind="stable")
    return codes[order], branches[order]


def _class_bars(data: Dataset, x: Floats, y: Ints, shares: Floats, edges: Floats) -> list[Spec]:
    return [
        {
            "type": "bar",
            "name": escaping.plotly(data.classes[code]),
            "x": numbers(_centres(edges)),
            "y": np.histogram(x[y == code], edges, weights=shares[y == code])[0].round(2).tolist(),
            "marker": {
                "color": colour(code),
                "pattern": {
                    "shape": PATTERNS[code % len(PATTERNS)],
                    "fillmode": "overlay",
                    "size": 6,
                    "solidity": 0.15,
                },
            },
            "hoverinfo": "y+name",
        }
        for code in np.unique(y).tolist()
    ]
