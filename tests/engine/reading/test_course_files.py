"""The ordinary ways in which each format is saved or copied, which must all give the same table."""

import io

import openpyxl
import pytest

from engine.reading import Remark, read_table
from engine.reading.problem import make_problem

HEAD = ("soil", "shade", "sprouts")
ROWS = [tuple(row.split()) for row in ["dry low yes", "dry high yes", "wet high no", "wet low no"] * 2]


def rows(form, head=False):
    return "".join(form.format(*row) + "\n" for row in [HEAD] * head + ROWS)


def tabular(head, body=None, begin=r"\begin{tabular}{lll}"):
    return f"{begin}\n{head}\n{body or TEX}\\end{{tabular}}\n"


ARFF = "@relation p\n@attribute soil {wet,dry}\n@attribute shade {low,high}\n"
ARFF += "@attribute sprouts {yes,no}\n@data\n"
COMMAS, TABS, BARS = rows("{},{},{}"), rows("{}\t{}\t{}"), rows("| {} | {} | {} |")
TEX, TEX_HEAD = rows(r"{} & {} & {} \\"), r"soil & shade & sprouts \\"
NAMES, BAR_HEAD, RULE = "soil\tshade\tsprouts\n", "| soil | shade | sprouts |\n", "|--|--|--|\n"
GRID = "+---+---+---+\n"

QUIET = {
    "ARFF with spaces": ARFF.replace("wet,dry", "wet dry") + rows("{} {}\t{}"),
    "ARFF with last commas": ARFF + rows("{},{},{},"),
    "ARFF with no relation": ARFF.partition("\n")[2] + COMMAS,
    "ARFF in a fence": "```\n" + ARFF.replace(" p\n", " my plants\n") + COMMAS + "```",
    "ARFF with levels on two lines": ARFF.replace("wet,", "wet, % or\n ") + COMMAS,
    "Orange's flags in the names": "D#soil,shade,cD#sprouts\n" + COMMAS,
    "Orange with no roles": NAMES + "discrete\td\td\n" + TABS,
    "Orange in capitals, with a comment": "\n" + NAMES + "Discrete\td\td\n\t\tClass\n| note\n" + TABS,
    "Orange with no types": NAMES + "\t\t\n\t\tclass\n" + TABS,
    "Markdown with no rule": "| **soil** | <b>shade</b> | $sprouts$ |\n" + BARS,
    "Markdown in a quote": "".join(f"> {line}" for line in (BAR_HEAD + RULE + BARS).splitlines(True)),
    "Markdown with blank lines": (BAR_HEAD + RULE + BARS).replace("\n", "\n\n"),
    "Markdown with every rule": RULE + BAR_HEAD + RULE + BARS.replace("\n", f"\n{RULE}"),
    "Markdown with entities": BAR_HEAD + RULE + rows("| {}&nbsp; | {}<br> | {} |"),
    "Org": BAR_HEAD + "|---+---+---|\n" + BARS,
    "a grid": GRID + BAR_HEAD + GRID.replace("-", "=") + BARS + GRID,
    "psql": "soil | shade | sprouts\n-----+-----+---\n" + rows("{} | {} | {}") + "(8 rows)",
    "a box": "┌──┬──┬──┐\n" + (BAR_HEAD + "├──┼──┼──┤\n" + BARS).replace("|", "│") + "└──┴──┴──┘",
    "LaTeX fonts": tabular(
        r"{\bf soil} & \textsf{shade} & \thead{sprouts} \\*",
        rows(r"\textcolor{{red}}{{{}}} & \texttt{{{}}} & \{} \\[2pt]"),
    ),
    "LaTeX rules": tabular(TEX_HEAD + r"\hhline{|=|=|}\specialrule{1pt}{0pt}{0pt}\rule{0pt}{3ex}"),
    "LaTeX lines in a cell": tabular(
        r"\begin{tabular}[c]{@{}l@{}}soil\\\end{tabular} & \makecell{\\shade} & sprouts \\"
    ),
    "tabularx": tabular(TEX_HEAD, begin=r"\begin{tabularx}{\textwidth}[t]{XXX}"),
    "LaTeX on one line": TEX_HEAD + TEX.replace("\n", " "),
    "LaTeX with no row ends": rows("{} & {} & {}", head=True),
    "wide commas": rows("{}\uff0c{}\uff0c{}", head=True),
    "wide spaces": rows("{}\u3000{}\u3000{}", head=True),
}
NOTED = [
    ("```\n" + NAMES + "d\td\td\n \n\t\tclass\n" + TABS + "```", Remark.TITLE_SKIPPED),
    ("Plant data\n" + ARFF + COMMAS, Remark.TITLE_SKIPPED),
    ("soil shade sprouts\nd d d\n      class\n" + rows("{} {} {}"), Remark.ROLES_UNPLACED),
    ((BAR_HEAD + RULE + BARS + "\n") * 2, Remark.OTHER_TABLES),
    (BAR_HEAD + RULE + BARS + "| ... | ... | ... |", Remark.FILLER_SKIPPED),
    ("=== === ===\nsoil shade sprouts\n---- -- ---\n" + rows("{} {} {}"), Remark.FILLER_SKIPPED),
    (tabular(TEX_HEAD) * 2, Remark.OTHER_TABLES),
    (tabular(TEX_HEAD, TEX + r"\vdots & \vdots & \vdots"), Remark.FILLER_SKIPPED),
    (
        tabular(r"\multicolumn{2}{c}{Site} & \multirow{2}{*}{sprouts} \\ soil & shade & \\"),
        Remark.HEADER_JOINED,
    ),
    (tabular(r"soil & & \\ & shade & sprouts \\ \midrule"), Remark.HEADER_JOINED),
    ("Site,,Outcome\n" + rows("{},{},{}", head=True), Remark.GROUP_HEADING_SKIPPED),
]


def is_the_plant_table(table):
    return (tuple(table.frame), list(table.frame.itertuples(index=False, name=None))) == (HEAD, ROWS)


@pytest.mark.parametrize("name", QUIET)
def test_a_form_gives_the_plant_table(name):
    table = read_table(QUIET[name].encode())
    assert is_the_plant_table(table) and not table.notes
    assert make_problem(table).target == "sprouts"


@pytest.mark.parametrize(("text", "remark"), NOTED)
def test_what_is_left_out_or_joined_has_a_note(text, remark):
    table = read_table(text.encode())
    assert is_the_plant_table(table) and [note.kind for note in table.notes] == [remark]


def test_a_workbooks_heading_over_two_columns_is_not_the_header():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Site", None, "sprouts"), HEAD[:2], *ROWS]:
        book.active.append(row)
    for cells in ("A1:B1", "C1:C2"):
        book.active.merge_cells(cells)
    book.save(file)
    assert is_the_plant_table(read_table(file.getvalue()))


def test_arff_keeps_decimals_under_integer_and_its_weights_can_be_counts():
    table = read_table(b"@attribute x integer\n@attribute y {a,b}\n@data\n1.5,a,{3}\n2.7,b\n{0 4},{2}")
    assert table.frame[["x", "weight"]].to_numpy().tolist() == [[1.5, 3], [2.7, 1], [4, 2]]
    assert list(make_problem(table).X) == ["x"]
    assert make_problem(table, counts=("weight",)).y.tolist() == list("aaabaa")


@pytest.mark.parametrize(
    ("text", "target", "remark"),
    [
        (ARFF.replace("@data", "@outputs shade\n@data") + COMMAS, "shade", None),
        (ARFF.replace("soil", "class") + COMMAS, "sprouts", Remark.TARGET_SUGGESTED),
        (
            ARFF.replace("@data", "@attribute id numeric\n@data") + "dry,low,yes,7\nwet,high,no,9",
            "sprouts",
            Remark.IDENTIFIER_PASSED_OVER,
        ),
        ("cD#soil,shade,sprouts\n" + COMMAS, "soil", None),
    ],
)
def test_the_declared_target(text, target, remark):
    problem = make_problem(read_table(text.encode()))
    assert (problem.target, next((note.kind for note in problem.notes), None)) == (target, remark)


def test_dashes_and_marks_are_values():
    table = read_table(b"| a | y |\n|-|-|\n| - | - |\n| + | + |\n| \\<=30 | - |")
    assert table.frame.to_numpy().tolist() == [["-", "-"], ["+", "+"], ["<=30", "-"]]
    body = r"$\leq 30$ & \checkmark \\ $\le$30 & \xmark \\ & \ding{51} \\ \multirow{-2}*{31--40} & \ding{55}"
    table = read_table(tabular(r"age & y \\", body).encode())
    assert table.frame.to_numpy().tolist() == [["≤30", "✓"], ["≤30", "✗"], ["31–40", "✓"], ["31–40", "✗"]]


def test_a_rule_between_rows_of_data_does_not_make_them_a_header():
    assert is_the_plant_table(read_table(tabular(TEX_HEAD, TEX.replace("\n", r"\hline ", 1)).encode()))


def test_lone_chinese_characters_are_not_taken_for_accents():
    assert read_table("x,y\n1,是\n5,否\n".encode("gb18030")).frame["y"].tolist() == ["是", "否"]


@pytest.mark.parametrize("days", ["D1 D2 D3 D4 D5 D6 D7 D8", "1 2 ? 4 5 6 7 8"])
def test_a_counter_with_a_letter_or_a_gap_or_at_the_end_is_an_identifier(days):
    lines = list(zip(["Day", *days.split()], rows("{},{},{}", head=True).split(), strict=True))
    for order in (1, -1):
        problem = make_problem(read_table("\n".join(",".join(line[::order]) for line in lines).encode()))
        assert (*problem.X, problem.target) == HEAD
