"""An exam: for each kind of exercise, a pool of variants that come from a secret seed."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, islice

import numpy as np
from numpy.random import RandomState

from engine import checks, jobs
from engine.dataset import Dataset
from engine.practice.margins import can_be_marked
from engine.practice.sheet import MIXED, SHEET_MEASURES, ExerciseKind, Item, Sheet, make_sheet
from engine.practice.tables import Story

MOST_VARIANTS = 500


class ExamRefusal(ValueError):
    """The exam cannot be set as it was asked for."""


class NoSeed(ExamRefusal):
    """The seed is blank."""


class NoKinds(ExamRefusal):
    """No kind of exercise was chosen."""


class VariantsOutOfRange(ExamRefusal):
    """Fewer than 1, or more than MOST_VARIANTS."""


class TableUnused(ExamRefusal):
    """The user's table suits none of the kinds."""


class TooFewVariants(ExamRefusal):
    def __init__(self, given: dict[ExerciseKind, int]) -> None:
        super().__init__(", ".join(f"{kind} gives only {n}" for kind, n in given.items()))
        self.given = given  # by each kind that falls short; with the same seed, so many can be asked for


@dataclass(frozen=True)
class Exam:
    seed: str
    variants: int
    kinds: tuple[ExerciseKind, ...] = tuple(ExerciseKind)
    measure: str = MIXED  # in a mix, each kind keeps to one

    def __post_init__(self) -> None:
        checks.one_of("measure", self.measure, SHEET_MEASURES)
        if not self.seed.strip():
            raise NoSeed
        if not self.kinds:
            raise NoKinds
        if not 1 <= self.variants <= MOST_VARIANTS:
            raise VariantsOutOfRange


@dataclass(frozen=True)
class Variants:
    pools: dict[ExerciseKind, list[Item]]  # in the order of the exam's kinds
    invented: tuple[ExerciseKind, ...]  # those that the user's table does not suit, who must be told

    @property
    def papers(self) -> list[list[Item]]:
        """For each variant, one exercise of each kind."""
        return [list(paper) for paper in zip(*self.pools.values(), strict=True)]


def make_exam(exam: Exam, stories: Sequence[Story], table: Dataset | None = None) -> Variants:
    def pool(kind: ExerciseKind) -> list[Item]:
        first = _stream(exam.seed, kind).randint(10**7, 10**9)
        sheets = (Sheet(seed, (kind,), 1, exam.measure) for seed in count(first))
        items = (make_sheet(sheet, stories, table)[0] for sheet in sheets)  # type: ignore[arg-type]
        clear = (item for item in items if all(map(can_be_marked, item.exercise.questions)))
        return list(islice(clear, exam.variants))

    kinds = list(dict.fromkeys(exam.kinds))
    pools = dict(zip(kinds, jobs.in_turn(pool, kinds), strict=True))
    return Variants(pools, () if table is None else tuple(kinds))


def _stream(seed: str, kind: ExerciseKind) -> RandomState:
    """Eight words of a digest, where a sheet has three small numbers: no sheet leads to it."""
    text = unicodedata.normalize("NFC", f"{kind} {seed.strip()}")
    return RandomState(np.frombuffer(sha256(text.encode(errors="surrogatepass")).digest(), "<u4"))
