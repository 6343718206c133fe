"""The project's formulas in symbols, which are LaTeX, in Typst's notation. They go by way of MathML."""

from functools import cache
from string import punctuation
from xml.etree import ElementTree

from pages.common.figures.formulas import mathml

_FORMS = {
    "mfrac": "frac({}, {})",
    "msub": "attach({}, br: {})",
    "msup": "attach({}, tr: {})",
    "msubsup": "attach({}, br: {}, tr: {})",
    "mspace": "thin",
}
_ACCENTS = {"¯": "macron", "^": "hat"}


@cache
def typst_symbols(latex: str) -> str:
    return _written(ElementTree.fromstring(mathml(latex))) if latex else ""


def _written(element: ElementTree.Element) -> str:
    parts = [_written(part) for part in element]
    match element.tag:
        case "math" | "mrow" | "mstyle":
            return " ".join(parts)
        case "mi" | "mo":
            sign = _sign(element.text or "")
            return f"upright({sign})" if element.get("mathvariant") == "normal" else sign
        case "mn":
            return element.text or ""
        case "mover":
            return f"{_ACCENTS[element[1].text or '']}({parts[0]})"
        case "msqrt":
            return f"sqrt({' '.join(parts)})"
    return _FORMS[element.tag].format(*parts)


def _sign(text: str) -> str:
    if len(text) > 1:
        return f'op("{text}")'
    if text == "|":  # Typst would space it as a separator
        return r'class("normal", \|)'
    return f"\\{text}" if text in punctuation else text
