import math

import numpy as np
import pytest

from engine.demos.concavity import CountedSplit, curve, preferred
from engine.demos.costly_class import CostlyClass
from engine.demos.counts import BadCounts, Fault, read_counts
from engine.impurity import CRITERIA
from pages.common.player.packing import pack
from pages.common.wording.impurity import MEASURES
from pages.impurity.scenes import chord_scene, curves_scene, loss_scene
from pages.impurity.wording import split_formulas
from sample_data.worked import EVEN_SPLITS, TWELVE_ROWS
from tests.pages.lessons import frames, words
from tests.pages.walking import checked, page_app


def opened(tab):
    return checked(page_app("impurity", tab=tab))


def shown(at):
    assert not at.exception
    return " ".join(block.value for block in at.main.markdown)


def test_the_curves_are_the_textbook_formulas():
    p = np.array([0.1, 0.3, 0.5, 0.85])
    assert curve(CRITERIA["gini"], p) == pytest.approx(2 * p * (1 - p))
    assert curve(CRITERIA["error"], p) == pytest.approx(1 - np.maximum(p, 1 - p))
    assert curve(CRITERIA["entropy_nats"], p) == pytest.approx(-p * np.log(p) - (1 - p) * np.log(1 - p))


def test_each_p_has_its_marks_and_its_arithmetic():
    scene = curves_scene()
    frame = scene.frame(30)
    line, *rings = frame.panels["chart"].content.shapes
    assert line["x0"] == 0.3
    assert [ring["yanchor"] for ring in rings] == pytest.approx([0.42, 0.8813, 0.3], abs=1e-4)
    assert all(result in words(frame) for result in ("= 0.42", "≈ 0.881", "= 0.3", "≈ 0.611"))
    assert "pure" in scene.frame(0).sentence and "pure" in scene.frame(100).sentence
    assert len(pack(scene)) < 400_000


@pytest.mark.parametrize("measure", MEASURES)
def test_the_decrease_is_drawn_from_the_chord_up_to_the_curve(measure):
    for frame in frames(chord_scene(CRITERIA[measure])):
        _, chord, drop, _ = frame.panels["chart"].content.traces
        p, (low, high) = drop["x"][0], drop["y"]
        assert low == pytest.approx(np.interp(p, chord["x"], chord["y"]), abs=1e-5)
        assert high == pytest.approx(curve(CRITERIA[measure], np.array(p)))


def test_error_ties_on_the_400_400_case_and_the_others_take_the_pure_child():
    splits = {name: [CountedSplit(CRITERIA[name], one) for one in EVEN_SPLITS] for name in MEASURES}
    assert [split.gain for split in splits["error"]] == [0.25, 0.25]
    assert [split.gain for split in splits["gini"]] == pytest.approx([1 / 8, 1 / 6])
    assert [preferred(splits[name]) for name in ("error", "gini", "entropy")] == [[0, 1], [1], [1]]
    assert "a tie" in shown(opened("error"))


@pytest.mark.parametrize("measure", MEASURES)
def test_children_like_their_parent_gain_exactly_nothing(measure):
    for scale in range(2, 12):
        split = CountedSplit(CRITERIA[measure], np.array([[1.0, 2, 4], [scale, 2 * scale, 4 * scale]]))
        assert split_formulas(split)[-1].result == "= 0"


@pytest.mark.parametrize("cost", range(2, 9))
def test_a_loss_matrix_only_rescales_and_weights_move_the_split(cost):
    case = CostlyClass.of(TWELVE_ROWS, cost)
    assert case.with_loss.gains == pytest.approx(case.plain.gains * (1 + cost) / 2)
    assert case.scale.value == pytest.approx((1 + cost) / 2)
    assert case.plain.best == case.with_loss.best != case.with_weights.best


def test_the_loss_scene_names_both_splits():
    sentence = loss_scene().frame(3).sentence
    assert "by 2.5" in sentence and "still “x ≤ 9.5”" in sentence and "to “x ≤ 3.5”" in sentence


def test_counts_may_be_parted_in_several_ways():
    assert read_counts("\n1, 2;3\n\n0\t0.5 6 \n").tolist() == [[1, 2, 3], [0, 0.5, 6]]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("2,5 4\n1 0,25", [[2.5, 4], [1, 0.25]]),
        ("2,5; 4", [[2.5, 4]]),
        ("2,5, 4,5", [[2.5, 4.5]]),
        ("2,5\n4,1", [[2, 5], [4, 1]]),
        ("2,5,4", [[2, 5, 4]]),
    ],
)
def test_a_comma_is_a_decimal_mark_when_something_else_parts_the_counts(text, counts):
    assert read_counts(text).tolist() == counts


def test_a_link_carries_typed_counts():
    assert "≈ 0.247" in shown(
        checked(page_app("impurity", tab="counts", counts="entropy", typed="2 3\n4 0\n3 2"))
    )


@pytest.mark.parametrize(
    ("text", "fault", "line"),
    [
        (" \n", Fault.NOTHING, 0),
        ("1 " * 1001, Fault.TOO_MANY, 0),
        ("1 2\n\n3", Fault.RAGGED, 3),
        ("1 2\n0 0", Fault.NO_ROWS, 2),
        *(
            (f"1 {word}", Fault.NOT_A_COUNT, 1)
            for word in ("-1", "nan", "1e400", "1.000", "1,000", "²", "<b>")
        ),
    ],
)
def test_bad_counts_are_refused_with_their_line(text, fault, line):
    with pytest.raises(BadCounts) as refusal:
        read_counts(text)
    assert (refusal.value.fault, refusal.value.line) == (fault, line)


def test_typed_counts_are_worked_out_for_any_number_of_classes():
    at = opened("counts")
    assert "≈ 0.405" in shown(at)  # the lecture's popcorn split
    assert f"≈ {math.log2(30):.3f}" in shown(at.text_area[0].set_value("1 " * 30).run())
    assert "child 3" in shown(at.text_area[0].set_value("2 3 0\n4 0 1\n3 2 9").run())
    assert "= 0" in shown(at.text_area[0].set_value("5\n3").run())
    at.text_area[0].set_value("3 four").run()
    assert "four" in at.warning[0].value and at.text_area[0].value == "3 four"


def test_an_unknown_tab_opens_the_first_and_no_other_runs():
    at = opened("<nonsense>")
    assert not at.exception and not at.text_area
    assert "seat_impurity" in at.session_state and "seat_loss" not in at.session_state
