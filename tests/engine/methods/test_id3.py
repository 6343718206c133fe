import numpy as np
import pandas as pd
import pytest

from engine import ID3, Hunt
from engine.measures import Measure
from engine.methods.classifier import NoGain
from engine.methods.id3 import NumericColumns
from engine.methods.multiway import bin_cuts
from engine.node import DepthLimit, Empty
from engine.splits import Grouping, Intervals
from sample_data import read_sample


def tennis(name):
    frame = read_sample(name).frame
    return frame[["outlook", "temperature", "humidity", "wind"]], frame.iloc[:, -1]


def test_play_tennis():
    tree = ID3().fit(*tennis("tennis"))
    gains = [best_split.measures[Measure.GAIN] for best_split in tree.record(0).search_result.best_splits]
    assert gains == pytest.approx([0.247, 0.029, 0.152, 0.048], abs=5e-4)
    assert (tree.n_leaves, tree.depth) == (5, 2)


def test_a_missing_value_is_a_level_and_an_absent_level_an_empty_branch():
    X = pd.DataFrame({"x": pd.Categorical(["a", "a", None], ["a", "b"])})
    tree = ID3().fit(X, list("AAB"))
    assert tree.nodes[0].routing.split == Grouping(0, ((0,), (1,), ()), missing_branch=2)
    assert tree.nodes[2].stop == Empty()
    assert list(tree.predict(pd.DataFrame({"x": ["b", None, "unseen"]}))) == list("ABA")


def test_it_stops_without_gain():
    xor = pd.DataFrame({"a": list("0011"), "b": list("0101")})
    assert ID3().fit(xor, list("ABBA")).nodes[0].stop == NoGain()


def test_numeric_columns_are_named():
    with pytest.raises(NumericColumns) as refusal:
        ID3().fit(*tennis("tennis_numeric"))
    assert refusal.value.names == ("temperature", "humidity")


def test_bins_predict_from_raw_numbers():
    tree = ID3(bins=3).fit(pd.DataFrame({"x": [1, 2, 3, 4, 5, 6, np.nan]}), list("AABBCCD"))
    assert tree.nodes[0].routing.split == Intervals(0, (2.5, 4.5), missing_branch=3)
    assert list(tree.predict(pd.DataFrame({"x": [-9, 2.5, 2.6, 99, np.nan]}))) == list("AABCD")
    assert (tree.condition(2).low, tree.condition(2).high) == (2.5, 4.5)
    assert tree.condition(4).only_missing
    assert tree.candidates(0)["chosen"].tolist() == [True]


@pytest.mark.parametrize(
    ("values", "cuts"),
    [([1, 1, 1, 1, 1, 2], (1.5,)), ([7, 7], ()), ([np.nan], ()), ([0] * 9 + [1, 2, 3], (0.5,))],
)
def test_equal_values_share_a_bin(values, cuts):
    assert bin_cuts(0, np.array(values, dtype=float), 3) == cuts


@pytest.mark.parametrize("method", [ID3(max_depth=1), Hunt(multiway=True, max_depth=1)])
def test_a_maximum_depth(method):
    frame = read_sample("tennis").frame.iloc[:, -5:]
    tree = method.fit(frame.iloc[:, :-1], frame.iloc[:, -1])
    assert (tree.depth, tree.n_leaves) == (1, 3)
    assert [node.stop for node in tree.nodes].count(DepthLimit(1)) == 2
