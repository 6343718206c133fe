import pytest

from engine.practice.answers import read_number, read_numbers
from engine.practice.questions import ListQuestion, Mark, NumberQuestion


@pytest.mark.parametrize(
    "text", ["0.375", "0,375", ".375", "3/8", " 6 / 16 ", "37.5%", "37,5 %", "= 3.75e-1", "1,5/4"]
)
def test_a_number_may_be_written_in_many_ways(text):
    assert read_number(text).value == 0.375


@pytest.mark.parametrize(
    "text", ["", "abc", "1/0", "nan", "inf", "1e999", "0e999", "1.2.3", "1/2/3", "9" * 500, "<b>1", "²"]
)
def test_anything_else_is_not_a_number(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    "text",
    ["9.5 15 26.5", "9,5; 15; 26,5", "9.5, 15, 26.5", "9,5 15 26,5", "[9.5,15,26.5]", "19 / 2, 15, 53/2"],
)
def test_lists(text):
    assert [number.value for number in read_numbers(text)] == [9.5, 15, 26.5]


@pytest.mark.parametrize(
    ("answer", "reply", "mark"),
    [
        (17 / 42, "17/42", Mark.RIGHT),
        (17 / 42, "0,405", Mark.RIGHT),
        (17 / 42, "0.404", Mark.RIGHT),
        (17 / 42, "0.40", Mark.RIGHT),
        (17 / 42, "0.4", Mark.ROUNDING),
        (17 / 42, "0.41", Mark.ROUNDING),
        (17 / 42, "2/5", Mark.WRONG),
        (17 / 42, "0", Mark.WRONG),
        (0.375, "0.38", Mark.RIGHT),
        (0.375, "0.376", Mark.ROUNDING),
        (0.5, "0.5", Mark.RIGHT),
        (0, "0", Mark.RIGHT),
        (0, "0.001", Mark.WRONG),
        (2e-8, "0.001", Mark.WRONG),
        (2e-8, "0.000", Mark.WRONG),
        (0.0006, "0.001", Mark.RIGHT),
        (0.0004, "0.000", Mark.RIGHT),
        (0.0004, "0", Mark.WRONG),
        (15.7231, "15.7", Mark.RIGHT),
        (1e9 + 0.5, "1000000002", Mark.WRONG),
        (15.7231, "16", Mark.ROUNDING),
        (15.7231, "  ", Mark.BLANK),
        (15.7231, "a lot", Mark.UNREADABLE),
    ],
)
def test_rounding_is_forgiven_and_nothing_more(answer, reply, mark):
    assert NumberQuestion(answer).mark(reply) is mark


def test_a_count_must_be_exact():
    question = NumberQuestion(100_000, exact=True)
    assert (question.mark("100000"), question.mark("100001")) == (Mark.RIGHT, Mark.WRONG)


def test_a_list_is_marked_in_any_order():
    question = ListQuestion((1.5, 3.0))
    replies = ["3; 1,5", "3", "1.5 2 3", "1 7", "x"]
    assert [question.mark(reply) for reply in replies] == [
        Mark.RIGHT, Mark.TOO_FEW, Mark.TOO_MANY, Mark.WRONG, Mark.UNREADABLE,
    ]  # fmt: skip
