"""All that touches the internals of Streamlit or Starlette. Check it when Streamlit's bound is raised."""

import asyncio
import contextlib
import gc
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web import bootstrap, cli

from engine.reading.limits import MAX_BYTES, MEGABYTE
from pages.common.locale import _

LAYOUT_CSS = """
/* One step must fit a 1366 x 768 screen, so the page gives up most of its margins. */
[data-testid="stMainBlockContainer"] { padding: 4rem 1.25rem 2rem; }
[data-testid="stSidebarHeader"] { height: 2.5rem; margin-bottom: 0; }
[data-testid="stSidebarContent"] { padding: 0 0.4rem; }
[data-testid="stSidebarUserContent"] { padding-bottom: 1rem; }
[data-testid="stSidebarUserContent"] [data-testid="stVerticalBlock"] { gap: 0.6rem; }
[data-testid="stCaptionContainer"] { opacity: 0.85; }
/* What only talks to the browser takes no room, nor does the progress bar, which floats. */
[data-testid="stLayoutWrapper"]:has(> [class*="st-key-unseen_"], > .st-key-progress, > .st-key-undo_bar) {
  position: absolute;
}
/* A player keeps working while Python runs, so it must not fade. */
[class*="st-key-player_"] { opacity: 1 !important; }
/* Streamlit words this hint in English only. */
[data-testid="InputInstructions"] { display: none; }
/* On a phone the loss matrix is a list, which needs no diagonal. */
@media (max-width: 640px) {
  [data-testid="stColumn"]:has(> * > [class*="st-key-loss_"] input:disabled) { display: none; }
}
"""
_BUTTON = '[data-testid="stFileUploaderDropzone"] [data-testid="stMarkdownContainer"]'
_LIMIT = '[data-testid="stFileUploaderDropzoneInstructions"]'
# The English is made invisible, not removed, so that the button keeps a name where CSS text is not read out.
_REWORD = """{part} > * {{ position: absolute; font-size: 0; opacity: 0; }}
{part}::after {{ content: "{text}"; font-size: 0.875rem; }}"""

# What tab.js needs to know of Streamlit's page.
PAGE_PARTS = {
    "app": '[data-testid="stApp"]',
    "runState": "data-test-script-state",
    "connectionState": "data-test-connection-state",
    "sidebar": '[data-testid="stSidebar"]',
    "closeSidebar": '[data-testid="stSidebarCollapseButton"] button',
    "uploader": '[data-testid="stFileUploader"]',
    "logo": "img.stLogo",
}

_last_seen: dict[str, float] = {}  # by session


def uploader_style() -> str:
    """The file uploader's words are always English, so this CSS rewords them."""
    words = {_BUTTON: _("Choose a file"), _LIMIT: _("Up to {size} MB").format(size=MAX_BYTES // MEGABYTE)}
    return " ".join(_REWORD.format(part=part, text=text) for part, text in words.items())


def went_back() -> bool:
    """Whether this run follows the browser's Back or Forward button."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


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
