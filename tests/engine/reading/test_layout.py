"""Finding the table in the file."""

import pytest

from engine.reading import Cause, ReadOptions, Remark, UnreadableTable, read_table
from pages.common.wording.reading import refusal_text

ROWS = [[1.5, "red", "yes"], [20.0, "blue", "no"], [3.25, "red", "no"], [4.0, "blue", "yes"]]
HEADER = "size,colour,buys\n"
BODY = "1.5,red,yes\n20,blue,no\n3.25,red,no\n4,blue,yes\n"
CSV = HEADER + BODY
SPANISH = CSV.replace(",", ";").replace(".", ",")


def read(text, **options):
    return read_table(text.encode(), ReadOptions(**options))


def remarks(table):
    return {note.kind for note in table.notes}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CSV, set()),
        (CSV.replace(",", ", "), set()),
        (CSV.replace("\n", ";;\n"), {Remark.ROWS_UNPACKED}),
        ("".join(f'"{line}"\n' for line in CSV.splitlines()), {Remark.ROWS_UNPACKED}),
        (HEADER + "cm,-,-\n" + BODY, {Remark.SUBHEADING_SKIPPED}),
        (CSV + "Promedio,,\n", {Remark.FOOTER_SKIPPED}),
        (CSV.replace(",", "    "), set()),
        (CSV.replace(",", "\t\t").replace("20\t", "20"), set()),
        (SPANISH.replace(";", " "), set()),
        (CSV.replace("red", ' "red" '), set()),
        (CSV.replace("red", "'red'"), set()),
        (HEADER + BODY.replace("\n", ",\n"), set()),
        ("sep=;\n" + SPANISH, set()),
        ("Survey\n" + CSV, {Remark.TITLE_SKIPPED}),
        ("Survey of 2024,,\n,,\n" + CSV, {Remark.TITLE_SKIPPED}),
        ("Survey, 2024\nBy hand\n\n" + CSV, {Remark.TITLE_SKIPPED}),
        ("Shops in Lima, Cusco, Piura\n\n" + CSV, {Remark.TITLE_SKIPPED}),
        ("Item,,Answer\n" + CSV, {Remark.TITLE_SKIPPED}),
        (CSV + "Source: the census, 2020\n", {Remark.FOOTER_SKIPPED}),
        (CSV + ",,\nCollected by hand,,\nProvisional,,\n", {Remark.FOOTER_SKIPPED}),
        (CSV + "Total,,\n", {Remark.FOOTER_SKIPPED}),
        ("Ventas, 2024\n" + SPANISH + "Fuente: INE, 2024\n", {Remark.TITLE_SKIPPED, Remark.FOOTER_SKIPPED}),
        ("```csv\n" + CSV + "```\n", {Remark.TITLE_SKIPPED, Remark.FOOTER_SKIPPED}),
        (HEADER + "cm,,\n" + BODY, {Remark.SUBHEADING_SKIPPED}),
        (HEADER + "---,---,---\n" + BODY, {Remark.FILLER_SKIPPED}),
        (CSV.replace("3.25", HEADER + "3.25"), {Remark.HEADER_REPEATED}),
        (CSV.replace("20,", ",,\n20,"), {Remark.EMPTY_ROWS}),
        (CSV.replace("\n", "\n\n"), {Remark.EMPTY_ROWS}),
        (CSV.replace(",", ",,"), {Remark.EMPTY_COLUMNS}),
    ],
)
def test_the_table_is_found_and_what_was_skipped_is_noted(text, expected):
    table = read(text)
    assert list(table.frame.columns) == ["size", "colour", "buys"]
    assert table.frame.to_numpy().tolist() == ROWS
    assert remarks(table) == expected


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        (BODY, ["V1", "V2", "V3"], 4),
        ("1,2\n2,4\n3,7\n", ["V1", "V2"], 3),
        ("1,A\n2,B\n3,B\n4,B\n5,B\n", ["V1", "V2"], 5),
        ("1,5;2,5\n3,5;4,5\n", ["V1", "V2"], 2),
        ("a,x\nb,y\na,y\nb,x\n", ["V1", "V2"], 4),
        ("NA,,yes\n" + BODY, ["V1", "V2", "V3"], 5),
        ("My own survey\n" + BODY, ["V1", "V2", "V3"], 4),
        ("colour,y\nazul,A\nrojo,B\nverde,A\n", ["colour", "y"], 3),
        ("x,x,,x (2)\n1,2,3,4\n5,6,7,8\n", ["x", "x (3)", "V3", "x (2)"], 2),
        ("0,1,2\n5.1,3.5,1\n4.9,3.0,0\n", ["0", "1", "2"], 2),
        ("2019,2020\n51,35\n49,30\n", ["2019", "2020"], 2),
        ("country,2019,2020\nPeru,5,6\nChile,7,8\n", ["country", "2019", "2020"], 2),
        ("# of rooms,price\n1,50\n2,70\n3,90\n", ["# of rooms", "price"], 3),
        ('"x" "y"\n"1" 5 "a"\n"3" 6 "b"\n', ["V1", "x", "y"], 2),
        ("mpg,cyl\nMazda RX4,21,6\nDatsun 710,22.8,4\nValiant,18.1,6\n", ["V1", "mpg", "cyl"], 3),
        (",y\n0,a\n1,b\n2,a\n", ["V1", "y"], 3),
        ("risk,y\nalta,1\nbaja,2\nalta,3\nmedia,4\n", ["risk", "y"], 4),
        ("身長,año\n1,否\n2,sí\n", ["身長", "año"], 2),
        ("who,age\nAna Paz,\nLuis Rey,4\nEva Sol,5\nJuan Gil,\n", ["who", "age"], 4),
        (HEADER + "unknown,red,no\n" + BODY, ["size", "colour", "buys"], 5),
    ],
)
def test_names_and_rows(text, names, n_rows):
    frame = read(text).frame
    assert (list(frame.columns), len(frame)) == (names, n_rows)


def test_the_user_overrules_header_and_separator():
    assert list(read(BODY, header=True).frame.columns) == ["1.5", "red", "yes"]
    assert len(read(CSV, header=False).frame) == 5
    assert list(read("a;b,c\n1;2,3\n", separator=",").frame.columns) == ["a;b", "c"]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("", Cause.EMPTY, 0),
        (",,\n \n", Cause.EMPTY, 0),
        (HEADER, Cause.NO_ROWS, 0),
        ("x\n1\n2\n", Cause.ONE_COLUMN, 1),
        ('who\n"Paz, Ana"\n"Rey, Luis"\n', Cause.ONE_COLUMN, 1),
        ("% Weather\n\n@RELATION w\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n2,c\n", Cause.ARFF, 8),
        (CSV.replace("20,blue", "20"), Cause.RAGGED, 3),
        (CSV + "7", Cause.RAGGED, 6),
        ('a,b\n"x\ny",1\nz,w,2\nq,3\n', Cause.RAGGED, 4),
        (CSV.replace("3.25", "3,25"), Cause.RAGGED_BY_COMMAS, 4),
        ("a,b\n1,5,2,5\n3,5,4,5\n7,5,8,5\n", Cause.RAGGED_BY_COMMAS, 2),
        ("weight,fit\n58,5,yes\n70,2,no\n81,9,no\n", Cause.RAGGED_BY_COMMAS, 2),
        ("name,height\nAna,1,70\nLuis,1,82\n", Cause.RAGGED_BY_COMMAS, 2),
        (CSV.replace("blue,no", 'blue,"no'), Cause.OPEN_QUOTE, 3),
        (CSV.replace("20", "2\0"), Cause.CONTROL_CHARACTER, 3),
        ("\n<!DOCTYPE html>\n<html>a,b</html>", Cause.WEB_PAGE, 0),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', Cause.JSON, 0),
    ],
)
def test_a_refusal_gives_the_cause_and_the_line(text, cause, line):
    with pytest.raises(UnreadableTable) as refusal:
        read(text)
    assert (refusal.value.reason.kind, refusal.value.reason.line) == (cause, line)
    assert not line or f"ine {line}" in refusal_text(refusal.value)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1,2\n" * (50 * 2**18 + 1), Cause.FILE_TOO_LARGE),
        (lambda: b"a,b\n" + b"1,2\n" * 500_001, Cause.TOO_MANY_ROWS),
        (lambda: b"a,b\n" + b"\n" * 2_000_001, Cause.TOO_MANY_ROWS),
        (lambda: (b"1," * 500 + b"1\n") * 3, Cause.TOO_MANY_COLUMNS),
        (lambda: (b"1," * 5000 + b"1\n") * 3, Cause.TOO_MANY_COLUMNS),
        (lambda: b"a,b\n1," + b"x" * 100_000, Cause.LINE_TOO_LONG),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), Cause.NOT_TEXT),
        (lambda: "no such file.csv", Cause.CANNOT_OPEN),
    ],
)
def test_limits_and_other_files(make, cause):
    with pytest.raises(UnreadableTable) as refusal:
        read_table(make())
    assert refusal.value.reason.kind is cause


def test_five_hundred_columns_are_read():
    assert read(("7," * 499 + "7\n") * 2).frame.shape == (2, 500)
