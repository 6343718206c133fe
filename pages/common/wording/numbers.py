"""Numbers as a student would write them. Both languages use a decimal point, as the lectures do."""

import math
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from engine.arrays import TOLERANCE
from pages.common.locale import language

DECIMALS = range(1, 9)  # that the user may ask for
USUAL_PLACES = 3
_MOST_PLACES = 14
_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)  # room for any float
_SHORT_DENOMINATOR = 1000

# The user's choice, held per thread as the language is. With None, each kind of number has its usual.
decimals: ContextVar[int | None] = ContextVar("decimals", default=None)


@contextmanager
def with_decimals(chosen: int | None) -> Iterator[None]:
    before = decimals.set(chosen)
    try:
        yield
    finally:
        decimals.reset(before)


def how_worded() -> Hashable:
    """Part of the key of anything that is cached with its words or its digits."""
    return language.get(), decimals.get()


def decimal(value: float | Fraction, usual: int = USUAL_PLACES, least: int = 0) -> str:
    """To the user's number of decimals or else the `usual`, but to at `least` so many."""
    if chosen := decimals.get():
        return _to_chosen(float(value), max(chosen, least))
    return _to_usual(float(value), max(usual, least))


def _digits(value: float) -> Decimal:
    """Fifteen digits drop the float's noise, which would otherwise decide which way a half rounds."""
    return Decimal(f"{value:.15g}")


def _to_usual(value: float, places: int) -> str:
    """Rounded half up, without trailing zeros. A number below 0.01 keeps `places` significant digits."""
    if not math.isfinite(value):
        return "–"
    if not (digits := _digits(value)):
        return "0"
    if not -6 <= digits.adjusted() < 15:
        return f"{Context(prec=places, rounding=ROUND_HALF_UP).normalize(digits):e}".replace("e+", "e")
    if digits.adjusted() < -2:
        places -= digits.adjusted() + 1
    return f"{_HALF_UP.normalize(_HALF_UP.quantize(digits, Decimal(10) ** -places)):f}"


def _to_chosen(value: float, places: int) -> str:
    """Just so many decimals, unless fewer are exact or all of them would be 0."""
    if not 10.0**-places / 2 <= abs(value) < 1e15:
        return _to_usual(value, places)
    rounded = _HALF_UP.quantize(_digits(value), Decimal(10) ** -places)
    is_exact = math.isclose(rounded, value, rel_tol=TOLERANCE)
    return f"{_HALF_UP.normalize(rounded) if is_exact else rounded:f}"


def places_apart(value: float, others: Iterable[float]) -> int:
    """The `least` decimals at which a number does not look equal to others that differ from it."""
    differing = [other for other in others if not math.isclose(value, other, rel_tol=TOLERANCE)]
    for least in range(_MOST_PLACES):
        if decimal(value, least=least) not in (decimal(other, least=least) for other in differing):
            return least
    return _MOST_PLACES


def told_apart(one: float, other: float, usual: int = USUAL_PLACES) -> tuple[str, str]:
    """Two numbers that a sentence compares."""
    least = places_apart(one, [other])
    return decimal(one, usual, least), decimal(other, usual, least)


def in_full(value: float | Fraction) -> str:
    """A value of the data, with all its digits."""
    return f"{float(value):.15g}".replace("e-0", "e-").replace("e+", "e")


def is_short_fraction(value: float | Fraction) -> bool:
    return isinstance(value, Fraction) and 1 < value.denominator <= _SHORT_DENOMINATOR and abs(value) < 1000


def count(value: float) -> str:
    """Rows. They are fractional where missing values were shared out or rows are weighted."""
    return decimal(value, 2)


def percent(share: float) -> str:
    """It says as much as the share would with the user's decimals."""
    places = max((decimals.get() or USUAL_PLACES) - 2, 1)
    return f"{_to_usual(round(100 * share, 6), places)}%"


def error_text(error: float, regression: bool) -> str:
    """A mean squared error, or else the share of the rows that are wrong."""
    return decimal(error) if regression else percent(error)


def times(copies: int) -> str:
    """Beside a row of a table of counts."""
    return f"×{copies}"
