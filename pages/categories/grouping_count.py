"""How the number of groupings doubles with each level."""

from dataclasses import replace

from markupsafe import Markup

from engine.demos.groupings import n_groupings, n_ordered
from engine.methods.two_way import EVERY_GROUPING_UP_TO
from pages.categories.wording import WRITTEN_OUT_UP_TO, duration_text, groupings_sum, thousands_text
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, upright
from pages.common.figures.style import ACCENT, SECOND
from pages.common.locale import _
from pages.common.player.scene import Chart, Frame, Panel, Scene

FEWEST_LEVELS = 2
_LEVELS = range(FEWEST_LEVELS, WRITTEN_OUT_UP_TO + 1)
_IN_SYMBOLS = Markup('2<sup class="sl-power">q − 1</sup> − 1')
_A_SECOND = 1_000_000  # groupings, to give the counts a scale


def count_scene() -> Scene:
    """Step k is a column with k + 2 levels."""
    chart = _chart()
    why = _(
        "Keep the first category on the left. Each of the other q − 1 goes left or right, which "
        "doubles the count every time. Take away the one case in which they all go left."
    )
    note = _("SplitLab's CART tries every grouping for up to {most} categories, and orders them beyond that.")
    remarks = [markup.text(why), markup.aside(note.format(most=EVERY_GROUPING_UP_TO))]

    def frame(step: int) -> Frame:
        q = _LEVELS[step]
        every, ordered = n_groupings(q), n_ordered(q)
        sentence = _(
            "A feature with {q} categories. Groupings to try: {all}. Splits to try once they are in "
            "order: {ordered}."
        )
        rows = [
            (_("All groupings"), _IN_SYMBOLS + f" = {groupings_sum(q)}"),
            (_("Time, at a million a second"), duration_text(every / _A_SECOND)),
            (_("Splits along the order"), f"q − 1 = {q} − 1 = {ordered}"),
        ]
        facts = [piece for label, value in rows for piece in (markup.aside(label), markup.hint(value))]
        panels = {
            "chart": Panel(
                replace(chart, shapes=[upright(q)]),
                note=_("Each line of the grid is 1000 times the one below."),
            ),
            "facts": Panel([*facts, *remarks]),
        }
        grid = '"chart facts" minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr)'
        return Frame(
            sentence.format(q=q, all=thousands_text(every), ordered=ordered), f"q = {q}", grid, panels
        )

    return Scene(len(_LEVELS), frame, _("q, the number of categories"))


def _chart() -> Chart:
    series = (
        (_("All groupings"), n_groupings, ACCENT, "solid"),
        (_("Splits along the order"), n_ordered, SECOND, "dash"),
    )
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": name,
            "x": list(_LEVELS),
            "y": [float(number(q)) for q in _LEVELS],
            "line": {"color": colour, "width": 3, "dash": dash},
            "hoverinfo": "skip",
        }
        for name, number, colour, dash in series
    ]
    height = axis(_("Splits to try"), type="log", dtick=3, tickfont={"size": 15})
    across = axis(_("q, the number of categories"), range=[0, _LEVELS[-1] + 1])
    return Chart(
        traces, layout(across, height, legend=True), _("The splits to try against the number of categories")
    )
