"""A second file's columns and labels, matched with the training table's."""

import numpy as np
import pytest

from engine.reading import Cause, DataError, Remark, read_table
from engine.reading.cases import MissingColumns, read_cases
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.wording import escaping

ROWS = [f"AB_{n} {n}.5 {10 - n}.25 {'xy'[n % 2]}".split() for n in range(8)]


def lines(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def trained_on(text):
    return Results(Lesson(DataChoice(Upload("", text.encode()))), Memo(9))


def cases_for(results, text):
    content, train = text if isinstance(text, bytes) else text.encode(), results.train
    needed, synonyms = range(len(train.features)), results.names.synonyms
    return read_cases(content, results.table, train, results.problem.target, needed, True, synonyms)


@pytest.mark.parametrize(
    ("header", "kept", "scored"),
    [
        ("", [0, 1, 2, 3], True),
        ("", [0, 1, 2], False),
        ("", [1, 2, 3], True),
        ("", [1, 2], False),
        ("V2,V3,name\n", [1, 2, 0], False),
        ("v4,v3,v2\n", [3, 2, 1], True),
        ("name,width,height,kind\n", [0, 1, 2, 3], True),
    ],
)
@pytest.mark.parametrize("n_rows", [1, 8])
def test_a_training_file_with_no_header(header, kept, scored, n_rows):
    results = trained_on(lines(ROWS, " "))
    cases = cases_for(results, header + lines([row[j] for j in kept] for row in ROWS[:n_rows]))
    np.testing.assert_array_equal(cases.values, results.train.values[:, :n_rows])
    assert (cases.truth is not None) == scored
    assert (Remark.BY_POSITION in {note.kind for note in cases.notes}) == ("V2" not in header.upper())


def test_a_file_with_empty_columns_matches_itself():
    results = trained_on(text := lines([*row, "", ""] for row in ROWS))
    np.testing.assert_array_equal(cases_for(results, text).values, results.train.values)


def test_an_empty_column_holds_its_place():
    cases = cases_for(trained_on(lines(ROWS)), "A,,2.5,\nB,,3.5,\n")
    np.testing.assert_array_equal(cases.values, [[np.nan, np.nan], [2.5, 3.5]])


@pytest.mark.parametrize("text", ["1,2,3,4,5\n6,7,8,9,0\n", "a,b\nc,d\n", "V2,name\n1,a\n"])
def test_columns_that_cannot_be_placed_are_refused(text):
    with pytest.raises(MissingColumns):
        cases_for(trained_on(lines(ROWS)), text)


@pytest.mark.parametrize(
    "text", [lines(ROWS), "=a,b,y\n+,1,p\n-x,2,q\n@,3,p\n", "1999,2000,y\n1,2,p\n3,4,q\n"]
)
def test_the_apps_own_download_is_read_back(text):
    results = trained_on(text)
    cases = cases_for(results, escaping.spreadsheet(results.problem.X))
    np.testing.assert_array_equal(cases.values, results.train.values)


@pytest.mark.parametrize("last", ["Juan de la Cruz,Yes,Yes,", "Juan de la Cruz,,,", "Total,Yes,No,3"])
def test_a_last_row_is_a_case(last):
    cases = cases_for(
        Results(Lesson(), Memo(9)), f"name,popcorn,soda,age\nAna,Yes,No,3\nLuz,No,Yes,9\n{last}\n"
    )
    assert cases.frame["name"].tolist() == ["Ana", "Luz", last.partition(",")[0]]


@pytest.mark.parametrize("last", ["Juan de la Cruz,Yes,", "Juan de la Cruz,,7"])
def test_a_last_training_row_is_no_footer_either(last):
    assert len(read_table(f"name,soda,age\nAna,Yes,3\nLuz,No,9\nEva,No,4\n{last}\n".encode()).frame) == 4


def test_every_cell_comes_back_as_it_was_written():
    text = "note,popcorn,soda,age\nNA,Yes,?,3\nn/a,no,No,NA\n?,No,No,old\n007,No,No,4\n#N/A,No,No,5\n"
    assert cases_for(Results(Lesson(), Memo(9)), text).frame.to_csv(index=False) == text


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_file_may_use_either_languages_names(language):
    text = "Edad,soda,palomitas,adora_cool_as_ice\n3,Sí,Yes,sí\n9,No,SÍ,No\n"
    cases = cases_for(Results(Lesson(), Memo(9), language), text)
    assert cases.values.tolist() == [[0, 0], [0, 1], [3, 9]] and cases.truth.tolist() == [0, 1]


def test_a_true_answer_too_large_to_square_is_refused():
    with pytest.raises(DataError) as refusal:
        cases_for(trained_on("x,y\n1,2.5\n2,3.5\n"), "x,y\n1,1e200\n")
    assert refusal.value.reason.kind is Cause.HUGE_TARGET
