"""Typst source as a PDF or a PNG, and LaTeX as a whole file. Neither prints a box for a missing character."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from typing import TYPE_CHECKING

from pages.common.locale import _
from pages.common.wording import escaping

if TYPE_CHECKING:
    from typst import Fonts

_NO_GLYPH = re.compile(r'the text `"(.*)"` could not be displayed|contains the disallowed codepoint `(.*)`')
_PDF = {"pdf_standards": "a-2b", "pdf_tags": False, "timestamp": 0}  # the same source gives the same bytes
_MOST_NAMED = 12  # characters


class CannotTypeset(ValueError):
    """It says why, in the user's language."""


def pdf(source: str, images: Mapping[str, str] | None = None) -> bytes:
    """`images` are SVG texts, by the names under which the source asks for them."""
    return _checked(_files(source, images))[0]


def pngs(source: str, images: Mapping[str, str] | None = None, ppi: float = 144) -> list[bytes]:
    """One for each page."""
    files = _files(source, images)
    fonts = _checked(files)[1]
    import typst

    pages = typst.compile(files, format="png", ppi=ppi, font_paths=fonts)  # type: ignore[call-overload]
    return pages if isinstance(pages, list) else [pages]


def _files(source: str, images: Mapping[str, str] | None) -> dict[str, bytes]:
    return {name: text.encode() for name, text in {"main.typ": source, **(images or {})}.items()}


def _checked(files: dict[str, bytes]) -> tuple[bytes, "Fonts"]:
    """A PDF, and the fonts that it took. Only for PDF/A does Typst object to a missing glyph."""
    try:
        import typst
    except ImportError as error:
        words = _("This format needs the package typst, which Windows on ARM lacks.")
        raise CannotTypeset(words) from error
    for of_system in (False, True):  # the system's fonts are slow to find, and differ between computers
        fonts = _fonts(of_system)
        try:
            return typst.compile(files, font_paths=fonts, **_PDF), fonts  # type: ignore[call-overload]
        except typst.TypstError as error:
            if not (found := _NO_GLYPH.search(error.message)):
                raise
            lacking = found[1] or found[2]
    words = _(
        "No font on the computer that runs SplitLab has “{text}”, so it would be printed as a box. "
        "Install a font that has it, or change that name."
    )
    raise CannotTypeset(words.format(text=lacking))


@cache
def _fonts(of_system: bool) -> "Fonts":
    """Typst's own have no sans serif, which the figures use."""
    import typst

    sans = str(distribution("ziafont").locate_file("ziafont/fonts"))
    return typst.Fonts(include_system_fonts=of_system, font_paths=[sans])


def latex_file(document_class: str, preamble: str, body: str) -> str:
    """`document_class` is its whole line. The packages that `escaping.latex` needs are added."""
    lines = [document_class, r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern,amsmath,amssymb}"]
    if lacking := escaping.beyond_latex(preamble + body):
        lines += [f"% {latex_warning(preamble + body)}", r"\ifdefined\DeclareUnicodeCharacter"]
        codes = [f"{ord(character):04X}" for character in lacking]
        lines += [rf"\DeclareUnicodeCharacter{{{code}}}{{{{[U+{code}]}}}}" for code in codes]
        lines.append(r"\fi")
    return "\n".join([*lines, preamble, r"\begin{document}", body, r"\end{document}", ""])


def latex_warning(source: str) -> str:
    """Empty if pdflatex can set all of it."""
    if not (lacking := escaping.beyond_latex(source)):
        return ""
    words = _(
        "pdflatex has no font for {characters}, and prints their Unicode numbers instead. "
        "To see them, compile with XeLaTeX and a font that has them."
    )
    named = lacking[:_MOST_NAMED] + ["…"] * (len(lacking) > _MOST_NAMED)
    return words.format(characters=" ".join(named))
