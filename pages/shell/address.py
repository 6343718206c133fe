"""Keeps the browser's address and the visit in step."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from engine.reading import DataError
from pages.common.controls import state
from pages.common.controls.long_reading import do_or_postpone
from pages.common.formats.lesson_file import NotALesson, read_lesson_file
from pages.common.formats.links import Query, read_link, write_link
from pages.common.formats.screen import Reading, Screen
from pages.common.lesson.data_choice import source_title
from pages.common.lesson.lesson import Lesson
from pages.common.locale import N_, language
from pages.common.visit import changes
from pages.common.visit.agreement import Address, Agreement, Take
from pages.common.visit.differences import OPENED
from pages.common.visit.value import Notice, Visit
from pages.courses.on_offer import find_place
from pages.registry import GUIDE, PAGES

IGNORED = N_("Part of this lesson could not be used, and was ignored: {names}.")


def follow(agreement: Agreement, address: Address) -> None:
    """Give the visit what it is to take from the address."""
    visit = agreement.visit
    visit.opening, visit.destination = address.opening, None
    if agreement.take is Take.PAGE:
        return
    reading = _at_stop(read_link(address.query, PAGES[address.page]), versioned="v" in address.query)
    # Back and Forward keep the language now in use.
    screen = reading.screen if address.is_new else replace(reading.screen, language=visit.language)
    lost = visit.notice if agreement.restores else None
    if agreement.take is Take.SETTINGS and visit.own:
        _take_options(visit, screen)
        with changes.one_change(visit, OPENED):
            changes.change(visit, _with_settings(visit.own, screen.lesson))
    else:
        _open(visit, replace(reading, screen=screen))
        visit.destination = None if screen.page == address.page else screen.page
    if agreement.note:
        visit.notice = Notice(agreement.note, (source_title(visit.lesson.data.source),))
    visit.notice = lost or visit.notice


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
    _open(state.visit(), reading)
    state.visit().destination = reading.screen.page


def open_dropped_lesson() -> None:
    visit = state.visit()
    if visit.lesson_file is not None:
        do_or_postpone(partial(_open_file, visit.lesson_file))
        visit.lesson_file = None


def _open_file(content: bytes) -> None:
    visit = state.visit()
    try:
        open_lesson(read_lesson_file(content, PAGES))
    except NotALesson as error:
        visit.notice = Notice(error.args[0])
    except DataError as error:
        visit.refusal = error.with_traceback(None)


def _open(visit: Visit, reading: Reading) -> None:
    screen, ignored, page = reading.screen, reading.ignored, PAGES[reading.screen.page]
    if screen.stop is not None and find_place(screen.stop) is None:
        screen, ignored = replace(screen, stop=None), [*ignored, "guide"]
    visit.view = {key: text for key, text in visit.view.items() if not GUIDE.holds(key)}
    if screen.lesson.data.uploads:
        visit.private = reading.memo
    left = find_place(visit.stop)
    only_pruned = left is not None and replace(visit.lesson, subtree=None) == left.screen.lesson
    with changes.one_change(visit, OPENED):
        changes.change(visit, screen.lesson)
        for key, player in page.players.items():
            visit.steps.pop(player, None)
            if key in screen.steps:
                visit.steps[player] = screen.steps[key]
        visit.view = {key: text for key, text in visit.view.items() if not page.holds(key)} | screen.view
    if only_pruned:  # whoever moved a stop's slider, as it asked, has lost no work
        visit.set_aside = ()
    visit.cues.clear()
    visit.stop = screen.stop
    _take_options(visit, screen)
    visit.notice = None
    if ignored:
        visit.notice = Notice(IGNORED, tuple(ignored), preface=reading.note, reasons=reading.reasons)
    elif reading.note:
        visit.notice = Notice(reading.note)


def _take_options(visit: Visit, screen: Screen) -> None:
    visit.language = screen.language or visit.language
    if PAGES[screen.page].has_sheet or screen.sheet:
        visit.sheet = dict(screen.sheet)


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


def full_link(page: str, query: Query) -> str:
    here = st.context.url or ""
    url = here if page else here.rstrip("/") + "/"
    return f"{url}?{urlencode(query, doseq=True)}" if query else url
