"""Who decides the digits, and that rounding noise is never one of them."""

import re

import pytest

from engine.measures import Measure
from engine.practice.homework import entries
from engine.practice.mistakes import score_question
from engine.practice.questions import Mark
from engine.splits import Grouping
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.figures.tree_nodes import Cards
from pages.common.formats.links import read_link, write_link
from pages.common.formats.screen import Screen
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.wording.marks import how_to_answer
from pages.common.wording.numbers import decimal, percent, told_apart, with_decimals
from pages.common.wording.splits import condition_text, split_text
from pages.exports.solution import solution_text
from pages.registry import PAGES
from pages.step_through.scene import growth_scene
from splitlab.cli import main
from tests.pages.lessons import sample, typed, words

NOISE = re.compile(r"\de[-−]\d\d")


def test_the_users_decimals_overrule_the_usual_ones():
    with with_decimals(4):
        written = [decimal(value) for value in (0.52164, 0.02003, 0.5, 12, 0.00127, 1e-5 / 3)]
        assert written == ["0.5216", "0.0200", "0.5", "12", "0.0013", "0.000003333"]
        assert percent(1 / 3) == "33.33%"
    with with_decimals(2):
        assert (decimal(1 / 3, 4), decimal(1 / 3, least=3)) == ("0.33", "0.333")
    assert (decimal(1 / 3), decimal(1 / 3, 4), percent(1 / 3)) == ("0.333", "0.3333", "33.3%")


@pytest.mark.parametrize("chosen", [None, 1, 4])
def test_numbers_that_differ_never_look_equal(chosen):
    with with_decimals(chosen):
        assert told_apart(0.123431, 0.123442) == ("0.12343", "0.12344")
        assert told_apart(0.1 + 0.2, 0.3) == ("0.3", "0.3")


@pytest.mark.parametrize("method", ["gradient_boosting", "xgboost", "catboost"])
def test_residuals_that_cancel_show_no_noise(method):
    results = sample("ten_rows", method, n_estimators=1, max_depth=1)
    scene = growth_scene(results.replay, "y")
    texts = [*solution_text(results), *(words(scene.frame(step)) for step in range(3))]
    assert not NOISE.findall(" ".join([*texts, *Cards(results.tree).of(0).facts]))


def test_equal_residuals_have_a_sum_of_squares_of_0():
    results = typed("gradient_boosting", settings=[("n_estimators", 1)], x=range(37), y="a" * 26 + "b" * 11)
    record = results.replay.record(0)
    asked = entries(record, record.scored(record.taken))
    assert all(entry.question.answer == 0 or abs(entry.question.answer) > 0.01 for entry in asked)
    assert not any(entry.question.is_tiny for entry in asked)
    assert "1.23e-8" in how_to_answer(tiny=True)


def test_a_mistake_is_named_even_where_rounding_fits_too():
    record = sample("popcorn").replay.record(0)
    question = score_question(record, record.scored_splits(0)[0], Measure.WEIGHTED)
    assert question.mark("0.41") is Mark.UNWEIGHTED
    assert question.rounding_gives("0.41")


def test_a_bagged_card_counts_its_draws():
    tree = sample("popcorn", "bagging").tree
    card = Cards(tree).of(0)
    assert sum(float(count) for _code, _name, count, _share in card.classes) == 7
    assert f"7 draws of {tree.nodes[0].n:.0f} rows" in card.facts


def test_known_against_missing_is_named_so():
    data = typed(sex=["female", "male", "", "male", "female", ""], y="aabaab").train
    split = Grouping(0, ((0, 1), ()), missing_branch=1)
    assert split_text(data, split) == "sex is known"
    assert [condition_text(data, each) for each in split.conditions()] == ["sex is known", "sex is missing"]


def test_mutual_information_to_four_decimals(tmp_path, capsys):
    """As homework sets it: the entropy of the labels, and each binary feature's mutual information."""
    (table := tmp_path / "small.csv").write_text(
        "a,b,y\n" + "\n".join(["t,t,+", "t,f,+", "t,t,+", "t,f,-", "f,t,-", "f,f,-", "f,t,-"])
    )
    with with_decimals(None):
        assert main(["explain", str(table), "--method", "id3", "--decimals", "4"]) == 0
    printed = capsys.readouterr().out
    assert all(number in printed for number in ("≈ 0.9852", "≈ 0.5216", "≈ 0.0202"))


def test_a_link_carries_the_decimals():
    screen = Screen(Lesson(decimals=5))
    assert read_link(write_link(screen, Memo(9)), PAGES[""]).screen == screen
    assert read_link({"v": ["2"], "decimals": ["99"]}, PAGES[""]).screen == Screen()


def test_cards_are_written_again_for_other_decimals():
    tree = sample("popcorn").tree
    for chosen, gini in ((None, "Gini 0.49"), (5, "Gini 0.48980")):
        with with_decimals(chosen):
            assert gini in "".join(tree_picture(TreeView(tree)).pieces)
