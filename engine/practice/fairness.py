"""From a stream of possible variants, those that are alike, different, and fair to every answer.

Each is chosen by those before it alone, so asking for more variants changes none of the earlier ones.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from engine import jobs
from engine.practice.exercises import Exercise
from engine.practice.margins import can_be_marked, margin, numbers_of
from engine.practice.questions import ChoiceQuestion

NUMBER_SHARE = 6  # no number is right in more than one variant in so many
_LEEWAY = 50  # an option may pass its even share by one variant in so many
_PILOT = 12  # variants of one shape, which make it that of the pool
_WAITING = 32  # variants that may yet have their turn


@dataclass(frozen=True, eq=False)
class Variant:
    exercise: Exercise
    seen: Hashable  # what it gives the student, in whatever order
    size: Hashable  # what makes it hard, besides the number of its parts and options
    options: Mapping[int, Sequence[Hashable]] = field(default_factory=dict)  # what they say, by question

    @property
    def can_be_marked(self) -> bool:
        return all(map(can_be_marked, self.exercise.questions))

    @property
    def shape(self) -> Hashable:
        return self.size, len(self.intervals), tuple(n for _answer, n in self.choices)

    @cached_property
    def intervals(self) -> list[tuple[float, float]]:
        """The replies that are right, for each number."""
        typed = (one for one in self.exercise.questions if not isinstance(one, ChoiceQuestion))
        margins = [margin(number) for one in typed for number in numbers_of(one)]
        return [(each.value - each.tolerance, each.value + each.tolerance) for each in margins]

    @cached_property
    def choices(self) -> list[tuple[Hashable, int]]:
        """Each right option by its position and by what it says, with the number of options."""
        found: list[tuple[Hashable, int]] = []
        for part, question in enumerate(self.exercise.questions):
            if isinstance(question, ChoiceQuestion):
                [right], n = question.answer, len(question.marks)
                found.append(((part, "position", right), n))
                found += [((part, "text", self.options[part][right]), n)] if part in self.options else []
        return found


class _Pool:
    def __init__(self) -> None:
        self.seen: set[Hashable] = set()
        self._chosen: Counter[Hashable] = Counter()
        self._intervals: defaultdict[int, Counter[tuple[float, float]]] = defaultdict(Counter)

    def add(self, variant: Variant) -> None:
        self.seen.add(variant.seen)
        self._chosen.update(answer for answer, _n in variant.choices)
        for part, interval in enumerate(variant.intervals):
            self._intervals[part][interval] += 1

    def best(self, variants: Iterable[Variant], most_excess: float) -> Variant | None:
        """Of the fairest, the one whose options have been right least often."""
        excesses = {variant: self._excess(variant) for variant in variants}
        least = min(excesses.values(), default=math.inf)
        if least == math.inf or least > most_excess:
            return None
        fairest = (variant for variant, excess in excesses.items() if excess == least)
        return min(fairest, key=lambda variant: sum(self._chosen[answer] for answer, _n in variant.choices))

    def _excess(self, variant: Variant) -> float:
        """By how much its options would pass their shares. Infinite if it cannot be the next.

        Without some excess, two questions could be left with one option each, which exclude each other.
        """
        n = len(self.seen) + 1
        over = [self._chosen[answer] + 1 - math.ceil(n / k) - n // _LEEWAY for answer, k in variant.choices]
        if variant.seen in self.seen or max(over, default=0) > (1 if n < 10 else 2):
            return math.inf
        for part, (low, high) in enumerate(variant.intervals):
            earlier = self._intervals[part].items()
            also_right = sum(times for (start, end), times in earlier if start < high and low < end)
            if also_right >= n / NUMBER_SHARE:
                return math.inf
        return sum(max(each, 0) for each in over)


def fair_variants(draws: Iterator[Variant | None], patience: int) -> Iterator[Variant]:
    """It ends when `patience` draws in a row, or more in a large pool, have given nothing."""
    pool, waiting = _Pool(), deque[Variant](maxlen=_WAITING)
    idle = passed_over = 0
    for variant in _alike(draws, patience):
        jobs.pulse()
        idle += 1
        is_last = idle > patience * (1 + len(pool.seen) / 50)
        if variant and variant.seen not in pool.seen:
            waiting.append(variant)
            passed_over += 1
        elif not is_last:
            continue
        # The more variants there were to choose from, the less a fairer one can be hoped for.
        while best := pool.best(waiting, math.inf if is_last else passed_over * (len(waiting) > _PILOT)):
            pool.add(best)
            waiting.remove(best)
            idle = passed_over = 0
            yield best
        if is_last and idle:
            return


def _alike(draws: Iterator[Variant | None], patience: int) -> Iterator[Variant | None]:
    """Those of the shape that is commonest at first, with None for the rest."""
    by_shape: defaultdict[Hashable, dict[Hashable, Variant]] = defaultdict(dict)
    for _draw, variant in zip(range(patience), draws, strict=False):
        jobs.pulse()
        if variant:
            by_shape[variant.shape][variant.seen] = variant
            if len(by_shape[variant.shape]) == _PILOT:
                break
    if not by_shape:
        return iter(())
    shape = max(by_shape, key=lambda each: len(by_shape[each]))
    later = (variant if variant and variant.shape == shape else None for variant in draws)
    return chain(by_shape[shape].values(), later)
