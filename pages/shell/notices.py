"""What the shell has to say: a refusal, what a link could not bring, and the offer to undo."""

from collections.abc import Callable

import streamlit as st

from pages.common.controls import state
from pages.common.locale import N_, _
from pages.common.wording import escaping
from pages.common.wording.reading import refusal_text
from pages.common.wording.text import shorten

_MOST_NAMED = 8
_EDITED = N_("Your own splits were changed.")


def show_notices() -> None:
    """Until they are dismissed or the data changes: a player may ask for a rerun at any moment."""
    visit = state.visit()
    if visit.refusal:
        kept = _("Your previous data is still loaded.")
        _show(st.error, f"{refusal_text(visit.refusal)} {kept}", "refusal")
    if visit.notice:
        # Half of a character cannot be sent to the browser.
        names = [shorten(name.encode(errors="replace").decode(), 30) for name in visit.notice.names]
        listed = ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        size = state.MOST_KEPT_BYTES // 10**6
        _show(st.warning, _(visit.notice.message).format(names=listed, size=size), "notice")


def _show(alert: Callable[[str], object], sentence: str, field: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        alert(escaping.label(sentence))
        st.button(_("Got it"), key=f"dismiss_{field}", on_click=setattr, args=(state.visit(), field, None))


def undo_bar() -> None:
    """It floats, so that nothing moves under a second click."""
    visit = state.visit()
    visit.undo_noted = False
    if not (visit.undo_offered and (visit.earlier or visit.undone)):
        return
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="undo_bar"):
        sentence = (
            _("Your earlier work is back.") if visit.undone else _(visit.earlier[-1].message or _EDITED)
        )
        st.markdown(escaping.label(sentence), width="content")
        if visit.earlier:
            st.button(_("Undo"), key="undo", icon=":material/undo:", on_click=state.undo)
        if visit.undone:
            st.button(_("Redo"), key="redo", icon=":material/redo:", on_click=state.redo)
        st.button(_("Close"), type="tertiary", on_click=setattr, args=(visit, "undo_offered", False))
