"""What the Practice page shows. No Streamlit."""

from pages.common.lesson.page import Exercises, Page, Subject, Tab
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import N_
from pages.practice.offline import exercises_html
from pages.practice.sheet_link import read_sheet

PLAYER = "practice"  # its step is the open exercise
EXAM = Tab("exam", N_("For instructors: set an exam"), widgets="pages.shell.exam_form:show")


def _exercises(results: Results, view: View) -> Exercises | None:
    html = exercises_html(results, read_sheet(view.sheet)[0], view.steps.get(PLAYER, 0))
    return Exercises(html) if html else None


def _subject(view: View) -> Subject:
    offers_table = read_sheet(view.sheet)[0].own_table or view[PRACTICE.tab_key] == EXAM.id
    return Subject.TABLE if offers_table else Subject.EXAMPLE


PRACTICE: Page = Page(
    "practice",
    "practice",
    N_("Practice"),
    [Tab(widgets="page:show", stand_in=_exercises, player=PLAYER)],
    sections=[EXAM],
    uses_method=False,
    subject=_subject,
    check_sheet=lambda sheet: read_sheet(sheet)[1],
)
