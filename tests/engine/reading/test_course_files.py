"""The ordinary ways in which each format is saved or copied, which must all give the same table."""

import io

import openpyxl
import pytest

from engine.reading import Remark, read_table
from engine.reading.counts import likely_counts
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
    "Polars": "shape: (8, 3)\n┌──┬──┬──┐\n│ soil ┆ shade ┆ sprouts │\n│ --- ┆ --- ┆ --- │\n"
    + "│ str ┆ str ┆ str │\n╞══╪══╪══╡\n"
    + rows("│ {} ┆ {} ┆ {} │"),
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
    ("Site,,sprouts\nsoil,shade,\n" + COMMAS, Remark.HEADER_JOINED),
    (rows("{},{},{}", head=True) + "12", Remark.FOOTER_SKIPPED),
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


@pytest.mark.parametrize(
    "days", ["D1 D2 D3 D4 D5 D6 D7 D8", "1 2 ? 4 5 6 7 8", "101 102 103 104 105 106 107 108"]
)
def test_a_counter_with_a_letter_or_a_gap_or_at_the_end_is_an_identifier(days):
    lines = list(zip(["Day", *days.split()], rows("{},{},{}", head=True).split(), strict=True))
    for order in (1, -1):
        problem = make_problem(read_table("\n".join(",".join(line[::order]) for line in lines).encode()))
        assert (*problem.X, problem.target) == HEAD


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        ("D01 D02 D03 D04", True),
        ("x₁ x₂ x₃ x₄", True),
        ("2001 2002 2003 2004", False),
        ("a1 a2 a3 a5", False),
    ],
)
def test_a_short_counter_may_be_padded_or_subscripted_but_is_no_year(cells, counts):
    text = "k,soil,shade,sprouts\n" + "\n".join(
        map(",".join, zip(cells.split(), COMMAS.split(), strict=False))
    )
    assert read_table(text.encode()).columns[0].identifier == counts


NUMBERED = "".join(f"{number} {' '.join(row)}\n" for number, row in enumerate(ROWS, 1))
TIBBLE = "  soil shade sprouts\n  <chr> <chr> <fct>\n" + NUMBERED
PRINTED = "  soil shade sprouts\n" + NUMBERED


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        (PRINTED + "\n[8 rows x 3 columns]", True),
        (PRINTED.replace("\n5", "\n.. ... ... ...\n5") + "\n[120 rows x 3 columns]", False),
        ("".join(f"## {line}" for line in PRINTED.splitlines(True)), True),
        ("".join(f"#> {line}" for line in f"# A tibble: 8 × 3\n{TIBBLE}".splitlines(True)), True),
        (f"# A tibble: 1,500 × 3\n{TIBBLE}# … with 1,492 more rows", False),
        (f"# A tibble: 8 x 4\n# Groups: soil [2]\n{TIBBLE}# … with 1 more variable: size <dbl>", False),
    ],
)
def test_a_printout_is_read_and_says_if_it_is_cut_short(text, whole):
    table = read_table(text.encode())
    assert is_the_plant_table(table.without("V1")) and table.columns[0].identifier
    assert (Remark.PRINTED_IN_PART not in [note.kind for note in table.notes]) == whole


def test_labels_that_differ_in_width_or_dash_are_one():
    content = "x,y\nYes,-\n\uff39\uff45\uff53,−\nYes,-\nNo,–\nNo,+".encode()
    table = read_table(content)
    assert [column.distinct for column in table.columns] == [2, 2]
    assert [note.texts for note in table.notes] == [("Yes",), ("-",)]


@pytest.mark.parametrize("classes", [("+", "-"), ("0", "1")])
def test_the_classes_may_be_named_below_a_heading_over_their_counts(classes):
    body = "T\tT\t5\t0\nF\tT\t0\t20\nT\tF\t20\t0\nF\tF\t0\t5"
    table = read_table("A\tB\tNumber of instances\n\t\t{}\t{}\n{}".format(*classes, body).encode())
    assert (tuple(table.frame), len(table.frame), likely_counts(table)) == (("A", "B", *classes), 4, classes)


def test_the_total_of_the_classes_counts_is_no_feature():
    table = read_table(b"hair,eyes,Yes,No,All\ndark,blue,3,4,7\ndark,grey,5,1,6\nfair,blue,2,8,10")
    problem = make_problem(table, counts=likely_counts(table))
    assert (problem.target, list(problem.X), len(problem.y)) == ("Yes/No", ["hair", "eyes"], 23)
    assert [(note.kind, note.texts) for note in problem.notes] == [(Remark.TOTALS_LEFT_OUT, ("All",))]


@pytest.mark.parametrize("name", ["count", "计数"])
def test_counts_that_run_like_row_numbers_are_offered(name):
    table = read_table(f"{name},a,b,y\n1,x,p,u\n2,x,q,v\n3,y,p,v\n4,y,q,u".encode())
    assert likely_counts(table) == (name,)


@pytest.mark.parametrize(
    ("levels", "found"), [("yes no", ["yes", "no"]), ("yes YES no", ["yes", "YES", "no"])]
)
def test_declared_levels_take_other_spellings_unless_they_are_declared_apart(levels, found):
    table = read_table(f"x\ty\nc\t{levels}\n\tclass\n1\tyes\n2\tyes\n3\tYES\n4\tno".encode())
    assert list(table.frame["y"].cat.categories) == found


@pytest.mark.parametrize(
    ("declared", "row", "name", "cell"),
    [
        ("x {p,q}", "a,p%comment", "x", "p"),
        ("x numeric%comment", "a 1.0E-4, {1.0E-4}", "x", 1e-4),
        (r"'it\'s 5\%' {'a\\b','c d'}", r"a,'a\\b'", "it's 5%", "a\\b"),
        ("x {p,q}", "{1 q}", "x", "q"),
        ("fat% {10%,20%}", "a,20% % as another program writes it", "fat%", "20%"),
        ("x date 'yyyy-MM-dd HH:mm'", 'a,"2020-01-02 10:30"', "x", "2020-01-02 10:30"),
        ("y {p,q}", "a,q", "y (2)", "q"),
    ],
)
def test_arff_is_read_as_weka_reads_it(declared, row, name, cell):
    table = read_table(
        f"@relation r\n@attribute y {{a,b}}\n@attribute {declared}\n@data\n{row}\nb,?".encode()
    )
    assert table.frame[name][0] == cell and table.column(name).missing == 1


def test_oranges_type_n_is_a_number():
    table = read_table(b"x\ty\nn\td\n\tclass\n1\tn\n2\ty")
    assert table.frame.to_dict("list") == {"x": [1, 2], "y": ["n", "y"]}


@pytest.mark.parametrize(
    "line", ["<!-- week 2 -->", "<!-- | dry | low | no | -->", "\nWeek 2: P(a | b | c)\n"]
)
def test_a_markdown_table_goes_on_after_an_interruption(line):
    table = read_table((BAR_HEAD + RULE + BARS.replace("\n", f"\n{line}\n", 1) + "\nFind P(a|b|c).").encode())
    assert is_the_plant_table(table) and [note.kind for note in table.notes] == [Remark.INTERRUPTION_SKIPPED]


@pytest.mark.parametrize(
    ("cell", "text", "noted"),
    [
        (r"12\textsuperscript{1}", "12", True),
        (r"12$^{a}$", "12", True),
        (r"$12^*$", "12", True),
        (r"yes\footnotemark[2]", "yes", True),
        (r"\cancel{A}", "A", True),
        (r"$\overline{A}$", "Ā", False),
        (r"$\bar A$", "Ā", False),
        (r"m\textsuperscript{2}", "m^2", False),
        (r"x\textsubscript{1}", "x_1", False),
        (r"$1.5 \times 10^{-3}$", "1.5e-3", False),
        (r"\textbf{\emph{A}}", "A", False),
    ],
)
def test_latex_keeps_its_meaning_or_has_a_note(cell, text, noted):
    table = read_table(tabular(r"x & y \\", rf"p & q \\ {cell} & q \\ p & r").encode())
    assert table.frame["x"][1] == text
    assert (Remark.MARKUP_LOST in [note.kind for note in table.notes]) == noted


@pytest.mark.parametrize("head", ["a\tb c\tkind\n", ""])
def test_tabs_and_spaces_may_both_part_the_cells(head):
    table = read_table((head + '4.0   2.5   7.\t"red oak"\n5.0   2.0   9.\t"white pine"\n' * 2).encode())
    assert table.frame.shape == (4, 4) and table.frame.iloc[1].tolist() == [5, 2, 9, "white pine"]
