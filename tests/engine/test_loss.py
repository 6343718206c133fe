from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from engine import Cart
from engine.evaluation.errors import path_errors
from engine.explain.working import impurity_term
from engine.impurity import GeneralisedGini, Gini
from engine.methods.cart import UnknownClasses
from engine.predictor import WrongClassCount
from pages.common.wording import stopping
from sample_data import read_sample

LOSS = ((0, 1, 4), (2, 0, 1), (6, 3, 0))


def test_generalised_gini_by_hand():
    counts = np.array([1.0, 2, 3])
    by_hand = Fraction((1 + 2) * 1 * 2 + (4 + 6) * 1 * 3 + (1 + 3) * 2 * 3, 36)
    assert impurity_term(GeneralisedGini(LOSS), counts).value == by_hand
    assert GeneralisedGini(LOSS).impurity(counts) == pytest.approx(by_hand)


def test_unit_losses_give_plain_gini():
    counts = np.random.default_rng(0).integers(0, 9, (3, 4, 5)).astype(float)
    assert GeneralisedGini((1 - np.eye(3)).tolist()).total(counts) == pytest.approx(Gini().total(counts))


def test_with_two_classes_a_loss_only_rescales_the_gains():
    frame = read_sample("popcorn").frame
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    plain, costly = (Cart(loss=loss).fit(X, y).candidates(0).gain for loss in (None, [[0, 5], [1, 0]]))
    assert costly.to_numpy() == pytest.approx(3 * plain.to_numpy())


def test_with_three_classes_it_moves_the_split():
    X, y = np.arange(6)[:, None], list("aabbcc")
    trees = (Cart(loss=loss).fit(X, y) for loss in (None, [[0, 1, 1], [1, 0, 9], [1, 9, 0]]))
    assert [tree.nodes[0].routing.split.threshold for tree in trees] == [1.5, 3.5]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("missed", "answer", "risk"), [(3, "A", 6), (5, "B", 8)])
def test_a_leaf_takes_the_cheapest_class(criterion, missed, answer, risk):
    tree = Cart(criterion=criterion, loss=[[0, 1], [missed, 0]]).fit(np.zeros((10, 1)), list("AAAAAAAABB"))
    assert tree.predict([[0]])[0] == answer
    assert tree.predict_proba([[0]])[0].tolist() == [0.8, 0.2]
    assert tree.pruning_path("loss").risks.tolist() == [risk]


def test_absent_and_unseen_classes_are_scored():
    tree = Cart(loss=LOSS).fit(np.arange(4)[:, None], pd.Categorical(list("aacc"), list("abc")))
    held_out = tree.data.like([[0], [3]], ["b", "new"])
    assert path_errors(tree.pruning_path("loss"), held_out, tree.loss)[0] == 2 + 6


@pytest.mark.parametrize(
    "loss", [[[0, 1]], [[0, 1], [1]], [[1, 1], [1, 0]], [[0, -1], [1, 0]], [[0, np.nan], [1, 0]], "high", 3]
)
def test_a_wrong_matrix_is_named(loss):
    with pytest.raises(ValueError, match="loss must"):
        Cart(loss=loss)


@pytest.mark.parametrize(
    ("settings", "refusal", "words"),
    [
        ({"loss": LOSS}, WrongClassCount, "has 3 and the target has 2"),
        ({"class_weight": {"z": 2}}, UnknownClasses, "name z"),
    ],
)
def test_settings_for_other_classes_are_refused_in_words(settings, refusal, words):
    with pytest.raises(refusal) as caught:
        Cart(**settings).fit([[0], [1]], ["a", "b"])
    assert words in stopping.phrase(caught.value)
