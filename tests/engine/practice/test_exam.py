import math
from collections import Counter
from contextvars import copy_context
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from engine import jobs
from engine.dataset import Dataset
from engine.practice import exam as refusals
from engine.practice.exam import MOST_VARIANTS, Exam, make_exam
from engine.practice.margins import margin, numbers_of
from engine.practice.questions import ChoiceQuestion
from engine.practice.sheet import ExerciseKind, Sheet, make_sheet
from pages.common.documents.blocks import Table
from pages.common.locale import language
from pages.practice.cards import card_of
from pages.practice.wording import stories
from sample_data import read_sample

N = 12
ROOT, SPLIT, IMPURITY = ExerciseKind.ROOT, ExerciseKind.SPLIT, ExerciseKind.IMPURITY


def sample(name):
    frame = read_sample(name).frame
    y = frame.iloc[:, -1]
    return Dataset.of(frame.iloc[:, :-1], y, y.dtype.kind in "if")


def messy():
    """Gaps, a category of many levels, and a rare class."""
    random = np.random.RandomState(0)
    frame = pd.DataFrame({"age": random.randint(18, 80, 400).astype(float)})
    frame["town"] = random.choice([f"town {n}" for n in range(8)], 400)
    frame["owner"], frame["cars"] = random.choice(["no", "yes"], 400), random.randint(3, size=400)
    y = np.where(frame["age"] + random.normal(0, 20, 400) > 75, "rare", "usual")
    frame.loc[::7, "age"] = np.nan
    return frame, y


@cache
def pool(kind, n=N, seed="7", measure="mixed"):
    return make_exam(Exam(seed, n, (kind,), measure), stories()).pools[kind]


def questions(items):
    return [item.exercise.questions for item in items]


def assert_fair(items):
    for part in zip(*questions(items), strict=True):
        if isinstance(part[0], ChoiceQuestion):
            [options] = {len(question.marks) for question in part}
            rights = Counter(tuple(question.answer) for question in part)
            assert all(len(right) == 1 for right in rights)
            assert max(rights.values()) <= math.ceil(len(items) / options) + 2
            continue
        for numbers in zip(*map(numbers_of, part), strict=True):
            margins = [margin(number) for number in numbers]
            for number, found in zip(numbers, margins, strict=True):
                assert found.accepts(round(number.answer, 3)) and abs(number.answer) >= 0.01
                assert f"{number.answer:.4f}"[-1] != "5"
                assert not any(found.accepts(round(value, 3)) for _mark, value in number.mistakes)
                assert sum(other.accepts(found.value) for other in margins) <= math.ceil(len(items) / 6)


@pytest.mark.parametrize("kind", ExerciseKind)
def test_a_pool_is_fair_and_its_variants_differ_and_are_alike(kind):
    assert_fair(pool(kind))
    cards = [card_of(item, "y") for item in pool(kind)]
    assert len({(card.convention, *(len(ask.options) for ask in card.asks)) for card in cards}) == 1
    tables = [card.given[0].rows for card in cards if isinstance(card.given[0], Table)]
    assert len({len(rows) for rows in tables}) <= 1
    assert len({tuple(sorted(tuple(sorted(row.texts())) for row in rows)) for rows in tables}) == len(tables)


@pytest.mark.parametrize("kind", [IMPURITY, ExerciseKind.VOTE, ExerciseKind.PARTITION])
def test_a_large_pool_is_fair(kind):
    assert_fair(pool(kind, 100))


@pytest.mark.parametrize("kind", [IMPURITY, SPLIT, ROOT])
def test_the_error_has_enough_different_answers(kind):
    assert_fair(pool(kind, measure="error"))


def test_a_seed_repeats_its_variants_in_any_language_number_and_company():
    context = copy_context()
    context.run(language.set, "es")
    spanish = make_exam(Exam(" 7 ", 3, (ExerciseKind.ID3, ROOT, SPLIT)), context.run(stories))
    assert all(questions(items) == questions(pool(kind)[:3]) for kind, items in spanish.pools.items())
    assert [item.kind for item in spanish.papers[2]] == [ExerciseKind.ID3, ROOT, SPLIT]
    assert questions(pool(SPLIT, 3, "8")) != questions(pool(SPLIT)[:3])


def test_the_sheet_with_the_seeds_number_has_other_exercises():
    sheet = make_sheet(Sheet(7, (ExerciseKind.REGRESSION,), 5), stories(), None)
    assert not set(questions(sheet)) & set(questions(pool(ExerciseKind.REGRESSION)))


def test_the_right_root_leads_by_plain_arithmetic():
    def gini(y):
        return len(y) * 2 * y.mean() * (1 - y.mean())

    for item in pool(ROOT):
        data, (which, score) = item.exercise.record.rows.data, item.exercise.questions
        lefts = [each.split.branches(data.values[each.split.feature]) == 0 for each in item.exercise.options]
        scores = [(gini(data.y[left]) + gini(data.y[~left])) / len(data) for left in lefts]
        assert (which.answer, score.answer) == ([np.argmin(scores)], pytest.approx(min(scores)))
        assert sorted(scores)[1] - min(scores) > 0.009


def test_the_weakest_link_by_plain_arithmetic():
    for item in pool(ExerciseKind.PRUNING):
        tree, (which, alpha) = item.exercise.path.tree, item.exercise.questions
        errors = np.array([node.class_counts.min() for node in tree.nodes])
        below = [
            [t for t in np.flatnonzero(tree.is_leaf) if n in tree.lineage(t)] for n in range(len(errors))
        ]
        nodes = [link.node for link in item.exercise.links]
        g = [(errors[n] - errors[below[n]].sum()) / (len(below[n]) - 1) for n in nodes]
        assert (which.answer, alpha.answer) == ([np.argmin(g)], pytest.approx(min(g)))


def test_excerpts_are_complete_rows_of_the_table():
    frame, y = messy()
    kinds = (
        IMPURITY,
        ROOT,
        ExerciseKind.GAIN_RATIO,
        ExerciseKind.ID3,
        ExerciseKind.PREDICTION,
        ExerciseKind.BOOSTING,
    )
    made = make_exam(Exam("own", 8, kinds), stories(), Dataset.of(frame, y, False))
    assert made.invented == (ExerciseKind.BOOSTING,)
    for items in made.pools.values():
        assert_fair(items)
    texts = frame.assign(y=y).dropna(subset="age").astype({"age": int}).astype(str)
    texts = pd.concat([texts, frame.assign(y=y).astype(str)])
    for item in made.pools[ROOT]:
        [table] = card_of(item, "y").given
        rows = set(map(tuple, texts[list(table.head)].to_numpy()))
        assert all(tuple(row.texts()) in rows and "nan" not in row.texts() for row in table.rows)


def test_a_small_table_says_how_many_variants_it_gives():
    exam, popcorn = Exam("own", 50, (IMPURITY, ExerciseKind.VOTE)), sample("popcorn")
    with pytest.raises(refusals.TooFewVariants) as refused:
        make_exam(exam, stories(), popcorn)
    [(kind, given)] = refused.value.given.items()
    assert kind is IMPURITY
    assert len(make_exam(replace(exam, variants=given), stories(), popcorn).papers) == given


def test_a_table_that_no_kind_can_use_is_refused():
    with pytest.raises(refusals.TableUnused):
        make_exam(Exam("own", 1, (ExerciseKind.REGRESSION,)), stories(), sample("popcorn"))


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"seed": " "}, "NoSeed"),
        ({"kinds": ()}, "NoKinds"),
        ({"variants": 0}, "VariantsOutOfRange"),
        ({"variants": MOST_VARIANTS + 1}, "VariantsOutOfRange"),
    ],
)
def test_what_cannot_be_set_is_refused(fields, refusal):
    with pytest.raises(getattr(refusals, refusal)):
        replace(Exam("secret", 1), **fields)


def test_progress_rises_to_the_whole():
    shares, context = [], copy_context()
    context.run(jobs.progress.set, shares.append)
    context.run(make_exam, Exam("secret", 5, (IMPURITY, ExerciseKind.VOTE)), stories())
    assert shares == sorted(shares) and shares[-1] == 1 and len(shares) > 2
