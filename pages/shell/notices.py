"""What the shell has to say: a refusal, what a link could not bring, and what Undo would take back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from pages.common.controls import state
from pages.common.controls.long_reading import ask_about_postponed
from pages.common.formats.values import explained
from pages.common.locale import _
from pages.common.visit.codec import MOST_KEPT_BYTES
from pages.common.wording import escaping
from pages.common.wording.reading import refusal_text
from pages.common.wording.text import shorten

_MOST_NAMED = 8


def show_notices() -> None:
    """Until they are dismissed or the next change comes: a player may ask for a rerun at any moment."""
    visit = state.visit()
    ask_about_postponed()
    if visit.refusal:
        kept = _("Your previous data is still loaded.")
        with _notice(st.error, f"{refusal_text(visit.refusal)} {kept}"):
            _dismiss_button("refusal", None)
    if visit.notice:
        # Half of a character cannot be sent to the browser.
        names = [shorten(name.encode(errors="replace").decode(), 30) for name in visit.notice.names]
        listed = ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        words = " ".join(map(_, filter(None, [visit.notice.preface, visit.notice.message])))
        sentence = words.format(names=listed, size=MOST_KEPT_BYTES // 10**6)
        with _notice(st.warning, " ".join([sentence, *explained(visit.notice.reasons)])):
            _dismiss_button("notice", None)
    if visit.set_aside:
        sentence = _("This change could not keep: {names}.").format(names=", ".join(map(_, visit.set_aside)))
        with _notice(st.info, sentence):
            st.button(_("Take the change back"), key="take_back", icon=":material/undo:", on_click=_take_back)
            _dismiss_button("set_aside", ())


@contextmanager
def _notice(alert: Callable[[str], object], sentence: str) -> Iterator[None]:
    with st.container(horizontal=True, vertical_alignment="center"):
        alert(escaping.label(sentence))
        yield


def _dismiss_button(field: str, empty: object) -> None:
    st.button(_("Got it"), key=f"dismiss_{field}", on_click=lambda: setattr(state.visit(), field, empty))


def _take_back() -> None:
    if state.visit().set_aside:  # not on a second click, nor after another change
        state.undo()


def undo_buttons() -> None:
    """Always of one height, so that nothing moves under a second click."""
    history = state.visit().history
    buttons = (
        ("undo", _("Undo"), _("Undo: {change} (Ctrl+Z)"), history.past, state.undo),
        ("redo", _("Redo"), _("Redo: {change} (Ctrl+Shift+Z)"), history.future, state.redo),
    )
    with st.container(gap=None, key="history"):
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            for key, label, explanation, entries, move in buttons:
                st.button(
                    label,
                    key=key,
                    icon=f":material/{key}:",
                    type="tertiary",
                    help=explanation.format(change=_(entries[-1].subject)) if entries else label,
                    disabled=not entries,
                    on_click=move,
                )
        if history.future:
            st.caption(_("Undone: {change}").format(change=_(history.future[-1].subject)))
        elif history.past:
            st.caption(_("Last change: {change}").format(change=_(history.past[-1].subject)))
        else:
            st.caption(_("No changes yet"))
