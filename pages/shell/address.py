"""Keeps the browser's address and the visit in step."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from pages.common.controls import state, view
from pages.common.formats.links import Query, lacks_data, read_link, whole_link, write_link
from pages.common.formats.screen import Reading, Screen
from pages.common.lesson.lesson import Lesson
from pages.common.locale import N_, language
from pages.courses.on_offer import find_place
from pages.registry import COURSE, PAGES

IGNORED = N_("Part of this lesson could not be used, and was ignored: {names}.")
_NO_TABLE = N_(
    "This link was made on a table that a link cannot hold, so you see a sample instead. "
    "Upload the table again on the Data page, or open its lesson file under “Share and download”."
)


def given_query() -> Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def follow(query: Query, page: str, *, keep_language: bool = False) -> None:
    """Show what a link says. For a table that it does not hold, the visitor's own stands in."""
    visit = state.visit()
    if query == current_query(page):
        return
    reading = _at_stop(read_link(query, PAGES[page]), versioned="v" in query)
    if keep_language:
        reading = replace(reading, screen=replace(reading.screen, language=None))
    if lacks_data(query) and visit.own:
        visit.language = reading.screen.language or visit.language
        _take_sheet(reading.screen)
        state.change(_with_settings(visit.own, reading.screen.lesson))
        return
    open_lesson(reading)
    if lacks_data(query):
        visit.notice = state.Notice(visit.lesson, _NO_TABLE)


def _at_stop(reading: Reading, *, versioned: bool) -> Reading:
    """A link that names a stop, and says nothing to the contrary, opens the stop's own screen."""
    screen = reading.screen
    if (place := find_place(screen.stop)) is None:
        return reading
    prepared, said = place.screen, replace(screen, language=None, stop=None)
    only_named = not versioned and said == Screen(page=screen.page)
    if not only_named and said != Screen(prepared.lesson, prepared.page):
        return reading
    return replace(reading, screen=replace(prepared, language=screen.language))


def _with_settings(own: Lesson, linked: Lesson) -> Lesson:
    """`own` with all that a link says of a lesson whose table it does not hold."""
    lesson = own if own.method == linked.method else own.with_method(linked.method)
    for setting in lesson.descriptor.settings:
        if not setting.kind.names_the_data and lesson.setting(setting.name) != linked.setting(setting.name):
            lesson = lesson.with_setting(setting.name, linked.setting(setting.name))
    return lesson


def open_lesson(reading: Reading) -> None:
    """The app then goes to the lesson's page."""
    visit, screen, ignored = state.visit(), reading.screen, reading.ignored
    visit.destination = screen.page
    if screen.stop is not None and find_place(screen.stop) is None:
        screen, ignored = replace(screen, stop=None), [*ignored, "guide"]
    view.forget(COURSE)
    if screen.lesson.data.uploads:
        visit.private = reading.memo
    state.change(screen.lesson)
    for key, player in PAGES[screen.page].players.items():
        visit.steps.pop(player, None)
        if key in screen.steps:
            state.set_step(player, screen.steps[key])
    visit.language, visit.stop = screen.language or visit.language, screen.stop
    _take_sheet(screen)
    for key in _view(screen.page):
        del visit.view[key]
    visit.view.update(screen.view)
    message = IGNORED if ignored and not reading.note else reading.note
    visit.notice = state.Notice(screen.lesson, message, tuple(ignored)) if message else None


def _take_sheet(screen: Screen) -> None:
    if PAGES[screen.page].has_sheet or screen.sheet:
        state.visit().sheet = dict(screen.sheet)


def _view(page: str) -> dict[str, str]:
    return {key: kept for key, kept in sorted(state.visit().view.items()) if PAGES[page].holds(key)}


def current_screen(page: str) -> Screen:
    visit = state.visit()
    # English that nobody chose is left to each reader's browser.
    spoken = visit.language or (None if language.get() == "en" else language.get())
    steps = {key: visit.steps[player] for key, player in PAGES[page].players.items() if player in visit.steps}
    sheet = dict(visit.sheet) if PAGES[page].has_sheet else {}
    return Screen(visit.lesson, page, steps, spoken, _view(page), visit.stop, sheet)


def current_query(page: str) -> Query:
    return write_link(current_screen(page), state.results().memo)


def link_with_table(page: str) -> str | None:
    """A link that holds the user's own table too; None if it would be too long."""
    query = whole_link(current_screen(page), state.results().memo)
    return None if query is None else full_link(page, query)


def full_link(page: str, query: Query) -> str:
    here = st.context.url or ""
    url = here if page else here.rstrip("/") + "/"
    return f"{url}?{urlencode(query, doseq=True)}" if query else url
