"""A number as a student types it: 0.375, 0,375, 3/8 or 37.5%."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?"
_ANSWER = re.compile(rf"({_DECIMAL})(?: */ *({_DECIMAL})| *(%))?", re.ASCII)
_BETWEEN_NUMBERS = re.compile(r",?\s+|;")
_LONGEST = 60  # characters of one number
PLACES = 3  # the decimals that are asked for
TINY = 1e-6  # below this, they would say nothing
_THIRD_DECIMAL = 0.001
_MOST_CARRIED = 0.05  # what rounding along the way can add up to, however large the number


@dataclass(frozen=True)
class Typed:
    value: float
    unit: float  # what its last digit is worth; 0 for a fraction of whole numbers, which claims to be exact

    def equals(self, value: float) -> bool:
        return math.isclose(self.value, value, rel_tol=1e-11)

    def rounds(self, value: float, places: int) -> bool:
        """Exact, or rightly rounded to that many decimals or more. Zeros at the end may be left off."""
        unit = min(self.unit, 10.0**-places)
        return self.equals(value) or abs(self.value - value) <= unit / 2 * (1 + 1e-6)

    def agrees(self, value: float) -> bool:
        """Rightly rounded to two decimals or three digits, or off only as work in three decimals would be."""
        error = abs(self.value - value)
        if self.equals(value) or (not self.value and error < 1e-12):
            return True
        if abs(value) >= TINY and self.rounds(value, PLACES) and (self.value or self.unit <= _THIRD_DECIMAL):
            return True
        if not self.unit or error > abs(value) / 3:
            return False
        fine_enough = self.unit <= 0.01 or abs(value) >= 100 * self.unit
        if fine_enough and error <= self.unit / 2 * (1 + 1e-9):
            return True
        carried = min(max(_THIRD_DECIMAL, abs(value) / 2000), _MOST_CARRIED) * (1 - 1e-9)
        return self.unit <= _THIRD_DECIMAL * max(1, abs(value)) and error < carried

    def is_near(self, value: float) -> bool:
        """Close enough that rounding too soon or too much would explain the difference."""
        reach = self.unit / 2 if self.unit > 0.01 else max(self.unit, 2 * _THIRD_DECIMAL)
        return bool(self.unit) and abs(self.value - value) <= min(reach, abs(value) / 5)


def read_number(text: str) -> Typed | None:
    """A comma is always a decimal mark."""
    plain = text.strip().lstrip("=≈ ").lower().replace(",", ".").replace("−", "-")
    if len(plain) > _LONGEST or not (match := _ANSWER.fullmatch(plain)):
        return None
    top, bottom, percent = match.groups()
    if bottom:
        value = float(top) / float(bottom) if float(bottom) else math.nan
        unit = _THIRD_DECIMAL if "." in plain else 0.0
    else:
        number = Decimal(top).scaleb(-2 if percent else 0)
        value, unit = float(number), float(f"1e{number.as_tuple().exponent}")
    return Typed(value, unit) if math.isfinite(value) and math.isfinite(unit) else None


def read_numbers(text: str) -> list[Typed] | None:
    """Parted by spaces or semicolons, or by commas that cannot be decimal marks, as in 1.5,2.5."""
    numbers = []
    for word in _BETWEEN_NUMBERS.split(re.sub(" ?/ ?", "/", text.strip("[](){}, "))):
        is_list = "." in word or word.count(",") > 1 + word.count("/")
        numbers += [read_number(part) for part in (word.split(",") if is_list else [word]) if part]
    read = [number for number in numbers if number]
    return read if read and len(read) == len(numbers) else None
