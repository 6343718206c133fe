import io

import pytest

import splitlab
from pages.common.locale import language
from tests.browser.driver import ROOT
from tests.typeset import pages_of

POPCORN = str(ROOT / "sample_data" / "popcorn.csv")
TEN_ROWS = str(ROOT / "sample_data" / "ten_rows.csv")


@pytest.fixture
def run(capsys):
    def command(*arguments):
        return splitlab.main(arguments), *capsys.readouterr()

    yield command
    language.set("en")


def test_help_can_be_piped_on_windows(monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    with pytest.raises(SystemExit):
        splitlab.main(["explain", "--help"])
    assert "α" in out.buffer.getvalue().decode()


def test_explain_works_out_every_candidate(run):
    status, out, _ = run("explain", POPCORN)
    assert status == 0
    for score in ("0.405", "0.214", "0.429", "0.343", "0.476"):
        assert score in out
    assert "    age > 12.5 (No: 0, Yes: 3) → Yes" in out


@pytest.mark.parametrize(
    ("flags", "present", "absent"),
    [
        (["--max-depth", "1"], " depth", "age ≤ 12.5"),
        (["--criterion", "entropy"], "log₂", "Gini"),
        (["--target", "soda"], "loves_cool_as_ice = ", "soda = "),
        (["--lang", "es"], "Raíz", "Root"),
        (["--method", "C4.5", "--pruned", "false"], "Gain ratio", "Gini"),
        (["--method", "rpart", "--minsplit", "2", "--loss", "[[0,1],[3,0]]"], "age < ", "age ≤ "),
    ],
)
def test_flags_change_the_solution(run, flags, present, absent):
    status, out, _ = run("explain", POPCORN, *flags)
    assert status == 0
    assert present in out
    assert absent not in out


def test_a_model_answer_goes_by_its_file_s_ending_or_to_a_pipe(run, tmp_path):
    assert run("explain", POPCORN, "--lang", "es", "--output", str(tmp_path / "a.PDF"))[:2] == (0, "")
    assert "Raíz" in pages_of((tmp_path / "a.PDF").read_bytes())[0]
    status, out, _ = run("explain", POPCORN, "--format", "tex")
    assert status == 0 and out.startswith(r"\documentclass") and out.endswith("\\end{document}\n")


def test_a_character_that_the_fonts_lack_is_reported(run, tmp_path):
    (table := tmp_path / "t.csv").write_text("x,y\n1,\U00010d00\n2,b\n", encoding="utf-8")
    (old := tmp_path / "a.pdf").write_text("old")
    status, _, error = run("explain", str(table), "--output", str(old))
    assert status == 1 and "has “\U00010d00”" in error and old.read_text() == "old"
    status, out, error = run("explain", str(table), "--format", "tex")
    assert status == 0 and "pdflatex has no font for \U00010d00" in error and "\U00010d00" in out


def test_a_numeric_target_is_a_regression_unless_told_otherwise(run):
    assert "Gini" not in run("explain", TEN_ROWS)[1]
    assert "Gini" in run("explain", TEN_ROWS, "--task", "classification")[1]


def test_html_is_one_small_page_in_the_language_asked_for(run):
    status, out, _ = run("explain", POPCORN, "--format", "html", "--lang", "es")
    assert status == 0
    assert out.startswith('<!doctype html>\n<html lang="es">')
    assert "Paso a paso" in out
    assert len(out.encode()) < 6_000_000


@pytest.mark.parametrize("output", ["text", "html"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.csv"], "nowhere.csv"),
        ([POPCORN, "--target", "height"], "height"),
        ([POPCORN, "--max-depth", "-1"], "max_depth"),
        ([POPCORN, "--max-depth", "deep"], "max_depth"),
        ([POPCORN, "--cp", "0.1"], "--cp"),
        ([POPCORN, "--loss", "[[0,1,1],[1,0,1],[1,1,0]]"], "3"),
        ([POPCORN, "--method", "id3"], "age"),
        ([POPCORN, "--task", "regression"], "loves_cool_as_ice"),
        ([TEN_ROWS, "--method", "hunt"], "Hunt"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, output, arguments, cause):
    status, out, error = run("explain", *arguments, "--format", output)
    assert (status, out) == (1, "")
    assert cause in error.partition("splitlab: ")[2]


@pytest.mark.parametrize("flags", [["--method", "forest"], ["--format", "docx"], ["--lang", "fr"], ["--max"]])
def test_an_unknown_flag_or_choice_is_a_usage_error(run, flags):
    with pytest.raises(SystemExit, match="2"):
        run("explain", POPCORN, *flags)


def test_notes_on_the_table_go_to_standard_error(run, tmp_path):
    (file := tmp_path / "gaps.csv").write_text("x,y\n1.5,a\n2.5,\n4,b\n")
    status, out, error = run("explain", str(file))
    assert (status, "x ≤ 2.75" in out, "y" in error) == (0, True, True)


@pytest.mark.parametrize("command", ["explain", "inspect"])
def test_the_encoding_can_be_given(run, tmp_path, command):
    (file := tmp_path / "notas.csv").write_bytes("año,y\n1.5,a\n2.5,b\n".encode("cp850"))
    status, out, _ = run(command, str(file), "--encoding", "cp850")
    assert (status, "año" in out) == (0, True)
    assert run(command, str(file), "--encoding", "no such")[0] == 1


def test_inspect_shows_how_a_file_is_read(run, tmp_path):
    (file := tmp_path / "notas.csv").write_bytes("año;aprobó\n1,5;sí\n2,5;no\n".encode("cp1252"))
    status, out, _ = run("inspect", str(file))
    assert status == 0
    for word in ("año", "sí", "semicolon", "1.5"):
        assert word in out


@pytest.mark.parametrize("command", ["explain", "inspect"])
def test_an_empty_file_is_refused(run, tmp_path, command):
    (file := tmp_path / "empty.csv").touch()
    status, out, error = run(command, str(file))
    assert (status, out) == (1, "")
    assert "empty" in error


def test_a_model_of_several_trees_is_given_whole(capsys):
    arguments = ["explain", str(ROOT / "sample_data" / "iris.csv"), "--method", "c50"]
    assert splitlab.main([*arguments, "--trials", "3"]) == 0
    out, err = capsys.readouterr()
    assert "Trial 3" in out.partition("That was tree 1")[2]
    assert "can differ" in err


def test_any_member_of_an_ensemble_is_explained(run):
    flags = [
        "--method",
        "GradientBoosting",
        "--n-estimators",
        "2",
        "--max-depth",
        "1",
        "--learning-rate",
        "1",
    ]
    status, out, _ = run("explain", TEN_ROWS, *flags, "--member", "2")
    assert status == 0
    assert out.partition("\n\n")[2].startswith("Tree 2 of 2, on the residuals")
    assert "“x ≤ 3.5” wins" in out
    assert "1 to 2" in run("explain", TEN_ROWS, *flags, "--member", "3")[2]
