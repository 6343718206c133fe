import string
import sys

import pytest

from pages.common.documents.typesetting import CannotTypeset, latex_file, latex_warning, pdf, pngs
from pages.common.wording import escaping
from tests.typeset import HOSTILE, pages_of, pdflatex

ARTICLE = r"\documentclass{article}"
IN_NO_FONT = "\U00010d00"  # Hanifi Rohingya
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">{}</text></svg>'


def test_typst_prints_a_name_as_it_was_typed():
    assert pages_of(pdf("#" + escaping.typst(HOSTILE + "\n= b"))) == [HOSTILE + " = b"]


def test_pdflatex_prints_punctuation_as_it_was_typed(tmp_path):
    typed = string.punctuation.replace("'", "") + " -- --- << >> ,, !` ?` ^^41 año"
    body = r"\pagestyle{empty}a\\" + escaping.latex("[3] " + typed + "\n\nb")
    assert pages_of(pdflatex(latex_file(ARTICLE, "", body), tmp_path)) == [f"a [3] {typed} b"]


def test_pdflatex_sets_every_character_that_is_not_reported(tmp_path):
    written = [escaping.latex(chr(code)) for code in range(0x10000)]
    body = "\n\n".join(f"a{each}a" for each in written if not escaping.beyond_latex(each))
    pdflatex(latex_file(ARTICLE, "", body), tmp_path)
    assert not latex_warning(escaping.latex("Σ ★ ≤ → α ñ ř ș ł € ✎ ☐ log₂ ȳ r̄ Việt"))


def test_a_script_that_pdflatex_lacks_stays_in_the_file_and_is_reported(tmp_path):
    source = latex_file(ARTICLE, "", escaping.latex("身長 я 🌳"))
    assert "身長 я 🌳" in source and "я 身 長 🌳" in latex_warning(source)
    assert "[U+8EAB][U+9577]" in pages_of(pdflatex(source, tmp_path))[0]


@pytest.mark.parametrize("write", [pdf, lambda *given: pngs(*given)[0]], ids=["pdf", "png"])
def test_a_character_in_no_font_is_named_even_inside_a_picture(write):
    assert write('#image("a.svg")', {"a.svg": SVG.format("≤ ★")})[1:4] in (b"PDF", b"PNG")
    for source, text in (("#" + escaping.typst(IN_NO_FONT), "a"), ('#image("a.svg")', IN_NO_FONT)):
        with pytest.raises(CannotTypeset, match=IN_NO_FONT):
            write(source, {"a.svg": SVG.format(text)})


def test_without_typst_the_message_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(CannotTypeset, match="needs the package typst"):
        pdf("a")
