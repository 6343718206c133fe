import pytest

import splitlab
from pages.common.locale import language
from pages.exports import exam
from tests.pages.exports.banks.exams import hostile_csv
from tests.pages.exports.banks.platforms import Rendered, canvas_documents, moodle_pools

SEED = "correct horse battery"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*flags, form="moodle", output="exam.xml"):
        usual = ["--variants", "3", "--seed", SEED, "--kinds", "impurity,pruning"]
        status = splitlab.main(["exam", *usual, "--format", form, "--output", output, *flags])
        return status, capsys.readouterr().err

    yield command
    language.set("en")


@pytest.mark.parametrize("form", exam.FORMATS)
def test_the_same_seed_gives_the_same_bytes_and_is_in_no_file(run, tmp_path, form):
    def files(name, *flags):
        status, said = run(*flags, form=form, output=name + exam.FORMATS[form].files[0].ending)
        assert status == 0
        assert "100%" in said
        assert "horse" not in said
        return [(tmp_path / (name + file.ending)).read_bytes() for file in exam.FORMATS[form].files]

    first = files("first")
    assert files("again") == first
    assert not set(files("other", "--seed", "another seed")) & set(first)
    assert not any(b"horse" in content for content in first)
    assert not list(tmp_path.glob(".*"))


def test_a_table_is_read_by_the_flags_of_explain(run, tmp_path):
    (tmp_path / "own.csv").write_bytes(hostile_csv(["tipo", "año", "peso"]).decode().encode("cp850"))
    flags = "--table", "own.csv", "--encoding", "cp850", "--target", "tipo", "--features", "año,peso"
    status, said = run(*flags, "--lang", "es", "--kinds", "impurity,boosting")
    assert status == 0
    assert "(boosting)" in said
    own, _invented = moodle_pools((tmp_path / "exam.xml").read_bytes()).values()
    assert len(own) == 3
    assert all("«tipo»" in Rendered(cloze.text).text and "año" in cloze.text for cloze in own)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--variants", "0"], "from 1 to"),
        (["--variants", "1000000000"], "from 1 to"),
        (["--seed", " "], "seed is blank"),
        (["--kinds", ","], "at least one kind"),
        (["--target", "y"], "--target: this is about a table"),
        (["--no-header"], "--header: this is about a table"),
        (["--table", "absent.csv"], "absent.csv"),
        (["--table", "exam.xml"], "a file that the command reads"),
        (["--output", "."], "is a folder"),
        (["--output", "absent/exam.xml"], "absent/exam.xml"),
    ],
)
def test_a_refusal_comes_before_the_work_and_leaves_the_old_file(run, tmp_path, flags, cause):
    (old := tmp_path / "exam.xml").write_text("old")
    status, said = run(*flags)
    assert status == 1
    assert cause in said
    assert "%" not in said
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "old"


def test_an_unknown_kind_is_told_the_kinds(run, capsys):
    with pytest.raises(SystemExit):
        run("--kinds", "gini")
    assert "no kind is called gini. The kinds: impurity, split" in capsys.readouterr().err


def test_a_short_seed_and_a_name_that_the_platform_would_refuse_are_pointed_out(run, tmp_path):
    status, said = run("--seed", "2026", form="canvas")
    assert status == 0
    assert "This seed is short" in said
    assert "should end in .zip" in said
    assert canvas_documents((tmp_path / "exam.xml").read_bytes())


def test_the_key_does_not_take_the_place_of_the_table(run, tmp_path):
    (table := tmp_path / "exam-key.csv").write_bytes(hostile_csv())
    status, said = run("--table", table.name, form="pdf", output="exam.pdf")
    assert status == 1
    assert "exam-key.csv is a file that the command reads" in said
    assert list(tmp_path.iterdir()) == [table]
    assert table.read_bytes() == hostile_csv()


def test_an_exam_and_its_keys_are_replaced_together_or_not_at_all(run, tmp_path):
    run(form="tex", output="exam.tex")
    (tmp_path / "exam-key.csv").unlink()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    (tmp_path / "exam-key.csv").mkdir()
    assert run("--seed", "another seed", form="tex", output="exam.tex")[0] == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == before


def test_letters_that_pdflatex_lacks_are_reported(run, tmp_path):
    (tmp_path / "own.csv").write_bytes(hostile_csv(["tipo", "身長", "peso"]))
    status, said = run("--table", "own.csv", "--kinds", "impurity", form="tex", output="exam.tex")
    assert status == 0
    assert "pdflatex has no font for 身 長" in said
