"""Keeping uploads off the disk, and letting go of them when their owner has left.

By itself Streamlit drops an abandoned session only when a later visitor leaves, and its memory
only at the next full garbage collection.
"""

import asyncio
import contextlib
import gc
import time
from collections.abc import AsyncIterator

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from engine.reading.limits import MAX_BYTES

_last_seen: dict[str, float] = {}  # by session


def release_on_leaving() -> None:
    if (context := get_script_run_ctx()) is not None:
        _last_seen[context.session_id] = time.monotonic()


@contextlib.asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """For `st.App`."""
    MultiPartParser.spool_max_size = 2 * MAX_BYTES  # a larger upload would arrive through a temporary file
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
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
