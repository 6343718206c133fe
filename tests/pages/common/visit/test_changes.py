from dataclasses import replace

import pytest

from engine.reading import Edits, ReadOptions
from engine.splits import Threshold
from pages import registry
from pages.common.lesson.data_choice import DataChoice, Generated, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.visit import differences
from pages.common.visit.changes import change, change_data, one_change, redo, undo, undo_decision
from pages.common.visit.history import MOST_ENTRIES, Entry, History
from pages.common.visit.value import Notice, Visit

EDITS = Edits(removed=(0,))
IRIS, LOSS = DataChoice(Sample("iris")), ((0.0, 1.0), (5.0, 0.0))
ROOT, BELOW, OTHER = ((), Threshold(2, 15)), ((1,), None), ((), Threshold(2, 44))
assert registry.PAGES  # which declare the view's keys


def table(target, **choices):
    return DataChoice(Upload("", f"x,{target}\n1,a\n2,a\n3,b\n4,b\n".encode()), **choices)


def edit(visit, edits):
    assert change_data(visit, replace(visit.lesson.data, edits=edits))


def test_every_field_of_a_lesson_has_a_name_for_undo():
    assert differences.choices(Lesson()).keys() == differences.SUBJECTS.keys()


def test_undo_takes_back_one_change_at_a_time_and_says_which():
    visit, fixed = Visit(), Edits().with_cell(0, "x", 1.5)
    moves = [
        ("Data set", lambda: change_data(visit, table("first"))),
        ("Data set", lambda: change_data(visit, table("second"))),
        ("Edited cell", lambda: edit(visit, fixed)),
        ("Maximum depth", lambda: change(visit, visit.lesson.with_setting("max_depth", 2))),
        ("Method", lambda: change(visit, visit.lesson.with_method("c45"))),
        ("Deleted row", lambda: edit(visit, fixed.without_rows([3]))),
        ("Added row", lambda: edit(visit, fixed.without_rows([3]).with_row([9.0, "b"]))),
        ("Test set", lambda: change_data(visit, replace(visit.lesson.data, held_out=0.3))),
        ("Number of folds", lambda: change(visit, replace(visit.lesson, folds=3))),
    ]
    lessons = [visit.lesson]
    for _subject, move in moves:
        move()
        lessons.append(visit.lesson)
    assert [entry.subject for entry in visit.history.past] == [subject for subject, _move in moves]
    for move, expected in ((undo, lessons[-2::-1]), (redo, lessons[1:])):
        for lesson in [*expected, expected[-1]]:
            move(visit)
            assert visit.lesson == lesson


def test_a_new_change_ends_redo_and_no_change_is_no_entry():
    visit = Visit()
    change_data(visit, IRIS)
    undo(visit)
    change_data(visit, DataChoice())
    assert (len(visit.history.past), len(visit.history.future)) == (0, 1)
    change(visit, replace(visit.lesson, ask=True))
    assert (len(visit.history.past), len(visit.history.future)) == (1, 0)


def test_undo_restores_only_the_steps_and_the_view_that_the_change_took():
    visit = Visit(steps={"growth": 4}, view={"predict.case": "mine", "evaluate.tab": "roc"})
    change_data(visit, IRIS)
    assert (visit.steps, visit.view) == ({}, {"evaluate.tab": "roc"})
    visit.view["evaluate.tab"], visit.steps["boundaries"], visit.work["answer"] = "scores", 2, "0,5"
    undo(visit)
    assert (visit.steps, visit.work) == ({"growth": 4}, {"answer": "0,5"})
    assert visit.view == {"predict.case": "mine", "evaluate.tab": "scores"}
    change(visit, visit.lesson.with_setting("max_depth", 2))
    visit.steps["growth"] = 9
    undo(visit)
    assert visit.steps == {"growth": 9}


def test_several_steps_of_one_input_are_one_entry():
    visit = Visit()
    with one_change(visit):
        edit(visit, EDITS)
        change(visit, replace(visit.lesson, axes=("age",)))
    assert [entry.subject for entry in visit.history.past] == ["Deleted row"]
    undo(visit)
    assert visit.lesson == Lesson()


@pytest.mark.parametrize(
    ("before", "after", "named"),
    [
        (Lesson(table("one")), table("two"), ["Your previous table"]),
        (Lesson(table("one", edits=EDITS)), IRIS, []),  # it waits on the shelf
        (Lesson(table("one", edits=EDITS)), table("one"), []),  # as was asked
        (Lesson(DataChoice(Generated(), EDITS)), DataChoice(Generated(noise=0.5)), ["Changes to the table"]),
        (
            Lesson(settings=(("loss", LOSS),), imposed=(ROOT,), subtree=1),
            IRIS,
            ["Loss matrix", "Your own splits", "Chosen pruning"],
        ),
    ],
)
def test_the_work_that_other_data_cannot_keep_is_named_until_the_next_change(before, after, named):
    visit = Visit(before)
    assert change_data(visit, after) and list(visit.set_aside) == named
    visit.notice = Notice("Something was ignored.")
    change(visit, replace(visit.lesson, ask=True))
    assert (visit.set_aside, visit.notice) == ((), None)
    undo(visit), undo(visit)
    assert visit.lesson == before


def test_another_method_keeps_the_loss_matrix_or_names_it():
    visit = Visit(Lesson(settings=(("loss", LOSS),), folds=3))
    change(visit, visit.lesson.with_method("rpart"))
    assert (visit.lesson.setting("loss"), visit.lesson.folds, visit.set_aside) == (LOSS, 3, ())
    change(visit, visit.lesson.with_method("id3"))
    assert visit.set_aside == ("Loss matrix",)


def test_from_link_to_link_only_the_users_own_choices_are_named():
    visit = Visit(Lesson(subtree=1))
    for chosen, named in ((False, ()), (True, ("Chosen pruning",))):
        if chosen:
            change(visit, replace(visit.lesson, subtree=2))
        with one_change(visit, differences.OPENED):
            change(visit, Lesson(IRIS))
        assert visit.set_aside == named


def test_a_table_on_the_shelf_is_not_replaced_for_good():
    visit = Visit(Lesson(table("one")))
    change_data(visit, IRIS)
    change_data(visit, table("two"))
    assert visit.set_aside == ("Your previous table",)
    undo(visit)
    assert (visit.lesson.data, visit.shelf["own"]) == (IRIS, table("one"))
    redo(visit)
    assert visit.lesson.data == table("two")


def test_reading_a_table_another_way_takes_nothing():
    visit = Visit(Lesson(edited := table("one", edits=EDITS)))
    change_data(visit, replace(edited, source=replace(edited.source, options=ReadOptions(decimal="."))))
    assert (visit.history.past[-1].subject, visit.set_aside) == ("How the file is read", ())


def test_undoing_a_decision_brings_back_those_that_it_replaced_and_leaves_later_changes():
    visit = Visit()
    for imposed in ((ROOT,), (ROOT, BELOW), (OTHER,)):
        change(visit, visit.lesson.with_imposed(imposed))
    change(visit, visit.lesson.with_setting("max_depth", 3))
    for left in ((ROOT, BELOW), (ROOT,), ()):
        undo_decision(visit)
        assert (visit.lesson.imposed, visit.lesson.setting("max_depth"), visit.set_aside) == (left, 3, ())


def test_neither_entries_nor_replaced_tables_pile_up():
    entries = [Entry("", Lesson(DataChoice(Upload("", bytes([n]) * 4_000_000)))) for n in range(4)]
    assert History(tuple(entries[:-1])).after(entries[-1]).past == tuple(entries[-2:])
    assert len(History((Entry("", Lesson()),) * 500).after(entries[0]).past) == MOST_ENTRIES


def test_a_view_of_a_table_or_a_method_is_forgotten_with_it_and_comes_back_on_undo():
    view = {"pruning.alpha": "2", "predict.row": "3", "pruning.detail": "1"}
    visit = Visit(view=dict(view))
    change(visit, visit.lesson.with_method("rpart"))
    assert visit.view.keys() == {"predict.row", "pruning.detail"}
    undo(visit)
    assert visit.view == view
    change_data(visit, IRIS)
    assert visit.view.keys() == {"pruning.detail"}
