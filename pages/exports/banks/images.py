"""The PNG files that questions show. They are half of the work, so other threads draw them meanwhile."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from operator import call
from typing import TypeVar

from engine import jobs
from engine.practice.exam import Variants
from engine.practice.sheet import Item
from pages.common.figures.printed.drawing import Drawing
from pages.exports.banks.html import Fragment
from pages.exports.pictures import light_pngs

Questions = TypeVar("Questions")

_AT_ONCE, _THREADS = 25, 2


def with_images(
    variants: Variants, write: Callable[[list[Item]], tuple[Questions, Iterable[Fragment]]]
) -> tuple[list[Questions], dict[str, bytes]]:
    """The questions that `write` makes of each pool, and the files that its fragments show, by name."""
    painters = ThreadPoolExecutor(_THREADS)
    batches: list[Future[dict[str, bytes]]] = []
    questions: list[Questions] = []
    images: dict[str, bytes] = {}

    def write_pool(items: list[Item]) -> Questions:
        written, fragments = write(items)
        drawings = list({name: one for each in fragments for name, one in each.drawings.items()}.items())
        for start in range(0, len(drawings), _AT_ONCE):
            batch = dict(drawings[start : start + _AT_ONCE])
            batches.append(painters.submit(copy_context().run, _drawn, batch))
        return written

    def write_all() -> None:
        questions.extend(jobs.in_turn(write_pool, list(variants.pools.values())))

    def wait_for_images() -> None:
        for drawn in jobs.in_turn(Future.result, batches):
            images.update(drawn)

    try:
        list(jobs.in_turn(call, [write_all, wait_for_images]))
    finally:
        painters.shutdown(cancel_futures=True)
    return questions, images


def _drawn(drawings: dict[str, Drawing]) -> dict[str, bytes]:
    return dict(zip(drawings, light_pngs(list(drawings.values())), strict=True))
