"""A node's rows: listed while they are few, and as a histogram when they are many."""

import re
from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.explain.ensemble_nodes import has_own_cover
from engine.explain.working import branch_means
from engine.rows import Rows
from engine.splits import UNDECIDED, Split
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, named_axis, numbers, upright
from pages.common.figures.style import ACCENT, PATTERNS, class_label, colour
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording import escaping
from pages.common.wording.criteria import presentation
from pages.common.wording.numbers import count, decimal, in_full, times
from pages.common.wording.splits import all_of, condition_text, rows_text, value_text
from pages.common.wording.text import shorten
from pages.step_through.along import Along

MOST_LISTED = 20
_BINS = 24
# The letters that a line of features may take: small type shows them all, and large type the one in hand.
_ALL_LETTERS, _FEW_LETTERS = 38, 28
_MOST_NAMED = 4
_PLACES = 4  # of a weight or a residual


def n_lines(rows: Rows) -> int:
    """The copies of a counted row share one."""
    return len(rows.data.distinct(rows.index, rows.weights)[0])


def row_table(
    rows: Rows,
    target: str,
    feature: int | None = None,
    split: Split | None = None,
    handle: Callable[[float], Markup] | None = None,
) -> tuple[list[Markup], str]:
    """Sorted by `feature` and divided by `split`, and a note on the columns left out.

    `handle` gives the attributes of the row with a value.
    """
    data, weighted = rows.data, bool((rows.weights != 1).any())
    covered, counted = has_own_cover(data), data.sources is not None
    of_residuals = presentation(rows.criterion).of_residuals
    first, sizes = data.distinct(rows.index, rows.weights)
    copies = dict(zip(first.tolist(), sizes.tolist(), strict=True))
    shown = _columns_that_fit(data, rows.index[first], feature)
    values = np.zeros(len(rows)) if feature is None else rows.values(feature)
    branches = np.zeros(len(rows), dtype=np.intp)
    branches[first] = split.branches(values[first]) if split else 0
    names = [*(data.features[j].name for j in shown), target, *["h"] * covered, *[_("weight")] * weighted]
    names += [""] * counted
    head = [Markup("_<wbr>").join(shorten(name, 28).split("_")) for name in names]

    def line(row: int) -> Markup:
        cells: list[str] = [shorten(_cell(data, j, data.values[j, rows.index[row]]), 22) for j in shown]
        if feature in shown:
            cells[shown.index(feature)] = Markup("<b>{}</b>").format(cells[shown.index(feature)])
        y = rows.y[row]
        if of_residuals:
            cells.append(decimal(y, _PLACES))
        elif data.regression:
            cells.append(in_full(y))
        else:
            cells.append(class_label(int(y), shorten(str(data.classes[y]), 16)))
        if covered and data.hessians is not None:
            cells.append(decimal(data.hessians[rows.index[row]], _PLACES))
        cells += [decimal(rows.weights[row], _PLACES)] * weighted + [times(copies[row])] * counted
        moves = markup.moves(f"row-{rows.index[row]}")
        return markup.row(cells, attributes=moves + (handle(float(values[row])) if handle else Markup()))

    body: list[Markup] = []
    order = first[values[first].argsort(kind="stable")].tolist()
    for branch in sorted(set(branches[first].tolist()), key=lambda branch: (branch == UNDECIDED, branch)):
        members = [row for row in order if branches[row] == branch]
        if split:
            words = _("Not decided by this split")
            if branch != UNDECIDED:
                words = condition_text(data, split.condition(branch))
            band = Markup('<tr class="sl-group{}"{}><th colspan="{}">{} · {}</th></tr>')
            moves = markup.moves(f"branch-{branch}")
            size = rows_text(sum(copies[row] for row in members))
            body.append(band.format(" sl-cut" * bool(body), moves, len(head), words, size))
        body += map(line, members)
    return markup.box("sl-rows", markup.table(head, body)), _left_out(data, shown)


def _cell(data: Dataset, feature: int, value: float) -> str:
    """A booster may have turned a category into a number that never ends."""
    text = value_text(data, feature, value)
    endless = data.hessians is not None and data.features[feature].numeric and len(text) > 12
    return decimal(value, _PLACES) if endless else text


def _columns_that_fit(data: Dataset, index: Ints, feature: int | None) -> list[int]:
    """Every feature of a narrow table; otherwise the one in hand, or else the first few."""
    few: list[int] = []
    letters = 3.0 * (data.sources is not None) + 6 * has_own_cover(data)  # for the count and for h
    for j, column in enumerate(data.features):
        longest = max((len(_cell(data, j, value)) for value in data.values[j, index]), default=0)
        letters += max(0.8 * max(map(len, re.split("[ _]", column.name))), longest) + 1
        if letters > (_ALL_LETTERS if feature is None else _FEW_LETTERS):
            return (few or [0]) if feature is None else [feature]
        few += [j] * (letters <= _FEW_LETTERS)
    return list(range(len(data.features)))


def _left_out(data: Dataset, shown: list[int]) -> str:
    names = [shorten(feature.name, 24) for j, feature in enumerate(data.features) if j not in shown]
    if len(names) > _MOST_NAMED:
        return _("Other features, not shown: {n}.").format(n=len(names))
    return _("Columns not shown: {names}.").format(names=all_of(names)) if names else ""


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
        mean = upright(float(branch_means(rows, None)[0]))
        return Chart([bars], layout(axis(target), axis(_("Rows")), bargap=0.05), alt, [mean])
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
    """The classes along a feature, and a note on what the chart leaves out."""
    data, along = rows.data, Along.of(rows, feature, split)
    name, x = data.features[feature].name, along.x[along.drawn]
    if along.levels is None:
        low, high = (x.min(), x.max()) if len(x) else (0, 1)
        edges = np.linspace(low, high, _BINS + 1) if low < high else np.array([low - 0.5, high + 0.5])
        across = axis(name)
    else:
        across, edges = named_axis(name, along.levels), np.arange(len(along.levels) + 1) - 0.5
    shapes = [upright(border) | {"name": f"threshold-{at}"} for at, border in enumerate(along.borders)]
    bars = _class_bars(data, x, rows.y[along.drawn].astype(np.intp), rows.shares[along.drawn], edges)
    alt = _("{target} against {feature} in this node").format(target=target, feature=name)
    return Chart(bars, layout(across, axis(_("Rows")), barmode="stack", bargap=0.08), alt, shapes), along.note


def _centres(edges: Floats) -> Floats:
    return (edges[:-1] + edges[1:]) / 2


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
