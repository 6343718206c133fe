"""Reports of progress. Whoever listens may also end the work, by raising an exception."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar, copy_context
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Told the share of the work that is done.
progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda _: None)

_latest: ContextVar[tuple[float, float]] = ContextVar("latest", default=(0.0, 0.0))  # its share and its time
_INTERVAL = 0.1  # seconds


def report(share: float) -> None:
    _latest.set((share, time.monotonic()))
    progress.get()(share)


def is_due() -> bool:
    _share, then = _latest.get()
    return time.monotonic() - then > _INTERVAL


def advance(share: float) -> None:
    """The same from a loop: not too often, and never backwards."""
    if is_due():
        latest, _then = _latest.get()
        report(min(max(share, latest), 1.0))


def pulse() -> None:
    """From a loop that cannot tell how far it is, so that it can still be ended."""
    advance(0.0)


def in_turn(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """`work(job)` for each job. What one reports counts for an equal part of the whole."""
    done, tell, context = 0, progress.get(), copy_context()
    context.run(progress.set, lambda share: tell((done + share) / len(jobs)))
    for job in jobs:
        context.run(_latest.set, (0.0, 0.0))
        yield context.run(work, job)
        done += 1
        report(done / len(jobs))
