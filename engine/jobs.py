"""Reports of progress, and one report for several fits in a row."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar, copy_context
from typing import TypeVar

# Told the share of the rows that have reached their leaf, by whoever wants to show progress.
progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda _: None)

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_turn(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """`work(job)` for each job. What one reports counts for an equal part of the whole."""
    done, report, context = 0, progress.get(), copy_context()
    context.run(progress.set, lambda share: report((done + share) / len(jobs)))
    for job in jobs:
        yield context.run(work, job)
        done += 1
        report(done / len(jobs))
