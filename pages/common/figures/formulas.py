"""Formulas as MathML, which browsers draw themselves."""

from functools import lru_cache

from latex2mathml.converter import convert
from markupsafe import Markup

from pages.common.wording.formulas import LATEX, Formula


@lru_cache(maxsize=4096)
def mathml(latex: str) -> Markup:
    """Only for the project's own LaTeX: the converter does not escape text."""
    written = convert(latex).replace(' xmlns="http://www.w3.org/1998/Math/MathML" display="inline"', "")
    # After an opening bracket, a browser would space a minus sign as a subtraction.
    return Markup(written.replace("&#x00028;</mo><mo>&#x02212;", '&#x00028;</mo><mo form="prefix">&#x02212;'))


def formula_html(formula: Formula) -> list[Markup]:
    """Each piece is a formula of its own, since MathML does not wrap."""
    opening = Markup('<div class="sl-formula{}"><div class="sl-label">{}{}</div><div class="sl-math">')
    first, *rest = formula.pieces(LATEX) or [""]
    # The empty group makes a leading sign an operator between two terms.
    pieces = [mathml(first), *(mathml("{}" + piece) for piece in rest)] if first else []
    result = formula.result if first else formula.result.removeprefix("= ")
    closing = Markup('<span class="sl-result">{}</span></div></div>').format(result)
    symbols = (
        Markup(' <span class="sl-symbols">{}</span>').format(mathml(formula.symbols))
        if formula.symbols
        else ""
    )
    return [
        opening.format(" sl-decides" if formula.decides else "", formula.label, symbols),
        *pieces,
        closing,
    ]


def formulas_html(formulas: list[Formula]) -> list[Markup]:
    return [piece for formula in formulas for piece in formula_html(formula)]
