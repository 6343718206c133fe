"""A step's arithmetic. Where it does not fit, the player folds its earlier lines down to their results."""

from dataclasses import replace

from markupsafe import Markup

from engine.explain.replay import Stage
from pages.common.figures import markup
from pages.common.figures.formulas import formula_html
from pages.common.locale import _
from pages.common.scenes.narration import Telling
from pages.common.wording.formulas import Formula, abridged

_MOST_LINES = 24  # a split with thousands of branches shows the first and the last


def arithmetic_html(telling: Telling, stage: Stage) -> list[Markup]:
    formulas, remarks = telling.formulas, [markup.aside(remark) for remark in telling.remarks]
    if stage is Stage.FEATURE:
        return markup.box(
            "sl-many", [piece for formula in formulas for piece in formula_html(formula)] + remarks
        )
    if len(formulas) > _MOST_LINES:
        skipped = _("Lines left out here: {n}. The worked solution has them all.")
        first, last = formulas[: _MOST_LINES // 2], formulas[-_MOST_LINES // 2 :]
        lines = [
            *_lines(first),
            markup.aside(skipped.format(n=len(formulas) - _MOST_LINES)),
            *_lines(last, True),
        ]
    else:
        lines = _lines(formulas)
    table = telling.table.html() if telling.table and stage in (Stage.COMPARISON, Stage.LEAF) else []
    return [*table, *lines, *remarks] if stage is Stage.COMPARISON else [*lines, *remarks, *table]


def _lines(formulas: list[Formula], short: bool = False) -> list[Markup]:
    pieces = []
    for formula in formulas:
        written = formula_html(replace(formula, term=abridged(formula.term)) if short else formula)
        if formula.decides or not formula.term.parts:
            pieces += written
            continue
        # Open, the summary is hidden; the line itself has the label and the result.
        summary = Markup('<details data-fold open><summary title="{}">{} <b>{}</b></summary>')
        pieces += [
            summary.format(_("Show the arithmetic"), formula.label, formula.result),
            *written,
            Markup("</details>"),
        ]
    return pieces
