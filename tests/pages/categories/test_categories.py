import html

import numpy as np
import pandas as pd
import pytest

from engine import Cart
from engine.dataset import Dataset
from engine.demos.groupings import best_by_each_class, compare_groupings, n_groupings
from engine.demos.identifier_bias import MOST_ROWS, identifier_contest
from engine.impurity import CRITERIA, Gini, SquaredError
from pages.categories.display import identifier_figure
from pages.categories.grouping_count import count_scene
from pages.categories.groupings import comparison_tables
from pages.categories.wording import outcome_text
from pages.common.lesson.view import View
from sample_data.worked import THREE_CLASS_CITIES
from tests.pages.lessons import sample, typed, words
from tests.pages.walking import checked, page_app


def opened(results, tab="groupings", column=""):
    return checked(page_app("categories", results.lesson, tab=tab, column=column))


def shown(at):
    assert not at.exception
    return " ".join(block.value for block in at.main.markdown)


def column(q, classes, seed, n=120, missing=False):
    """With 0 classes, the target is a number."""
    rng = np.random.default_rng(seed)
    levels = pd.Series([f"v{row % q}" for row in range(n)]).mask(missing & (rng.random(n) < 0.2))
    return pd.DataFrame({"x": levels}), rng.integers(classes, size=n) if classes else rng.normal(50, 9, n)


@pytest.mark.parametrize("missing", [False, True])
@pytest.mark.parametrize("measure", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("q", [2, 3, 5, 7])
def test_both_searches_find_carts_own_split(q, measure, missing):
    regression = measure == "squared_error"
    X, y = column(q, 0 if regression else 2, seed=q, missing=missing)
    found = compare_groupings(Dataset.of(X, y, regression), CRITERIA[measure])
    tried = Cart(criterion=measure, max_depth=1).fit(X, y).candidates(0)
    gains = np.sort(tried["gain"])[::-1] * (len(y) if regression else 1)
    assert [one.gain for one in found.every.listed] == pytest.approx(gains)
    assert (found.every.tried, found.ordered.tried) == (n_groupings(q + missing), q + missing - 1)
    assert sum(one.ordered for one in found.every.listed) == found.ordered.tried
    assert found.same_winner and found.every.winner.sides == found.ordered.winner.sides
    assert float(found.every.working[-1].value) == pytest.approx(gains[0])


def test_levels_are_ordered_by_their_mean():
    X, y = column(4, 0, seed=1)
    found = compare_groupings(Dataset.of(X, y, True), SquaredError())
    assert found.scores == pytest.approx(np.sort(pd.Series(y).groupby(X["x"]).mean()))


def test_when_every_grouping_ties_both_searches_name_the_same():
    data = Dataset.of(pd.DataFrame({"x": list("aabbccdd")}), list("ABABABAB"), False)
    found = compare_groupings(data, CRITERIA["entropy"])
    assert {one.gain for one in found.every.listed} == {0}
    assert found.every.winner.sides == found.ordered.winner.sides


@pytest.mark.parametrize(("classes", "verdict"), [(0, "is sure"), (2, "is sure"), (5, "may miss")])
def test_thousands_of_levels_make_a_small_page(classes, verdict):
    X, y = column(20_000, classes, seed=0, n=30_000)
    found = compare_groupings(Dataset.of(X, y, not classes), Gini() if classes else SquaredError())
    assert found.every is None and found.ordered.winner in found.ordered.listed
    assert "2¹⁹⁹⁹⁹ − 1" in outcome_text(found) and verdict in outcome_text(found)
    assert len(comparison_tables(found)) < 40_000


def test_every_natural_order_misses_in_the_three_class_case():
    found = compare_groupings(THREE_CLASS_CITIES, Gini())
    ordered = [found.ordered.winner, *(best for _, best in best_by_each_class(THREE_CLASS_CITIES, Gini()))]
    assert [round(one.gain, 4) for one in ordered] == [0.0384, 0.0381, 0.0384, 0.0376]
    assert round(found.every.winner.gain, 4) == 0.0455
    assert not found.same_winner and "miss" in outcome_text(found)
    assert "0.0455" in shown(opened(sample("iris"), "three"))


def test_the_count_is_exact_however_large():
    scene = count_scene()
    assert "2⁹ − 1 = 511" in words(scene.frame(8))
    assert str(2**59 - 1) in scene.frame(scene.length - 1).sentence.replace("\u202f", "")


@pytest.mark.parametrize("name", ["tennis", "penguins", "diabetes"])
def test_an_identifier_gains_everything_and_predicts_as_no_question_does(name):
    data = sample(name).train
    contest = identifier_contest(data, SquaredError() if data.regression else Gini(), k=3, seed=0)
    whole = data.y.var() if data.regression else 1 - ((data.class_totals() / len(data)) ** 2).sum()
    assert contest.identifier.gain == pytest.approx(whole) and contest.rivals[0].gain < whole
    assert contest.identifier.training_error == 0
    assert contest.identifier.validated_error == pytest.approx(contest.baseline.validated_error)


def test_a_large_table_is_sampled_for_the_identifier():
    X, y = column(3000, 2, seed=0, n=4000, missing=True)
    contest = identifier_contest(Dataset.of(X, y, False), Gini(), k=2, seed=0)
    assert contest.identifier.branches == contest.n_rows == MOST_ROWS
    assert contest.rivals[0].branches < MOST_ROWS


def test_a_table_without_categories_offers_one_that_has_them():
    at = opened(sample("iris"))
    assert "Lima" in shown(at)
    assert "{Overcast}" in shown(at.main.button[0].click().run())


@pytest.mark.parametrize(("kept", "level"), [("0", "D14"), ("4", "Strong"), ("5", "Sunny"), ("-1", "Sunny")])
def test_any_column_but_the_target_can_be_chosen(kept, level):
    assert level in shown(opened(sample("tennis"), column=kept))


@pytest.mark.parametrize("tab", ["groupings", "identifier"])
def test_labels_stay_text(tab):
    tag = "<img src=x>"
    results = typed(**{tag: [tag, "b", "c", ""] * 3, "y": [tag, "z", "z"] * 4})
    page = shown(opened(results, tab))
    assert tag not in page and html.escape(tag) in page


@pytest.mark.parametrize("tab", ["groupings", "identifier"])
@pytest.mark.parametrize("y", [["A"] * 4, [3.3] * 4, list("ABCD")])
def test_odd_targets_are_shown(y, tab):
    expected = {"groupings": "2² − 1 = 3", "identifier": "no question"}
    assert expected[tab] in shown(opened(typed(x=list("abca"), y=y), tab))


def test_the_example_opens_when_the_best_column_has_a_single_grouping():
    results = typed(name=[f"person {n}" for n in range(40)], sex="fm" * 20, y="AABB" * 10)
    assert "6 categories can be put into two groups" in shown(opened(results))


def test_an_identifier_that_no_feature_beats_in_cross_validation_gets_a_remark():
    for name, remarked in (("tennis", True), ("iris", False)):
        lead = identifier_figure(sample(name), View({}))[0]
        assert ("no merit of the identifier" in lead) is remarked
