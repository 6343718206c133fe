"""A column's levels in order, the splits along that order, and all the groupings, side by side."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.arrays import Ints
from engine.candidates import Plan
from engine.demos.groupings import ALL_TRIED_UP_TO, GroupingComparison, ScoredGrouping, Search
from engine.explain.working import Quantity
from engine.levels import Levels
from engine.rows import Rows
from pages.categories.wording import (
    grouping_text,
    groupings_sum,
    level_name,
    score_name,
    side_text,
    thousands_text,
)
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.figures.sections import scrolling, section, side_by_side
from pages.common.figures.style import class_label
from pages.common.locale import _
from pages.common.wording.impurity import decrease_name, line_formulas
from pages.common.wording.numbers import count, decimal
from pages.common.wording.phrases import name

_LEVELS_AT_EACH_END = 20
_PLACES = 4  # neighbours in a ranking often agree to three


def comparison_tables(comparison: GroupingComparison) -> Markup:
    q = len(comparison.codes)
    every = [markup.text(_("They are all tried for up to {most} categories.").format(most=ALL_TRIED_UP_TO))]
    if comparison.every:
        every = _search_table(comparison, comparison.every, _("★ the best; ✓ also a split along the order."))
    ordered = _search_table(comparison, comparison.ordered, _("★ the best."))
    sections = [
        section(_("The categories, in order"), _levels_table(comparison), narrow=True),
        section(
            _("Splits along the order: {sum}").format(sum=f"{q} − 1 = {comparison.ordered.tried}"), ordered
        ),
        section(_("All groupings: {sum}").format(sum=groupings_sum(q)), every),
    ]
    return side_by_side(sections)


def _levels_table(comparison: GroupingComparison) -> list[Markup]:
    q, n_left = len(comparison.codes), comparison.ordered.winner.sides[0].n_levels
    shown = [at for at in range(q) if min(at, q - 1 - at) < _LEVELS_AT_EACH_END or at in (n_left - 1, n_left)]
    rows = []
    for previous, at in zip([-1, *shown], shown, strict=False):
        if at > previous + 1:
            rows.append(markup.row([_("{n} others").format(n=at - previous - 1), "…", "…"], 1, "weak"))
        if at == n_left:
            rows.append(Markup('<tr class="sl-cut"><th colspan="3"></th></tr>'))
        cells = [count(comparison.sizes[at]), decimal(comparison.scores[at])]
        rows.append(markup.row([level_name(comparison.data, comparison.codes[at]), *cells], 1))
    notes = [_("The dashed line is the best split along this order.")]
    if comparison.plan is Plan.PROJECTED_LEVELS:
        notes.append(_("A category's place is along the direction in which the class shares differ most."))
    if len(comparison.data.features[0].levels or ()) - 1 in comparison.codes:
        notes.append(_("Missing values count as one more category."))
    table = markup.table([_("Category"), _("Rows"), score_name(comparison)], rows, 1)
    return [scrolling(table), markup.aside(" ".join(notes))]


def _search_table(comparison: GroupingComparison, search: Search, key: str) -> list[Markup]:
    def row(grouping: ScoredGrouping) -> Markup:
        marks = "★" * grouping.best + "✓" * (grouping.ordered and search is comparison.every)
        text = f"{marks} {grouping_text(comparison.data, grouping)}"
        pinned = Markup(" data-pinned") if grouping is search.winner else ""  # in view however long the list
        return markup.row(
            [text, decimal(grouping.gain, _PLACES)], 1, "strong" if grouping.best else "", pinned
        )

    if len(search.listed) < search.tried:
        note = _("The best {shown} of {total} are listed.")
        key += " " + note.format(shown=len(search.listed), total=thousands_text(search.tried))
    gain = name(Quantity.SSE_DECREASE) if comparison.data.regression else decrease_name(comparison.criterion)
    return [scrolling(markup.table([_("Grouping"), gain], map(row, search.listed), 1)), markup.aside(key)]


def winner_arithmetic(comparison: GroupingComparison) -> list[Markup]:
    search = comparison.every or comparison.ordered
    sides = [side_text(comparison.data, side) for side in search.winner.sides]
    return formulas_html(line_formulas(comparison.criterion, search.working, sides))


def miss_tables(comparison: GroupingComparison, by_class: Sequence[tuple[Ints, ScoredGrouping]]) -> Markup:
    """A small table's counts, and the best that each way of ordering finds beside the best of all."""
    data, levels = comparison.data, Levels.of(Rows.of(comparison.data), 0)
    head = [_("Category"), *(class_label(code, label) for code, label in enumerate(data.classes))]
    counts = (
        markup.row([level_name(data, code), *map(count, tally)], 1)
        for code, tally in zip(levels.codes, levels.stats.T, strict=True)
    )
    ways = [_("Ordered by the share of {label}").format(label=label) for label in data.classes]
    ways.append(_("Ordered along the direction in which the shares differ most"))
    orders = [*by_class, (comparison.codes, comparison.ordered.winner)]

    def row(way: str, detail: str, grouping: ScoredGrouping, style: str = "") -> Markup:
        cell = Markup("{}<br><small>{}</small>").format(way, detail)
        return markup.row([cell, grouping_text(data, grouping), decimal(grouping.gain, _PLACES)], 2, style)

    rows = [
        row(way, " < ".join(level_name(data, code) for code in order), grouping)
        for way, (order, grouping) in zip(ways, orders, strict=True)
    ]
    if comparison.every:
        rows.append(
            row(
                "★ " + _("All groupings"),
                groupings_sum(len(levels.codes)),
                comparison.every.winner,
                "strong",
            )
        )
    found = markup.table(
        [_("Search"), _("Best grouping found"), decrease_name(comparison.criterion)], rows, 2
    )
    return side_by_side(
        [
            section(_("Rows of each class"), markup.table(head, counts, 1), narrow=True),
            section(_("What each search finds, by Gini"), found),
        ]
    )
