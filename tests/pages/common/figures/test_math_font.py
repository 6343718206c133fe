from io import BytesIO

from fontTools.ttLib import TTFont

from pages.common.figures.math_font import math_font


def test_the_font_is_small_and_still_stretches_a_parenthesis():
    font = TTFont(BytesIO(math_font()))
    glyphs = font.getBestCmap()
    assert glyphs[ord("(")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
    assert {ord(sign) for sign in "0.−×≈≤Σ∑√′𝐺𝜆𝛼Δ"} <= glyphs.keys()
    assert len(math_font()) < 100_000
