"""200 variants of every kind, in each format: `python -m benchmarks.exam`.

Each time is also given as a multiple of that of as many exercises on practice sheets, which need not be fair.
"""

import time
from collections.abc import Callable
from functools import partial

from engine.practice.exam import Exam
from engine.practice.sheet import Sheet, make_sheet
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.exports.exam import FORMATS, write_exam
from pages.practice.wording import stories

VARIANTS, SHEETS = 200, 20


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    table = Results(Lesson(), Memo(8)).train
    sheets = seconds(lambda: [make_sheet(Sheet(seed), stories(), table) for seed in range(SHEETS)])
    for name, chosen in FORMATS.items():
        taken = seconds(partial(write_exam, Exam("benchmark", VARIANTS), chosen.files))
        print(f"{name}: {taken:.0f} s, {taken / (sheets * VARIANTS / SHEETS):.1f} × the sheets'")
