"""Numbers as a student would write them. Both languages use a decimal point, as the lectures do."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)  # room for any float
_SHORT_DENOMINATOR = 1000


def decimal(value: float | Fraction, places: int = 3) -> str:
    """Rounded half up, without trailing zeros. A number below 0.01 keeps `places` significant digits."""
    value = float(value)
    if not math.isfinite(value):
        return "–"
    # Fifteen digits drop the float's noise, which would otherwise decide which way a half rounds.
    digits = Decimal(f"{value:.15g}")
    if not digits:
        return "0"
    if not -6 <= digits.adjusted() < 15:
        return f"{Context(prec=places, rounding=ROUND_HALF_UP).normalize(digits):e}".replace("e+", "e")
    if digits.adjusted() < -2:
        places -= digits.adjusted() + 1
    return f"{_HALF_UP.normalize(_HALF_UP.quantize(digits, Decimal(10) ** -places)):f}"


def in_full(value: float | Fraction) -> str:
    """A value of the data, with all its digits."""
    return f"{float(value):.15g}".replace("e-0", "e-").replace("e+", "e")


def is_short_fraction(value: float | Fraction) -> bool:
    return isinstance(value, Fraction) and 1 < value.denominator <= _SHORT_DENOMINATOR and abs(value) < 1000


def count(value: float) -> str:
    """Rows. They are fractional where missing values were shared out or rows are weighted."""
    return decimal(value, 2)


def percent(share: float) -> str:
    return f"{decimal(round(100 * share, 6), 1)}%"


def error_text(error: float, regression: bool) -> str:
    """A mean squared error, or else the share of the rows that are wrong."""
    return decimal(error) if regression else percent(error)


def times(copies: int) -> str:
    """Beside a row of a table of counts."""
    return f"×{copies}"
