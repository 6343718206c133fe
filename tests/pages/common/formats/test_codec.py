"""Links and lesson files: what is written comes back, and what is damaged is named and left out."""

import json
import math
from dataclasses import fields, replace
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.checks import Unsuitable
from engine.reading import DataError, Edits, ReadOptions
from engine.reading.problem import Marked
from engine.splits import Grouping, Intervals, Threshold
from pages.common.formats.lesson_file import NotALesson, read_lesson_file, write_lesson_file
from pages.common.formats.links import LONGEST, lacks_data, read_link, whole_link, write_link
from pages.common.formats.screen import Screen, _plain, as_shared, read
from pages.common.formats.tables import pack, unpack
from pages.common.lesson.data_choice import DataChoice, Generated, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.methods import METHODS
from pages.registry import PAGES

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
LESSON_FILE = (HERE / "version_1/stored/notas.json").read_bytes()

PENGUINS = Screen(
    Lesson(
        DataChoice(
            Sample("penguins"),
            Edits(cells=((0, "sex", "female"),), removed=(3,)),
            "species",
            ("island", "bill_length_mm", "sex"),
            "classification",
            ("Gentoo",),
            0.3,
            7,
        ),
        settings=(("class_weight", (("Adelie", 2.0),)), ("criterion", "entropy"), ("min_samples_leaf", 0.02)),
        imposed=(((), Threshold(1, 44.5, 0)), ((1,), None)),
        pruning="errors",
        subtree=1,
        folds=5,
        axes=("sex", "island"),
        sliced=True,
        ask=True,
        decimals=4,
    ),
    "pruning",
    {},
    "es",
    {"pruning.tab": "table"},
    "pruning",
)
OPTIONS = ReadOptions(";", ",", True, ("?",), False, (("año", "numeric"),))
NOTAS = Screen(
    Lesson(
        DataChoice(
            Upload(
                "notas.csv",
                "año;color;ok\n1;rojo;sí\n2,5;azul;no\n3;verde;sí\n?;azul;no\n5;verde;no\n".encode(),
                OPTIONS,
            ),
            Edits(((0, "año", 1.5),), ((7, "rojo", "sí"),), (2,)),
            "ok",
        ),
        "rpart",
        (("loss", ((0, 1), (3, 0))), ("minsplit", 2)),
        (((), Grouping(1, ((0,), (1, 2)))),),
        axes=("año",),
    ),
    "boundaries",
    {"step": 1},
    "es",
)
SHAREABLE = [
    PENGUINS,
    Screen(page="impurity", steps={"step": 0, "chord_step": 7}),
    Screen(page="practice", sheet={"sheet": "7", "sheet_kinds": "impurity-split"}),
    Screen(Lesson(DataChoice(Generated("diagonal", 50, 0.1, 3, 30.0), Edits(added=((0.5, None, "A"),))))),
    Screen(Lesson(DataChoice(Sample("iris")), "c50", (("trials", 3),), trial=1)),
    Screen(Lesson(method="hunt", settings=(("multiway", True), ("order", ("age",))))),
    Screen(Lesson(method="id3", settings=(("bins", 3),), imposed=(((), Intervals(2, (10.0, 30.5), 3)),))),
    Screen(Lesson(method="rpart", settings=(("prior", (0.25, 0.75)),))),
    Screen(Lesson(imposed=(((), Threshold(2, 15.0, strict=True)), ((1,), Threshold(2, math.inf, 1))))),
    Screen(Lesson(settings=(("class_weight", "balanced"),))),
    Screen(
        Lesson(method="given", settings=(("text", "age < 9: No\nelse"),), leaf_penalty=1, pruning_level=0.1)
    ),
    Screen(Lesson(DataChoice(counts=("age",), validation=Marked("soda", ("No",))))),
    Screen(Lesson(DataChoice(Sample("diabetes"), cuts=(100.5, 200.0)))),
    Screen(Lesson(DataChoice(Sample("tennis"), orders=(("temperature", ("Cool", "Mild", "Hot")),)))),
]
WITH_COLUMNS = Screen(Lesson(DataChoice(features=("age",))), also=("soda",))
SAVED = [*SHAREABLE, WITH_COLUMNS]


def link(screen):
    return urlencode(write_link(screen, Memo(9)), doseq=True)


def opened(query, page=""):
    return read_link(parse_qs(query, keep_blank_values=True), PAGES[page])


@pytest.mark.parametrize("screen", SHAREABLE)
def test_a_link_brings_its_screen_back(screen):
    reading = opened(link(screen), screen.page)
    assert (reading.screen, reading.ignored) == (screen, [])


@pytest.mark.parametrize("screen", SAVED)
def test_a_lesson_file_brings_its_screen_back(screen):
    reading = read_lesson_file(write_lesson_file(screen, Memo(9)).encode(), PAGES)
    assert (reading.screen, reading.ignored) == (screen, [])


def test_the_screens_above_vary_every_field():
    """So a new field fails here until it is in one of them, and then above until it is carried."""
    choices = [screen.lesson.data for screen in (*SAVED, NOTAS)]
    for default, values in [
        (Screen(), SAVED),
        (Lesson(), [screen.lesson for screen in SAVED]),
        (DataChoice(), choices),
        (Edits(), [choice.edits for choice in choices]),
        (Generated(), [choice.source for choice in choices if isinstance(choice.source, Generated)]),
    ]:
        for field in fields(default):
            assert any(getattr(v, field.name) != getattr(default, field.name) for v in values), field.name


def test_a_tab_keeps_an_upload_with_every_option():
    upload = replace(NOTAS.lesson.data.source, options=replace(OPTIONS, sheet="2024", encoding="utf_8"))
    assert all(getattr(upload.options, each.name) != each.default for each in fields(ReadOptions))
    assert unpack(pack(upload), 1000) == upload


def test_version_2_is_still_understood():
    url = urlsplit((HERE / "version-2.link.txt").read_text().strip())
    saved = read_lesson_file((HERE / "version-2.splitlab.json").read_bytes(), PAGES)
    for reading in (opened(url.query, url.path[1:]), saved):
        screen, results = reading.screen, Results(reading.screen.lesson, reading.memo)
        assert (screen.page, screen.steps, screen.view) == ("evaluate", {}, {"evaluate.tab": "roc"})
        assert (screen.also, reading.ignored, reading.note) == (("note",), [], "")
        assert results.problem.X.to_dict("list") == {
            "price": [1.234, 13500, 2.5, 7, 1.234],
            "zone": ["?", "NA", "?", "NA", "NA"],
        }
        assert list(results.problem.y.cat.categories) == ["yes", "no"]
        assert results.problem.y_test.tolist() == ["no"]


def test_version_1_is_still_understood():
    url = urlsplit((HERE / "version_1/stored/link.txt").read_text().strip())
    usual_decimals = replace(PENGUINS.lesson, decimals=Lesson().decimals)  # version 1 had no such key
    all_options = {**PENGUINS.view, "pruning.more": "1"}  # it always showed them
    assert opened(url.query, url.path[1:]).screen == replace(
        PENGUINS, lesson=usual_decimals, view=all_options
    )
    assert read_lesson_file(LESSON_FILE, PAGES).screen == NOTAS


SETTINGS = sorted({setting.name for entry in METHODS.values() for setting in entry.settings})
KEYS = [*_plain(Screen()), "imposed", "step"]


def test_no_setting_takes_a_name_of_the_vocabulary():
    assert not {*KEYS, "v", "format", "version", "page", "file", "table"} & set(SETTINGS)


def test_defaults_are_left_out():
    assert link(Screen()) == ""
    assert link(Screen(Lesson().with_setting("max_depth", 2), steps={"step": 5})) == "v=2&step=5&max_depth=2"


def test_nothing_of_an_upload_enters_a_link():
    assert link(NOTAS) == "v=2&data=own&method=rpart&lang=es&minsplit=2"
    assert opened(link(NOTAS)).ignored == []


def test_a_link_that_would_be_too_long_holds_no_table():
    edits = Edits(added=(("Yes", "No", 33.25, "No"),) * (LONGEST // 20))
    assert lacks_data(write_link(Screen(Lesson(DataChoice(edits=edits))), Memo(9)))


@pytest.mark.parametrize(
    "damage",
    [
        "data=nowhere",
        "method=forest",
        "max_depth=-1",
        "max_depth=2.5",
        "max_depth=true",
        "ccp_alpha=NaN",
        "ccp_alpha=1e999",
        "criterion=squared_error",
        "cp=0.1",
        "points=50",
        "target=height",
        "task=regression",
        "features=loves_cool_as_ice",
        "without=Maybe",
        "held_out=1",
        "seed=-1",
        "removed=[70]",
        'cells=[[0,"height",1]]',
        'class_weight={"Yes":0,"No":0}',
        "loss=[[0,1,1],[1,0,1],[1,1,0]]",
        "loss=[[1,1],[1,1]]",
        'imposed=[{"at":[],"feature":"soda","up_to":1}]',
        'imposed=[{"at":[],"feature":"soda","groups":[["Yes"],["Yes","No"]]}]',
        'imposed=[{"at":[],"feature":"age","up_to":15,"missing":2}]',
        'imposed=[{"at":[],"feature":"age","cuts":[30,15]}]',
        'imposed=[{"at":[],"feature":"ag',
        "imposed=" + "[" * 5000,
        "trial=1",
        "pruning=one_pass",
        "folds=1",
        "axes=height",
        "step=-1",
        "lang=xx",
        "evaluate.rows=all",
    ],
    ids=lambda damage: damage[:40],
)
def test_a_damaged_part_is_named_and_the_rest_is_kept(damage):
    reading = opened(f"v=2&ask=true&{damage}")
    assert reading.ignored == [damage.partition("=")[0]]
    assert reading.screen == Screen(Lesson(ask=True))


def test_a_link_of_another_version_is_not_guessed_at():
    reading = opened("v=3&data=iris")
    assert (reading.screen, reading.ignored) == (Screen(), ["v", "data"])


WORDS = st.sampled_from(["age", "soda", "Yes", "No", "at", "feature", "up_to", "moons", "\ud800", *METHODS])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.just(10**400) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=60)
@given(st.sampled_from(list(METHODS)), st.dictionaries(st.sampled_from(KEYS + SETTINGS), VALUES, max_size=12))
def test_whatever_is_read_can_be_fitted_and_shared_again(method, document):
    reading = read({"method": method} | document, PAGES[""])
    assert opened(link(reading.screen)).screen == reading.screen
    try:
        assert Results(reading.screen.lesson, reading.memo).chosen.n_leaves >= 1
    except Unsuitable:
        assert reading.screen.lesson.method != "cart"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a SplitLab lesson"),
        ({"version": 3}, "another version"),
        ({"version": 2}, "damaged"),
        ({"file": None}, "damaged"),
        ({"file": {"base64": "%%%"}}, "damaged"),
        ({"file": {"base64": "", "separator": "x"}}, "damaged"),
        ({"file": {"base64": "", "kinds": []}}, "damaged"),
    ],
)
def test_a_lesson_file_that_cannot_be_opened_says_why(change, message):
    with pytest.raises(NotALesson, match=message):
        read_lesson_file(json.dumps(json.loads(LESSON_FILE) | change).encode(), PAGES)


@pytest.mark.parametrize(
    "change",
    [
        {"cells": [0, 2]},
        {"cells": [0, 0.5]},
        {"cells": [0, "a"]},
        {"cells": [0]},
        {"levels": ["a", "a"]},
        {"levels": ["a", "\ud800"]},
        {"name": "x"},
        {"type": "date"},
    ],
    ids=ascii,
)
def test_a_damaged_column_is_refused(change):
    x = {"name": "x", "type": "numeric", "cells": [1, 2]}
    y = {"name": "y", "type": "categorical", "levels": ["a", "b"], "cells": [0, 1]}

    def lesson(*columns):
        document = {"format": "splitlab-lesson", "version": 2, "data": "own", "table": {"columns": columns}}
        return read_lesson_file(json.dumps(document).encode(), PAGES)

    assert not lesson(x, y).ignored
    with pytest.raises(NotALesson, match="damaged"):
        lesson(x, y | change)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"[]", b"\xff\xfe\xfd", LESSON_FILE[:200]])
def test_other_files_are_not_lessons(content):
    with pytest.raises(NotALesson):
        read_lesson_file(content, PAGES)


def test_an_empty_table_in_a_lesson_file_is_refused_as_an_upload_is():
    with pytest.raises(DataError):
        read_lesson_file(json.dumps(json.loads(LESSON_FILE) | {"file": {"base64": ""}}).encode(), PAGES)


def test_a_table_that_needs_its_target_and_features_together_reopens():
    rows = "".join(f"{n},{n % 7},{'ab'[n % 2]}\n" for n in range(300))
    choice = DataChoice(Upload("", f"k,x,y\n{rows}".encode()), target="x", features=("k",), task="regression")
    screen = Screen(Lesson(choice))
    reading = read_lesson_file(write_lesson_file(screen, Memo(9)).encode(), PAGES)
    assert (reading.screen, reading.ignored) == (as_shared(screen, Memo(9)), [])


def test_a_small_table_goes_into_a_link_only_when_asked():
    upload = Upload("año.csv", "x;否\n1,5;a\n2;a\n3;b\n".encode(), ReadOptions(decimal=",", encoding="utf_8"))
    screen = Screen(Lesson(DataChoice(upload, Edits(removed=(0,)))), "predict", view={"predict.row": "1"})
    query = parse_qs(urlencode(whole_link(screen, Memo(8)), doseq=True))
    reading = read_link(query, PAGES["predict"])
    assert (reading.screen, reading.ignored, lacks_data(query)) == (as_shared(screen, Memo(8)), [], False)
    assert write_link(screen, Memo(8)) == {"v": ["2"], "data": ["own"]}

    cut_short = read_link(query | {"table": [query["table"][0][:-9]], "max_depth": ["2"]}, PAGES["predict"])
    assert "table" in cut_short.ignored and cut_short.screen.lesson.setting("max_depth") == 2
    large = Upload("", "".join(f"{math.sqrt(n)},{n % 2}\n" for n in range(2000)).encode())
    assert whole_link(Screen(Lesson(DataChoice(large))), Memo(8)) is None


def test_reading_a_link_fits_no_model(monkeypatch):
    monkeypatch.setattr(Results, "model", property(lambda _: pytest.fail("a model was fitted")))
    query = parse_qs("data=iris&method=c50&trials=9&trial=4&pruning=own&subtree=2")
    lesson = read_link(query, PAGES["pruning"]).screen.lesson
    assert (lesson.trial, lesson.pruning, lesson.subtree) == (4, "own", 2)
