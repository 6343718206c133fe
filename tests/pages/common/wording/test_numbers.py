from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Cart
from engine.terms import number
from pages.common.wording.formulas import LATEX, Formula
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import threshold_text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(5, 16), "0.313"),
        (0.1235, "0.124"),
        (0.25, "0.25"),
        (-0.0, "0"),
        (1200.0, "1200"),
        (0.00012345, "0.000123"),
        (2.5e-8, "2.5e-8"),
        (3e20, "3e20"),
    ],
)
def test_numbers_round_half_up_as_on_paper(value, text):
    assert decimal(value) == text


def test_a_formula_brackets_what_needs_it():
    term = (number(1) - number(-2)).squared() / (number(2) * number(4)) - (number(1) / number(2)).log()
    assert Formula("f", term).plain() == "f: ((1 − (−2))²)/(2 × 4) − log₂(1/2) = 17/8 = 2.125"
    assert Formula("", number(1) / number(3)).equation(LATEX) == (r"\frac{1}{3} \approx ", "0.333")


@given(st.lists(st.floats(-1e12, 1e12), min_size=2, max_size=6, unique=True))
def test_a_printed_threshold_sends_every_row_as_the_real_one_does(values):
    tree = Cart().fit([[value] for value in values], range(len(values)))
    for node in tree.nodes:
        if node.routing:
            real = node.routing.split.threshold
            printed = float(threshold_text(tree.data, 0, real))
            assert [value <= printed for value in values] == [value <= real for value in values]
