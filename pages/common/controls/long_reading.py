"""A file that takes long to read waits for a click. The reader says so, once it knows the table's size."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from engine.costs import Estimate, consent
from pages.common.controls import work
from pages.common.lesson.costs import reading_wait_text
from pages.common.locale import _

Result = TypeVar("Result")

_POSTPONED = "postponed_reading"


class _NotAgreed(BaseException):
    """No Exception, which a reader would take for damage to the file."""

    def __init__(self, needed: Estimate) -> None:
        self.needed = needed


@dataclass
class _Postponed:
    action: Callable[[], object]
    needed: Estimate
    agreed: bool = False


@contextmanager
def _holding_back() -> Iterator[None]:
    def refuse(needed: Estimate) -> None:
        raise _NotAgreed(needed)

    token = consent.set(refuse)
    try:
        yield
    finally:
        consent.reset(token)


def do_or_postpone(action: Callable[[], object]) -> None:
    """For an action that brings in a file, and changes nothing before it has read it."""
    _forget()
    try:
        with _holding_back():
            action()
    except _NotAgreed as held:
        st.session_state[_POSTPONED] = _Postponed(action, held.needed)


def _forget() -> None:
    st.session_state.pop(_POSTPONED, None)


def do_what_was_agreed() -> None:
    """In the run and not in the click's callback, which could show no progress."""
    postponed = st.session_state.get(_POSTPONED)
    if postponed and postponed.agreed:
        postponed.action()
        _forget()


def ask_about_postponed() -> None:
    if not (postponed := st.session_state.get(_POSTPONED)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        _ask(postponed.needed, _POSTPONED, lambda: setattr(postponed, "agreed", True))
        st.button(_("Cancel"), key="cancel_reading", on_click=_forget)


def read_or_ask(file: Hashable, read: Callable[[], Result]) -> Result | None:
    """For a page that reads a file itself. None if it has put the question instead."""
    key = f"asked.{work.digest(file)}"
    if work.get(key, False):
        return read()
    try:
        with _holding_back():
            return read()
    except _NotAgreed as held:
        _ask(held.needed, key, lambda: work.put(key, True))
        return None


def _ask(needed: Estimate, key: str, agree: Callable[[], None]) -> None:
    st.info(reading_wait_text(needed))
    st.button(_("Read it"), key=f"agree_{key}", type="primary", on_click=agree)
