import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from engine.dataset import Dataset
from engine.practice.partition_exercise import SIDE
from engine.practice.questions import Mark
from engine.practice.sheet import ExerciseKind, Sheet, make_sheet
from engine.practice.tables import coarse
from pages.practice.cards import card_of
from pages.practice.wording import stories
from sample_data import read_sample


def drawn(kind, seeds=6, **options):
    sheets = (Sheet(seed, (kind,), **options) for seed in range(seeds))
    return [make_sheet(sheet, stories(), None)[0] for sheet in sheets]


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels.tolist()).values())


def gain(column, y):
    return entropy(y) - sum((column == level).mean() * entropy(y[column == level]) for level in set(column))


def answers(exercise):
    return [np.ravel(question.answer).item() for question in exercise.questions]


def test_the_gain_ratio_and_its_usual_mistakes():
    for item in drawn(ExerciseKind.GAIN_RATIO):
        data = item.exercise.record.rows.data
        column = data.values[item.exercise.scored.split.feature]
        gained, info = gain(column, data.y), entropy(column)
        assert answers(item.exercise) == pytest.approx([gained, info, gained / info])
        _gain, split_info, ratio = item.exercise.questions
        assert split_info.mark(f"{entropy(data.y):.4f}") is Mark.CLASSES_FOR_BRANCHES
        assert split_info.mark(f"{math.log2(len(set(column))):.4f}") is Mark.EQUAL_BRANCHES
        assert ratio.mark(f"{gained:.4f}") is Mark.GAIN_FOR_RATIO
        assert ratio.mark(f"{info / gained:.4f}") is Mark.RATIO_INVERTED
        assert ratio.mark(f"{gained / entropy(data.y):.4f}") is Mark.OVER_ENTROPY


def test_an_id3_tree_is_the_one_that_plain_arithmetic_grows():
    for item in drawn(ExerciseKind.ID3):
        data = item.exercise.tree.data
        gains = [gain(column, data.y) for column in data.values]
        root = np.argmax(gains)
        expected = [root, max(gains)]
        for row in item.exercise.rows:
            child = data.values[root] == row[root]
            second = np.argmax([gain(column[child], data.y[child]) for column in data.values])
            leaf = child & (data.values[second] == row[second])
            expected += [second, np.bincount(data.y[leaf]).argmax()]
            assert row.tolist() not in data.values.T.tolist()
        assert answers(item.exercise) == pytest.approx(expected)
        assert item.exercise.tree.predictions[item.exercise.leaves].tolist() == expected[3::2]


@pytest.mark.parametrize("measure", ["gini", "entropy"])
def test_a_cart_tree_is_scikit_learns(measure):
    for item in drawn(ExerciseKind.CART, measure=measure):
        data, rows = item.exercise.tree.data, np.array(item.exercise.rows)
        fitted = DecisionTreeClassifier(criterion=measure, max_depth=2).fit(data.values.T, data.y)
        tree, paths = fitted.tree_, fitted.decision_path(rows).tolil().rows
        children = [path[1] for path in paths]
        assert children[0] != children[1]
        expected = [tree.feature[0], tree.n_node_samples[children] @ tree.impurity[children] / len(data)]
        for child, label in zip(children, fitted.predict(rows), strict=True):
            expected += [tree.feature[child], label]
        assert answers(item.exercise) == pytest.approx(expected)


def test_no_question_on_a_whole_tree_names_a_split():
    for item in drawn(ExerciseKind.ID3, 2) + drawn(ExerciseKind.CART, 2):
        card, names = card_of(item, "y"), [feature.name for feature in item.exercise.tree.data.features]
        assert not any(name in ask.label or name in card.statement for name in names for ask in card.asks)
        assert [card.asks[at].options for at in (0, 2, 4)] == [names] * 3


def test_the_tennis_table_gives_quinlans_tree():
    frame = read_sample("tennis").frame
    table = Dataset.of(frame.iloc[:, -5:-1], frame.iloc[:, -1], False)
    [item] = make_sheet(Sheet(1, (ExerciseKind.ID3,), own_table=True), stories(), table)
    assert item.story is None and item.exercise.tree.n_leaves == 5
    assert item.exercise.questions[1].mark("0.247") is Mark.RIGHT


def test_only_one_partition_is_the_trees_and_each_other_is_diagnosed():
    centres = np.mgrid[0.5:SIDE, 0.5:SIDE].reshape(2, -1)
    marks = set()
    for item in drawn(ExerciseKind.PARTITION, 30):
        exercise, [question] = item.exercise, item.exercise.questions
        pictures = [tuple(option.answers(centres)) for option in exercise.options]
        assert len(set(pictures)) == 4 and all(len(set(picture)) == 4 for picture in pictures)
        assert question.answer == [pictures.index(tuple(exercise.tree.answers(centres)))]
        marks.update(question.marks)
    assert marks == {Mark.RIGHT, Mark.SIDES_SWAPPED, Mark.CUT_ACROSS, Mark.FEATURES_SWAPPED}


def test_a_number_with_many_values_is_shown_by_its_ranges():
    frame = pd.DataFrame({"age": [1, 2, 3, 40, 50, 60], "class": [1, 2, 3] * 2, "t": [-4, -3, -2, 1, 2, 3]})
    data = coarse(Dataset.of(frame, list("aabbab"), False))
    levels = [("1–3", "40–60"), ("1", "2", "3"), ("-4 … -2", "1–3")]
    assert [feature.levels for feature in data.features] == levels
    assert data.values[0].tolist() == [0, 0, 0, 1, 1, 1]
