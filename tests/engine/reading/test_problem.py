"""The user's choices and edits."""

import pytest

from engine.reading import Cause, Edits, ImpossibleChoice, Remark, apply_edits, read_table
from engine.reading.problem import make_problem
from pages.lesson.data_choice import DataChoice, Generated, Upload, load_problem, load_table
from pages.wording.reading_messages import MESSAGES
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
    ],
)
def test_impossible_choices(targets, choices, cause):
    with pytest.raises(ImpossibleChoice) as refusal:
        make_problem(table_of(targets), **choices)
    assert refusal.value.reason.kind is cause


def test_edits_keep_the_index_the_order_of_labels_and_the_source():
    popcorn = read_sample("popcorn")
    edits = Edits().with_cell(0, "soda", "Maybe").with_row(["yes ", None, 3, "No"]).without_rows([2])
    frame = apply_edits(popcorn, edits.with_cell(7, "age", 4)).frame
    assert list(frame.index) == [0, 1, 3, 4, 5, 6, 7]
    assert list(frame["soda"].cat.categories) == ["Yes", "No", "Maybe"]
    assert frame.loc[7].dropna().tolist() == ["Yes", 4, "No"]
    assert popcorn.frame.equals(read_sample("popcorn").frame)
    with pytest.raises(ImpossibleChoice):
        apply_edits(popcorn, Edits().with_cell(0, "age", "old"))


def test_a_choice_is_private_once_it_holds_the_users_own_data():
    edited = DataChoice(Generated(size=10), Edits().with_row([0.0, 0.0, "C"]))
    assert edited.private and DataChoice(Upload("a.csv", b"")).private and not DataChoice().private
    problem = load_problem(edited, load_table(edited))
    assert (
        problem.X.index.intersection(problem.X_test.index).empty and problem.y.dtype == problem.y_test.dtype
    )


def test_every_note_and_refusal_has_its_sentence():
    assert set(MESSAGES) == {*Remark, *Cause}
