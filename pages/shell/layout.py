"""What surrounds every page: its language, its styles, the sidebar, progress and refusals."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from engine.checks import Unsuitable
from engine.jobs import progress
from engine.methods.given.mistakes import TreeMistake
from pages.common.controls import state, view
from pages.common.controls.asking import may_fit
from pages.common.controls.suggestions import suggest_alternative
from pages.common.figures.math_font import font_face
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.page import Subject
from pages.common.lesson.syllabus import EVERYTHING, syllabus
from pages.common.locale import LANGUAGES, _, language
from pages.common.player.files import style_of
from pages.common.wording.numbers import decimals
from pages.courses.course_file import CourseError
from pages.courses.on_offer import GIVEN, main_course, on_offer
from pages.data.counts import offer_counts
from pages.data.target import ask_for_target, awaits_target
from pages.given.editor import is_editing, show_editor
from pages.registry import PAGES, STYLE
from pages.shell.banner import banner
from pages.shell.internals import LAYOUT_CSS, release_on_leaving, stop_if_unwanted, uploader_style
from pages.shell.notices import show_notices
from pages.shell.share_dialog import share_dialog
from pages.shell.sidebar import show_sidebar
from pages.shell.tree_size import size_advice

_LAST_PAGE = "last_page"
_PATIENCE = 0.5  # seconds of work before a progress bar appears
_BETWEEN_REPORTS = 0.1
_PAUSE = 0.01  # at each report, so that the server's other threads get Python's lock and can send the bar
_STYLE = LAYOUT_CSS + font_face() + STYLE + "".join(map(style_of, ("common.controls", "given", "shell")))
_LOGO = Path(__file__).with_name("logo.svg").read_text(encoding="utf-8")


def begin() -> None:
    """Before any sentence is worded."""
    st.set_page_config(page_icon="🌳", layout="wide", initial_sidebar_state=250)
    release_on_leaving()
    choose_language()
    st.logo(_LOGO, size="large")
    st.html(f"<style>{_STYLE}</style>")


def has_course() -> bool:
    """`splitlab` refuses to start on a course with mistakes. `streamlit run` has started, so it says them."""
    try:
        syllabus.set(main_course().syllabus if GIVEN in on_offer() else EVERYTHING)
    except CourseError as error:
        st.error(_("The course cannot be opened. Correct its file, then reload this page."))
        st.text(str(error))
        return False
    return True


def choose_language() -> None:
    spoken = state.visit().language or (st.context.locale or "")[:2].lower()
    state.visit().spoken = spoken if spoken in LANGUAGES else "en"
    language.set(state.visit().spoken)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Each report of the engine's is also a point at which a run stops, if it is no longer wanted."""
    bar, due = st.container(key="progress").empty(), time.monotonic() + _PATIENCE

    def report(share: float) -> None:
        nonlocal due
        stop_if_unwanted()
        if time.monotonic() > due:
            due = time.monotonic() + _BETWEEN_REPORTS
            bar.progress(min(max(share, 0.0), 1.0), _("Working on it…"))
            time.sleep(_PAUSE)

    token = progress.set(report)
    try:
        yield
    finally:
        progress.reset(token)
    bar.empty()


def _needs_model(path: str | None) -> bool:
    return path is None or (PAGES[path].uses_method and PAGES[path].waits_for_model)


def _asks_for_target(path: str | None) -> bool:
    if path is not None and (
        not PAGES[path].needs_target or PAGES[path].subject(view.current()) is Subject.EXAMPLE
    ):
        return False
    return awaits_target(state.results())


def _start_within_course() -> None:
    """While nothing is chosen, a course that leaves out the usual method opens on its own first."""
    visit, methods = state.visit(), syllabus.get().methods
    if methods and visit.lesson == Lesson() and visit.lesson.method not in methods:
        visit.lesson = visit.lesson.with_method(methods[0])


def surround(show_page: Callable[[], None], path: str | None = None) -> None:
    """A page that is shown on its own, with no `path`, has no links."""
    st.html(f"<style>{uploader_style()}</style>")  # only now is a link's language known
    decimals.set(state.lesson().decimals)
    _start_within_course()
    show_sidebar(path)
    visit = state.visit()
    if st.session_state.get(_LAST_PAGE, path) != path:
        visit.refusal = None  # it belongs to the page on which the table was given
    st.session_state[_LAST_PAGE] = path
    with st.container(key="notices", gap="xxsmall"):
        show_notices()
    with st.empty():  # always there, so that the page below keeps its place
        if path is not None:
            banner(path)
    try:
        with size_advice(path):
            if is_editing(path):
                show_editor(path)
            elif _asks_for_target(path):
                offer_counts(state.results())
                ask_for_target(state.results())
            elif not _needs_model(path) or may_fit(state.results()):
                show_page()
    except TreeMistake:
        show_editor(path)
    except Unsuitable as error:
        suggest_alternative(error)
    if path is not None:
        share_dialog(path)
