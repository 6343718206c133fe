"""Every printed line is worked out again from its own text, as a student with a calculator would."""

import math
import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.explain.methods import shown_measures
from engine.explain.replay import Stage
from engine.splits import Threshold
from pages.common.methods import narrator_of
from pages.common.wording.splits import split_text
from pages.exports.solution import solution_text
from tests.pages.lessons import typed

NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?"
LOSS = ((0, 1, 2), (3, 0, 1), (1, 5, 0))
CLASSIFIERS = [
    ("cart", {}),
    ("cart", {"criterion": "entropy", "class_weight": "balanced"}),
    ("cart", {"criterion": "error", "min_samples_leaf": 2}),
    ("cart", {"loss": LOSS, "max_leaf_nodes": 3}),
    ("cart", {"significance": 0.5}),
    ("rpart", {"minsplit": 2, "prior": (0.2, 0.3, 0.5), "loss": LOSS}),
    ("rpart", {"minsplit": 4, "split": "information", "usesurrogate": 0}),
    ("hunt", {"multiway": True}),
    ("id3", {"bins": 3}),
    ("c45", {"min_cases": 1}),
    ("c45", {"multiway": False}),
    ("c50", {"loss": LOSS}),
]
TARGETS = [(0, 1), (-40, 0.37), (0, 1e-9), (1e9, 0.1), (0, 12345.6)]  # offset and step


def calculate(text):
    for written, python in {"×": "*", "²": "**2", "log₂": "log2"}.items():
        text = text.replace(written, python)
    exact = re.sub(rf"(?<!log)(?<!\*\*){NUMBER}", r"Fraction('\g<0>')", text)
    return eval(exact, {"Fraction": Fraction, "log2": math.log2, "ln": math.log})


def check_line(formula):
    line = replace(formula, label="").plain().replace("−", "-")
    arithmetic, *steps, sign, shown = re.split(r" ([=≈]) ", line)
    if not arithmetic or "…" in arithmetic:
        return
    value, result = calculate(arithmetic), Fraction(shown)
    assert all(math.isclose(calculate(step), value, rel_tol=1e-13) for step in steps[1::2]), line
    if sign == "=":
        assert value == result or (isinstance(value, float) and abs(value - result) < 1e-13), line
    elif result:
        last_digit = (
            1e-3 if 0.01 <= abs(float(result)) < 1e15 else 10 ** (math.floor(math.log10(abs(result))) - 2)
        )
        # A true value that ends in a half may be missed from either side.
        assert abs(value - result) <= max(0.65 * last_digit, 1e-14 * abs(result)), line
    else:
        assert abs(value) < 1e-3, line


def check_step(replay, step):
    telling = narrator_of(replay).tell(step)
    for formula in telling.formulas:
        check_line(formula)
        if stated := re.search(rf"\. {re.escape(formula.label)}: (\S+)\.$", telling.sentence):
            assert stated[1] == formula.result[2:].replace("−", "-"), (telling.sentence, formula.plain())
    if step.stage is Stage.COMPARISON:
        lines, measure = telling.table.lines, shown_measures(replay.tree.grower)[-1]
        star = next(line for line in lines if line.leads)
        assert star.split == split_text(replay.tree.data, replay.tree.nodes[step.node].routing.split)
        scores = [float(line.scores[-1]) for line in lines if not line.remark]
        assert float(star.scores[-1]) == (min if measure.lower_is_better else max)(scores), telling.table
    if step.stage is Stage.LEAF and telling.table:
        assert not any(line.leads for line in telling.table.lines)


def features(rng, n):
    missing = [""] * rng.randrange(3)
    return {
        "x": [0, *rng.choices([1, 2, 2.5, 7, -3, 0.1234, *missing], k=n - 1)],
        "c": rng.choices(["a", "b", "c", "d", *missing], k=n),
        "k": rng.choices([1, 2][: rng.randint(1, 2)], k=n),
    }


def check_results(results):
    for number in range(len(results.replay)):
        check_step(results.replay, results.replay[number])


@pytest.mark.parametrize(("method", "settings"), CLASSIFIERS)
def test_the_working_for_classes_can_be_checked_by_hand(method, settings, seed=0):
    rng = random.Random(f"{method}{settings}{seed}")
    n = rng.randint(6, 14)
    classes = [*"ABC", *rng.choices("AABC", k=n - 3)]
    check_results(typed(method, None, settings.items(), **features(rng, n), y=classes))


@pytest.mark.parametrize(("offset", "step"), TARGETS)
@pytest.mark.parametrize(("method", "settings"), [("cart", {}), ("rpart", {"minsplit": 2})])
def test_the_working_for_numbers_can_be_checked_by_hand(method, settings, offset, step, seed=0):
    rng = random.Random(f"{method}{offset}{step}{seed}")
    targets = [f"{offset + step * rng.randint(-9, 9):.12g}" for _ in range(7)]
    check_results(typed(method, "regression", settings.items(), **features(rng, 7), y=targets))


def solution(results, *imposed):
    return "\n".join(solution_text(results.but(results.lesson.with_imposed(imposed))))


def test_a_midpoint_is_written_with_the_digits_of_its_threshold():
    assert "(0.1234 + 0.1236)/2 = 0.1235" in solution(typed(x=[0.1234, 0.1236, 1], y="ABB"))


def test_a_row_that_rpart_sends_nowhere_is_said_to_stay():
    text = solution(typed("rpart", None, [("minsplit", 2)], x=[1, 2, 3, 4, ""], k=[1] * 5, y="AABBA"))
    assert "With no value here: 1 row. Such a row goes no further" in text


def test_parts_of_rows_are_counted_as_parts():
    columns = {"a": [*"pppqq", ""], "b": "uvvuuu", "y": "ABBCCA"}
    text = solution(typed("c45", None, [("min_cases", 1)], **columns), ((), Threshold(0, 0.5)))
    assert "1.6 rows to the left and 2 rows to the right" in text


def test_a_split_imposed_on_a_pure_node_is_not_credited_to_the_method():
    text = solution(typed(x=[1, 2, 3], y="AAB"), ((0,), Threshold(0, 1.5)))
    assert "The method itself would make this node a leaf." in text
    assert "still differ" not in text
    assert "would have taken" not in text


def test_no_gain_in_error_does_not_mean_that_the_children_are_alike():
    text = solution(typed(settings=[("criterion", "error")], x=[1, 2, 3], y="ABA"))
    assert "This split does not lower the impurity: the decrease is 0." in text
