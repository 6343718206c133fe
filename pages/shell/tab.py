"""The visit's link with its browser tab, which has the address and keeps a copy of the work (tab.js).

The server holds a visit only in memory. When the tab finds a session that it does not know, after a
reload, a long disconnection or a restart, it hands its copy back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlencode

import streamlit as st

from engine.reading import DataError
from engine.reading.limits import MAX_BYTES, MEGABYTE
from engine.reading.notes import Cause, Note
from pages.common.controls import state, work
from pages.common.controls.long_reading import do_or_postpone
from pages.common.formats.links import lacks_data
from pages.common.lesson.course_tables import is_own_table
from pages.common.locale import N_, _
from pages.common.visit import codec
from pages.common.visit.agreement import Address, Take, agree
from pages.common.visit.history import History
from pages.common.visit.value import Notice, Visit, token
from pages.registry import PAGES
from pages.shell import address
from pages.shell.internals import release_replaced_uploads

_FILES = ("internals.js", "habits.js", "tab.js")
_SCRIPT = "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _FILES)
_LISTENER = "tab_listener"
# Streamlit sends a large element again only if it has changed, so each part is one. tab.js collects them.
_RELAY = """export default ({ data }) => {
  (globalThis.splitlabParts ??= []).push(data);
  dispatchEvent(new Event("splitlab-part"));
};"""
_LARGE_PARTS = {"tables": "before", "history": "before", "work": "after"}  # and when each is sent
_TOO_LARGE = N_(
    "This table is over {size} MB, so a reload would lose it. "
    "To keep your work, save a lesson file under “Share and download”."
)


@dataclass
class _Tab:
    address: Address  # the first, or the last that came by a link, Back or Forward
    session: str = field(default_factory=token)
    runs: int = 0
    moves: int = 0  # how many of those the browser had made by its last input
    agreed: bool = False  # the visit has taken what it should from the address
    answered: bool = False  # the tab has handed over its copy
    warned_of: int | None = None  # the size of a table that is too large to keep
    writer: codec.Writer = field(default_factory=codec.Writer)


def _tab() -> _Tab:
    return st.session_state["tab"]


def take_input(page: str | None, label: dict[str, Any], touched: set[str]) -> None:
    """What an input was, just before its callbacks."""
    work.note_touched(touched)
    if "tab" not in st.session_state:
        return
    tab = _tab()
    tab.moves = label.get("moves", tab.moves)
    if page is not None and "address" in label:
        tab.address = _address(page, label["address"])
        _agree(tab, None, answered=True)


def _address(page: str, sent: dict[str, Any]) -> Address:
    query = parse_qs(str(sent["query"]), keep_blank_values=True)
    return Address(page, query, str(sent["opening"]), bool(sent["is_new"]))


def arrive(page: str) -> bool:
    """Take in the first address and the tab's copy. False while the page must wait for its table."""
    if "tab" not in st.session_state:
        query = {key: st.query_params.get_all(key) for key in st.query_params}
        st.session_state["tab"] = _Tab(Address(page, query, state.visit().opening, is_new=True))
    tab = _tab()
    tab.runs += 1
    _take_copy(_listen(tab).get("copy"))  # a session's first run has no callbacks
    if not tab.agreed:
        _agree(tab, None, answered=tab.answered)
        state.visit().history = History()  # nothing came before the first link
    if not tab.agreed:
        st.caption(_("Bringing back your table…"))
    return tab.agreed


def _agree(tab: _Tab, copy: Visit | None, *, answered: bool) -> None:
    agreement = agree(tab.address, state.visit(), copy, answered=answered)
    if agreement.take is not Take.NOT_YET:
        do_or_postpone(partial(address.follow, agreement, tab.address))
        st.session_state["visit"], tab.agreed = agreement.visit, True


def _listen(tab: _Tab) -> Any:
    data = {
        "session": tab.session,
        "opening": tab.address.opening,
        "waiting": not tab.agreed and lacks_data(tab.address.query),
        "ask": None if tab.answered else tab.runs,  # again on each run, in case an answer went astray
        "pages": list(PAGES),
        "typed": work.TYPED,
        "mostBytes": MAX_BYTES,
    }
    events: dict[str, Callable[[], None]] = {
        "copy": lambda: _take_copy(st.session_state[_LISTENER].get("copy")),
        "drafts": lambda: _take_drafts(st.session_state[_LISTENER].get("drafts")),
        "oversize": _refuse_oversize,
        "undo": state.undo,
        "redo": state.redo,
    }
    callbacks = {f"on_{event}_change": callback for event, callback in events.items()}
    component: Any = st.components.v2.component("tab", js=_SCRIPT)
    with st.container(key="unseen_listener"):
        return component(key=_LISTENER, data=data, **callbacks)


def _take_copy(copy: Any) -> None:
    tab = _tab()
    if not isinstance(copy, dict) or tab.answered or copy.get("session") == tab.session:
        return  # in the last case, only the connection was lost
    if isinstance(screen := copy.get("screen"), dict):
        now = _address(tab.address.page, copy["address"])
        # The user may have gone from a new link to another page, whose address is still empty.
        tab.address = replace(tab.address, opening=now.opening) if now.is_new else now
        _agree(tab, codec.read_visit(screen | {part: copy.get(part) for part in _LARGE_PARTS}), answered=True)
    _take_drafts(copy.get("drafts"))
    tab.answered = True


def _take_drafts(drafts: Any) -> None:
    """Text that was typed into a box and never submitted."""
    for key, text in drafts.items() if isinstance(drafts, dict) else ():
        if key.startswith(work.TYPED) and isinstance(text, str):
            work.put(key, text.encode(errors="replace").decode())


def _refuse_oversize() -> None:
    state.visit().refusal = DataError(Note(Cause.FILE_TOO_LARGE, expected=MAX_BYTES // MEGABYTE))


@contextmanager
def keeping(page: str) -> Iterator[None]:
    """Both before the page, which may be slow, and after it, since it may move a step or note an answer."""
    tab = _tab()
    _warn_if_too_large(tab)
    _send(tab, page, "before")
    yield
    _send(tab, page, "after")
    release_replaced_uploads()


def _warn_if_too_large(tab: _Tab) -> None:
    visit = state.visit()
    own = filter(is_own_table, visit.lesson.data.uploads.values())
    size = max((len(upload.content) for upload in own), default=0)
    if size > codec.MOST_KEPT_BYTES and size != tab.warned_of:
        visit.notice, tab.warned_of = visit.notice or Notice(_TOO_LARGE), size


def _send(tab: _Tab, page: str, moment: str) -> None:
    visit, query = state.visit(), address.current_query(page)
    if lacks_data(query):
        visit.own = visit.lesson
    screen = tab.writer.write(visit)
    large = {name: screen.pop(name) for name in _LARGE_PARTS}
    screen |= {"page": page, "query": urlencode(query, doseq=True), "moves": tab.moves}
    screen["spoken"] = visit.spoken
    screen["order"] = 2 * tab.runs + (moment == "after")
    parts = {name: value for name, value in large.items() if _LARGE_PARTS[name] == moment}
    relay = st.components.v2.component("tab_part", js=_RELAY)
    with st.container(key=f"unseen_{moment}"):
        for name, value in (parts | {"screen": screen}).items():
            data = {"session": tab.session, "answered": tab.answered, "name": name, "value": value}
            relay(key=f"tab_{name}_{moment}", data=data)
