"""A numeric target cut into classes, as a lab makes High = Sales > 8."""

from dataclasses import replace

import numpy as np
import pytest

from engine.reading import Remark
from engine.reading.cases import read_cases
from pages.boundaries.points import with_point
from pages.common.formats.links import read_link, whole_link
from pages.common.formats.screen import Screen
from pages.common.lesson.data_choice import DataChoice, Generated, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.methods.script import TABLE_FILE
from pages.common.wording.reading import note_text
from pages.exports.code import script_text, table_csv
from pages.registry import PAGES
from splitlab.cli import main
from tests.pages.walking import checked, page_app

SEATS = b"Sales,Price,Shelf\n12.5,80,Good\n9.1,90,Bad\n8.01,95,Good\n8,110,Bad\n6.2,120,Good\n3.4,130,Bad\n"
MORE = b"Price,Shelf,Sales\n85,Bad,10.5\n125,Good,8\n100,Bad,\n"
LOW, HIGH = "≤ 8", "> 8"


def seats(*cuts, **choices):
    choice = DataChoice(Upload("seats.csv", SEATS), target="Sales", features=("Price", "Shelf"), cuts=cuts)
    return Results(Lesson(replace(choice, **choices)), Memo(50))


def test_high_is_sales_above_8():
    results = seats(8.0)
    assert results.train.classes == (LOW, HIGH)
    assert results.train.y.tolist() == [1, 1, 1, 0, 0, 0]
    assert results.tree.n_leaves == 2 and not results.problem.notes


def test_classes_are_in_order_and_an_empty_one_is_named():
    results = seats(4.0, 5.0, 10.0)
    assert results.train.classes == ("≤ 4", "(5, 10]", "> 10")
    [note] = results.problem.notes
    assert note.kind is Remark.EMPTY_CLASSES and "“(4, 5]”" in note_text(note)


def test_test_rows_and_cases_are_cut_alike():
    results = seats(8.0, validation=Upload("more.csv", MORE))
    assert results.problem.y_test.tolist() == [HIGH, LOW]
    cases = read_cases(MORE, results.table, results.train, "Sales", [0], cuts=(8.0,))
    np.testing.assert_array_equal(cases.truth, [1, 0, np.nan])
    wave = Results(Lesson(DataChoice(Generated("sine", 40), cuts=(0.0,))), Memo(9))
    assert len(wave.test) == 40 and set(wave.test.y) == {0, 1}


@pytest.mark.parametrize(
    "choices", [{"validation": Upload("more.csv", MORE)}, {"held_out": 0.4, "dropped_classes": ("≤ 4.5",)}]
)
def test_a_shared_link_has_the_same_rows(choices):
    results = seats(4.5, 8.0, **choices)
    reading = read_link(whole_link(Screen(results.lesson), Memo(50)), PAGES["data"])
    assert not reading.ignored
    assert table_csv(Results(reading.screen.lesson, reading.memo)) == table_csv(results)


def test_a_link_cannot_cut_categories():
    reading = read_link({"v": ["2"], "data": ["iris"], "target_cuts": ["2"]}, PAGES["data"])
    assert reading.ignored == ["target_cuts"]


def test_the_script_predicts_the_classes(tmp_path, monkeypatch):
    results, names = seats(8.0), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / TABLE_FILE).write_bytes(table_csv(results))
    exec(script_text(results), names)
    assert names["predictions"] == [HIGH] * 3 + [LOW] * 3


def test_a_clicked_point_has_its_class_and_moves_no_test_row():
    results = seats(8.0, held_out=0.4)
    edited = results.but(Lesson(with_point(results, (140.0, 0.0), HIGH)))
    assert edited.problem.y.iloc[-1] == HIGH
    assert edited.problem.y_test.equals(results.problem.y_test)


def test_the_box_takes_decimal_commas_and_keeps_what_it_refuses():
    app = checked(page_app("data", seats().lesson))
    for text in ("8; 4,5", "eight"):
        app = checked(app.text_input("data_cuts").set_value(text))
        visit = app.session_state["visit"]
        assert visit.lesson.data.cuts == (4.5, 8.0)
        assert [entry.subject for entry in visit.history.past] == ["Cuts of the target"]
    assert app.text_input("data_cuts").value == "eight"
    app = checked(app.radio("data_task").set_value("regression"))
    assert app.session_state["visit"].lesson.data.cuts == () and not app.text_input("data_cuts").value


@pytest.mark.parametrize("cuts", ["8,4.5", "4,5;8"])
def test_the_command_line_cuts(cuts, tmp_path, capsys):
    (table := tmp_path / "seats.csv").write_bytes(SEATS)
    assert not main(["explain", str(table), "--target", "Sales", "--target-cuts", cuts])
    assert "“≤ 4.5”, “(4.5, 8]”, “> 8”" in capsys.readouterr().out
