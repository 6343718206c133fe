"""Arithmetic that remembers how it was written. It stays exact until a logarithm or a float enters."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from engine.arrays import denoised
from engine.measures import Measure

Number = Fraction | float
Named = Enum | Measure  # what a line of arithmetic is about

_LARGEST_EXPONENT = 709  # beyond it, e^x is too large for a float


class Form(Enum):
    NUMBER = auto()  # a count or a value of the data, written as a decimal
    RESULT = auto()  # carried over from another line; written as a fraction if that is short
    SUM = auto()
    NEGATIVE = auto()
    PRODUCT = auto()
    QUOTIENT = auto()
    SQUARE = auto()
    ROOT = auto()
    LOG2 = auto()
    LN = auto()
    EXP = auto()
    OMITTED = auto()  # the middle of a long sum


@dataclass(frozen=True)
class Term:
    form: Form
    value: Number
    parts: tuple["Term", ...] = ()

    def __add__(self, other: "Term") -> "Term":
        return total([*(self.parts if self.form is Form.SUM else [self]), other])

    def __neg__(self) -> "Term":
        return Term(Form.NEGATIVE, -self.value, (self,))

    def __sub__(self, other: "Term") -> "Term":
        return self + -other

    def __mul__(self, other: "Term") -> "Term":
        return Term(Form.PRODUCT, self.value * other.value, (self, other))

    def __truediv__(self, other: "Term") -> "Term":
        return Term(Form.QUOTIENT, self.value / other.value if other.value else math.nan, (self, other))

    def squared(self) -> "Term":
        return Term(Form.SQUARE, self.value * self.value, (self,))

    def root(self) -> "Term":
        return Term(Form.ROOT, math.sqrt(self.value), (self,))

    def log(self, base: float = 2) -> "Term":
        """In base 2 or e."""
        if base != 2:
            return Term(Form.LN, math.log(self.value) or Fraction(0), (self,))
        bits = math.log2(self.value)
        return Term(Form.LOG2, Fraction(bits) if bits.is_integer() else bits, (self,))

    def exp(self) -> "Term":
        power = math.exp(self.value) if self.value < _LARGEST_EXPONENT else math.inf
        return Term(Form.EXP, power if self.value else Fraction(1), (self,))

    @property
    def result(self) -> "Term":
        """The value alone, to be used in the next line."""
        return Term(Form.RESULT, self.value)


def exact(value: float | Fraction) -> Number:
    """A number that someone could have typed is taken as typed: 0.1 is 1/10."""
    if isinstance(value, Fraction) or not math.isfinite(value):
        return value
    short = f"{value:.13g}"
    typed = math.isclose(float(short), value, rel_tol=1e-15)
    return Fraction(short) if typed else Fraction(value) if float(value).is_integer() else float(value)


def number(value: float | Fraction) -> Term:
    return Term(Form.NUMBER, exact(value))


def total(terms: Iterable[Term]) -> Term:
    parts = tuple(terms)
    if len(parts) < 2:
        return parts[0] if parts else number(0)
    value: Number = Fraction(0)
    for part in parts:
        value += part.value
    if isinstance(value, float) and abs(value) < 1e-14 * max(abs(float(part.value)) for part in parts):
        value = Fraction(0)  # floats that cancel leave only rounding noise
    return Term(Form.SUM, value, parts)


def cancelled(summed: Term, size: float) -> Term:
    """A sum of many rows is 0 if only rounding is left of it. `size` is the sum of their magnitudes."""
    return summed if denoised(float(summed.value), size) else Term(summed.form, Fraction(0), summed.parts)


def reworked(term: Term, replace: Callable[[Term], Term]) -> Term:
    """The same arithmetic, done again with each of its numbers replaced."""
    parts = [reworked(part, replace) for part in term.parts]
    match term.form:
        case Form.SUM:
            return total(parts)
        case Form.NEGATIVE:
            return -parts[0]
        case Form.PRODUCT:
            return parts[0] * parts[1]
        case Form.QUOTIENT:
            return parts[0] / parts[1]
        case Form.SQUARE:
            return parts[0].squared()
        case Form.ROOT:
            return Term(Form.ROOT, math.sqrt(max(parts[0].value, 0)), (parts[0],))
        case Form.LOG2 | Form.LN:
            return parts[0].log(2 if term.form is Form.LOG2 else math.e)
        case Form.EXP:
            return parts[0].exp()
        case _:
            return replace(term)


@dataclass(frozen=True)
class Line:
    """quantity = term. `pages/` has a name for each quantity."""

    quantity: Named
    term: Term
    branch: int | None = None  # the child that it is about, if any

    @property
    def value(self) -> Number:
        return self.term.value
