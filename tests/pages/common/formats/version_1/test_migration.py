"""What release 0.1 stored opens as it did. That release wrote the files in stored/, so do not edit them."""

import base64
import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from pages.common.formats.lesson_file import read_lesson_file, write_lesson_file
from pages.common.formats.links import read_link
from pages.common.formats.screen import write
from pages.common.formats.version_1 import views
from pages.common.formats.version_1.migration import MISREAD
from pages.common.lesson import course_tables
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.results import Results
from pages.common.lesson.view import KEYS, Choice
from pages.registry import PAGES

STORED = Path(__file__).with_name("stored")
RELEASED, DEFAULTS = (
    json.loads((STORED / f"{name}.json").read_bytes()) for name in ("as-released", "defaults")
)


def saved(name):
    return read_lesson_file((STORED / f"{name}.json").read_bytes(), PAGES)


def linked(link):
    address = urlsplit(link.strip())
    return read_link(parse_qs(address.query), PAGES[address.path.strip("/")])


def with_table(text, **entries):
    file = {"base64": base64.b64encode(text.encode()).decode(), "edition": entries.pop("edition", 1)}
    document = {"format": "splitlab-lesson", "version": 1, "data": "own", "file": file} | entries
    return read_lesson_file(json.dumps(document).encode(), PAGES)


def results_of(reading):
    return Results(reading.screen.lesson, reading.memo)


def facts(reading):
    results = results_of(reading)
    problem = results.problem
    return {
        "target": problem.target,
        "features": list(problem.X),
        "training": len(problem.y),
        "test": list(problem.y_test.index),
        "tree": str(results.chosen_tree).splitlines(),
    }


@pytest.mark.parametrize("name", sorted(RELEASED.keys() - {"words-among-amounts"}))
def test_a_lesson_opens_on_the_tree_that_it_had_and_is_saved_again_with_it(name):
    expected = dict(RELEASED[name])
    readings = [saved(name), *([linked(expected.pop("link"))] if "link" in expected else [])]
    for every_column in (False, True):
        again = write_lesson_file(readings[0].screen, readings[0].memo, every_column=every_column)
        readings.append(read_lesson_file(again.encode(), PAGES))
    for reading in readings:
        assert (facts(reading), reading.ignored, reading.note) == (expected, [], "")
        assert reading.screen.steps == readings[0].screen.steps


def test_a_column_of_amounts_with_a_word_keeps_its_use_and_says_if_its_type_has_changed():
    reading = saved("words-among-amounts")
    assert facts(reading)["features"] == RELEASED["words-among-amounts"]["features"]
    assert bool(reading.note) == (results_of(reading).table.column("price").kind == "numeric")


def test_a_workbook_keeps_its_other_sheets():
    assert results_of(saved("sheets")).table.dialect.sheets == ("old", "train", "test")


def test_the_first_link_with_a_table():
    reading = linked((STORED / "table.link.txt").read_text())
    assert (reading.screen.lesson.data.source, reading.ignored) == (
        Upload("marks.csv", b"x,y\n1,a\n2,b\n"),
        [],
    )


def test_a_link_to_a_table_of_the_course_finds_it_by_its_old_digest(monkeypatch):
    monkeypatch.setattr(course_tables, "_names", {})
    course_tables.add_course_table(saved("edition-1").screen.lesson.data.source)
    assert linked("/?v=1&data=own&step=3&table=course.feb5b2a467d9").screen == saved("edition-1").screen


def test_a_garbled_table_is_read_rightly_with_its_choices_and_a_note():
    reading = saved("garbled")
    assert (facts(reading)["target"], facts(reading)["features"]) == ("почва", ["всходы"])
    assert (reading.ignored, reading.note) == ([], MISREAD)


def test_a_download_that_was_uploaded_again_loses_its_apostrophes_and_keeps_its_choices():
    reading = with_table("x,y\n1,'+\n2,'-\n3,'=\n", without=["'="])
    assert (results_of(reading).train.classes, reading.ignored, reading.note) == (("+", "-"), [], MISREAD)


def test_an_edit_by_row_number_is_dropped_only_if_the_rows_have_moved():
    dotted = "x,y\n1,a\n...,...\n5,b\n7,a\n9,b\n"
    first, second = (with_table(dotted, edition=edition, removed=[1]) for edition in (1, 2))
    assert (facts(first)["training"], first.ignored, first.note) == (4, ["removed"], MISREAD)
    assert (facts(second)["training"], second.ignored, second.note) == (3, [], "")
    ruled = with_table("|x|y|\n|---|---|\n|1|a|\n|5|b|\n|7|a|\n", removed=[1])
    assert results_of(ruled).table.frame["x"].tolist() == [1, 7]


def test_whatever_a_link_left_out_has_the_default_that_it_had():
    """If this fails, let the migration state the old default."""
    for name, (target, regression, *features) in DEFAULTS["questions"].items():
        problem = results_of(linked(f"/?v=1&data={name}")).problem
        assert (problem.target, problem.regression, list(problem.X)) == (target, regression, features)
    for method, settings in DEFAULTS["settings"].items():
        lesson = linked(f"/?v=1&method={method}").screen.lesson
        assert json.loads(json.dumps({name: lesson.setting(name) for name in settings})) == settings
    stated = {key: value for key, value in DEFAULTS["vocabulary"].items() if value not in (None, [], {})}
    reading = read_lesson_file(
        json.dumps({"format": "splitlab-lesson", "version": 1} | stated).encode(), PAGES
    )
    assert write(reading.screen, reading.memo) == write(linked("/?v=1").screen, reading.memo)


@pytest.mark.parametrize(
    ("link", "view"),
    [
        ("/evaluate?v=1&data=iris", {"evaluate.rows": "training"}),
        ("/evaluate?data=iris", {"evaluate.rows": "training"}),
        ("/evaluate?v=1&data=iris&held_out=0.3", {"evaluate.rows": "held_out"}),
        ("/evaluate?v=1&evaluate.rows=cross", {"evaluate.rows": "cross"}),
        (
            "/evaluate?v=1&data=moons&evaluate.tab=setting",
            {"evaluate.rows": "held_out", "evaluate.tab": "setting", "evaluate.judge": "held_out"},
        ),
        ("/evaluate?v=2&data=iris", {}),
        ("/evaluate?lang=es", {}),
        ("/evaluate", {}),
    ],
)
def test_evaluate_opens_on_the_rows_that_it_did_unless_the_address_is_no_old_link(link, view):
    assert linked(link).screen.view == view


def test_pruning_opens_with_its_regions_and_arithmetic_as_it_did():
    assert linked("/pruning?v=1&data=moons").screen.view == {"pruning.more": "1"}
    assert linked("/pruning?v=2&data=moons").screen.view == {}


def test_a_default_that_has_changed_is_stated(monkeypatch):
    monkeypatch.setitem(KEYS, "impurity.tab", KEYS["impurity.tab"])
    Choice("impurity.tab", ("chord", "curves"))
    assert linked("/impurity?v=1&step=2").screen.view == {"impurity.tab": "curves"}


def test_a_link_follows_a_tab_to_its_new_page(monkeypatch):
    monkeypatch.setitem(
        views.MOVED_TABS, ("impurity.tab", "chord"), ("categories", {"categories.tab": "count"})
    )
    monkeypatch.setitem(views.RENAMED_KEYS, "impurity.chord", "categories.measure")
    screen = linked("/impurity?v=1&impurity.tab=chord&impurity.chord=entropy&impurity.error=gini").screen
    assert (screen.page, screen.view) == (
        "categories",
        {"categories.tab": "count", "categories.measure": "entropy"},
    )


def test_a_leaf_of_1_point_0_is_still_one_row():
    old, new = (read_link({"v": [v], "min_samples_leaf": ["1.0"]}, PAGES[""]) for v in "12")
    assert old.screen.lesson.settings == () and not old.ignored
    assert new.screen.lesson.settings != ()
