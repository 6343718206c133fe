"""The replay of scikit-learn's tree says why each node is as it is."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitlab
from engine.explain.replay import Replay, Stage, Step
from engine.fitted.cart import PassedOver
from engine.growth import grow
from engine.node import DepthLimit, LeafLimit, NoSplitAllowed, Pure, SmallDecrease, TooFewRows
from pages.common.methods import narrator_of
from tests.splitlab.notebook.test_same_tree import random_case
from tests.versions import MISHANDLES_MISSING

X, y = load_iris(return_X_y=True, as_frame=True)


def explained(seed=0, rows=(X, y), **settings):
    theirs = DecisionTreeClassifier(random_state=seed, **settings).fit(*rows)
    return theirs, splitlab.explain(theirs, *rows).model


def told(tree, stage, node=0):
    telling = narrator_of(Replay(tree)).tell(Step(stage, node))
    return " ".join([telling.sentence, *telling.remarks])


def test_the_root_of_iris_is_a_tie_either_way():
    roots = set()
    for seed in range(8):
        theirs, ours = explained(seed)
        roots.add(taken := X.columns[theirs.tree_.feature[0]])
        (other,) = {"petal length (cm)", "petal width (cm)"} - {taken}
        table, words = ours.candidates(0), told(ours, Stage.WINNER)
        assert (table.feature[table.chosen].tolist(), table.feature[table.tied].tolist()) == (
            [taken],
            [other],
        )
        assert f"takes “{taken}" in words and f"It ties with {other}" in words
        assert "first column" not in words
        assert ("exactly 2.45 goes right" in words) == (taken == "petal length (cm)")
    assert len(roots) == 2


def test_a_feature_that_was_not_drawn():
    _theirs, ours = next(
        pair for seed in range(9) if (pair := explained(seed, max_features=1))[1].features[0] < 2
    )
    assert "“petal length (cm) ≤ 2.45” scores 0.333 against 0." in told(ours, Stage.WINNER)
    lines = narrator_of(Replay(ours)).tell(Step(Stage.COMPARISON)).table.lines
    assert [line.leads for line in lines].index(True) == ours.features[0]
    assert [line.barred for line in lines[2:]] == [True, True]


def test_among_many_features_the_better_ones_stay_in_the_table():
    _theirs, ours = explained(rows=load_breast_cancer(return_X_y=True), max_features=1, max_depth=1)
    lines = narrator_of(Replay(ours)).tell(Step(Stage.COMPARISON)).table.lines
    assert f"{ours.candidates(0).weighted_impurity.min():.3f}" in [
        line.scores[0] for line in lines if line.barred
    ]
    assert "its feature was not drawn" in told(ours, Stage.WINNER)


def test_widely_differing_weights_are_not_taken_for_other_rows():
    random = np.random.default_rng(1)
    rows, target = random.normal(size=(60, 2)), random.normal(size=60)
    weights = np.exp(random.normal(0, 6, 60))
    theirs = DecisionTreeRegressor(random_state=0).fit(rows, target, weights)
    ours = splitlab.explain(theirs, rows, target, sample_weight=weights).model
    assert ours.predict(rows) == pytest.approx(theirs.predict(rows))


def test_the_rows_keep_their_digits_unless_scikit_learn_merged_them():
    _theirs, ours = explained(rows=([[1 / 3], [np.float32(5.1)], [7.00000001], [7.00000002]], list("AABB")))
    assert ours.data.values.tolist() == [[1 / 3, 5.1, 7, 7]]


def test_a_random_threshold():
    theirs, ours = explained(2, splitter="random")
    assert ours.split(0).threshold == theirs.tree_.threshold[0]
    assert "the random splitter did not draw it" in told(ours, Stage.WINNER)


def test_each_verdict_agrees_with_the_scores_in_scikit_learns_own_arrays():
    for seed in range(30):
        theirs, rows, target, weights = random_case(seed)
        if theirs.max_leaf_nodes or theirs.ccp_alpha:  # which number the nodes otherwise
            continue
        if MISHANDLES_MISSING and np.isnan(rows).any():
            continue
        ours, own = splitlab.explain(theirs, rows, target, sample_weight=weights).model, theirs.tree_
        totals = own.impurity * own.weighted_n_node_samples
        for node in np.flatnonzero(~ours.is_leaf)[:4].tolist():
            taken = totals[node] - totals[own.children_left[node]] - totals[own.children_right[node]]
            gains = ours.candidates(node).query("allowed").gain * own.weighted_n_node_samples[node]
            words = told(ours, Stage.WINNER, node)
            assert ("hidden" in words) == (gains.max() > taken + 1e-9), (seed, node)
            if "hidden" not in words and theirs.splitter == "best" and theirs.max_features is None:
                assert ("It was a tie" in words) == (np.isclose(gains, taken, 0, 1e-9).sum() > 1), (
                    seed,
                    node,
                )


@pytest.mark.parametrize(
    ("settings", "stop"),
    [
        ({"max_depth": 2}, DepthLimit),
        ({"min_samples_split": 60}, TooFewRows),
        ({"min_samples_leaf": 30}, NoSplitAllowed),
        ({"min_weight_fraction_leaf": 0.2}, NoSplitAllowed),
        ({"min_impurity_decrease": 0.1}, SmallDecrease),
        ({"max_leaf_nodes": 3}, LeafLimit),
    ],
)
def test_why_a_leaf_stopped(settings, stop):
    _theirs, ours = explained(**settings)
    assert [type(own) for own in ours.nodes.stops if own] == [Pure, stop, stop]
    assert grow(splitlab.Cart(**settings).grower(ours.data)).n_leaves == 3


def test_a_leaf_whose_draw_failed():
    _theirs, ours = explained(splitter="random", min_samples_leaf=10, max_features=1)
    leaf = ours.nodes.stops.tolist().index(PassedOver(draws=True, leaves=None, pruned=False))
    assert ours.candidates(leaf).allowed.any() and "drew" in told(ours, Stage.LEAF, leaf)


def test_values_that_single_precision_cannot_part():
    theirs, tiny = explained(rows=([[1e-8], [2e-8], [3e-8], [4e-8]], list("AABB")))
    assert tiny.n_leaves == theirs.get_n_leaves()  # 1.6 does part these
    assert tiny.n_leaves == 2 or "too small for scikit-learn's precision" in told(tiny, Stage.LEAF)
    _theirs, huge = explained(rows=(1700000001 + np.arange(4)[:, None], list("AABB")))
    assert huge.n_leaves == 1 and huge.candidates(0).empty


@pytest.mark.parametrize("seeded", [True, False])
def test_what_ccp_alpha_pruned(seeded):
    theirs, ours = explained(0 if seeded else np.random.RandomState(0), ccp_alpha=0.1)
    assert (theirs.get_n_leaves(), ours.n_leaves, ours.grown.n_leaves) == (3, 3, 9)
    assert "ccp_alpha=0.1 then cuts it back to 3 leaves" in told(ours, Stage.PRUNED)
    assert "under: Node 3 and Node" in told(ours, Stage.PRUNED)
    assert ("grown again" in told(ours, Stage.WINNER, 3)) != seeded


def test_pruned_branches_that_cannot_be_had_are_not_made_up():
    _theirs, ours = explained(np.random.RandomState(0), ccp_alpha=0.1, max_features=2)
    assert ours.grown is ours
    assert "ccp_alpha pruned its branch" in told(ours, Stage.LEAF, len(ours.nodes) - 1)
