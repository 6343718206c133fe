import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from starlette.formparsers import MultiPartParser

from engine.reading.limits import MAX_BYTES
from pages.shell import internals


def test_only_the_session_of_a_visitor_who_left_is_closed(monkeypatch):
    closed = asyncio.Queue()
    runtime = SimpleNamespace(is_active_session="stays".__eq__, close_session=closed.put_nowait)
    monkeypatch.setattr(internals.Runtime, "instance", lambda: runtime)
    monkeypatch.setattr(internals.st, "get_option", lambda _: 0.01)
    monkeypatch.setattr(internals, "_last_seen", {"stays": 0.0, "left": 0.0})
    monkeypatch.setattr(MultiPartParser, "spool_max_size", 0)

    async def serve():
        async with internals.lifespan(None):
            return await asyncio.wait_for(closed.get(), 30)

    with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's event loop
        assert pool.submit(asyncio.run, serve()).result() == "left"
    assert list(internals._last_seen) == ["stays"]
    assert MultiPartParser.spool_max_size > MAX_BYTES
