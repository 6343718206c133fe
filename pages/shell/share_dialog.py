"""The sidebar's "Share and download". It computes nothing while closed, and each file only on a click."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.reading import DataError
from pages.common.controls import state, work
from pages.common.controls.downloads import download
from pages.common.formats.lesson_file import NotALesson, read_lesson_file, write_lesson_file
from pages.common.formats.links import lacks_data, whole_link, write_link
from pages.common.formats.screen import VERSION, Screen
from pages.common.lesson.as_read import columns_in_use, columns_left_out
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.common.wording import escaping
from pages.common.wording.numbers import decimals
from pages.common.wording.reading import quoted, refusal_text
from pages.registry import PAGES
from pages.shell import address
from pages.shell.share_downloads import show_downloads

_OPEN = "sharing"
_MOST_LISTED = 40  # columns
_WRAPPED_LINK = 200  # characters; a longer one stays on one line


def share_button() -> None:
    st.button(
        _("Share and download"), icon=":material/share:", type="tertiary", key="share", on_click=_set_open
    )


def _set_open(is_open: bool = True) -> None:
    st.session_state[_OPEN] = is_open


def share_dialog(page: str) -> None:
    """Drawn on every run while it is open, since a player behind it may ask for one."""
    if st.session_state.get(_OPEN):
        dialog = st.dialog(_("Share and download"), width="medium", on_dismiss=lambda: _set_open(False))
        dialog(_contents)(page, language.get())


def _contents(page: str, spoken: str) -> None:
    language.set(spoken)  # a dialog also reruns on its own, in a new thread
    decimals.set(state.lesson().decimals)
    results = state.results()
    screen = replace(address.current_screen(page), also=_choose_columns(results))
    _link(screen, results.memo)
    _lesson_file(screen, results.memo)
    show_downloads(page, results, screen.also)


def _choose_columns(results: Results) -> tuple[str, ...]:
    """Lists what leaves of the user's tables. Returns the columns that the user adds to that."""
    choice = results.lesson.data
    if not choice.uploads:
        return ()
    left_out, also = columns_left_out(results), list[str]()
    with st.container(border=True):
        listing = st.empty()
        if left_out:
            also = work.control(
                st.multiselect,
                _("Columns that the lesson does not use stay with you, unless you add them here"),
                key=f"share_also_{work.digest(choice.source)}",  # never carried over to another table
                default=[],
                options=left_out,
                placeholder=_("No other column"),
                select_all=False,
            )
        names = [*columns_in_use(results), *also]
        listed = ", ".join(map(quoted, names[:_MOST_LISTED]))
        if len(names) > _MOST_LISTED:
            listed = _("{nodes} and {n} more").format(nodes=listed, n=len(names) - _MOST_LISTED)
        words = _(
            "**What others get of your data:** the columns {names}. No other sheet, and no file's name."
        )
        listing.markdown(words.format(names=escaping.label(listed)))
    return tuple(also)


def _link(screen: Screen, memo: Memo) -> None:
    query = write_link(screen, memo)
    if not lacks_data(query):
        st.markdown(_("**A link** to this very screen. The address bar holds it too."))
    elif whole := whole_link(screen, memo):
        st.markdown(_("**A link** to this screen needs your table. Whoever has the link can then read it."))
        if not st.toggle(_("Put my table in the link"), key="table_in_link"):
            return
        query = whole
    else:
        st.markdown(_("**This table is too large for a link.** Share the lesson file, which holds it."))
        return
    # With its version, even a link that says nothing else keeps today's defaults.
    link = address.full_link(screen.page, query or {"v": [str(VERSION)]})
    st.code(link, language=None, wrap_lines=len(link) < _WRAPPED_LINK)
    st.caption(_("Answers to exercises, and a file of cases to predict, stay in your browser."))


def _lesson_file(screen: Screen, memo: Memo) -> None:
    save, reopen = st.columns(2, vertical_alignment="center")
    with save:
        st.markdown(_("**A lesson file** keeps this screen with its data."))
        shared = partial(write_lesson_file, screen, memo)
        download(_("Save the lesson file"), shared, "lesson.splitlab.json", "application/json")
        if screen.lesson.data.uploads:
            own = partial(write_lesson_file, replace(screen, also=()), memo, every_column=True)
            download(
                _("Save for myself, with every column"), own, "private.splitlab.json", "application/json"
            )
    with reopen:
        file = st.file_uploader(_("Open a lesson file"), key="lesson_file")
    if file:
        _open(file.getvalue())


def _open(content: bytes) -> None:
    try:
        reading = read_lesson_file(content, PAGES)
    except (NotALesson, DataError) as error:
        cause = refusal_text(error) if isinstance(error, DataError) else _(error.args[0])
        st.error(escaping.label(" ".join([cause, _("Your previous data is still loaded.")])))
    else:
        address.open_lesson(reading)
        _set_open(False)
        st.rerun()
