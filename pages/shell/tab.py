"""The visit's link with its browser tab, which has the address and keeps a copy of the work (tab.js).

The server holds a visit only in memory. When the tab finds a session that it does not know, after a
reload, a long disconnection or a restart, it hands its copy back.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from engine.reading import DataError
from engine.reading.limits import MAX_BYTES, MEGABYTE
from engine.reading.notes import Cause, Note
from pages.common.controls import echoes, state, work
from pages.common.formats.links import Query, lacks_data
from pages.common.lesson.course_tables import is_own_table
from pages.common.locale import N_, _
from pages.registry import PAGES
from pages.shell import address, snapshot
from pages.shell.internals import PAGE_PARTS, release_replaced_uploads, went_back

_SCRIPT = Path(__file__).with_name("tab.js").read_text(encoding="utf-8")
# Streamlit sends a large element again only if it has changed, so each part is one. tab.js collects them.
_RELAY = """export default ({ data }) => {
  (globalThis.splitlabParts ??= []).push(data);
  dispatchEvent(new Event("splitlab-part"));
};"""
_TOO_LARGE = N_(
    "This table is over {size} MB, so a reload would lose it. "
    "To keep your work, save a lesson file under “Share and download”."
)


@dataclass
class _Tab:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    runs: int = 0
    answered: bool = False  # the tab has handed over its copy, or said that it has none
    first_query: Query | None = None
    last_query: Query | None = None
    link: tuple[Query, bool] | None = None  # still to be followed, and whether it came by Back or Forward
    warned_of: int | None = None  # the size of a table that is too large to keep
    writer: snapshot.Writer = field(default_factory=snapshot.Writer)


def _tab() -> _Tab:
    return st.session_state.setdefault("tab", _Tab())


def arrive(page: str) -> bool:
    """Take in the address and whatever the tab has sent. False while the page must wait for its table."""
    tab, query = _tab(), address.given_query()
    tab.runs += 1
    # An address with a version is the browser's echo of ours, and may be out of date.
    is_new = query and query != tab.last_query and (tab.last_query is None or "v" not in query)
    if is_new or went_back():
        tab.link = query, went_back()
    tab.last_query = query
    if tab.first_query is None:
        tab.first_query = query
    waiting = not tab.answered and lacks_data(tab.first_query)
    sent = _listen(tab, waiting)
    if isinstance(sent.get("copy"), dict) and not tab.answered:
        _take_back(tab, sent["copy"], page)
    elif waiting:
        st.caption(_("Bringing back your table…"))
        return False
    if tab.link:
        address.follow(tab.link[0], page, keep_language=tab.link[1])
        tab.link = None
    _take_drafts(sent.get("drafts"))
    if sent.get("oversize"):
        state.visit().refusal = DataError(Note(Cause.FILE_TOO_LARGE, expected=MAX_BYTES // MEGABYTE))
    return True


def _listen(tab: _Tab, waiting: bool) -> Any:
    data = {
        "session": tab.session,
        "waiting": waiting,
        "ask": None if tab.answered else tab.runs,  # again on each run, since a new run can drop an answer
        "pages": list(PAGES),
        "typed": work.TYPED,
        "mostBytes": MAX_BYTES,
        "parts": PAGE_PARTS,
    }
    events = {f"on_{event}_change": lambda: None for event in ("copy", "drafts", "oversize")}
    component: Any = st.components.v2.component("tab", js=_SCRIPT)
    with st.container(key="unseen_listener"):
        return component(key=echoes.LISTENER, data=data, **events)


def _take_back(tab: _Tab, copy: dict[str, Any], page: str) -> None:
    if copy.get("session") == tab.session:  # only the connection was lost
        return
    echoes.expect_echoes()
    if isinstance(screen := copy.get("screen"), dict):
        first = tab.first_query or {}
        same_address = (screen.get("page"), screen.get("query")) == (page, urlencode(first, doseq=True))
        resume = same_address or bool(copy.get("resume"))
        if not resume and tab.link and not lacks_data(first):
            address.follow(tab.link[0], page)
        tables, kept = copy.get("tables"), copy.get("work")
        snapshot.restore(state.visit(), screen, tables, kept, resume=resume, to_own=lacks_data(first))
        if resume and not went_back() and (tab.link is None or tab.link[0] == first):
            tab.link = (first, False) if first and "v" not in first else None
    _take_drafts(copy.get("drafts"))
    tab.answered = True


def _take_drafts(drafts: Any) -> None:
    """Text that was typed into a box and never submitted."""
    for key, text in drafts.items() if isinstance(drafts, dict) else ():
        if key.startswith(work.TYPED) and isinstance(text, str):
            work.put(key, text.encode(errors="replace").decode())


@contextmanager
def keeping(page: str) -> Iterator[None]:
    """Both before the page, which may be slow, and after it, since it may move a step or note an answer."""
    tab = _tab()
    _warn_if_too_large(tab)
    _send(tab, page, "before")
    yield
    query = _send(tab, page, "after")
    # Streamlit would add a history entry for this, which tab.js prevents once it is there.
    if tab.runs > 1 and query != address.given_query():
        st.query_params.from_dict(query)
    echoes.note_redrawn()
    release_replaced_uploads()


def _warn_if_too_large(tab: _Tab) -> None:
    visit = state.visit()
    own = filter(is_own_table, visit.lesson.data.uploads.values())
    size = max((len(upload.content) for upload in own), default=0)
    if size > state.MOST_KEPT_BYTES and size != tab.warned_of:
        visit.notice, tab.warned_of = visit.notice or state.Notice(visit.lesson, _TOO_LARGE), size


def _send(tab: _Tab, page: str, moment: str) -> Query:
    visit, query = state.visit(), address.current_query(page)
    if lacks_data(query):
        visit.own = visit.lesson
    screen = tab.writer.write(visit, state.results().memo)
    screen |= {"page": page, "query": urlencode(query, doseq=True), "retyped": visit.retyped}
    screen["order"] = 2 * tab.runs + (moment == "after")
    parts = {"tables": tab.writer.tables} if moment == "before" else {"work": visit.work}
    relay = st.components.v2.component("tab_part", js=_RELAY)
    with st.container(key=f"unseen_{moment}"):
        for name, value in (parts | {"screen": screen}).items():
            data = {"session": tab.session, "answered": tab.answered, "name": name, "value": value}
            relay(key=f"tab_{name}_{moment}", data=data)
    return query
