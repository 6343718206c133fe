"""From what is typed in the grid to the lesson's edits."""

import pytest

from engine.reading import Edits
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.data.editor import Sitting


def stored(language, column, text):
    sitting = Sitting.of(Results(Lesson(), Memo(9), language))
    return sitting.edits({"edited_rows": {0: {column: text}}, "added_rows": [], "deleted_rows": []}).cells[0][
        1:
    ]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("text", "cell"), [("3,25", 3.25), ("6,5", 6.5), ("6.5", 6.5), ("", None), ("x", "x")]
)
def test_a_number_is_stored_under_the_stable_name(language, text, cell):
    assert stored(language, "2", text) == ("age", cell)


def test_a_comma_before_three_digits_is_decimal_in_spanish_and_in_doubt_in_english():
    assert (stored("es", "2", "1,250"), stored("en", "2", "1,250")) == (("age", 1.25), ("age", "1,250"))


@pytest.mark.parametrize(
    ("language", "text", "cell"), [("es", "sí", "Yes"), ("es", "Quizá", "Quizá"), ("en", "Sí", "Sí")]
)
def test_a_label_is_stored_so_that_it_shows_as_typed(language, text, cell):
    assert stored(language, "1", text) == ("soda", cell)


def test_the_grid_shows_again_what_could_not_be_read():
    edits = Edits().with_cell(2, "age", "1B").without_rows([0])
    assert Sitting.of(Results(Lesson(DataChoice(edits=edits)), Memo(9), "es")).texts["2"][:3].tolist() == [
        "12",
        "1B",
        "35",
    ]


def test_a_number_typed_among_decimal_commas_is_not_read_as_thousands():
    choice = DataChoice(Upload("", b"x;z;y\n1O;1,5;a\n2,5;2;b\n"), Edits().with_cell(0, "x", 1.125))
    assert Results(Lesson(choice), Memo(9)).table.frame["x"].tolist() == [1.125, 2.5]


def test_an_edit_made_before_the_grid_shows_an_undo_does_not_bring_the_undone_one_back():
    sitting = Sitting.of(Results(Lesson(), Memo(9)))
    first = {"edited_rows": {0: {"2": "8"}}, "added_rows": [{"2": "60"}], "deleted_rows": [4]}
    assert sitting.take(first, Edits()) == Edits(((0, "age", 8),), ((None, None, 60, None),), (4,))
    second = {
        "edited_rows": {0: {"2": "8"}, 1: {"2": "13"}},
        "added_rows": [{"2": "60"}, {"2": "70"}],
        "deleted_rows": [4, 5],
    }
    assert sitting.take(second, Edits()) == Edits(((1, "age", 13),), ((None, None, 70, None),), (5,))
