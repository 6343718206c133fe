"""The table itself, which is all of the Data page that needs no app. No Streamlit."""

import pandas as pd
from markupsafe import Markup

from pages.common.figures import markup
from pages.common.lesson.page import Page, Subject, Tab
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import N_, _
from pages.common.wording.numbers import in_full
from pages.common.wording.reading import size_text
from pages.common.wording.text import shorten

_MOST_ROWS, _MOST_COLUMNS = 50, 30
_LONGEST = 40


def table_figure(results: Results, view: View) -> list[Markup]:
    frame = results.table.frame
    shown = frame.iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    head = [_("Row"), *(shorten(str(name), _LONGEST) for name in shown.columns)]
    rows = enumerate(shown.itertuples(index=False, name=None), start=1)
    table = markup.table(head, (markup.row([str(number), *map(_cell, cells)]) for number, cells in rows))
    part = _("The first {rows} rows and {columns} columns are shown.") if shown.shape != frame.shape else ""
    sizes = f"{size_text(results.table)} {part.format(rows=len(shown), columns=shown.shape[1])}"
    return [markup.lead(results.question, sizes), *table]


def _cell(cell: str | float) -> str:
    if pd.isna(cell):
        return _("missing")
    return in_full(cell) if isinstance(cell, float) else shorten(str(cell), _LONGEST)


DATA = Page(
    "data",
    "data",
    N_("Data"),
    [Tab(widgets="page:show", stand_in=table_figure)],
    waits_for_model=False,
    needs_target=False,
    subject=lambda view: Subject.TABLE,
)
