"""All that touches the internals of Streamlit or Starlette. Check it when Streamlit's bound is raised."""

import asyncio
import contextlib
import gc
import json
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunner, get_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import user_key_from_element_id
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web import bootstrap, cli

from engine.reading.limits import MAX_BYTES, MEGABYTE
from pages.common.locale import _

LAYOUT_CSS = """
/* One step must fit a 1366 x 768 screen, so the page gives up most of its margins. */
[data-testid="stMainBlockContainer"] { padding: 4rem 1.25rem 0.5rem; }
[data-testid="stSidebarHeader"] { height: 2.5rem; margin-bottom: 0; }
[data-testid="stSidebarContent"] { padding: 0 0.4rem; }
[data-testid="stSidebarUserContent"] { padding-bottom: 1rem; }
[data-testid="stSidebarUserContent"] [data-testid="stVerticalBlock"] { gap: 0.6rem; }
[data-testid="stCaptionContainer"] { opacity: 0.85; }
/* What only talks to the browser takes no room, nor do the progress bar and the notices, which float. */
[data-testid="stLayoutWrapper"]:has(> [class*="st-key-unseen_"], > .st-key-progress, > .st-key-notices) {
  position: absolute;
}
/* The page ends above the notices, so they move nothing and cover nothing. */
[data-testid="stAppViewContainer"], [data-testid="stMain"] {
  height: calc(100dvh - var(--sl-notices, 0px));
}
.st-key-notices [data-testid="stAlertContainer"] { padding: 0.5rem 0.75rem; }
/* A player keeps working while Python runs, so it must not fade. */
[class*="st-key-player_"] { opacity: 1 !important; }
/* A tooltip may lie over the navigation. It takes no click, and goes when the pointer leaves its control. */
:has(> [data-testid="stTooltipContent"]), [data-testid="stTooltipContent"] {
  pointer-events: none !important;
}
/* Streamlit words this hint in English only. */
[data-testid="InputInstructions"] { display: none; }
@media (max-width: 640px) {
  /* On a phone, widgets crowd together, so that they are seen with what they change. */
  [data-testid="stMainBlockContainer"] { padding-inline: 0.75rem; }
  [data-testid="stMain"] :is(.stVerticalBlock, .stHorizontalBlock):not(.st-key-guide_banner) { gap: 0.4rem; }
  [data-testid="stMain"] .stHorizontalBlock > .stElementContainer:has(> .stSelectbox, > .stTextInput) {
    flex: 1 1 10rem;
  }
  /* A case has any number of features, so its boxes are one row that slides sideways. */
  .st-key-case_inputs { flex-flow: row nowrap; align-items: end; overflow-x: auto; }
  .st-key-case_inputs :is([data-testid="stLayoutWrapper"], .stVerticalBlock):not(.stExpander *) {
    display: contents;
  }
  .st-key-case_inputs :is(.stElementContainer, .stExpander) { flex: 0 0 8.75rem; width: 8.75rem; }
  .st-key-case_inputs .stExpander .stElementContainer { flex: none; width: auto; }
  .st-key-case_inputs .stExpander { flex-basis: 11rem; }
  /* The loss matrix keeps its rows and drops its diagonal. The model that it changes comes next. */
  .st-key-costs .stColumn { flex: 1 1 0; min-width: 0; }
  .st-key-costs .stColumn:has(input:disabled) { display: none; }
  .stColumn:has(.st-key-with_costs) { order: -1; }
}
"""
_BUTTON = '[data-testid="stFileUploaderDropzone"] [data-testid="stMarkdownContainer"]'
_LIMIT = '[data-testid="stFileUploaderDropzoneInstructions"]'
# The English is made invisible, not removed, so that the button keeps a name where CSS text is not read out.
_REWORD = """{part} > * {{ position: absolute; font-size: 0; opacity: 0; }}
{part}::after {{ content: "{text}"; font-size: 0.875rem; }}"""

_LABEL = "label"  # the id under which internals.js says what an input was
_INPUTS = "inputs"

_last_seen: dict[str, float] = {}  # by session


def uploader_style() -> str:
    """The file uploader's words are always English, so this CSS rewords them."""
    words = {_BUTTON: _("Choose a file"), _LIMIT: _("Up to {size} MB").format(size=MAX_BYTES // MEGABYTE)}
    return " ".join(_REWORD.format(part=part, text=text) for part, text in words.items())


@dataclass
class _Inputs:
    """One session's inputs that have not taken effect yet."""

    waiting: deque[ClientState] = field(default_factory=deque)
    turn: threading.Lock = field(default_factory=threading.Lock)


_taking_inputs: ContextVar[bool] = ContextVar("taking_inputs", default=False)


@cache  # a second call must not queue each input twice
def take_inputs_in_order(announce: Callable[[str | None, dict[str, Any], set[str]], None]) -> None:
    """Each input takes effect once, whole and in order. Only the drawing of a page is ever cut short.

    By itself Streamlit lets a new input stop the callbacks of the last one, or run beside them, and takes
    a widget that the browser has not redrawn yet for one that the user has changed.
    Before an input's callbacks, `announce` gets its page, its label and the keys of the widgets it touched.
    """
    request, prepare = AppSession.request_rerun, SafeSessionState.on_script_will_rerun
    interrupt = ScriptRunner._maybe_handle_execution_control_request

    def enqueue(session: AppSession, sent: ClientState | None) -> None:
        if sent is not None:
            if _INPUTS not in session.session_state:
                session.session_state[_INPUTS] = _Inputs()
            session.session_state[_INPUTS].waiting.append(deepcopy(sent))
        request(session, sent)

    def take(state: SafeSessionState, latest: WidgetStates | None, **replayed: Any) -> None:
        if _INPUTS not in state._state:
            return prepare(state, latest, **replayed)
        inputs, before = state._state[_INPUTS], _taking_inputs.set(True)
        try:
            with inputs.turn:
                while inputs.waiting:
                    sent = inputs.waiting.popleft()
                    label, touched, values = _what_was_done(sent.widget_states, state._state)
                    announce(_page_of(sent), label, touched)
                    prepare(state, values)
        finally:
            _taking_inputs.reset(before)

    def interrupt_drawing(runner: ScriptRunner) -> None:
        if not _taking_inputs.get():
            interrupt(runner)

    _replace(AppSession, request_rerun=enqueue)
    _replace(SafeSessionState, on_script_will_rerun=take)
    _replace(ScriptRunner, _maybe_handle_execution_control_request=interrupt_drawing)


def _replace(owner: type, **methods: object) -> None:
    for name, method in methods.items():
        setattr(owner, name, method)


def _what_was_done(sent: WidgetStates, state: SessionState) -> tuple[dict[str, Any], set[str], WidgetStates]:
    """The label, the keys of the touched widgets, and the values without those that would report a change."""
    values = {value.id: value for value in sent.widgets}
    label = json.loads(values.pop(_LABEL).json_value) if _LABEL in values else {}
    touched, known = set(label.get("touched", values)), state._new_widget_state.widget_metadata
    reporting = {name for name in values if name in known and known[name].callback}
    kept = [value for name, value in values.items() if name in touched or name not in reporting]
    keys = filter(None, map(user_key_from_element_id, touched))
    return label, set(keys), WidgetStates(widgets=kept)


def _page_of(sent: ClientState) -> str | None:
    """None until a session has made its navigation."""
    context = get_script_run_ctx()
    page = context and context.pages_manager.get_pages().get(sent.page_script_hash)
    return page.get("url_pathname") if page else None


def stop_if_unwanted() -> None:
    """Ends this run if the visitor has asked for another, or has closed the tab."""
    if (context := get_script_run_ctx(suppress_warning=True)) is not None:
        context.yield_check()


def release_replaced_uploads() -> None:
    """Streamlit keeps every file of a session, even after its uploader has gone or holds another."""
    if (context := get_script_run_ctx()) is None:
        return
    held = {value.file_id for value in st.session_state.values() if isinstance(value, UploadedFile)}
    if isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file_id in st.session_state.get("uploads_held", set()) - held:
            files.remove_file(context.session_id, file_id)
    st.session_state["uploads_held"] = held


def launch(
    script: Path, arguments: list[str], on_listening: Callable[[str, int, str], None] = lambda *_: None
) -> None:
    """`on_listening` gets the host, the port and the sub-path, in place of Streamlit's welcome.

    From a wheel, `App.run()` would ignore the configuration beside the script.
    """
    options = ("server.address", "server.port", "server.baseUrlPath")
    bootstrap._print_url = lambda is_running_hello: on_listening(*map(st.get_option, options))
    cli.main(["run", str(script), *arguments], prog_name="streamlit")


def release_on_leaving() -> None:
    """By itself Streamlit drops an abandoned session, with its uploads, only when a later visitor leaves."""
    if (context := get_script_run_ctx()) is not None:
        _last_seen[context.session_id] = time.monotonic()


@contextlib.asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """For `st.App`."""
    # To judge a WebSocket from another origin, Streamlit would ask a public service for our address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    MultiPartParser.spool_max_size = 2 * MAX_BYTES  # a larger upload would arrive through a temporary file
    releaser = asyncio.create_task(_release())
    yield
    releaser.cancel()


async def _release() -> None:
    """A lost connection gets most of Streamlit's own time to come back; after that it could not be closed."""
    lifetime = st.get_option("server.disconnectedSessionTTL")
    while True:
        await asyncio.sleep(lifetime / 12)
        runtime, now = Runtime.instance(), time.monotonic()
        _last_seen.update(dict.fromkeys(filter(runtime.is_active_session, list(_last_seen)), now))
        gone = [session for session, seen in list(_last_seen.items()) if now - seen > 0.75 * lifetime]
        for session in gone:
            del _last_seen[session]
            runtime.close_session(session)
        if gone:
            await asyncio.sleep(0)  # closing leaves some work for the event loop
            gc.collect()
