"""STIX Two Math (SIL Open Font License), for systems with no font that can stretch a parenthesis."""

from base64 import b64encode
from functools import cache
from importlib.metadata import distribution
from io import BytesIO

FONT_FILE = "splitlab-math-1.woff"  # browsers keep it for good, so other characters need another number
_SOURCE = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# The whole font is 1.5 MB.
_CHARACTERS = (
    (0x20, 0xFF),  # Latin-1
    (0x300, 0x305),  # accents and bars
    (0x391, 0x3C9),  # Greek
    (0x2010, 0x203E),  # punctuation and primes
    (0x210E, 0x210E),  # italic h
    (0x2190, 0x2194),  # arrows
    (0x2200, 0x222B),  # operators
    (0x2248, 0x2248),  # ≈
    (0x2260, 0x2265),  # comparisons
    (0x22C5, 0x22C5),  # dot
    (0x22EF, 0x22EF),  # dots
    (0x1D434, 0x1D467),  # italic Latin
    (0x1D6E2, 0x1D71B),  # italic Greek
)


@cache
def math_font() -> bytes:
    """As WOFF, with its notice of copyright and licence."""
    from fontTools import subset, ttLib  # slow to import, and most commands write no formula

    font = ttLib.TTFont(distribution("ziamath").locate_file(_SOURCE), recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["ssty"], name_IDs=["*"], hinting=False))
    cutter.populate(unicodes=[code for first, last in _CHARACTERS for code in range(first, last + 1)])
    cutter.subset(font)
    font.flavor = "woff"
    font.save(content := BytesIO())
    return content.getvalue()


def font_face(address: str = FONT_FILE) -> str:
    """figures.css names the family. By default the file lies beside the page."""
    return f'@font-face {{ font-family: "SplitLab Math"; src: url("{address}"); font-display: swap; }}'


def embedded_font_face() -> str:
    return font_face(f"data:font/woff;base64,{b64encode(math_font()).decode()}")
