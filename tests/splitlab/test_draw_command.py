import pytest

from pages.common.formats.lesson_file import write_lesson_file
from pages.common.formats.screen import Screen
from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.methods import LEARNERS
from tests.pages.exports.test_pictures import numbers, texts
from tests.pages.lessons import few_rounds
from tests.splitlab.test_command_line import POPCORN, run  # noqa: F401

GIVEN = "x2 <= 3: A\nx2 > 3\n  x1 <= 7.5: B\n  x1 > 7.5: A\n"


@pytest.fixture
def draw(run, tmp_path):  # noqa: F811
    def command(*arguments):
        status, out, remarks = run("draw", *map(str, arguments), "--output", str(tmp_path / "out.svg"))
        assert (status, out) == (0, ""), remarks
        return (tmp_path / "out.svg").read_text(encoding="utf-8"), remarks

    return command


@pytest.fixture
def lesson_file(tmp_path):
    def written(page="", **choices):
        screen = Screen(Lesson(DataChoice(Sample("penguins")), **choices), page)
        (tmp_path / "lesson.json").write_text(write_lesson_file(screen, Memo(9)), encoding="utf-8")
        return tmp_path / "lesson.json"

    return written


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.tex", b"\\doc"), ("a.dot", b"digr")],
)
def test_the_file_s_ending_chooses_the_format(run, tmp_path, name, start):  # noqa: F811
    assert run("draw", POPCORN, "--output", str(tmp_path / name))[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_flags_of_explain(draw):
    words = texts(
        draw(POPCORN, "--max-depth", 1, "--criterion", "entropy", "--lang", "es", "--decimals", 1)[0]
    )
    assert {"Raíz", "Entropía 1.0"} <= set(words) and "age" not in words


@pytest.mark.parametrize("method", LEARNERS)
def test_the_partition_of_each_method(draw, method):
    settings = [
        word for name, n in dict(few_rounds(method)).items() for word in (f"--{name.replace('_', '-')}", n)
    ]
    flags = "--features", "popcorn,soda", "--figure", "partition", "--method", method
    assert {"popcorn", "soda"} <= set(texts(draw(POPCORN, *flags, *settings)[0]))


def test_a_booster_s_member_is_drawn_over_its_residuals(draw):
    flags = "--method", "gradient-boosting", "--n-estimators", 3, "--member", 2, "--figure", "partition"
    svg, remarks = draw(POPCORN, *flags)
    assert "residual" in texts(svg) and "Tree 2 of 3" in remarks


def test_one_feature_and_a_numeric_target_give_a_step_function(draw, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,1.5\n2,1.5\n8,7.25\n9,7.25\n")
    flags = "--task", "regression", "--figure", "partition", "--detail", "plain"
    assert {"x", "y", "5", "1.5", "7.25"} <= set(texts(draw(tmp_path / "t.csv", *flags)[0]))


def test_a_lesson_keeps_its_pruning_and_its_axes(draw, lesson_file):
    whole, pruned = (len(numbers(draw(lesson_file(subtree=step))[0])) for step in (None, 5))
    assert 1 < pruned < whole
    axes = {"axes": ("body_mass_g", "bill_depth_mm")}
    svg, _ = draw(lesson_file(subtree=5, **axes), "--figure", "partition")
    assert set(axes["axes"]) <= set(texts(svg)) and "Slice at" in svg
    svg, remarks = draw(lesson_file("boundaries", **axes), "--figure", "partition")
    assert "Slice at" not in svg and "It is the refit" in remarks


def test_a_given_tree_needs_no_table(draw, lesson_file, tmp_path):
    (tmp_path / "tree.txt").write_text(GIVEN)
    for source in (
        ["--tree", tmp_path / "tree.txt"],
        [lesson_file(method="given", settings=(("text", GIVEN),))],
    ):
        assert texts(draw(*source)[0]) == ["x2", "≤ 3", "A", "> 3", "x1", "≤ 7.5", "B", "> 7.5", "A"]
        words = texts(draw(*source, "--figure", "partition", "--detail", "plain")[0])
        assert words == ["7.5", "3", "x1", "x2", "A", "B", "A"]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("a.jpg", [POPCORN], ".svg, .png, .pdf, .tex, .dot"),
        ("a.dot", [POPCORN, "--figure", "partition"], "for a partition"),
        ("a.svg", [], "name a table"),
        ("a.svg", [POPCORN, "--target", "nothing"], "nothing"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_old_file(run, tmp_path, name, arguments, cause):  # noqa: F811
    (tmp_path / name).write_text("old")
    status, _, message = run("draw", *arguments, "--output", str(tmp_path / name))
    assert status == 1 and cause in message and (tmp_path / name).read_text() == "old"
