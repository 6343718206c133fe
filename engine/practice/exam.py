"""An exam: for each kind of exercise, a pool of variants that come from a secret seed."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

import numpy as np
from numpy.random import RandomState

from engine import checks, jobs
from engine.dataset import Dataset
from engine.practice.excerpts import thinned
from engine.practice.fairness import fair_variants
from engine.practice.plans import PLANS
from engine.practice.sheet import MIXED, RECIPES, SHEET_MEASURES, ExerciseKind, Item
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


@dataclass(frozen=True, eq=False)
class Variants:
    pools: dict[ExerciseKind, list[Item]]  # in the order of the exam's kinds
    invented: tuple[ExerciseKind, ...]  # those that the user's table does not suit, who must be told

    @property
    def papers(self) -> list[list[Item]]:
        """For each variant, one exercise of each kind."""
        return [list(paper) for paper in zip(*self.pools.values(), strict=True)]


def make_exam(exam: Exam, stories: Sequence[Story], table: Dataset | None = None) -> Variants:
    """If the table gives no variant of a kind, that has invented tables. If too few, the exam is refused."""
    own = None if table is None else thinned(_stream(exam.seed, "rows"), table)

    def pool(kind: ExerciseKind) -> list[Item]:
        drawn = _pool(exam, kind, own) if own is not None and RECIPES[kind].suits(own) else []
        return drawn or _pool(exam, kind, stories[_stream(exam.seed, f"story {kind}").randint(len(stories))])

    kinds = list(dict.fromkeys(exam.kinds))
    pools = dict(zip(kinds, jobs.in_turn(pool, kinds), strict=True))
    if short := {kind: len(items) for kind, items in pools.items() if len(items) < exam.variants}:
        raise TooFewVariants(short)
    invented = () if table is None else tuple(kind for kind in kinds if pools[kind][0].story)
    if len(invented) == len(kinds):
        raise TableUnused
    return Variants(pools, invented)


def _pool(exam: Exam, kind: ExerciseKind, source: Story | Dataset) -> list[Item]:
    """Each kind has a stream of its own, so leaving one out changes no other."""
    plan, story = PLANS[kind], source if isinstance(source, Story) else None
    measure = plan.measure if exam.measure == MIXED else exam.measure
    draws = plan.draws(_stream(exam.seed, kind), RECIPES[kind], source, measure)
    items = []
    for turn, variant in enumerate(islice(fair_variants(draws, plan.patience), exam.variants)):
        items.append(Item(kind, variant.exercise, story, (0, turn)))
        jobs.advance(len(items) / exam.variants)
    return items


def _stream(seed: str, purpose: str) -> RandomState:
    """Eight words of a digest, where a sheet has three small numbers: no sheet leads to it."""
    text = unicodedata.normalize("NFC", f"{purpose}\n{seed.strip()}")
    return RandomState(np.frombuffer(sha256(text.encode(errors="surrogatepass")).digest(), "<u4"))
