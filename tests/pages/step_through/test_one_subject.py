"""A step has one score and few panels. The rest is there on request."""

import re

import pytest

from engine.explain.methods import shown_measures, split_working
from engine.explain.one_score import with_one_score
from engine.terms import reworked
from pages.common.documents.text import text_lines
from pages.common.lesson.view import View
from pages.common.methods import narrator_of
from pages.common.wording.formulas import PLAIN
from pages.exports.solution import growth_blocks
from pages.step_through.display import STEP_THROUGH
from pages.step_through.scene import growth_scene
from tests.pages.lessons import frames, sample, typed, words

LESSONS = [
    ("popcorn", "cart", "Weighted Gini", "Gini decrease"),
    ("tennis", "id3", "Information gain", "Weighted entropy"),
    ("tennis", "c45", "Gain ratio", "Weighted entropy"),
    ("ten_rows", "cart", "Total sum of squares", "Decrease in the sum of squares"),
]


@pytest.mark.parametrize(("name", "method", "score", "other"), LESSONS)
def test_the_other_score_is_only_given_on_request(name, method, score, other):
    replay = sample(name, method).replay
    plain = frames(growth_scene(replay, "y"))
    tries = [number for number, frame in enumerate(plain) if frame.sentence.startswith("Try")]
    assert tries and all(f"{score}: " in plain[number].sentence for number in tries)
    assert not any(other in words(frame) for frame in plain)
    assert other in words(growth_scene(replay, "y", detailed=True).frame(tries[0]))
    offline = "".join(growth_scene(replay, "y", live=False).frame(tries[0]).panels["working"].content)
    assert offline.index("More detail") < offline.index(other)
    assert other in "\n".join(text_lines(growth_blocks(narrator_of(replay))))


@pytest.mark.parametrize("method", ["c45", "rpart"])
def test_a_gain_that_is_written_by_branch_still_comes_to_its_value(method):
    replay = sample("penguins", method).replay  # some values are missing
    record = replay.record(0)
    for best in record.search_result.best_splits:
        lines = split_working(record.grower, record.rows, record.scored(best.split))
        fewer = with_one_score(lines, shown_measures(record.grower)[-1])
        assert len(fewer) == len(lines) - 1
        for line in fewer:
            assert reworked(line.term, lambda number: number).value == pytest.approx(line.value, abs=1e-9)


@pytest.mark.parametrize("name", ["popcorn", "tennis", "ten_rows", "iris"])
def test_a_step_has_at_most_four_panels_and_the_fourth_keeps_its_place(name):
    shown = [frame for frame in frames(growth_scene(sample(name).replay, "y")) if "rows" in frame.panels]
    assert {len(frame.panels) for frame in shown} == {3, 4}
    grids = {re.sub("curve|board|falling", "fourth", frame.grid) for frame in shown if len(frame.panels) == 4}
    assert len(grids) == 1


def test_the_curve_shows_the_score_to_beat():
    by_age = growth_scene(sample("popcorn").replay, "y").frame(4).panels["curve"].content
    [line] = [shape for shape in by_age.shapes if "label" in shape]
    assert (line["y0"], line["label"]["text"]) == (pytest.approx(3 / 14), "To beat: soda = Yes, 0.214")


def test_a_score_to_beat_that_would_flatten_the_curve_is_in_its_title():
    scene = growth_scene(typed(a="AAAABBBB", x=[1, 2, 3, 4] * 2, y="AAAABBBB").replay, "y")
    curve = next(frame.panels["curve"] for frame in frames(scene) if "curve" in frame.panels)
    assert "To beat: a = A, 0" in curve.title
    assert not any("label" in shape for shape in curve.content.shapes)


def test_the_buttons_that_take_over_come_with_one_switch():
    def offered(**options):
        playback = STEP_THROUGH.tabs[0].display(sample("popcorn"), View(live=True), **options)
        return re.findall(r"<button[^>]*>\W*([^<]+)", playback.build().frame(4).panels["working"].note)

    assert offered() == []
    assert offered(trying=True) == ["Ask me first", "Stop here", "Take this split instead"]


def test_a_gain_over_many_branches_can_wrap_though_some_values_are_missing():
    replay = typed("c45", x=[*"aabbccdd", ""], y="AABBAABBA").replay
    told = narrator_of(replay, one_score=True).tell(replay[1])
    [gain] = [formula for formula in told.formulas if formula.label == "Information gain"]
    assert gain.pieces(PLAIN)[:5] == ["8/9 × (1", "− 2/8 × 0", "− 2/8 × 0", "− 2/8 × 0", "− 2/8 × 0)"]
