"""Numbers, missing values, labels and identifiers."""

import math

import pytest

from engine.reading import ReadOptions, Remark, read_table


def read(cells, name="x", separator=";", **options):
    """A table of these cells beside a column of classes."""
    lines = [f"{name}{separator}y", *(f"{cell}{separator}{'AB'[i % 2]}" for i, cell in enumerate(cells))]
    return read_table("\n".join(lines).encode(), ReadOptions(**options))


def values(table, position=0):
    return [None if x != x else x for x in table.frame.iloc[:, position].tolist()]


def remarks(table):
    return {note.kind for note in table.notes}


@pytest.mark.parametrize(
    ("cells", "numbers", "remark"),
    [
        (["1,5", "-2", "+,25", "1,5E+3"], [1.5, -2, 0.25, 1500], None),
        (["1.234,5", "12.500"], [1234.5, 12500], None),
        (["1,234.5", "1,00,000"], [1234.5, 100000], None),
        (["1 234,5", "1\u00a0000", "1'000", "−3"], [1234.5, 1000, 1000, -3], None),
        (["0.125", "1.250"], [0.125, 1.25], None),
        (["1700000001", "1e-8", "0.30000000000000004"], [1700000001, 1e-8, 0.1 + 0.2], None),
        (["$1,200.50", "-$3", "$-4", "($5)"], [1200.5, -3, -4, -5], Remark.SIGNS_DROPPED),
        (["12,5 €", "S/. 3", "R$ 4"], [12.5, 3, 4], Remark.SIGNS_DROPPED),
        (["12%", "7,5 %"], [12, 7.5], Remark.SIGNS_DROPPED),
        (["125K", "100K", "70K", "120K", "95K"], [125, 100, 70, 120, 95], Remark.SIGNS_DROPPED),
        ([f"{n},5 kg" for n in range(5)], [0.5, 1.5, 2.5, 3.5, 4.5], Remark.SIGNS_DROPPED),
        (["1.234", "2.567"], [1.234, 2.567], Remark.MARK_AS_DECIMAL),
        (["12.500", "950"], [12500, 950], Remark.MARK_AS_THOUSANDS),
        (["1", "", " ", "?", "#¡DIV/0!", "#N/D", "#VALUE!", "#¿NOMBRE?"], [1, *[None] * 7], None),
        (["1", "NA", "n/a", "None", "-"], [1, *[None] * 4], Remark.MARKER_AS_MISSING),
        (["1", "inf", "-Infinity", "1e999", "∞"], [1, *[None] * 4], Remark.INFINITE_AS_MISSING),
        (["1", "12345678901234567891"], [1, 1.2345678901234567e19], Remark.DIGITS_LOST),
    ],
)
def test_numbers(cells, numbers, remark):
    table = read(cells)
    assert values(table) == numbers
    assert remarks(table) == {remark} - {None}


def test_other_columns_settle_a_doubtful_mark_and_the_user_overrules_it():
    content = b"debt;rate\n12.345;3,5\n1.201;7,25\n"
    assert values(read_table(content)) == [12345, 1201]
    assert values(read(["1.234", "2.567"], decimal=",")) == [1234, 2567]
    assert values(read(['"1,234"', '"2,567"'], separator=",")) == [1234, 2567]


@pytest.mark.parametrize(
    "cells", [["1.2.3", "4.5.6"], ["126/83", "1-2"], ["2 doors", "4 doors"], ["None", "NA"]]
)
def test_what_only_resembles_a_number_or_a_missing_value_stays_a_label(cells):
    assert values(read(cells * 2)) == cells * 2


def test_text_among_numbers_is_pointed_out_and_can_be_made_a_missing_value():
    cells = ["1", "2", "about 3", "4"]
    (note,) = read(cells).notes
    assert (note.kind, note.line, note.texts) == (Remark.TEXT_AMONG_NUMBERS, 4, ("about 3",))
    assert values(read(cells, kinds=(("x", "numeric"),))) == [1, 2, None, 4]
    assert values(read(["01", "2"], kinds=(("x", "categorical"),))) == ["01", "2"]


@pytest.mark.parametrize(
    ("text", "gaps", "label"),
    [
        ("region,n\nNA,1\nEU,2\n", None, "NA"),
        ("region,n\nNA,1\nEU,2\n", ("NA",), None),
        ("region,n\nNA,1\nEU,NA\n", None, None),
        ("region,n\nNA,1\nEU,NA\n", (), "NA"),
        ('"region","n"\nNA,1\n"EU",2\n"EU",3\n', None, None),
        ('"region","n"\n"NA",1\n"EU",NA\n', None, "NA"),
    ],
)
def test_na_among_labels_follows_the_rest_of_the_file(text, gaps, label):
    assert values(read_table(text.encode(), ReadOptions(gaps=gaps)))[0] == label


def test_a_number_can_be_made_a_missing_value_marker():
    assert math.isnan(read(["-999", "2"], gaps=("-999",)).frame["x"][0])


def test_labels_merge_into_the_commonest_spelling_unless_the_user_undoes_it():
    cells = ["sí", "Sí", "Sí", "Sí ", "Si\u0301", "No"]
    assert values(read(cells)) == ["Sí"] * 5 + ["No"]
    assert remarks(read(cells)) == {Remark.LABELS_MERGED}
    assert values(read(cells, merge_labels=False)) == cells


@pytest.mark.parametrize(
    ("name", "cells", "identifier"),
    [
        ("x", range(1, 11), False),
        ("width", range(1, 11), False),
        ("paid", range(1, 11), False),
        ("n", range(10, 100, 10), False),
        ("", [1, 2, 5, 9], True),
        ("No.", range(1, 11), True),
        ("Nº", range(1, 11), True),
        ("PassengerId", [7, 3, 9, 1], True),
        ("id_cliente", range(100, 110), True),
        ("shop_id", [1, 2, 1, 2, 3, 3], False),
        ("colour", ["azul", "rojo", "verde"], False),
        ("colour", list("abcdeabcde"), False),
        ("nombre", ["Ana", "Luis", "Eva"], True),
        ("day", [f"D{n}" for n in range(14)], True),
        ("cabin", [f"C{n % 72}" for n in range(100)] + [""] * 300, True),
        ("when", ["2024-01-05", "2024-01-06 10:30"] * 5, True),
        ("when", ["5/1/24", "5 de enero de 2024"] * 5, True),
    ],
)
def test_identifiers(name, cells, identifier):
    assert read(cells, name).columns[0].identifier == identifier
