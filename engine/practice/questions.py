"""The three forms of question, and how a reply to each is marked."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import combinations

from engine.arrays import TOLERANCE
from engine.practice.answers import PLACES, TINY, Typed, read_number, read_numbers
from engine.practice.rounding import RoundedResults
from engine.terms import Line


class Mark(Enum):
    """From ROUNDING on, each is a usual mistake."""

    RIGHT = auto()
    BLANK = auto()
    UNREADABLE = auto()
    WRONG = auto()

    ROUNDING = auto()
    UNWEIGHTED = auto()
    WEIGHTS_SWAPPED = auto()
    LOG_2 = auto()
    LOG_E = auto()
    LOG_10 = auto()
    SIGN = auto()
    NOT_FROM_ONE = auto()
    OTHER_MEASURE = auto()
    GAIN_FOR_IMPURITY = auto()
    IMPURITY_FOR_GAIN = auto()
    MEAN_FOR_SUM = auto()
    OTHER_BRANCH = auto()
    HIGHEST_FOR_LOWEST = auto()
    LOWEST_FOR_HIGHEST = auto()
    VALUES_FOR_MIDPOINTS = auto()
    UNSORTED = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    ON_THE_THRESHOLD = auto()
    OTHER_CLASS = auto()
    ALL_LEAVES = auto()
    NOT_PER_LEAF = auto()
    PER_ROW = auto()
    AXES_SWAPPED = auto()
    ROWS_FOR_WEIGHTS = auto()
    RIGHT_FOR_WRONG = auto()
    ALPHA_HALVED = auto()
    ALPHA_NOT_HALVED = auto()
    CONVENTIONS_MIXED = auto()
    NOT_NORMALISED = auto()
    RESIDUAL_SIGN = auto()
    SUM_FOR_MEAN = auto()
    TARGET_FOR_RESIDUAL = auto()
    RESIDUAL_FOR_LEAF = auto()
    NO_RATE = auto()
    NO_START = auto()
    SQUARES_ADDED = auto()
    NO_LAMBDA = auto()
    PARENT_KEPT = auto()
    GAIN_HALVED = auto()
    SCORE_FOR_VALUE = auto()
    VOTE_FOR_MEAN = auto()
    MEAN_FOR_VOTE = auto()
    EQUAL_SHARES = auto()
    FIRST_ORDER_ONLY = auto()
    LAST_ORDER_ONLY = auto()
    ORDERS_ADDED = auto()
    CLASSES_FOR_BRANCHES = auto()
    EQUAL_BRANCHES = auto()
    GAIN_FOR_RATIO = auto()
    RATIO_INVERTED = auto()
    OVER_ENTROPY = auto()
    SIDES_SWAPPED = auto()
    CUT_ACROSS = auto()
    FEATURES_SWAPPED = auto()

    @property
    def is_wrong(self) -> bool:
        """A reply that is blank or cannot be read is no attempt."""
        return self not in (Mark.RIGHT, Mark.BLANK, Mark.UNREADABLE)


# The answer that each usual mistake leads to, likeliest first.
CommonMistakes = tuple[tuple[Mark, float], ...]


@dataclass(frozen=True)
class NumberQuestion:
    answer: float
    mistakes: CommonMistakes = ()
    exact: bool = False  # a count, which no rounding excuses
    working: tuple[Line, ...] = field(default=(), compare=False, repr=False)  # which ends in the answer

    @property
    def is_tiny(self) -> bool:
        """Too small for decimals, and not 0 but for rounding."""
        return TOLERANCE <= abs(self.answer) < TINY

    @cached_property
    def rounded(self) -> RoundedResults | None:
        return RoundedResults.of(self.working) if self.working else None

    def rounding_gives(self, reply: str) -> bool:
        """Whether right working comes to this reply if its earlier lines are rounded."""
        typed = read_number(reply)
        if not (typed and typed.unit and self.rounded):
            return False
        return any(typed.rounds(value, 2) for value in self.rounded.likely)

    def mark(self, reply: str) -> Mark:
        if not (typed := read_number(reply)):
            return Mark.UNREADABLE if reply.strip() else Mark.BLANK
        fits = typed.equals if self.exact else typed.agrees
        if fits(self.answer):
            return Mark.RIGHT
        for mark, value in self.mistakes:  # one that rounding would also explain is still named
            if fits(value):
                return mark
        if self.rounding_gives(reply):
            return Mark.ROUNDING
        rounded = self.rounded if typed.unit else None
        if rounded and typed.agrees(min(max(typed.value, rounded.low), rounded.high)):
            return Mark.ROUNDING
        return Mark.ROUNDING if not self.exact and typed.is_near(self.answer) else Mark.WRONG

    @property
    def telling(self) -> bool:
        """Whether no usual mistake would stumble on the right answer, or be taken for another mistake."""
        apart = all(abs(a - b) > 0.002 for (_, a), (_, b) in combinations(self.mistakes, 2))
        return apart and all(abs(value - self.answer) > 0.011 for _, value in self.mistakes)


@dataclass(frozen=True)
class ListQuestion:
    """Several numbers, in any order."""

    answer: tuple[float, ...]
    mistakes: tuple[tuple[Mark, tuple[float, ...]], ...] = ()
    places: int = PLACES  # the decimals to ask for

    def mark(self, reply: str) -> Mark:
        if not (typed := read_numbers(reply)):
            return Mark.UNREADABLE if reply.strip() else Mark.BLANK
        for mark, values in ((Mark.RIGHT, self.answer), *self.mistakes):
            if self._compare(typed, values) is Mark.RIGHT:
                return mark
        if self._compare(typed, self.answer, self.places - 1) is Mark.RIGHT:
            return Mark.ROUNDING
        return self._compare(typed, self.answer)

    def _compare(self, typed: list[Typed], values: tuple[float, ...], places: int | None = None) -> Mark:
        fits = [[number.rounds(value, places or self.places) for value in values] for number in typed]
        lacking, extra = not all(map(any, zip(*fits, strict=True))), not all(map(any, fits))
        if lacking:
            return Mark.WRONG if extra else Mark.TOO_FEW
        return Mark.TOO_MANY if extra else Mark.RIGHT


@dataclass(frozen=True)
class ChoiceQuestion:
    """The reply is an option's position. Several are right if they tie."""

    marks: tuple[Mark, ...]

    def mark(self, reply: str) -> Mark:
        by_reply = {str(option): mark for option, mark in enumerate(self.marks)}
        return by_reply.get(reply, Mark.UNREADABLE if reply else Mark.BLANK)

    @property
    def answer(self) -> list[int]:
        return [option for option, mark in enumerate(self.marks) if mark is Mark.RIGHT]

    @property
    def worth_asking(self) -> bool:
        """Not if every option is right, or if three or more tie."""
        return len(self.answer) < min(3, len(self.marks))


Question = NumberQuestion | ListQuestion | ChoiceQuestion


def lowest(scores: list[float]) -> list[bool]:
    """Which scores tie for the lowest."""
    least, within = min(scores), 1e-10 * max(map(abs, scores))
    return [score <= least + within for score in scores]


def choice(*groups: tuple[Mark, list[bool]]) -> ChoiceQuestion:
    """Each option gets the mark of the first group that it is in."""
    options = range(len(groups[0][1]))
    return ChoiceQuestion(
        tuple(next((mark for mark, members in groups if members[at]), Mark.WRONG) for at in options)
    )
