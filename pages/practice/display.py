"""What the Practice page shows. No Streamlit."""

from pages.common.lesson.page import Exercises, Page, Subject, Tab
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import N_
from pages.practice.offline import exercises_html
from pages.practice.sheet_link import read_sheet

PLAYER = "practice"  # its step is the open exercise


def _exercises(results: Results, view: View) -> Exercises | None:
    html = exercises_html(results, read_sheet(view.sheet)[0], view.steps.get(PLAYER, 0))
    return Exercises(html) if html else None


PRACTICE = Page(
    "practice",
    "practice",
    N_("Practice"),
    [Tab(widgets="page:show", stand_in=_exercises, player=PLAYER)],
    uses_method=False,
    subject=lambda view: Subject.TABLE if read_sheet(view.sheet)[0].own_table else Subject.EXAMPLE,
    check_sheet=lambda sheet: read_sheet(sheet)[1],
)
