import json
from dataclasses import fields, replace

import pytest

from engine.reading import Edits, ReadOptions
from engine.splits import Threshold
from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.visit import codec
from pages.common.visit.changes import change, change_data, redo, undo
from pages.common.visit.history import Entry, History, Unopened
from pages.common.visit.value import Cue, SavedVisit, Visit

TABLE = Upload("año.csv", "x;否\n1,5;a\n2;a\n3;b\n4;b\n".encode(), ReadOptions(decimal=","))
OWN = Lesson(DataChoice(TABLE, Edits(((0, "x", 0.5),))), imposed=(((), Threshold(0, 2.5)),))
FIRST = Lesson(DataChoice(Upload("", b"u,v\n1,a\n2,b\n")))


def busy_visit():
    return Visit(
        OWN,
        language="es",
        steps={"growth": 3},
        cues={"growth": Cue("a", 3)},
        view={"predict.case": "1"},
        sheet={"sheet": "7"},
        stop="trees.split",
        work={"answers": ["0,5"]},
        retyped={"typed_a": 1},
        files={"cases": Upload("cases.csv", b"x\n1\n")},
        own=OWN,
        shelf={"iris": DataChoice(Sample("iris"), Edits(removed=(3,)))},
        history=History((Entry("Data set", FIRST, {"growth": None}, {"predict.case": "2"}),)),
    )


def stored(visit):
    return json.loads(json.dumps(codec.Writer().write(visit)))


def test_a_visit_comes_back_whole_also_a_second_time():
    visit = busy_visit()
    back = codec.read_visit(stored(codec.read_visit(stored(visit))))
    for name in (each.name for each in fields(SavedVisit)):
        assert getattr(visit, name) != getattr(Visit(), name), "give it a value in busy_visit"
        assert name == "history" or getattr(back, name) == getattr(visit, name)
    undo(back)
    assert (back.lesson, back.steps, back.view, back.notice) == (FIRST, {}, {"predict.case": "2"}, None)


def test_undo_and_redo_outlive_a_reload_at_any_point():
    visit, lessons = Visit(), [Lesson()]
    for data in (FIRST.data, DataChoice(Sample("iris")), OWN.data):
        change_data(visit, data)
        lessons.append(visit.lesson)
    for move, expected in ((undo, lessons[-2::-1]), (redo, lessons[1:])):
        for lesson in expected:
            move(visit := codec.read_visit(stored(visit)))
            assert visit.lesson == lesson


def test_what_is_missing_is_named_and_the_rest_comes_back():
    back = codec.read_visit(stored(replace(busy_visit(), files={})) | {"tables": None})
    assert (back.lesson, back.notice.names, back.history) == (Lesson(), ("año.csv",), History())
    assert back.work == {"answers": ["0,5"]}


def test_a_history_too_long_for_the_tab_loses_its_oldest_entries(monkeypatch):
    monkeypatch.setattr(codec, "_ROOM_FOR_HISTORY", 1000)
    visit = Visit()
    for folds in range(11, 40):
        change(visit, replace(visit.lesson, folds=folds))
    undo(back := codec.read_visit(stored(visit)))
    assert back.lesson.folds == 38 and 0 < len(back.history.past) < 20


@pytest.mark.parametrize("junk", [None, 3, "x", "\ud800", [1], {"file": 1}, {"a": {"key": []}, "past": [{}]}])
def test_a_damaged_copy_raises_nothing(junk):
    copy = stored(busy_visit())
    for key in copy:
        back = codec.read_visit(copy | {key: junk})
        assert key in ("lesson", "tables") or back.lesson == OWN
        json.dumps(stored(back), ensure_ascii=False).encode()
    assert codec.read_visit(copy | {"tables": dict.fromkeys(copy["tables"], junk)}).notice


def test_undo_says_when_an_entry_is_damaged():
    visit = Visit(OWN, history=History((Entry("Data set", Unopened({}, {"file": Upload("", b"")})),)))
    undo(visit)
    assert (visit.lesson, visit.history) == (OWN, History()) and visit.notice
