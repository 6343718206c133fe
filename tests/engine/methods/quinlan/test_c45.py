import math

import numpy as np
import pandas as pd
import pytest

from engine import C45, C50, ID3, Cart, Hunt
from engine.dataset import Dataset
from engine.explain.methods import shown_measures, split_working
from engine.methods.classifier import ClassesOnly
from engine.methods.quinlan.error_based import Collapsed
from engine.methods.quinlan.gain_ratio import (
    GAIN_RATIO,
    PENALTY,
    SPLIT_INFO,
    BelowAverage,
    NoAverage,
    NoGainAfterPenalty,
)
from engine.methods.quinlan.pessimistic import estimated_errors, leaf_working
from engine.pruning.decisions import Outcome, own_pruning
from engine.splits import Grouping, Threshold
from pages.common.locale import language
from pages.common.wording.phrases import name, phrase
from sample_data import read_sample


def tennis():
    frame = read_sample("tennis_numeric").frame
    return frame[["outlook", "temperature", "humidity", "wind"]], frame.iloc[:, -1]


def noisy(seed, n=120):
    """Numbers and levels, with missing values, and a class that they only partly explain."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.random(n).round(2), "b": rng.integers(6, size=n)})
    X["c"], X["d"] = rng.choice(list("pqrst"), n), rng.choice(list("xy"), n)
    y = (X["a"] > 0.5).astype(int) + (X["c"].isin(["p", "q"]) ^ (rng.random(n) < 0.3))
    return X.mask(rng.random(X.shape) < 0.08), y


def test_numeric_play_tennis():
    tree = C45().fit(*tennis())
    splits = [node.routing.split for node in tree.nodes if node.routing]
    assert (splits[0].feature, tree.n_leaves) == (0, 5)
    assert Threshold(2, 75) in splits  # the midpoint is 77.5, and 75 occurs on another day
    search_result = tree.record(0).search_result
    assert search_result.winners[0].measures[GAIN_RATIO] == pytest.approx(0.156, abs=5e-4)
    kinds = {feature: type(reason) for feature, reason in search_result.excluded.items()}
    assert kinds == {1: NoGainAfterPenalty, 2: NoGainAfterPenalty, 3: BelowAverage}
    assert search_result.excluded[2].penalty == pytest.approx(math.log2(7) / 14)


def test_a_missing_value_goes_down_every_branch():
    X = pd.DataFrame({"x": [1, 2, 3, 8, 9, np.nan]})
    tree = C45(pruned=False).fit(X, list("AAABBA"))
    assert [node.n for node in tree.nodes] == pytest.approx([6, 3.6, 2.4])
    assert tree.predict_proba(X)[-1] == pytest.approx([4 / 6, 2 / 6])
    split_info = -sum(share * math.log2(share) for share in (3 / 6, 2 / 6, 1 / 6))
    assert tree.record(0).search_result.winners[0].measures[SPLIT_INFO] == pytest.approx(split_info)


def test_a_split_that_corrects_nothing_goes_even_unpruned():
    tree = C45(pruned=False).fit(pd.DataFrame({"x": list("aaaabbbb")}), list("AAAAAAAB"))
    assert (tree.grown.n_leaves, tree.nodes[0].stop) == (2, Collapsed())


def test_many_levels_make_no_average():
    X, y = pd.DataFrame({"many": list("aabbcc"), "flat": 1.0}), list("AABBCC")
    assert C45().fit(X, y).nodes[0].stop == NoAverage()
    assert C45().fit(X[["many"]], y).n_leaves == 3


def test_binary_splits_set_one_level_apart():
    tree = C45(multiway=False).fit(pd.DataFrame({"x": list("abc") * 5}), list("ABA") * 5)
    assert tree.nodes[0].routing.split.groups == ((1,), (0, 2))


@pytest.mark.parametrize(
    ("n", "wrong", "errors"), [(6, 0, 1.238), (1, 0, 0.75), (16, 1, 2.476), (6, 0.5, 1.771), (1.4, 1, 1.4)]
)
def test_estimated_errors(n, wrong, errors):
    assert estimated_errors(n, wrong, 0.25) == pytest.approx(errors, abs=1e-3)
    assert leaf_working(n, wrong, 0.25)[-1].value == pytest.approx(errors, abs=1e-3)


@pytest.mark.parametrize("method", [C45(), C45(multiway=False), C50(), C50(subset=False)])
def test_the_working_gives_the_scores(method):
    tree = method.fit(*noisy(0)).grown
    for node in np.flatnonzero(~tree.is_leaf)[:6]:
        record = tree.record(node)
        assert record.search_result.winners[0].split == record.taken
        for best_split in record.search_result.best_splits:
            lines = split_working(tree.grower, record.rows, record.scored(best_split.split))
            written = {PENALTY: 0} | {line.quantity: line.value for line in lines}
            for measure in shown_measures(tree.grower):
                assert written[measure] == pytest.approx(best_split.measures[measure], abs=1e-9)


@pytest.mark.parametrize("method", [C45(), C50()])
def test_pruning_replays_decision_by_decision(method):
    outcomes = set()
    for seed in range(6):
        tree = method.fit(*noisy(seed))
        pruning = own_pruning(tree)
        assert pruning.tree.children == tree.children
        for k, decision in enumerate(pruning.decisions):
            before, after, at = pruning.after(k), pruning.after(k + 1), pruning.position(k)
            assert before.origin[at] == decision.node
            assert after.is_leaf[at] == (decision.outcome is Outcome.LEAF)
            written = {line.quantity: line.value for line in decision.working()}
            assert {key: written[key] for key in decision.compared} == pytest.approx(decision.compared)
            assert phrase(decision) and all(map(name, written))
            outcomes.add(decision.outcome)
        for number, node in enumerate(tree.nodes):
            assert tree.rows(number).total == pytest.approx(node.criterion_stats)
            assert tree.rows(number).shares.sum() == pytest.approx(node.n)
    assert outcomes >= {Outcome.KEPT, Outcome.LEAF, Outcome.RAISED}


def test_other_methods_have_no_decisions():
    tree = Cart().fit(*tennis())
    assert own_pruning(tree) is None


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("method", [Hunt(multiway=True), ID3(bins=3), C45(), C50(winnow=True)])
def test_every_reason_has_words(method, code):
    tree = method.fit(*noisy(1))
    reasons = [node.stop for node in (*tree.nodes, *tree.grown.nodes) if node.stop]
    reasons += [*tree.grown.record(0).search_result.excluded.values(), *method.departures]
    token = language.set(code)
    sentences = list(map(phrase, reasons))
    language.reset(token)
    assert all(sentence.endswith(".") and "{" not in sentence for sentence in sentences)


@pytest.mark.parametrize("method", [Hunt(), ID3(bins=2), C45(), C50(winnow=True)])
def test_regression_is_refused(method):
    with pytest.raises(ClassesOnly):
        method.learn(Dataset.of([[1], [2]], [0.5, 1.5], regression=True), {})


@pytest.mark.parametrize("method", [C45(), C50(), C50(trials=3)])
def test_an_imposed_split_is_grown(method):
    model = method.learn(Dataset.of(*tennis(), False), {(): Threshold(1, 70.5)})
    assert model.trees[0].grown.nodes[0].routing.split == Threshold(1, 70.5)


@pytest.mark.parametrize("settings", [{"confidence": 0}, {"confidence": 0.6}, {"min_cases": 0}])
def test_wrong_settings_are_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        C45(**settings)


@pytest.mark.parametrize("method", [C45(), C50()])
def test_any_threshold_pays_the_penalty_of_the_cut_that_divides_the_rows_alike(method):
    tree = method.fit(*noisy(0, 40))
    record, values = tree.grown.record(0), tree.data.values[0]
    own = record.scored_splits(0)
    for cut in map(own.__getitem__, range(0, len(own), 5)):
        typed = Threshold(0, (cut.split.threshold + values[values > cut.split.threshold].min()) / 2)
        assert record.divide_alike(typed, cut.split)
        assert cut.measures[PENALTY] > 0
        assert record.scored(typed).measures == pytest.approx(cut.measures)


def test_a_grouping_pays_its_penalty_in_whatever_order_it_is_written():
    record = C50().fit(*noisy(0, 40)).grown.record(0)
    own = record.scored_splits(2)
    halves = own[len(own) - 1]
    turned = Grouping(2, halves.split.groups[::-1])
    assert halves.measures[PENALTY] > 0
    assert record.divide_alike(turned, halves.split)
    assert record.scored(turned).measures == pytest.approx(halves.measures)


def test_popcorn_has_one_gain_ratio_for_12_and_for_15():
    frame = read_sample("popcorn").frame
    record = C45().fit(frame[["age"]], frame.iloc[:, -1]).grown.record(0)
    ratios = [record.scored(Threshold(0, at)).measures[GAIN_RATIO] for at in (12, 15)]
    assert ratios == pytest.approx([0.007, 0.007], abs=5e-4)
