"""Keeps the browser's address and the visit in step."""

from urllib.parse import urlencode

import streamlit as st

from pages.controls import state, view
from pages.lesson.data_choice import Upload
from pages.locale import LANGUAGES, N_, _, language
from pages.registry import PAGES
from pages.sharing.links import Query, lacks_data, read_link, write_link
from pages.sharing.screen import Reading, Screen, is_view_of
from pages.shell.internals import went_back
from pages.wording import escaping
from pages.wording.text import shorten

_PRACTICE = "sheet"  # parameters that start so belong to the Practice page
_MOST_NAMED = 8


def _query(practice: bool = False) -> Query:
    given = st.query_params
    return {key: given.get_all(key) for key in given if key.startswith(_PRACTICE) == practice}


def arriving_link() -> Query | None:
    """The query, if it was followed rather than written here. It sets the language at once.

    It is followed on arrival, by Back or Forward, or from a link within the app, which has no version.
    Any other is the browser's echo of what `write_address` wrote, and may be out of date.
    """
    visit, query = state.visit(), _query()
    followed = (query and (not visit.arrived or "v" not in query)) or went_back()
    own_data_is_here = visit.arrived and lacks_data(query)
    visit.arrived = True
    if not followed or own_data_is_here:
        return None
    if (spoken := query.get("lang", [""])[-1]) in LANGUAGES:
        visit.language = spoken
    return query


def follow(query: Query, page: str) -> None:
    visit = state.visit()
    if query == write_link(current_screen(page), state.results().memo):
        return
    adopt(read_link(query, page))
    if lacks_data(query):
        lost = N_(
            "This link was made on a table that a link cannot hold, so you see a sample instead. "
            "Upload the table again on the Data page, or open its lesson file under “Share and download”."
        )
        visit.notice = state.Notice(visit.lesson, lost)
    write_address(page)  # at once, or a click during a slow first run would follow the link again


def adopt(reading: Reading) -> None:
    visit, screen = state.visit(), reading.screen
    if isinstance(screen.lesson.data.source, Upload):
        visit.private = reading.memo
    state.change(screen.lesson)
    for key, player in PAGES[screen.page].players.items():
        visit.steps.pop(player, None)
        if key in screen.steps:
            state.set_step(player, screen.steps[key])
    visit.language, visit.stop = screen.language or visit.language, screen.stop
    for key in _view(screen.page):
        view.forget(key)
    view.choices().update(screen.view)
    ignored = N_("Part of this lesson could not be used, and was ignored: {names}.")
    visit.notice = state.Notice(screen.lesson, ignored, tuple(reading.ignored)) if reading.ignored else None


def _view(page: str) -> dict[str, str]:
    return {key: kept for key, kept in sorted(view.choices().items()) if is_view_of(page, key)}


def current_screen(page: str) -> Screen:
    visit = state.visit()
    # English that nobody chose is left to each reader's browser.
    spoken = visit.language or (None if language.get() == "en" else language.get())
    steps = {key: visit.steps[player] for key, player in PAGES[page].players.items() if player in visit.steps}
    return Screen(visit.lesson, page, steps, spoken, _view(page), visit.stop)


def current_query(page: str) -> Query:
    return write_link(current_screen(page), state.results().memo) | _query(practice=True)


def full_link(page: str, query: Query) -> str:
    here = st.context.url or ""
    url = here if page else here.rstrip("/") + "/"
    return f"{url}?{urlencode(query, doseq=True)}" if query else url


def write_address(page: str) -> None:
    """On every run, since a page switch clears the query."""
    if (query := current_query(page)) != _query() | _query(practice=True):
        st.query_params.from_dict(query)


def show_notice() -> None:
    """Until it is dismissed or the lesson changes: a player may ask for a rerun at any moment."""
    visit = state.visit()
    if visit.notice and visit.notice.lesson.fit == visit.lesson.fit:
        # Half of a character cannot be sent to the browser.
        names = [shorten(name.encode(errors="replace").decode(), 30) for name in visit.notice.names]
        listed = ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(escaping.label(_(visit.notice.message).format(names=listed)))
            st.button(_("Got it"), on_click=setattr, args=(visit, "notice", None))
    else:
        visit.notice = None
