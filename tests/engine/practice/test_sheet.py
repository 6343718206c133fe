import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from engine.dataset import Dataset
from engine.evaluation.metrics import Statistic
from engine.measures import Measure
from engine.practice import exercises
from engine.practice.questions import ChoiceQuestion, Mark
from engine.practice.sheet import SHEET_MEASURES, ExerciseKind, Sheet, make_sheet
from pages.common.locale import language
from pages.practice.cards import card_of, right_answer_text
from pages.practice.sheet_link import read_sheet, write_sheet
from pages.practice.wording import stories
from sample_data import SAMPLES, read_sample


def dataset(frame):
    y = frame.iloc[:, -1]
    return Dataset.of(frame.iloc[:, :-1], y, y.dtype.kind in "if")


POPCORN = dataset(read_sample("popcorn").frame)
FORMULAS = {
    "gini": lambda ps: 1 - sum(p * p for p in ps),
    "entropy": lambda ps: -sum(p * math.log2(p) for p in ps),
    "entropy_nats": lambda ps: -sum(p * math.log(p) for p in ps),
    "error": lambda ps: 1 - max(ps),
}
AWKWARD = {
    "constant": {"x": [1, 2, 3], "y": [3.3] * 3},
    "one row": {"x": [1], "y": ["a"]},
    "no split": {"x": [1, 1], "y": ["a", "b"]},
    "all gaps": {"x": [np.nan] * 19 + [1], "y": list("ab") * 10},
    "many classes": {"x": range(100), "y": [f"c{n}" for n in range(100)]},
    "markup": {"<s>x": range(8), "$&": list("pqpqrrpq"), "y": ["<18", "<i>", "<i>", "<18"] * 2},
}


def drawn(kind, seeds=12, **options):
    return [
        make_sheet(Sheet(seed, (kind,), **options), stories(), POPCORN)[0].exercise for seed in range(seeds)
    ]


def impurity(labels, measure):
    return FORMULAS[measure]([n / len(labels) for n in Counter(labels.tolist()).values()])


def sides(record, split):
    left = split.branches(record.rows.values(split.feature)) == 0
    return record.rows.y[left], record.rows.y[~left]


def weighted(record, split, measure):
    return sum(len(y) * impurity(y, measure) for y in sides(record, split)) / len(record.rows)


@pytest.mark.parametrize("measure", SHEET_MEASURES[1:])
def test_impurities_and_gains_follow_the_textbook_formulas(measure):
    for exercise in drawn(ExerciseKind.IMPURITY, measure=measure):
        assert exercise.questions[0].answer == pytest.approx(impurity(exercise.record.rows.y, measure))
    for exercise in drawn(ExerciseKind.SPLIT, 6, measure=measure):
        after = weighted(exercise.record, exercise.scored.split, measure)
        gain = impurity(exercise.record.rows.y, measure) - after
        assert exercise.questions[0].answer == pytest.approx(
            gain if exercise.measure is Measure.GAIN else after
        )


def test_the_usual_mistakes_with_a_split_are_named():
    for exercise in drawn(ExerciseKind.SPLIT, measure="entropy"):
        record, split, question = exercise.record, exercise.scored.split, exercise.questions[0]
        before, after = impurity(record.rows.y, "entropy"), weighted(record, split, "entropy")
        plain = np.mean([impurity(y, "entropy") for y in sides(record, split)])
        if exercise.measure is Measure.GAIN:
            wrong = {Mark.UNWEIGHTED: before - plain, Mark.IMPURITY_FOR_GAIN: after}
        else:
            wrong = {Mark.UNWEIGHTED: plain, Mark.GAIN_FOR_IMPURITY: before - after}
        wrong |= {Mark.LOG_E: question.answer * math.log(2), Mark.LOG_10: question.answer * math.log10(2)}
        assert {mark: question.mark(f"{value:.4f}") for mark, value in wrong.items()} == {m: m for m in wrong}


def test_every_tied_root_is_right_and_the_worst_is_diagnosed():
    ties = 0
    for exercise in drawn(ExerciseKind.ROOT, 40, measure="gini"):
        scores = np.array([weighted(exercise.record, scored.split, "gini") for scored in exercise.options])
        which, score = exercise.questions
        assert which.answer == np.flatnonzero(np.isclose(scores, scores.min())).tolist()
        assert which.mark(str(scores.argmax())) is Mark.HIGHEST_FOR_LOWEST
        assert score.answer == pytest.approx(exercise.record.table()["weighted_impurity"].min())
        ties += len(which.answer) > 1
    assert ties


def test_thresholds_and_regression_cuts():
    for exercise in drawn(ExerciseKind.THRESHOLDS):
        values = sorted(set(exercise.record.rows.values(exercise.feature)))
        assert list(exercise.questions[0].answer) == [(a + b) / 2 for a, b in pairwise(values)]
        assert exercise.questions[0].mark(" ".join(map(str, values))) is Mark.VALUES_FOR_MIDPOINTS
    for exercise in drawn(ExerciseKind.REGRESSION):
        y = exercise.record.rows.y
        best = min(n * y[:n].var() + (len(y) - n) * y[n:].var() for n in range(1, len(y)))
        assert exercise.questions[1].answer == pytest.approx(best)


def test_predictions_and_prunings_are_the_trees_own():
    for exercise in drawn(ExerciseKind.PREDICTION):
        shares = exercise.tree.estimate(exercise.row[:, None])[0]
        assert (exercise.questions[0].answer, exercise.questions[1].answer) == ([shares.argmax()], shares[0])
    for exercise in drawn(ExerciseKind.PRUNING):
        which, alpha = exercise.questions
        assert alpha.answer == pytest.approx(exercise.path.alphas[1]) and alpha.answer > 0
        assert all(exercise.path.cut_at[exercise.links[option].node] == 1 for option in which.answer)


def test_a_matrix_read_along_the_wrong_axis_is_diagnosed():
    found = drawn(ExerciseKind.MATRIX)
    assert {exercise.truth_in_rows for exercise in found} == {True, False}
    for exercise in found:
        truth, predicted = np.divmod(np.repeat(range(4), exercise.confusion.cells.ravel()), 2)
        label = exercise.positive if Statistic.SENSITIVITY in exercise.asked else 1 - exercise.positive
        right, swapped = (
            metrics.recall_score(*p, pos_label=label) for p in [(truth, predicted), (predicted, truth)]
        )
        assert exercise.questions[0].mark(f"{right:.3f}") is Mark.RIGHT
        assert exercise.questions[0].mark(f"{swapped:.3f}") is Mark.AXES_SWAPPED


def questions(sheet):
    return [item.exercise.questions for item in make_sheet(sheet, stories(), POPCORN)]


def test_a_seed_gives_the_same_exercises_in_any_language_and_company():
    english = questions(Sheet(7))
    token = language.set("es")
    spanish = questions(Sheet(7))
    language.reset(token)
    assert english == spanish != questions(Sheet(8))
    assert questions(Sheet(7, (ExerciseKind.ROOT,), each=2))[0] == english[3]


@pytest.mark.parametrize("name", [*SAMPLES, *AWKWARD])
def test_any_table_gives_a_sheet_whose_key_is_marked_right(name):
    table = dataset(read_sample(name).frame if name in SAMPLES else pd.DataFrame(AWKWARD[name]))
    sheet = Sheet(3, each=2, own_table=True)
    items = make_sheet(sheet, stories(), table)
    assert len(items) == 2 * len(ExerciseKind)
    assert name not in SAMPLES or any(item.story is None for item in items)
    for item in items:
        for question, ask in zip(item.exercise.questions, card_of(item, "y").asks, strict=True):
            reply = (
                str(question.answer[0])
                if isinstance(question, ChoiceQuestion)
                else right_answer_text(question, ask)
            )
            assert question.mark(reply) is Mark.RIGHT


def test_the_popcorn_root_is_the_lectures():
    (item,) = make_sheet(Sheet(1, (ExerciseKind.ROOT,), measure="gini", own_table=True), stories(), POPCORN)
    assert isinstance(item.exercise, exercises.RootChoice)
    assert item.exercise.questions[1].mark("0.214") is Mark.RIGHT


def test_every_card_says_which_logarithm_it_uses():
    for item in make_sheet(Sheet(each=3), stories(), POPCORN):
        assert "logarithm" in card_of(item, "y").convention


def test_a_sheet_survives_its_link_and_a_damaged_part_is_named():
    sheet = Sheet(42, (ExerciseKind.SPLIT, ExerciseKind.MATRIX), 3, "entropy_nats", True)
    query = write_sheet(sheet)
    assert read_sheet(query) == (sheet, [])
    damaged = query | {"sheet_each": "99", "sheet_measure": "x"}
    assert read_sheet(damaged) == (replace(sheet, each=1, measure="mixed"), ["sheet_each", "sheet_measure"])
