"""What a line of working comes to for someone who rounded the lines before it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from itertools import compress, product
from typing import Self

from engine.explain.working import Quantity
from engine.terms import Form, Line, Number, Term, number, reworked

Rounding = Callable[[float], float]


def _to_places(places: int, rule: str) -> Rounding:
    unit, context = Decimal(10) ** -places, Context(prec=400, rounding=rule)
    return lambda value: float(context.quantize(Decimal(f"{value:.15g}"), unit))


_TWO_DECIMALS = _to_places(2, ROUND_HALF_UP)
# Each of these is marked right when it is typed for a line of its own.
_ACCEPTED: tuple[Rounding, ...] = (
    _TWO_DECIMALS,
    _to_places(2, ROUND_HALF_DOWN),
    _to_places(3, ROUND_HALF_UP),
    _to_places(3, ROUND_DOWN),
    lambda value: float(Context(prec=3, rounding=ROUND_HALF_UP).plus(Decimal(f"{value:.15g}"))),
)


@dataclass(frozen=True)
class RoundedResults:
    likely: tuple[float, ...]  # from rounding one line, or several alike
    low: float  # any mix of roundings stays between these
    high: float

    @classmethod
    def of(cls, working: Sequence[Line]) -> Self:
        """For the last line."""
        answer, earlier = float(working[-1].value), range(len(working) - 1)
        singly = [[_result(working, {at}, rounding) for rounding in _ACCEPTED] for at in earlier]
        in_shares = [replace(line, term=_with_rounded_shares(line.term)) for line in working]
        alike = [
            _result(working, lines, rounding) for lines in _mixes(working[:-1]) for rounding in _ACCEPTED
        ]
        low = answer + sum(min(answer, *results) - answer for results in singly)
        high = answer + sum(max(answer, *results) - answer for results in singly)
        likely = [*alike, *(result for results in singly for result in results)]
        likely += [_result(in_shares, rounded, _TWO_DECIMALS) for rounded in ((), earlier)]
        return cls(tuple(set(likely)), min([low, *alike]), max([high, *alike]))


def _mixes(lines: Sequence[Line]) -> Iterator[set[int]]:
    """Each choice of lines to round, in which the branches are treated alike."""
    kinds = [(line.quantity, line.branch is None) for line in lines]
    different = list(dict.fromkeys(kinds))
    for chosen in product((False, True), repeat=len(different)):
        yield {at for at, kind in enumerate(kinds) if kind in compress(different, chosen)}


def _result(working: Sequence[Line], rounded: Collection[int], rounding: Rounding) -> float:
    """The working done again, carrying forward the lines at the positions `rounded` as they were written."""
    written: dict[str, float] = {}
    value = excess = 0.0

    def carried(term: Term) -> Term:
        return Term(term.form, written.get(line_key(term.value), float(term.value)))

    for at, line in enumerate(working):
        if line.quantity in (Quantity.MEAN, Quantity.SSE, Quantity.KNOWN_SSE):  # from the rows themselves
            value = float(line.value) + (excess if line.quantity is Quantity.SSE else 0)
        else:
            value = float(reworked(line.term, carried).value)
        kept = rounding(value) if at in rounded else value
        if line.quantity is Quantity.MEAN:  # Σ (y − m)² = Σ (y − mean)² + n (m − mean)²
            excess = float(line.term.parts[1].value) * (kept - value) ** 2
        else:
            written[line_key(line.value)] = kept
    return value


def line_key(value: Number) -> str:
    """A later line refers to an earlier one only by its value."""
    return f"{float(value):.11g}"


def _with_rounded_shares(term: Term) -> Term:
    """With 0.33 for 1/3. Each value stays the true one, by which later lines know it."""
    if term.form is Form.QUOTIENT and all(part.form is Form.NUMBER for part in term.parts):
        share = _TWO_DECIMALS(float(term.value))
        return replace(term, parts=(number(share), number(1))) if 0 < share < 1 else term
    return replace(term, parts=tuple(map(_with_rounded_shares, term.parts)))
