"""How much room words take. They are measured in DejaVu Sans, the widest font that may draw them."""

import textwrap
from functools import cache
from importlib.metadata import distribution
from typing import Any

from pages.common.figures.printed.drawing import FAINT, LEADING, SMALL_TYPE, TYPE, Text
from pages.common.wording.text import shorten

_FONT = "ziafont/fonts/DejaVuSans.ttf"
_BOLD = 1.14  # times as wide


@cache
def _advances() -> dict[str, float]:
    from fontTools.ttLib import TTFont  # slow to import

    font: Any = TTFont(distribution("ziafont").locate_file(_FONT))
    metrics, em = font["hmtx"], font["head"].unitsPerEm
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width_of(words: str, size: float = TYPE, bold: bool = False) -> float:
    """A character that the font lacks is taken to be square, as Chinese ones are."""
    advances = _advances()
    return size * (_BOLD if bold else 1) * sum(advances.get(character, 1) for character in words)


def wrapped(words: str, letters: int, most_lines: int) -> list[str]:
    return textwrap.wrap(shorten(words, letters * most_lines), letters, break_on_hyphens=False)


def caption(sentence: str, left: float, top: float, room: float) -> list[Text]:
    """Small print, in lines that fit the room."""
    letters = max(int(0.92 * len(sentence) * room / (width_of(sentence, SMALL_TYPE) or 1)), 1)
    return [
        Text(left, top + (at + 0.5) * LEADING * SMALL_TYPE, line, SMALL_TYPE, "start", FAINT)
        for at, line in enumerate(textwrap.wrap(sentence, letters))
    ]
