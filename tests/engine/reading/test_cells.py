"""One rule for a column's cells, wherever they come from."""

import numpy as np
import pytest

from engine.reading import Edits, ReadOptions, Remark, apply_edits, read_table
from engine.reading.cases import read_cases
from engine.reading.cells import read_cell
from engine.reading.problem import make_problem
from engine.reading.stored import store
from engine.reading.validation import with_test_file


def table_of(cells):
    return read_table(
        "\n".join(["x;z;y", *(f"{cell};7;{'ab'[n % 2]}" for n, cell in enumerate(cells))]).encode()
    )


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        (["15.000", "950", "1.222.500"], "13.500", 13500),
        (["15.000", "950", "1.222.500"], "13.5", 13.5),
        (["15.000", "950", "1.222.500"], "1,250", 1.25),
        (["15,000", "950", "1,222,500"], "13,500", 13500),
        (["1,5", "2,25"], "1,250", 1.25),
        (["1,5", "2,25"], "1.250", 1.25),
        (["1.5", "2.25"], "13.500", 13.5),
        ([f"{n} kg" for n in range(6)], "4.5 kg", 4.5),
        (["1", "2"], "n/a", None),
        (["Red", "Blue"], "?", None),
        (["Red", "Blue"], "#N/A", None),
        (["Red", "Blue"], "NA", None),
        (["NA", "EU"], "NA", "NA"),
        (["Red", "Blue"], " red", "Red"),
    ],
)
def test_a_cell_means_the_same_typed_in_the_grid_and_in_a_second_file(column, cell, value, stored):
    table = read_table(store(table_of(column))) if stored else table_of(column)
    problem, second = make_problem(table, "y", ["x", "z"]), f"x;z;y\n{cell};7;a".encode()
    train = problem.training_set()
    assert read_cell(table, "x", cell) == value
    edited = apply_edits(table, Edits().with_cell(0, "x", cell)).frame["x"]
    tested = with_test_file(problem, table, second, ReadOptions(), (), {}).X_test["x"]
    assert [cells.astype(object).where(cells.notna(), None).iloc[0] for cells in (edited, tested)] == [
        value
    ] * 2
    cases = read_cases(second, table, train, "y", [0])
    np.testing.assert_equal(cases.values[0], train.features[0].encode(tested))
    assert cases.frame["x"][0] == cell


def test_a_few_words_among_many_amounts_are_missing_values():
    cells = [f"{n}.{n % 7}00" for n in range(1, 200)] + ["950", *["Sem info"] * 60, "pendente"]
    table = table_of(cells)
    assert (table.column("x").kind, table.column("x").missing, table.frame["x"][0]) == ("numeric", 61, 1100)
    assert (table.notes[0].kind, table.notes[0].texts) == (Remark.TEXT_AS_MISSING, ("Sem info", "pendente"))
    assert table_of([*map(str, range(1, 23)), "X", "Y"] * 5).column("x").kind == "categorical"


def test_a_quoted_question_mark_is_a_label_in_arff():
    table = read_table(
        b"@attribute x {'?',a}\n@attribute s string\n@attribute y {p}\n@data\n'?','?',p\n?,?,p"
    )
    assert [(table.frame[name][0], table.column(name).missing) for name in "xs"] == [("?", 1)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "red,1.5,yes\n| second batch, checked\nblue,2.5,no. | sure\nred,3.5,yes.\nblue,0.5,no",
        "|1x3 Cross validator\nred, 1.5, yes.\nblue, 2.5, no.\nred, 3.5, yes.\nblue, 0.5, no.\n",
        "red,1.5,yes.\nblue,2.5,no.\nred,3.5,yes.\nblue,0.5,no.",
        "red,1.5,yes\nblue,2.5,no | sure\nred,3.5,yes\nblue,0.5,no",
    ],
)
def test_c45s_full_stops_and_comments(text):
    table = read_table(text.encode())
    assert table.frame["V3"].tolist() == ["yes", "no"] * 2 and table.frame.shape == (4, 3)


def test_other_files_keep_their_bars_and_stops():
    table = read_table(b"x,genre\n1,Drama | War\n2,Drama\n3,Comedy|Drama\n4,Misc.\n5,Drama")
    assert table.frame["genre"].tolist() == ["Drama | War", "Drama", "Comedy|Drama", "Misc.", "Drama"]
