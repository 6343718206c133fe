import numpy as np
import pandas as pd
import pytest

from engine import Hunt
from engine.dataset import Dataset
from engine.methods.hunt import NoAttributeLeft, NoRows, NotItsTurn, OneClass, UnknownFeatures
from engine.splits import Grouping, Intervals, Threshold
from sample_data import read_sample


@pytest.fixture
def loan():
    frame = read_sample("loan").frame
    return frame[["home_owner", "marital_status", "annual_income"]], frame["defaulted"]


def splits(tree):
    return [node.routing.split for node in tree.nodes if node.routing]


def test_the_defaults_draw_the_textbook_tree(loan):
    tree = Hunt().fit(*loan)
    assert splits(tree) == [Grouping(0, ((0,), (1,))), Grouping(1, ((0, 2), (1,))), Threshold(2, 77.5)]
    assert [node.stop for node in tree.nodes if node.stop] == [OneClass()] * 4


def test_the_record_says_whose_turn_it_is(loan):
    tree = Hunt().fit(*loan)
    search_result = tree.record(3).search_result  # single or divorced: marital status could split again
    assert [winner.feature for winner in search_result.winners] == [2]
    assert search_result.excluded == {1: NotItsTurn("annual_income")}


def test_the_order_is_followed_and_starts_again():
    rng = np.random.default_rng(0)
    X, y = pd.DataFrame(rng.random((60, 3)), columns=list("abc")), rng.integers(2, size=60)
    tree = Hunt(order=["c", "a"]).fit(X, y)
    assert tree.depth > 3
    for node in np.flatnonzero(~tree.is_leaf):
        assert tree.nodes[node].routing.split.feature == (2, 0, 1)[tree.depths[node] % 3]
    assert (tree.predict(X) == y).all()


def test_the_turn_passes_on_from_an_imposed_split(loan):
    tree = Hunt().learn(Dataset.of(*loan, False), {(): Grouping(1, ((0, 2), (1,)))})
    assert [split.feature for split in splits(tree)][:2] == [1, 2]


def test_no_rows_and_no_attribute_left():
    X = pd.DataFrame({"x": pd.Categorical(list("aabb"), list("abc"))})
    tree = Hunt(multiway=True).fit(X, list("ABBB"))
    assert [node.stop for node in tree.nodes][1:] == [NoAttributeLeft(), OneClass(), NoRows()]
    assert list(tree.predict(pd.DataFrame({"x": ["c"]}))) == ["B"]


def test_a_missing_value_has_a_branch_of_its_own():
    X, y = pd.DataFrame({"x": [1, 2, np.nan]}), list("ABC")
    assert splits(Hunt(multiway=True).fit(X, y)) == [Intervals(0, (1.5,), missing_branch=2)]
    assert list(Hunt().fit(X, y).predict(X)) == y


def test_a_wrong_order_is_refused(loan):
    with pytest.raises(UnknownFeatures, match="age"):
        Hunt(order=("age",)).fit(*loan)
    with pytest.raises(ValueError, match="each once"):
        Hunt(order=("a", "a"))
    assert hash(Hunt(order=["a"])) == hash(Hunt(order=("a",)))
