"""200 variants of every kind, invented and of real tables: `python -m benchmarks.exam`.

Each time is also given as a multiple of that of as many exercises on practice sheets, which need not be fair.
"""

import time
from collections.abc import Callable
from functools import partial

from engine.dataset import Dataset
from engine.practice.exam import Exam, make_exam
from engine.practice.sheet import Sheet, make_sheet
from pages.practice.wording import stories
from sample_data import read_sample

VARIANTS, SHEETS = 200, 10


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def table(name: str, target: str, regression: bool) -> Dataset:
    frame = read_sample(name).frame
    return Dataset.of(frame.drop(columns=target), frame[target], regression)


if __name__ == "__main__":
    penguins = table("penguins", "species", False)
    sheets = seconds(lambda: [make_sheet(Sheet(seed), stories(), penguins) for seed in range(SHEETS)])
    for name, data in ("invented", None), ("penguins", penguins):
        taken = seconds(partial(make_exam, Exam("benchmark", VARIANTS), stories(), data))
        print(f"{name}: {taken:.1f} s, {taken / (sheets * VARIANTS / SHEETS):.1f} × the sheets'")
