"""A line of arithmetic as LaTeX, Typst or plain text. Only numbers enter it; names stay in its label."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain

from engine.terms import Form, Number, Term, reworked, total
from pages.common.wording.numbers import USUAL_PLACES, decimal, decimals, in_full, is_short_fraction

_LONGEST_SUM = 6


@dataclass(frozen=True)
class Notation:
    fraction: str
    brackets: str
    square: str
    root: str
    log2: str
    ln: str
    exp: str
    times: str
    minus: str
    dots: str
    power_of_ten: str
    about: str
    long_fraction: tuple[str, str]  # the two ends of one that a line break may part
    stacks: bool = True  # a fraction needs no brackets


LATEX = Notation(
    r"\frac{{{}}}{{{}}}", r"\left({}\right)", "{}^2", r"\sqrt{{{}}}", r"\log_2\,{}", r"\ln\,{}",
    "e^{{{}}}", r" \cdot ", "-", r"\cdots", r"{}\times 10^{{{}}}", r"\approx", ("(", ") / "),
)  # fmt: skip
TYPST = Notation(
    "frac({}, {})", "({})", "{}^2", "sqrt({})", "log_2 {}", "ln {}",
    "e^({})", " dot ", "-", "dots.c", "{} times 10^({})", "approx", (r"\(", r"\) \/ "),
)  # fmt: skip
PLAIN = Notation(
    "{}/{}", "({})", "{}²", "√({})", "log₂({})", "ln({})",
    "exp({})", " × ", "−", "…", "{}e{}", "≈", ("(", ") / "), stacks=False,
)  # fmt: skip


@dataclass(frozen=True)
class Formula:
    label: str
    term: Term
    decides: bool = False  # the number that the step is about
    places: int = USUAL_PLACES  # of the result, unless the user chose
    symbols: str = ""  # the same formula in symbols, as the project's own LaTeX
    least_places: int = 0  # whatever the user chose

    def _digits(self, value: Number) -> str:
        return decimal(value, self.places, self.least_places)

    @cached_property
    def _written(self) -> Term:
        """Its numbers have one more decimal than a result, or as many as it takes to give the result."""
        fewest = (decimals.get() or USUAL_PLACES) + 1
        shortest, shown = _rounded(self.term, fewest), self._digits(self.term.value)
        if _is_abridged(self.term):
            return shortest
        attempts = chain(
            [shortest], (_rounded(self.term, places) for places in range(fewest + 1, fewest + 6))
        )
        return next((term for term in attempts if self._digits(term.value) == shown), shortest)

    def _comes_to(self, value: Fraction) -> bool:
        """Whether "=" holds, both for the true numbers and for those written."""
        return _same(self.term.value, value) and _same(self._written.value, value)

    def pieces(self, notation: Notation) -> list[str]:
        """The arithmetic, cut where a line may break. A lone number has none."""
        if not self.term.parts:
            return []
        pieces = _pieces(self._written, notation)
        value = self.term.value
        is_average = self.term.form is Form.QUOTIENT and bool(self.term.parts[0].parts) and value > 1
        helps = is_short_fraction(value) and _of_whole_numbers(self.term) and not is_average
        if helps and self._comes_to(Fraction(value)):
            reduced = _write(self.term.result, notation)
            pieces += [f"= {reduced}"] if pieces != [reduced] else []
        return pieces

    @property
    def result(self) -> str:
        """Such as "≈ 0.405"."""
        shown = self._digits(self.term.value)
        is_exact = math.isfinite(self.term.value) and self._comes_to(Fraction(shown))
        return f"{'=' if is_exact else '≈'} {shown}".replace("-", "−")

    def plain(self) -> str:
        arithmetic = " ".join(self.pieces(PLAIN))
        return f"{': '.join(filter(None, [self.label, arithmetic]))} {self.result}"

    def equation(self, notation: Notation, symbols: str = "") -> tuple[str, str]:
        """All that leads up to the result, and the result. `symbols`, in that notation, go first."""
        working = " = ".join(filter(None, [symbols, " ".join(self.pieces(notation))]))
        value = _decimal(self._digits(self.term.value), notation)
        if not self.result.startswith("="):
            return f"{working} {notation.about} ".lstrip(), value
        return f"{working} = " if working else "", value


def abridged(term: Term) -> Term:
    """The same arithmetic, without the middle of any long sum."""
    parts = term.parts
    if term.form is Form.SUM and len(parts) > _LONGEST_SUM:
        parts = (*parts[:2], Term(Form.OMITTED, total(parts[2:-1]).value), parts[-1])
    return replace(term, parts=tuple(map(abridged, parts)))


def _same(value: Number, exact: Fraction) -> bool:
    return value == exact if isinstance(value, Fraction) else math.isclose(value, exact, rel_tol=1e-14)


def _is_abridged(term: Term) -> bool:
    return term.form is Form.OMITTED or any(map(_is_abridged, term.parts))


def _rounded(term: Term, places: int) -> Term:
    """Short fractions and numbers of up to six decimals stay as they are."""

    def short(number: Term) -> Term:
        is_fraction = number.form is Form.RESULT and is_short_fraction(number.value)
        if is_fraction or number.form is Form.OMITTED or not math.isfinite(number.value):
            return number
        full = in_full(number.value)
        digits = full if len(full.partition(".")[2]) <= 6 else decimal(number.value, least=places)
        return Term(Form.NUMBER, Fraction(digits))

    return reworked(term, short)


def _of_whole_numbers(term: Term) -> bool:
    """Fractions help with counts; a mean of decimals reads better as a decimal."""
    if term.form is Form.NUMBER:
        return float(term.value).is_integer()
    return all(map(_of_whole_numbers, term.parts))


def _pieces(term: Term, notation: Notation) -> list[str]:
    if term.form is Form.QUOTIENT and len(term.parts[0].parts) > 3:
        opening, *middle, last = _pieces(term.parts[0], notation)
        before, after = notation.long_fraction
        return [before + opening, *middle, last + after + _operand(term.parts[1], notation)]
    if term.form is Form.PRODUCT and len(term.parts[1].parts) > 3:
        opening, *middle, last = _pieces(term.parts[1], notation)
        return [f"{_operand(term.parts[0], notation)}{notation.times}({opening}", *middle, f"{last})"]
    if term.form is not Form.SUM:
        return [_write(term, notation)]
    first, *rest = term.parts
    return [_write(first, notation)] + [
        f"{notation.minus} {_operand(part.parts[0], notation)}"
        if part.form is Form.NEGATIVE
        else f"+ {_operand(part, notation)}"
        for part in rest
    ]


def _write(term: Term, notation: Notation) -> str:
    match term.form:
        case Form.RESULT if isinstance(term.value, Fraction) and is_short_fraction(term.value):
            sign = notation.minus if term.value < 0 else ""
            return sign + notation.fraction.format(abs(term.value.numerator), term.value.denominator)
        case Form.NUMBER | Form.RESULT:
            return _decimal(in_full(term.value), notation)
        case Form.SUM:
            return " ".join(_pieces(term, notation))
        case Form.NEGATIVE:
            return notation.minus + _operand(term.parts[0], notation)
        case Form.PRODUCT:
            return notation.times.join(_operand(part, notation) for part in term.parts)
        case Form.QUOTIENT:
            write = _write if notation.stacks else _atom
            return notation.fraction.format(*(write(part, notation) for part in term.parts))
        case Form.SQUARE:
            return notation.square.format(_atom(term.parts[0], notation))
        case Form.ROOT:
            return notation.root.format(_write(term.parts[0], notation))
        case Form.LOG2 | Form.LN:
            argument = (_operand if notation.stacks else _write)(term.parts[0], notation)
            return (notation.log2 if term.form is Form.LOG2 else notation.ln).format(argument)
        case Form.EXP:
            return notation.exp.format(_write(term.parts[0], notation))
        case Form.OMITTED:
            return notation.dots


def _operand(term: Term, notation: Notation) -> str:
    """In brackets if it is a sum or starts with a sign."""
    written = _write(term, notation)
    loose = term.form is Form.SUM or written.startswith(notation.minus)
    return notation.brackets.format(written) if loose else written


def _atom(term: Term, notation: Notation) -> str:
    """In brackets unless it is a plain number."""
    written = _write(term, notation)
    return written if written.replace(".", "").isdigit() else notation.brackets.format(written)


def _decimal(digits: str, notation: Notation) -> str:
    mantissa, _, exponent = digits.replace("-", notation.minus).partition("e")
    return notation.power_of_ten.format(mantissa, exponent) if exponent else mantissa
