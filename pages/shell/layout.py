"""What surrounds every page: its language, its styles, the sidebar, progress and refusals."""

import time
from collections.abc import Callable

import streamlit as st

from engine.checks import Unsuitable
from engine.jobs import progress
from pages.controls import state
from pages.controls.suggestions import suggest_alternative
from pages.locale import LANGUAGES, _, language
from pages.player.files import FIGURES_CSS
from pages.shell import address
from pages.shell.banner import banner
from pages.shell.internals import release_on_leaving, widget_style
from pages.shell.share_dialog import share_dialog
from pages.shell.sidebar import show_sidebar
from pages.shell.undo_bar import undo_bar
from pages.wording import escaping
from pages.wording.reading import refusal_text

_PATIENCE = 0.5  # seconds of work before a progress bar appears


def begin() -> None:
    """Before any sentence is worded."""
    st.set_page_config(page_icon="🌳", layout="wide", initial_sidebar_state=250)
    release_on_leaving()
    spoken = state.visit().language or (st.context.locale or "")[:2].lower()
    state.visit().spoken = spoken if spoken in LANGUAGES else "en"
    language.set(state.visit().spoken)


def surround(show_page: Callable[[], None], path: str | None = None) -> None:
    """A page that is shown on its own, with no `path`, has no links."""
    st.html(f"<style>{widget_style()}{FIGURES_CSS}</style>")
    show_sidebar(path)
    notice = st.empty()  # always there, so that the page below keeps its place
    if refusal := state.visit().refusal:
        kept = _("Your previous data is still loaded.")
        notice.error(escaping.label(f"{refusal_text(refusal)} {kept}"))
        state.visit().refusal = None
    elif path is not None and (state.visit().notice or state.visit().stop):
        with notice.container():
            address.show_notice()
            banner(path)
    bar, start = st.empty(), time.monotonic()

    def report(share: float) -> None:
        if time.monotonic() - start > _PATIENCE:
            bar.progress(min(max(share, 0.0), 1.0), _("Growing trees…"))

    token = progress.set(report)
    try:
        show_page()
    except Unsuitable as error:
        suggest_alternative(error)
    finally:
        progress.reset(token)
    bar.empty()
    undo_bar()
    if path is not None:
        address.write_address(path)
        share_dialog(path)
