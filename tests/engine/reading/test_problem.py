"""The user's choices and edits."""

import pytest

from engine.reading import Cause, Edits, ImpossibleChoice, Note, ReadOptions, Remark, apply_edits, read_table
from engine.reading.problem import make_problem
from pages.common.lesson.data_choice import DataChoice, Generated, Upload, load_problem, load_table
from pages.common.wording.reading_messages import MESSAGES
from sample_data import read_sample


def table_of(targets):
    return read_table("\n".join(["x,y", *(f"{x}.5,{y}" for x, y in enumerate(targets))]).encode())


@pytest.mark.parametrize(
    ("targets", "classes"),
    [
        ([0, 1, 1, 0], ["0", "1"]),
        ([10, 9, 2] * 4, ["2", "9", "10"]),
        (list("abcdefghijkl"), list("abcdefghijkl")),
        ([3, 7, 12, 5], None),
        ([3.3] * 3, None),
        ([10**9, 10**9, 10**9 + 1, 10**9 + 1], None),
    ],
)
def test_the_default_task(targets, classes):
    problem = make_problem(table_of(targets))
    assert (None if problem.regression else list(problem.y.cat.categories)) == classes


def test_rows_with_no_target_or_a_dropped_class_go_and_are_counted():
    problem = make_problem(
        table_of(["good", "", "bad", "neutral", "neutral", "bad"]), dropped_classes=["neutral"]
    )
    assert list(problem.X.index) == [0, 2, 5] and list(problem.y.cat.categories) == ["bad", "good"]
    assert {note.kind: note.count for note in problem.notes} == {
        Remark.NO_TARGET: 1,
        Remark.CLASSES_DROPPED: 2,
    }


def test_identifiers_are_features_only_on_request_or_if_there_is_nothing_else():
    assert "day" not in make_problem(read_sample("tennis")).X
    assert "day" in make_problem(read_sample("tennis"), features=["day", "wind"]).X
    assert "id" in make_problem(read_table(b"id,y\n1,a\n2,b\n3,a")).X


def test_holding_out_is_seeded_and_keeps_the_shares_of_the_classes():
    iris = read_sample("iris")
    problem = make_problem(iris, held_out=0.3)
    assert problem.y_test.value_counts().tolist() == [15, 15, 15]
    assert sorted([*problem.X.index, *problem.X_test.index]) == list(range(150))
    assert problem.X.equals(make_problem(iris, held_out=0.3).X)
    assert not problem.X.equals(make_problem(iris, held_out=0.3, seed=1).X)


@pytest.mark.parametrize(
    ("targets", "share", "n_test"), [("aab", 0.9, 1), ("ab", 0.5, 0), ("aabb", 0.05, 1), ([1.5], 0.3, 0)]
)
def test_every_class_keeps_a_training_row(targets, share, n_test):
    problem = make_problem(table_of(targets), held_out=share)
    assert len(problem.y_test) == n_test and set(problem.y) == set(targets)
    assert (Remark.TOO_FEW_TO_HOLD_OUT in {note.kind for note in problem.notes}) == (n_test == 0)


@pytest.mark.parametrize(
    ("targets", "choices", "cause"),
    [
        ("ab", {"features": []}, Cause.NO_FEATURES),
        ("ab", {"target": "z"}, Cause.NO_SUCH_COLUMN),
        ("ab", {"task": "regression"}, Cause.TEXT_TARGET),
        ("ab", {"dropped_classes": ["a", "b"]}, Cause.NO_ROWS_LEFT),
        (range(101), {"task": "classification"}, Cause.TOO_MANY_CLASSES),
        ([1, -2e100, 3], {}, Cause.HUGE_TARGET),
        ([1e-200, 2e-200, 3e-200], {}, Cause.TINY_TARGET),
    ],
)
def test_impossible_choices(targets, choices, cause):
    with pytest.raises(ImpossibleChoice) as refusal:
        make_problem(table_of(targets), **choices)
    assert refusal.value.reason.kind is cause


def test_a_feature_too_large_to_work_with_is_left_out():
    problem = make_problem(read_table(b"x,z,y\n1e308,1,a\n-1e308,2,b\n"))
    assert list(problem.X) == ["z"] and Note(Remark.HUGE_FEATURES, texts=("x",)) in problem.notes


def test_edits_keep_the_index_the_order_of_labels_and_the_source():
    popcorn = read_sample("popcorn")
    edits = Edits().with_cell(0, "soda", "Maybe").with_row(["yes ", None, 3, "No"]).without_rows([2])
    frame = apply_edits(popcorn, edits.with_cell(7, "age", 4)).frame
    assert list(frame.index) == [0, 1, 3, 4, 5, 6, 7]
    assert list(frame["soda"].cat.categories) == ["Yes", "No", "Maybe"]
    assert frame.loc[7].dropna().tolist() == ["Yes", 4, "No"]
    assert popcorn.frame.equals(read_sample("popcorn").frame)


@pytest.mark.parametrize(
    ("text", "number"),
    [("3,25", 3.25), (" 6,5", 6.5), ("0,125", 0.125), ("1.250", 1.25), ("1.234,5", 1234.5), ("-1e3", -1000)],
)
def test_a_number_is_typed_with_either_decimal_mark(text, number):
    table = apply_edits(read_sample("popcorn"), Edits().with_cell(0, "age", text))
    assert table.frame.at[0, "age"] == number and not table.notes


@pytest.mark.parametrize(
    ("text", "remark"),
    [("old", Remark.TYPED_UNREADABLE), ("1e999", Remark.TYPED_UNREADABLE), ("1,250", Remark.TYPED_DOUBTFUL)],
)
def test_what_is_no_number_is_kept_in_a_note(text, remark):
    table = apply_edits(read_sample("popcorn"), Edits().with_cell(3, "age", text).without_rows([0]))
    assert table.column("age").missing == 1
    assert table.notes == (Note(remark, "age", line=3, texts=(text,)),)


TYPOS = b"x;z;y\n1O;a;p\n2,5;a;p\n3;b;q\nNA;b;q\n5;a;p\nsix;b;q\n7;a;p\n"


def test_a_column_holds_numbers_once_its_last_word_is_gone():
    table, edits = read_table(TYPOS), Edits().with_cell(0, "x", "10")
    assert "x" not in make_problem(table).X
    assert Note(Remark.WORDS_LEFT, "x", texts=("six",)) in apply_edits(table, edits).notes
    mended = apply_edits(table, edits.without_rows([5]))
    assert make_problem(mended).X["x"].fillna(0).tolist() == [10, 2.5, 3, 0, 5, 7] and not mended.notes


def test_a_column_that_the_user_made_categorical_stays_so():
    table = read_table(TYPOS, ReadOptions(kinds=(("x", "categorical"),)))
    assert apply_edits(table, Edits(removed=(0, 5))).column("x").kind == "categorical"


@pytest.mark.parametrize("name", ["iris", "diabetes", "penguins"])
def test_a_row_keeps_its_side_when_others_come_and_go(name):
    table = read_sample(name)
    before, target = make_problem(table, held_out=0.3, seed=4), table.columns[-1].name
    gone = [before.X.index[0], before.X_test.index[0]]
    edits = Edits().with_row(table.frame.iloc[9].tolist()).without_rows(gone)
    edits = edits.with_cell(int(before.X.index[1]), target, table.frame[target].iloc[-1])
    after = make_problem(apply_edits(table, edits), held_out=0.3, seed=4)
    assert list(after.X_test.index) == list(before.X_test.index[1:])
    assert list(after.X.index) == [*before.X.index[1:], len(table.frame)]


def test_an_edit_leaves_no_class_without_a_training_row():
    table = table_of("aabb")
    edits = Edits().without_rows(make_problem(table, held_out=0.5).X.index[:1])
    problem = make_problem(apply_edits(table, edits), held_out=0.5)
    assert set(problem.y) == {"a", "b"} and Note(Remark.MOVED_TO_TRAINING, count=1) in problem.notes


def test_a_choice_is_private_once_it_holds_the_users_own_data():
    edited = DataChoice(Generated(size=10), Edits().with_row([0.0, 0.0, "C"]))
    assert edited.private and DataChoice(Upload("a.csv", b"")).private and not DataChoice().private
    problem = load_problem(edited, load_table(edited))
    assert (
        problem.X.index.intersection(problem.X_test.index).empty and problem.y.dtype == problem.y_test.dtype
    )


def test_every_note_and_refusal_has_its_sentence():
    assert set(MESSAGES) == {*Remark, *Cause}
