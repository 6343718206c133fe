from fractions import Fraction

import pytest

from engine.terms import number, total
from pages.common.documents.blocks import Booklet, Formulas, Paragraph, Row, Table, Together
from pages.common.documents.fitting import fitted, unbroken
from pages.common.documents.paper import on_paper
from pages.common.documents.typst_symbols import typst_symbols
from pages.common.wording.formulas import TYPST, Formula
from tests.typeset import pages_of, pdflatex, right_edges


@pytest.mark.parametrize(
    ("latex", "typst"),
    [
        (r"1 - \Sigma\,p^2", "1 − Σ thin attach(p, tr: 2)"),
        (r"(n_i/n)", r"\( attach(n, br: i) \/ n \)"),
        (r"\bar{y} = \tfrac{1}{2}\ln e^{-F}", r'macron(y) \= frac(1, 2) op("ln") attach(e, tr: − F)'),
    ],
)
def test_symbols_keep_their_form_in_typst(latex, typst):
    assert typst_symbols(latex) == typst


def test_a_long_quotient_is_not_read_by_typst_as_a_fraction_of_its_last_term():
    mean = total([number(Fraction(n)) for n in (1, 2, 3, 5)]) / number(4)
    assert Formula("", mean).equation(TYPST) == (r"\(1 + 2 + 3 + 5\) \/ 4 = ", "2.75")


def test_only_a_long_word_may_be_broken():
    assert unbroken(" a  b ") == [" a  b "]
    assert unbroken(f"a {'x' * 30} b") == [f"a {'x' * 24}", "xxxxxx b"]


@pytest.mark.parametrize("form", ["pdf", "tex"])
def test_a_wide_table_stays_within_the_margins_and_loses_no_cell(form, tmp_path):
    head = ["Row", *(f"measurement_number_{n}" for n in range(8)), "a long question " * 9, "w" * 90]
    rows = [Row([str(at), *(f"{at}.{n}5" for n in range(10))]) for at in range(3)]
    table = Table(head, rows)
    assert len(list(fitted(table))) > 1
    content = on_paper("", [Booklet("", [table, Formulas([Formula("v" * 90, number(1))])])], form)
    content = content if form == "pdf" else pdflatex(content.decode(), tmp_path)
    words = pages_of(content)[0].split()
    assert all(cell in words for row in rows for cell in row.cells)
    assert max(right_edges(content)) < 540


@pytest.mark.parametrize("form", ["pdf", "tex"])
def test_what_is_kept_together_but_is_taller_than_a_page_is_not_cut_off(form, tmp_path):
    table = Table(["n"], [Row([f"row{n}"]) for n in range(90)])
    content = on_paper("", [Booklet("", [Together([table, Paragraph("last")])])], form)
    pages = pages_of(content if form == "pdf" else pdflatex(content.decode(), tmp_path))
    assert "last" in pages[-1] and sum(page.count("row") for page in pages) == 90
