from dataclasses import replace

import pytest
import streamlit as st

from engine.reading import Edits, ReadOptions
from engine.splits import Threshold
from pages.common.controls import state, view, work
from pages.common.lesson.data_choice import DataChoice, Generated, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.undo import Earlier, bounded
from pages.predict.display import CASE, PART

EDITS = Edits(removed=(0,))


def table(target, **choices):
    return DataChoice(Upload("", f"x,{target}\n1,a\n2,a\n3,b\n4,b\n".encode()), **choices)


@pytest.fixture(autouse=True)
def visit(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})
    return state.visit()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (table("one"), table("two")),
        (table("one"), DataChoice(Sample("iris"))),
        (table("one", edits=EDITS), table("one")),
        (DataChoice(Generated(), EDITS), DataChoice(Generated(noise=0.5))),
    ],
)
def test_what_replaces_a_table_or_its_edits_can_be_undone_and_redone(visit, before, after):
    assert state.change_data(before) and not visit.undo_offered
    assert state.change_data(after) and visit.undo_offered
    state.undo()
    assert state.lesson().data == before
    state.redo()
    assert state.lesson().data == after


def test_undo_goes_back_through_several_tables():
    for target in ("one", "two", "three"):
        state.change_data(table(target))
    state.undo()
    state.undo()
    assert state.results().problem.target == "one"


def test_a_table_on_the_shelf_is_not_replaced_for_good(visit):
    visit.shelf["own"] = table("one")
    state.change_data(table("two"))
    state.undo()
    assert state.lesson().data == table("one")


def test_reading_a_table_another_way_takes_nothing(visit):
    state.change_data(edited := table("one", edits=EDITS))
    state.change_data(replace(edited, source=replace(edited.source, options=ReadOptions(decimal="."))))
    assert not visit.earlier


def test_undoing_a_decision_brings_back_those_that_it_replaced():
    root, below, other = ((), Threshold(2, 15)), ((1,), None), ((), Threshold(2, 44))
    for imposed in ((root,), (root, below), (other,)):
        state.change(state.lesson().with_imposed(imposed))
    for left in ((root, below), (root,), ()):
        state.undo_decision()
        assert state.lesson().imposed == left


def test_undo_restores_only_the_work_that_was_replaced():
    work.put("answers", ["0.5"])
    state.undoable("Cleared.", "answers")
    work.put("answers", None)
    work.put("later", 1)
    state.undo()
    assert (work.get("answers"), work.get("later")) == (["0.5"], 1)


def test_what_names_a_table_is_forgotten_with_it():
    state.change_data(table("one"))
    view.choose(CASE, "secret")
    view.choose(PART, "file")
    state.change_data(DataChoice())
    assert state.visit().view == {"predict.part": "file"}


def test_replaced_tables_do_not_pile_up():
    states = [Earlier("", Lesson(DataChoice(Upload("", bytes([n]) * 4_000_000)))) for n in range(4)]
    assert bounded(states) == states[-2:]
