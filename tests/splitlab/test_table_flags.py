"""What `explain` says first, its flags for the table, and lesson files."""

from pathlib import Path

import pytest

from pages.common.locale import language
from splitlab.cli import main
from tests.browser.driver import ROOT
from tests.pages.books import HAN, TAN_COUNTS, TAN_TRAINING, TAN_VALIDATION

LESSON = str(ROOT / "tests/pages/common/formats/version_1/stored/notas.json")


@pytest.fixture
def explain(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(text, *flags):
        Path("table.csv").write_text(text, encoding="utf-8")
        return main(["explain", "table.csv", *flags]), *capsys.readouterr()

    yield command
    language.set("en")


def test_it_begins_with_what_it_predicts_from_what_and_what_it_left_out(explain):
    rows = "".join(f"{n},{n % 7},{n % 3},,{'ab'[n % 2]},k{n % 101}\n" for n in range(404))
    opening = explain(f"id,x,z,void,y,kind\n{rows}", "--features", "x")[1].partition("\n\n")[0]
    assert opening.startswith("Predicting “y” from “x”.")
    assert "not “kind”: a target can have 100 classes at most" in opening
    assert "identifiers (row numbers, names, codes or dates): “id”" in opening
    assert "empty: “void”" in opening and "chosen features: “z”, “kind”" in opening


def test_counts_are_offered_and_taken(explain):
    assert "--counts count" in explain(HAN)[1]
    out = explain(HAN, "--counts", "count", "--target", "status", "--criterion", "entropy")[1]
    assert "Training set: 165 rows" in out and "0.899" in out and "--counts" not in out
    assert "--class-counts C1,C2" in explain(TAN_COUNTS)[1]
    out = explain(TAN_COUNTS, "--class-counts", "C1,C2", "--criterion", "error", "--max-depth", "2")[1]
    assert "Root (C1: 100, C2: 100)\n    Z ≤ 0.5 (C1: 30, C2: 70)" in out


def test_given_test_rows_are_scored(explain):
    Path("more.csv").write_text(TAN_VALIDATION)
    assert "Test set: The model gets 2 of 5 right" in explain(TAN_TRAINING, "--validation", "more.csv")[1]
    out = explain("x,y,set\n1,a,fit\n2,b,fit\n3,b,try\n", "--validation-rows", "set=try")[1]
    assert out.startswith("Predicting “y” from “x”.") and "Test set: The model gets 1 of 1 right" in out


def test_a_given_tree_is_scored_on_a_table_and_listed_without_one(explain, capsys):
    Path("more.csv").write_text(TAN_VALIDATION)
    Path("tree.txt").write_text(
        "A = 0\n|  B = 0: +\n|  B = 1: -\nA = 1\n|  C = 0: +\n|  C = 1: -\n", "utf_16"
    )
    out = explain(TAN_TRAINING, "--tree", "tree.txt", "--validation", "more.csv")[1]
    assert "Training set: The model gets 5 of 10" in out and "Test set: The model gets 4 of 5" in out
    assert main(["explain", "--tree", "tree.txt"]) == 0 and "C = 1" in capsys.readouterr().out
    assert "Line 1: “A” is not among" in explain(HAN, "--tree", "tree.txt")[2]
    assert "--tree" in explain(TAN_TRAINING, "--tree", "tree.txt", "--method", "id3")[2]
    assert main(["explain"]) == 1


def test_an_order_reaches_rpart(explain):
    flags = ["--counts", "n", "--method", "rpart", "--minbucket", "1", "--maxdepth", "1", "--cp", "-1"]
    out = explain("size,y,n\nS,a,10\nM,b,8\nL,a,6\n", *flags, "--ordered", "size=S,M,L")[1]
    assert "(a: 10, b: 0)" in out.rpartition("Root")[2]


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("x;y\n1.250;a\n3.500;b\n", ["--decimal", ","], "x ≤ 2375"),
        ("x,z|y\n1,a|a\n2,b|b\n", ["--separator", "bar"], "from “x,z”"),
        ("p,q\nr,s\nt,u\n", ["--no-header"], "Training set: 3 rows"),
        ("x,y\n1,a\n-99,a\n5,b\n", ["--missing=-99"], "missing in “x”"),
        ("x,y\n1,a\n2,b\n", ["--categorical", "x"], "x = 1"),
        ("x,y\n1,a\nlow,a\n5,b\n", ["--numeric", "x"], "x ≤ 3"),
        ("x,y\nt,a\nT,b\n", ["--no-merge-labels"], "x = T"),
        ('"a, b",c,y\n1,2,p\n3,4,q\n', ["--features", '"a, b"'], "from “a, b”."),
    ],
)
def test_reading_options_are_flags(explain, text, flags, expected):
    assert expected in explain(text, *flags)[1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--counts", "age"], "cannot hold counts"),
        (["--counts", "n"], "no column called “n”"),
        (["--counts", "count", "--target", "count"], "another use"),
        (["--class-counts", "count"], "two columns"),
        (["--features", "age,pay"], "“pay”"),
        (["--numeric", "pay"], "“pay”"),
        (["--ordered", "status=junior,boss"], "“boss”"),
        (["--validation-rows", "status=boss"], "“boss”"),
        (["--validation", "nowhere.csv"], "nowhere.csv"),
        (["--output", "table.csv"], "reads"),
        (["--output", "no/folder.txt"], "folder.txt"),
    ],
)
def test_a_mistaken_flag_is_refused(explain, flags, cause):
    status, out, error = explain(HAN, *flags)
    assert (status, out, Path("table.csv").read_text()) == (1, "", HAN)
    assert cause in error.partition("splitlab: ")[2]


def test_output_goes_to_a_file_that_a_refusal_leaves_alone(explain):
    expected = explain(TAN_TRAINING)[1]
    assert explain(TAN_TRAINING, "--output", "out.txt")[:2] == (0, "")
    assert explain(TAN_TRAINING, "--output", "out.txt", "--max-depth", "-1")[0] == 1
    assert Path("out.txt").read_text(encoding="utf-8") == expected
    explain(TAN_TRAINING, "--output", "out.html")
    assert Path("out.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_a_lesson_file_brings_its_choices_and_flags_overrule_them(explain):
    lesson = Path(LESSON).read_text(encoding="utf-8")
    out = explain(lesson)[1]
    assert out.startswith("Se predice «ok» a partir de «año», «color».") and "color = azul" in out
    out = explain(lesson, "--lang", "en", "--features", "año", "--method", "cart")[1]
    assert out.startswith("Predicting “ok” from “año”.") and "año ≤" in out
    sample = '{"format": "splitlab-lesson", "version": 1, "lang": "es", "max_depth": 1, "odd": 1}'
    _status, out, error = explain(sample, "--target", "refresco")
    assert out.startswith("Se predice «refresco»") and "profundidad" in out and "odd" in error
    page = explain(lesson, "--format", "html")[1]
    assert page.index(">Fronteras<") < page.index(">Paso a paso<")
    assert "another version" in explain('{"format": "splitlab-lesson", "version": 99}')[2]
