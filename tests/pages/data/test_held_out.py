"""Test rows that are given, and orders of levels: on Data, and in all that keeps a lesson."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine.reading import Cause, DataError, Remark
from engine.reading.problem import Marked
from pages.common.formats.lesson_file import read_lesson_file, write_lesson_file
from pages.common.formats.links import read_link, whole_link, write_link
from pages.common.formats.screen import Screen, as_shared
from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import boundary_setting
from pages.common.lesson.results import Results
from pages.common.visit import codec
from pages.common.visit.value import Visit
from pages.evaluate.evaluation_sets import EvaluationSet
from pages.evaluate.evaluations import evaluation
from pages.registry import PAGES
from tests.pages.books import HAN, TAN_COUNTS, TAN_TRAINING, TAN_VALIDATION
from tests.pages.walking import checked, page_app

SIZES = "size,y\n" + "S,a\n" * 10 + "M,b\n" * 8 + "L,a\n" * 6
MARKED = "x,y,set\na,p,train\nb,q,train\nb,q,train\nc,q,test\na,r,test\na,p,\n"
POPCORN = Upload("new.csv", "edad;refresco;palomitas;adora_cool_as_ice\n9;Sí;No;No\n".encode())


def table(text):
    return Upload("", text.encode())


def results_of(text, method="cart", **choices):
    return Results(Lesson(DataChoice(table(text), **choices), method), Memo(50))


def test_pasted_validation_rows_prune_and_score_the_tree():
    app = checked(page_app("data", results_of(TAN_TRAINING).lesson))
    app = checked(app.radio(key="data_test_way").set_value("table"))
    app.text_area[1].set_value(TAN_VALIDATION.replace("-", "−"))
    app = checked(app.button(key="data_test_use").click())
    visit = app.session_state["visit"]
    results = Results(visit.lesson, Memo(9))
    assert len(results.train) == 10
    assert results.problem.y_test.tolist() == ["+", "+", "+", "-", "+"]
    assert results.pruned_by("reduced_error").decisions.tree.n_leaves == 1
    checked(app.radio(key="data_test_way").set_value("share"))
    assert visit.lesson.data.validation is None and visit.history.past[-1].lesson == results.lesson


def test_a_column_that_marks_the_test_rows_is_neither_target_nor_feature():
    app = checked(page_app("data", results_of(MARKED).lesson))
    app = checked(app.radio(key="data_test_way").set_value("column"))
    app = checked(app.selectbox(key="data_test_column").set_value("set"))
    problem = Results(app.session_state["visit"].lesson, Memo(9)).problem
    assert (problem.target, list(problem.X), problem.X.index.tolist()) == ("y", ["x"], [0, 1, 2, 5])
    assert list(problem.X["x"].cat.categories) == ["a", "b"] and problem.X_test["x"].tolist() == ["c", "a"]
    found = [(note.kind, *note.texts) for note in problem.test_notes]
    assert found == [(Remark.UNSEEN_CLASSES, "r"), (Remark.UNSEEN_LEVELS, "c")]


@pytest.mark.parametrize(
    "second", ["Class;c;b;a\n-;1;0;1\n", "1,0,1,-.\n", "A,B,C,class,note\n1,0,1,-,x\n0,0,0,,y"]
)
def test_the_second_table_is_matched_by_name_or_position(second):
    test = results_of(TAN_TRAINING, validation=table(second)).test
    assert (test.values.T.tolist(), test.y.tolist()) == ([[1, 0, 1]], [1])


def test_a_row_of_a_class_that_training_lacks_is_an_error():
    results = results_of("x,z,y\n1,5,a\n2,3,a\n3,4,b", validation=table("x,z,y\n1,5,a\n3,4,c\n3,3,d\n3,4,b"))
    assert results.train.classes == ("a", "b")
    assert evaluation(results, EvaluationSet.TEST).error == 0.5
    figure = boundary_setting(results).figure()
    assert "(a new class)" in figure.legend() and "(a new class)" in [each["name"] for each in figure.points]
    for page in ("boundaries", "pruning", "evaluate", "compare", "data"):
        checked(page_app(page, results.lesson))


def test_a_table_of_class_counts_can_be_tested_on_plain_rows():
    second = table("X,Y,Z,class\n0,0,1,C2\n0,1,1,C1\n0,1,1,C1")
    test = results_of(TAN_COUNTS, counts=("C1", "C2"), validation=second).test
    assert test.y.tolist() == [1, 0, 0]


def test_the_second_table_may_have_the_counts():
    test = results_of(TAN_COUNTS, counts=("C1", "C2"), validation=table("X,Y,Z,C2,C1\n0,0,1,2,1")).test
    assert test.y.tolist() == [0, 1, 1] and test.n_distinct == 2
    for second, n in (("x,y,n\na,q,4", 4), ("x,y\na,q", 1)):
        assert len(results_of("x,y,n\na,p,3\nb,q,2", counts=("n",), validation=table(second)).test) == n


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (table("A,B,class\n0,0,+"), Cause.VALIDATION_LACKS),
        (table("0,0,0\n1,1,1"), Cause.VALIDATION_LACKS),
        (table("A,B,C,class\n0,0,0,yes"), Cause.NO_KNOWN_CLASS),
        (Marked("A", ("0", "1")), Cause.ALL_MARKED),
        (Marked("D", ("0",)), Cause.NO_SUCH_COLUMN),
    ],
)
def test_unusable_test_rows_are_refused(given, cause):
    with pytest.raises(DataError) as refusal:
        _ = results_of(TAN_TRAINING, validation=given).problem
    assert refusal.value.reason.kind is cause


def test_an_order_given_on_data_makes_rpart_cut_in_order():
    app = checked(page_app("data", results_of(SIZES, "rpart").lesson))
    [box] = [box for box in app.multiselect if box.key.startswith("data_levels")]
    lesson = checked(box.set_value(["S", "M"])).session_state["visit"].lesson
    results = Results(lesson.with_setting("minbucket", 1).with_setting("cp", 0.0), Memo(9))
    [feature] = results.train.features
    assert feature.ordered and feature.levels == ("S", "M", "L")
    assert results.tree.nodes[0].routing.split.branches(np.arange(3.0)).tolist() in ([0, 1, 1], [1, 0, 0])


@pytest.mark.parametrize(
    "choice",
    [
        DataChoice(table(HAN), target="status", counts=("count",), orders=(("age", ("46-50", "21-25")),)),
        DataChoice(table(TAN_COUNTS), counts=("C1", "C2"), dropped_classes=("C1",), features=("X",)),
        DataChoice(table("x,y,[1]\na,p,3\nb,q,2\n"), counts=("[1]",)),
        DataChoice(table(TAN_TRAINING), validation=table(TAN_VALIDATION)),
        DataChoice(table(MARKED), validation=Marked("set", ("test",))),
        DataChoice(Sample(), validation=POPCORN),
    ],
)
def test_it_all_travels_in_links_lesson_files_and_the_tabs_copy(choice):
    screen, memo = Screen(Lesson(choice)), Memo(9)
    saved = write_lesson_file(screen, memo).encode()
    for reading in (read_link(whole_link(screen, memo), PAGES[""]), read_lesson_file(saved, PAGES)):
        assert (reading.screen, reading.ignored) == (as_shared(screen, memo), [])
        there, here = Results(reading.screen.lesson, reading.memo), Results(screen.lesson, memo)
        assert (str(there.tree), there.test.y.tolist()) == (str(here.tree), here.test.y.tolist())
    assert write_link(screen, memo) == {"v": ["2"], "data": ["own"]}
    after = codec.read_visit(codec.Writer().write(Visit(screen.lesson)))
    assert (after.lesson, after.notice) == (screen.lesson, None)


def test_a_stored_lesson_with_all_three_opens_whole():
    reading = read_lesson_file(
        (Path(__file__).parents[1] / "common/formats/version_1/stored/counts.json").read_bytes(), PAGES
    )
    results = Results(reading.screen.lesson, reading.memo)
    assert (reading.ignored, len(results.train), results.test.y.tolist()) == ([], 24, [0, 1, 1])
    assert results.train.features[0].levels == ("S", "M", "L")


def test_a_link_with_damaged_entries_keeps_the_rest():
    screen = Screen(Lesson(DataChoice(table(HAN), target="status")))
    bad = {"counts": ["age"], "class_counts": ["count"], "validation": ["x"], "validation_rows": ["{}"]}
    reading = read_link(whole_link(screen, Memo(9)) | bad | {"ordered": ['{"no":[]}']}, PAGES[""])
    assert reading.screen == as_shared(screen, Memo(9)) and set(reading.ignored) == {*bad, "ordered"}


def test_a_samples_test_rows_are_the_same_in_both_languages():
    results = Results(Lesson(DataChoice(Sample(), validation=POPCORN)), Memo(9))
    assert (
        results.test.values.tolist()
        == replace(results, language="es").test.values.tolist()
        == [[1], [0], [9]]
    )
