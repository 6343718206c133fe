"""How a platform marks a number: by one interval, which must allow for rounding and for no usual mistake."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from engine.practice.answers import PLACES
from engine.practice.questions import ChoiceQuestion, ListQuestion, NumberQuestion, Question
from engine.practice.rounding import line_key
from engine.terms import Form, Line, Term

Span = tuple[float, float]

_UNIT = 10.0**-PLACES
_SMALLEST = 0.01  # of an answer; Canvas keeps four decimals
_EDGE = 0.05  # of the last decimal: any nearer to a half, and the next decimal would be written as a 5
_WIDEST, _WIDEST_SHARE = 0.01, 0.005  # a tolerance stays within one of these
_ANYTHING = (-math.inf, math.inf)


@dataclass(frozen=True)
class Margin:
    """A reply is right within value ± tolerance. Both ends have at most four decimals."""

    value: float  # the answer, rounded
    tolerance: float
    places: int  # the decimals to ask for, in the answer and in every step

    def accepts(self, reply: float) -> bool:
        return abs(reply - self.value) <= self.tolerance


def margin(question: NumberQuestion) -> Margin:
    """Wide enough for someone who rounds any of the steps, and at least one in the last decimal."""
    if question.exact:
        return Margin(question.answer, 0, 0)
    value = round(question.answer, PLACES)
    low, high = _carried(question.working) if question.working else (value, value)
    reach = max(value - low, high - value, _UNIT)
    # Half a unit more, so that no reply lies on an end of the interval.
    return Margin(value, round(round(reach, PLACES) + _UNIT / 2, PLACES + 1), PLACES)


def numbers_of(question: NumberQuestion | ListQuestion) -> list[NumberQuestion]:
    """A list as its numbers, rising. Each has the mistakes that put another number in its place."""
    if isinstance(question, NumberQuestion):
        return [question]
    numbers = []
    for at, answer in enumerate(question.answer):
        placed = [(mark, sorted(values)[at]) for mark, values in question.mistakes if at < len(values)]
        others = [(mark, value) for mark, value in placed if not math.isclose(value, answer)]
        numbers.append(NumberQuestion(answer, tuple(dict.fromkeys(others))))
    return numbers


def can_be_marked(question: Question) -> bool:
    """Whether it has one right answer, which neither rounding nor a usual mistake puts in doubt."""
    if isinstance(question, ChoiceQuestion):
        return len(question.answer) == 1
    return all(map(_is_clear, numbers_of(question)))


def _is_clear(question: NumberQuestion) -> bool:
    size = abs(question.answer)
    if not _SMALLEST <= size < 1e9 or abs(size / _UNIT % 1 - 0.5) <= _EDGE:
        return False
    found = margin(question)
    narrow = found.tolerance <= min(size / 5, max(_WIDEST, size * _WIDEST_SHARE))
    # Whoever makes a mistake rounds too.
    return narrow and all(abs(value - found.value) > 2 * found.tolerance for _, value in question.mistakes)


def _carried(working: Sequence[Line]) -> Span:
    """All that the last line can come to, by interval arithmetic."""
    written: dict[str, Span] = {}
    for line in working:
        span = written[line_key(line.value)] = _span(line.term, written)
    return span


def _span(term: Term, written: dict[str, Span]) -> Span:
    if not term.parts:
        value = float(term.value)
        return written.get(line_key(value)) or _rounded_or_not(value, value)
    parts = [_span(part, written) for part in term.parts]
    if _ANYTHING in parts:
        return _ANYTHING
    ends = _ends(term.form, parts)
    return _rounded_or_not(min(ends), max(ends)) if ends else _ANYTHING


def _ends(form: Form, parts: list[Span]) -> list[float]:
    """Values among which are the least and the greatest result. None if there are no such bounds."""
    (low, high), last = parts[0], parts[-1]
    match form:
        case Form.SUM:
            return [sum(ends) for ends in zip(*parts, strict=True)]
        case Form.NEGATIVE:
            return [-low, -high]
        case Form.PRODUCT:
            return [a * b for a, b in product(*parts)]
        case Form.QUOTIENT if last[0] * last[1] > 0:
            return [a / b for a, b in product(*parts)]
        case Form.SQUARE:
            return [low**2, high**2, min(max(0, low), high) ** 2]
        case Form.EXP:
            return [math.exp(low), math.exp(high)]
        case Form.LN if low > 0:
            return [math.log(low), math.log(high)]
        case Form.LOG2 if low > 0:  # a calculator has it as ln p / ln 2
            natural = _rounded_or_not(math.log(low), math.log(high))
            return _ends(Form.QUOTIENT, [natural, _rounded_or_not(math.log(2), math.log(2))])
    return []


def _rounded_or_not(low: float, high: float) -> Span:
    """A half may go either way."""
    down, up = math.ceil(low / _UNIT - 0.500001), math.floor(high / _UNIT + 0.500001)
    return min(low, down * _UNIT), max(high, up * _UNIT)
