"""The Interpret page: what its steps say, for any model, and its widgets."""

import json
from dataclasses import replace

import pytest

from engine import partial_dependence, shap_values
from pages.common.lesson.view import View
from pages.common.locale import speaking
from pages.common.methods import LEARNERS
from pages.common.player.packing import pack
from pages.common.wording.numbers import percent
from pages.interpret.display import INTERPRET
from pages.interpret.wording import amount, signed
from tests.pages.lessons import frames, sample, typed, words
from tests.pages.walking import checked, page_app

TABS = {tab.id: tab for tab in INTERPRET.tabs}
TAG = "<img src=x>"
AWKWARD = {
    "one row": typed(x=[1], y="A"),
    "one class": typed(x=[1, 2, 3], y="AAA"),
    "constant target": typed(task="regression", x=[1, 2, 3], y=[3.3] * 3),
    "far from zero": typed(task="regression", x=[1, 2, 3, 4], y=[1e9, 1e9, 1e9 + 1, 1e9 + 1]),
    "only gaps tell": typed(x=[1, 1, "", ""], z=[1, 2, 1, 2], y="AABB"),
    "markup": typed(**{TAG: [TAG, "b", TAG, "b"], "y": [TAG, "B", TAG, "B"]}),
}


def scene(results, tab, **choices):
    view = View({(key if "." in key else f"interpret.{key}"): value for key, value in choices.items()})
    return TABS[tab].display(results, view).build()


def told(results, tab, **choices):
    return [" ".join(words(frame).split()) for frame in frames(scene(results, tab, **choices))]


def with_test_set(results):
    return results.but(replace(results.lesson, data=replace(results.lesson.data, held_out=0.3)))


def test_popcorn_is_worked_out_by_hand():
    steps = told(sample("popcorn"), "why")
    assert not any(sign.isdigit() for sign in scene(sample("popcorn"), "why").frame(0).sentence)
    assert "the probability of No to be 0.571: the base value" in steps[2]
    assert "we know only soda = Yes. Now we expect the probability of No to be 0.25" in steps[3]
    assert "If we already know soda, learning age = 7 takes us from 0.25 to 1" in steps[7]
    assert "1 of the 2 orders" in steps[7]
    assert "The Shapley value of age = 7 is +0.589" in steps[8]
    assert "Base value 0.571 age = 7 +0.589 soda = Yes −0.161 This case 1" in steps[-1]


def test_a_coalition_lights_the_paths_that_it_takes():
    pictures = ["".join(frame.panels["picture"].content) for frame in frames(scene(sample("popcorn"), "why"))]
    for step, trail in ((2, "1,2,3,4"), (3, "1,2,3"), (4, "1,2,4"), (5, "1,2")):
        assert f'"trail":[{trail}]' in pictures[step]


def test_a_typed_case_and_another_class():
    last = told(sample("popcorn"), "why", **{"predict.case": '{"age":40}', "class": "0"})[-1]
    assert "age = 40" in last and "Base value 0.429" in last and "Prediction: Yes" in last


def test_a_booster_goes_from_log_odds_to_its_probability():
    results = sample("popcorn", "xgboost")
    row, steps = results.problem.X[:1], told(results, "why")
    found = shap_values(results.model, row)
    assert "adds up log-odds" in steps[0]
    assert all(signed(value) in steps[-1] for value in found.values[0] if abs(value) > 1e-9)
    assert f"≈ {amount(results.model.predict_proba(row)[0, 0])}" in steps[-1]


def test_many_features_get_a_waterfall_alone():
    results = typed(**{f"x{n}": [int(row == n) for row in range(13)] for n in range(12)}, y="ABCDEFGHIJKLM")
    steps = told(results, "why")
    assert len(steps) == 13 and "too many to write out" in steps[1] and "other features" in steps[-1]


def test_a_model_that_is_no_sum_of_trees_says_so():
    assert "not a sum of its trees' leaves" in told(sample("tennis", "c50", rules=True), "why")[1]


def test_the_curve_is_the_public_one_and_warns_of_cases_that_do_not_occur():
    results = sample("iris")
    steps = told(results, "dependence", feature="petal_length")
    mean = partial_dependence(results.model, "petal_length", [6.9]).iloc[0, 0]
    assert f"set petal_length to 6.9, predict, and average: {amount(mean)}." in steps[-3]
    assert "petal_length and petal_width go together" in steps[-1]
    assert "do not occur" not in " ".join(told(sample("popcorn"), "dependence"))


@pytest.mark.parametrize(
    ("method", "kind", "name"),
    [
        ("gradient_boosting", "total_gain", "Total gain"),
        ("xgboost", "mean_gain", "Mean gain"),
        ("lightgbm", "splits", "Number of splits"),
        ("catboost", "value_change", "Change in the leaf values"),
    ],
)
def test_a_booster_opens_on_its_librarys_importance(method, kind, name):
    results = with_test_set(sample("diabetes", method, max_depth=2))
    first = told(results, "importance")[0]
    assert f"Feature {name} Permutation" in first and percent(results.model.importances(kind).max()) in first
    assert (
        percent(results.model.importances("splits").max())
        in told(results, "importance", importance="splits")[0]
    )


def test_shuffling_takes_rows_that_the_model_has_not_seen():
    iris, forest = sample("iris"), sample("iris", "random_forest")
    assert "learnt from the other folds" in told(iris, "importance")[1]
    assert "those of the test set" in told(with_test_set(iris), "importance")[1]
    assert percent(forest.model.permutation_importances.max()) in told(forest, "importance")[1]
    edited = iris.but(iris.lesson.with_imposed((((1,), None),)))
    assert "needs rows that it has not seen" in told(edited, "importance")[1]
    validated = with_test_set(iris).pruned_by("reduced_error")
    validated = validated.but(replace(validated.lesson, subtree=99))
    assert "learnt from the other folds" in told(validated, "importance", noise="1")[1]


def test_features_that_tie_share_the_first_place():
    halves = typed(a="0011", b="0101", y="ABCD", task="classification", settings=[("criterion", "entropy")])
    assert "most important features are a and b." in told(halves, "importance")[0]


def test_noise_fools_the_splits():
    last = told(with_test_set(sample("diabetes")), "importance", noise="1")[-1]
    assert "yet the model splits on it" in last and "It is fooled" in last


@pytest.mark.parametrize("method", LEARNERS)
def test_every_method_is_told_in_spanish(method):
    with speaking("es"):
        results = sample("tennis", method)
        results = results.but(replace(results.lesson, folds=2))
        for tab in TABS:
            whole = scene(results, tab, noise="1")
            for step in {*range(0, whole.length, 5), whole.length - 1}:
                assert not {"the", "nan"} & set(words(whole.frame(step)).split())


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_table(name):
    for tab in TABS.values():
        content = tab.display(AWKWARD[name], View({"interpret.noise": "1"}))
        if not isinstance(content, list):
            packed = json.loads(pack(content.build(), count=99))
            assert TAG not in str([asset for asset in packed["assets"] if "<div" in asset or "<t" in asset])


def test_the_noise_is_one_click_away_and_many_features_can_be_downloaded():
    wide = typed(**{f"x{n}": [1, 5, 9] for n in range(12)}, y="AAB")
    app = checked(page_app("interpret", wide.lesson, tab="importance"))
    assert not app.session_state.get("offers")
    app = checked(app.main.toggle[0].set_value(True))
    assert app.session_state["visit"].steps["importance"] == 3 and app.session_state["offers"]
