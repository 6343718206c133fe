"""An identifier beside a table's own features: first on the training rows, then on validation folds."""

from markupsafe import Markup

from engine.dataset import Dataset
from engine.demos.identifier_bias import ColumnScore, IdentifierContest
from engine.impurity import Criterion
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, named_axis
from pages.common.figures.style import ACCENT, SECOND
from pages.common.locale import _
from pages.common.player.scene import Chart
from pages.common.wording.impurity import decrease_name
from pages.common.wording.numbers import decimal, error_text
from pages.common.wording.text import shorten


def _entrants(contest: IdentifierContest) -> list[tuple[str, ColumnScore]]:
    rivals = ((shorten(rival.name, 28), rival) for rival in contest.rivals)
    return [(_("identifier"), contest.identifier), *rivals, (_("no question"), contest.baseline)]


def contest_table(contest: IdentifierContest, data: Dataset, criterion: Criterion) -> list[Markup]:
    def row(name: str, one: ColumnScore) -> Markup:
        errors = (error_text(error, data.regression) for error in (one.training_error, one.validated_error))
        style = "strong" if one is contest.identifier else "weak" if one is contest.baseline else ""
        return markup.row([name, str(one.branches), decimal(one.gain), *errors], 1, style)

    head = [
        _("Split on"),
        _("Leaves"),
        decrease_name(criterion),
        _("Training error"),
        _("Cross-validated error"),
    ]
    return markup.box("sl-rivals", markup.table(head, (row(*entrant) for entrant in _entrants(contest)), 1))


def contest_chart(contest: IdentifierContest, data: Dataset) -> Chart:
    names, scores = zip(*_entrants(contest), strict=True)
    series = (
        (_("Training error"), [one.training_error for one in scores], ACCENT, ""),
        (_("Cross-validated error"), [one.validated_error for one in scores], SECOND, "/"),
    )
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": errors,
            "y": list(range(len(names))),
            "text": [error_text(error, data.regression) for error in errors],
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay"}},
            "hoverinfo": "skip",
        }
        for name, errors, colour, pattern in series
    ]
    span = [0, 1.2 * max(max(errors) for _name, errors, *_look in series) or 1]
    title = _("Mean squared error") if data.regression else _("Share of the rows that are misclassified")
    across = axis(title, range=span, tickformat="" if data.regression else ".0%")
    spec = layout(across, named_axis("", names, range=[len(names) - 0.5, -0.5]), legend=True)
    return Chart(traces, spec, _("Each column's error on training rows and in cross-validation"))
