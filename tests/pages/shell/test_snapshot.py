import json
from dataclasses import replace

import pytest

from engine.reading import Edits, ReadOptions
from engine.splits import Threshold
from pages.common.controls.state import Visit
from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.undo import Earlier
from pages.shell import snapshot

TABLE = Upload("año.csv", "x;否\n1,5;a\n2;a\n3;b\n4;b\n".encode(), ReadOptions(decimal=","))
OWN = Lesson(DataChoice(TABLE, Edits(((0, "x", 0.5),))), imposed=(((), Threshold(0, 2.5)),))
KEPT = (
    "lesson",
    "own",
    "files",
    "shelf",
    "earlier",
    "language",
    "steps",
    "view",
    "sheet",
    "work",
)


def busy_visit():
    return Visit(
        OWN,
        own=OWN,
        files={"cases": Upload("cases.csv", b"x\n1\n")},
        shelf={"iris": DataChoice(Sample("iris"), Edits(removed=(3,)))},
        earlier=[Earlier("Your table was replaced.", Lesson(DataChoice(Upload("", b"u,v\n1,a\n2,b\n"))))],
        undo_offered=True,
        language="es",
        steps={"growth": 3},
        view={"predict.case": "1"},
        sheet={"sheet": "7"},
        work={"answers": ["0,5"]},
    )


def stored(visit):
    writer = snapshot.Writer()
    return json.loads(json.dumps([writer.write(visit, Memo(8)), writer.tables, visit.work]))


def restored(screen, tables, work, resume=True, **link):
    snapshot.restore(visit := Visit(), screen, tables, work, resume=resume, **link)
    return visit


def test_a_visit_comes_back_whole():
    back = restored(*stored(visit := busy_visit()))
    assert {name: getattr(back, name) for name in KEPT} == {name: getattr(visit, name) for name in KEPT}
    assert back.notice is None


def test_a_new_link_keeps_its_screen_and_offers_the_table_that_it_replaced():
    back = restored(*stored(busy_visit()), resume=False)
    assert (back.lesson, back.steps, back.language) == (Lesson(), {}, None)
    assert back.undo_offered and back.earlier[-1].lesson == OWN and back.work == {"answers": ["0,5"]}


def test_a_new_link_to_the_own_table_replaces_nothing():
    back = restored(*stored(replace(busy_visit(), own=OWN)), resume=False, to_own=True)
    assert back.own == OWN and not back.undo_offered


def test_what_is_missing_is_named_and_the_rest_comes_back():
    screen, _tables, work = stored(replace(busy_visit(), files={}))
    back = restored(screen, None, work)
    assert (back.lesson, back.notice.names, back.work) == (Lesson(), ("año.csv",), work)


@pytest.mark.parametrize("junk", [None, 3, "x", [1], {"file": 1}, {"a": {"key": []}}])
def test_a_damaged_copy_raises_nothing(junk):
    screen, tables, work = stored(busy_visit())
    for key in screen:
        back = restored(screen | {key: junk}, tables, work)
        assert key == "lesson" or back.lesson == OWN
    assert restored(screen, dict.fromkeys(tables, junk), junk).notice
