"""Tables as courses hand them out."""

import io

import openpyxl
import pytest

from engine.reading import Cause, Note, ReadOptions, Remark, UnreadableTable, read_table
from engine.reading.problem import make_problem

ROWS = [
    ["size", "año", "buys"],
    ["1.5", "a_b", "yes"],
    ["2", "c", "no"],
    ["7", "c", "no"],
    ["4", "a_b", "yes"],
]


def written(separator, start="", end="", rows=ROWS):
    return [start + separator.join(row) + end for row in rows]


def read(lines, **options):
    return read_table("\n".join(lines).encode(), ReadOptions(**options))


MARKDOWN, LATEX = written(" | ", "| ", " |"), written(" & ", end=r" \\")
TEX = [
    line.replace("ñ", r"\~n").replace("_", r"\_").replace("1.5", "$1.5$") + r" \hline % x & y"
    for line in LATEX
]
ARFF = ["% shop", "@RELATION shop", "@attribute\tsize real [0,9]", "  @ATTRIBUTE 'año'{c, a_b} % two"]
ARFF += ["@attribute buys {yes,no,maybe}", "", "@data"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "Markdown",
            ["# Shop", "", "| **size** | año | `buys` |", "|:-|--:|:-:|", *MARKDOWN[1:], "", "Why?"],
        ),
        ("Markdown", [written("|")[0], "---|---|---", *written("|")[1:]]),
        ("LaTeX", LATEX),
        ("LaTeX", [r"\begin{table}", r"\begin{tabular}{|l|p{2cm}|c|}\toprule", *TEX, r"\end{tabular}", "x"]),
        ("ARFF", [*ARFF, *written(", ")[1:3], "% two more", *written(",")[3:]]),
        ("Orange", [written("\t")[0], "continuous\td\tyes no", "\t\tclass", *written("\t")[1:]]),
        ("Orange", [written("\t")[0], "c\td\td", "", *written("\t")[1:]]),
    ],
)
def test_each_format_gives_the_same_table(name, lines):
    table = read(lines)
    assert table.dialect.format == name and not table.notes
    assert table.frame.to_csv() == read(written(",")).frame.to_csv()


def test_declared_types_levels_and_roles_hold():
    arff = read(["@relation r", "@attribute n {3,1,2}", "@attribute y {1,0}", "@data", "1,0", "3,1", "?,1"])
    assert [list(arff.frame[name].cat.categories) for name in "ny"] == [["3", "1"], ["1", "0"]]
    orange = read(["y\tw\tx\tz", "1 0\tc\td\tc", "class\tmeta\t\t", "0\t5\t1\t2", "1\t3\t2\t2.5"])
    problem = make_problem(orange)
    assert (problem.target, list(problem.y.cat.categories)) == ("y", ["1", "0"])
    assert problem.X.dtypes.astype(str).to_dict() == {"x": "category", "z": "float64"}


def test_rows_of_single_letters_are_not_oranges_header():
    assert len(read(["p,q,y", "c,d,d", "c,,c", "d,d,c", "d,c,c"]).frame) == 4


def test_a_merged_latex_cell_fills_its_rows_and_a_short_row_is_refused():
    table = read([r"a & b \\", r"\multirow{2}{*}{p} & 1 \\", r" & 2 \\", r"q & 3"])
    assert table.frame["a"].tolist() == ["p", "p", "q"]
    with pytest.raises(UnreadableTable) as refusal:
        read([*LATEX[:2], r"1 & c \\", *LATEX[2:]])
    assert (refusal.value.reason.kind, refusal.value.reason.line) == (Cause.RAGGED, 3)


def test_an_unnamed_last_column_a_stray_line_and_wide_digits():
    table = read(
        ["depth\tshade", "１５\tlow\tyes", "20\tlow\tyes", "20\thigh\tno", "２．５\tlow\tno", "sprouts"]
    )
    assert list(table.frame) == ["depth", "shade", "V3"] and table.frame["depth"].tolist() == [
        15,
        20,
        20,
        2.5,
    ]
    assert Note(Remark.FOOTER_SKIPPED, line=6, count=1, texts=("sprouts",)) in table.notes


COUNTED = ["Day,class,shade,z,id", *(f"{n},{'ab'[n % 2]},{'pq'[n > 2]},7,{10 * n}" for n in range(1, 6))]


def test_a_counter_is_no_feature_and_an_identifier_or_a_constant_no_target():
    problem = make_problem(read(COUNTED))
    assert (problem.target, list(problem.X)) == ("shade", ["class", "z"])
    texts = {note.kind: note.texts for note in problem.notes}
    assert (texts[Remark.CONSTANT_PASSED_OVER], texts[Remark.IDENTIFIER_PASSED_OVER]) == (("z",), ("id",))
    assert texts[Remark.TARGET_SUGGESTED] == ("class",)
    assert not read(["x,y", "1,a", "2,a", "3,b", "4,b"]).column("x").identifier


@pytest.mark.parametrize(
    ("word", "encoding", "chosen"),
    [
        ("año", "cp1252", None),
        ("größe", "cp1252", None),
        ("Год", "cp1251", None),
        ("나이", "cp949", None),
        ("土壤", "gb18030", None),
        ("año", "mac_roman", "mac_roman"),
        ("año", "cp850", "cp850"),
    ],
)
def test_an_encoding_is_named_with_a_word_and_can_be_chosen(word, encoding, chosen):
    table = read_table(f"x,{word}\n1,a\n2,b\n".encode(encoding), ReadOptions(encoding=chosen))
    assert list(table.frame) == ["x", word] and table.notes == (
        Note(Remark.ENCODING, texts=(encoding, word)),
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Погода;Ветер;Играть\nсолнечно;слабый;да\nдождь;сильный;нет\nоблачно;слабый;да\n", "cp1251"),
        ("天気,風,テニス\n晴れ,弱い,はい\n雨,強い,いいえ\n曇り,弱い,はい\n", "cp932"),
        ("날씨,바람,경기\n맑음,약함,예\n비,강함,아니오\n흐림,약함,예\n", "cp949"),
        ("año;país;compra\n2020;España;sí\n2021;Perú;no\n2022;Perú;sí\n", "cp1252"),
    ],
)
def test_a_file_in_a_windows_code_page_reads_like_one_in_utf_8(text, encoding):
    table = read_table(text.encode(encoding))
    assert table.dialect.encoding == encoding and table.frame.equals(read_table(text.encode()).frame)


@pytest.mark.parametrize("name", ["ID3", "MZ", "PAR1"])
def test_a_name_that_starts_some_binary_format_is_only_a_name(name):
    assert list(read_table(f"{name},y\n1,a\n2,b\n".encode()).frame) == [name, "y"]


def test_a_wrong_encoding_is_refused():
    with pytest.raises(UnreadableTable) as refusal:
        read_table("año,y\n1,a\n".encode("cp1252"), ReadOptions(encoding="utf_8"))
    assert refusal.value.reason.kind is Cause.WRONG_ENCODING


def test_a_workbook_is_read_as_it_looks_or_says_why_not():
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    for row in [["soil", "rate", "y"], ["dry", 0.25, "a_x000D_"], [None, 0.5, "a"], ["wet", "=1/2", "b"]]:
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    sheet["B2"].number_format = "0%"
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["C"].hidden = True
    book.save(file)
    table = read_table(file.getvalue())
    assert table.frame[["soil", "y"]].to_numpy().tolist() == [["dry", "a"], ["dry", "a"], ["wet", "b"]]
    assert set(table.notes) == {
        Note(Remark.MERGED_CELLS, texts=("A2:A3",)),
        Note(Remark.UNCOMPUTED, texts=("B4",)),
        Note(Remark.HIDDEN_COLUMNS, texts=("C",)),
        Note(Remark.PERCENT_FORMAT, texts=("B",)),
        Note(Remark.HIDDEN_ROWS, line=3, count=1),
    }
