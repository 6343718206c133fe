"""The books' rules: the pessimistic error, the description length and chi-squared."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from engine.pruning.chi_squared_pruning import ChiDecision, Untested
from engine.pruning.decisions import Outcome
from engine.pruning.penalties import Size
from pages.common.lesson.view import View
from pages.pruning.display import pruning_playback
from pages.pruning.lengths import lengths_html
from tests.pages.lessons import SINGLE_TREES, frames, sample, typed, words
from tests.pages.walking import checked, page_app


def pruned(results, way, **choices):
    return results.but(replace(results.lesson, pruning=way, **choices))


def test_the_restaurant():
    results = pruned(sample("restaurant", "id3"), "chi_squared")
    tree, found = results.tree, []
    for made in results.decisions.decisions:
        name = tree.data.features[tree.features[made.node]].name
        found.append(
            (name, made.counts.tolist(), round(made.test.statistic, 3), made.test.degrees, made.outcome)
        )
    assert found == [
        ("fri_sat", [[1, 0], [0, 1]], 2, 1, Outcome.LEAF),
        ("type", [[0, 0], [0, 1], [1, 1], [1, 0]], 2, 2, Outcome.LEAF),
        ("hungry", [[2, 2], [0, 2]], 1.5, 1, Outcome.LEAF),
        ("patrons", [[0, 2], [4, 0], [2, 4]], 6.667, 2, Outcome.KEPT),
    ]
    assert "χ² = 6.667 reaches 5.991" in words(frames(pruning_playback(results, View()).build())[3])
    assert pruned(results, "chi_squared", pruning_level=0.01).decisions.tree.n_leaves == 1


def test_a_split_above_one_that_stays_is_not_tested():
    xor = typed(a=list("ppqq" * 8), b=list("pqpq" * 8), y=list("0110" * 8), task="classification")
    decisions = pruned(xor, "chi_squared").decisions.decisions
    assert [type(made) for made in decisions] == [ChiDecision, ChiDecision, Untested]
    assert {made.outcome for made in decisions} == {Outcome.KEPT}


def test_the_tests_are_scipys():
    for made in pruned(sample("penguins"), "chi_squared").decisions.decisions:
        if isinstance(made, ChiDecision):
            p = chi2_contingency(made.counts[:, made.counts.any(axis=0)], correction=False).pvalue
            assert (made.outcome is Outcome.LEAF) == (p > 0.05)


@pytest.mark.parametrize("penalty", [0, 0.5, 1, 3])
def test_a_penalty_for_each_leaf_is_the_weakest_links_alpha(penalty):
    results = pruned(sample("penguins"), "pessimistic", leaf_penalty=penalty)
    assert str(results.decisions.tree) == str(results.tree.pruning_path("errors").prune(penalty or 1e-9))


@pytest.mark.parametrize("method", ["cart", "hunt", "rpart"])
def test_the_whole_cost_is_that_of_the_tree_at_each_stage(method):
    results = pruned(sample("penguins", method, usesurrogate=0), "description_length")
    pruning, data = results.decisions, results.train
    for stage in range(len(pruning.decisions) + 1):
        tree = pruning.after(stage)
        errors = np.count_nonzero(tree.answers(data.values) != data.y)
        bits = (len(tree.nodes) - tree.n_leaves) * math.log2(6) + 2 * tree.n_leaves + errors * math.log2(344)
        assert float(pruning.whole(stage).value) == pytest.approx(bits)


@pytest.mark.parametrize("way", ["pessimistic", "description_length", "chi_squared"])
@pytest.mark.parametrize("method", SINGLE_TREES)
def test_the_pruned_tree_is_used_and_cross_validated(way, method):
    results = pruned(sample("restaurant", method), way, subtree=99)
    assert "Pruning" in frames(pruning_playback(results, View()).build())[-1].sentence or method == "rpart"
    assert results.chosen.n_leaves == results.decisions.tree.n_leaves
    assert len(results.cross_predictions().decisions) == 12


def lengths(rows, *sizes):
    return re.sub("<[^>]*>", "", "".join(lengths_html(16, 3, rows, [Size(*size) for size in sizes])))


def test_two_trees_known_by_their_counts():
    app = page_app("pruning", tab="bits", features="16", classes="3", tests1="2", leaves1="3", errors1="7")
    app.session_state["visit"].view |= {"pruning.tests2": "4", "pruning.leaves2": "5", "pruning.errors2": "4"}
    text = " ".join(each.value for each in checked(app).markdown)
    for expected in ("14 + 7 log₂ n", "26 + 4 log₂ n", "equal at n = 16. With fewer rows Tree 1 is better"):
        assert expected in text
    assert "With n = 16, they cost the same." in lengths(16, (2, 3, 7), (4, 5, 4))
    assert "With n = 17, Tree 2 is better." in lengths(17, (2, 3, 7), (4, 5, 4))
    assert "Tree 1 is better for any n" in lengths(None, (2, 3, 4), (4, 5, 4))
    assert "the same for any n" in lengths(None, (2, 3, 4), (2, 3, 4))


def test_the_rules_need_a_tree_of_classes():
    for results in (sample("ten_rows"), sample("popcorn", "gradient_boosting")):
        assert pruned(results, "pessimistic").decisions is None
