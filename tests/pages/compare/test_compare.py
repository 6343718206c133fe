import html
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from engine import C45, ID3, Cart, Rpart
from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.evaluation.bootstrap import EXAMPLES, resample, stability
from engine.evaluation.comparison import Difference, Score, leaders, match, stands_as_grown
from pages.common.methods import LEARNERS
from pages.compare.contenders import CONTENDERS, LINE_UPS, fit_method, fit_methods, known_keys, usual_line_up
from pages.compare.divergence import divergence_cards, reasons_at
from pages.compare.wording import divergence_text, lookalike_text, winner_text
from tests.pages.lessons import sample, typed
from tests.pages.walking import checked, page_app

TABS = {"trees": "±", "parting": "differ|are alike", "stability": "of 10 refits", "abilities": "Gain ratio"}


def plain(pieces):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", "".join(map(str, pieces)))).split())


def opened(results, **view):
    return checked(page_app("compare", results.lesson, **view))


def shown(app):
    assert not app.exception
    return plain(each.value for kind in (app.main.markdown, app.main.info, app.main.caption) for each in kind)


def click(app, label):
    return next(button for button in app.main.button if button.label == label).click().run()


def test_thresholds_that_take_the_same_rows_are_no_parting():
    X, y = pd.DataFrame({"humidity": [65, 70, 75, 80, 85, 90]}), list("AAABBB")
    one, other = C45().fit(X, y), Cart().fit(X, y)
    found = match(one, other)
    assert found.divergence is None
    assert "“humidity ≤ 75” and “humidity ≤ 77.5”" in lookalike_text(one.data, found)


def test_the_order_of_the_branches_and_empty_ones_do_not_count():
    X = pd.DataFrame({"x": pd.Categorical(list("bbcc"), list("abc")), "z": [2, 2, 1, 1]})
    data = Dataset.of(X, list("AABB"), regression=False)
    one = ID3(bins=2).learn(data, {})
    other = Cart().learn(data, {(): Cart().learn(data, {}).record(0).scored_splits(1).split(0)})
    assert (one.n_leaves, other.n_leaves) == (3, 2)
    assert match(one, other).divergence is None


def test_each_kind_of_parting():
    X, y = pd.DataFrame({"x": [1, 2, 3, 7, 8, 9, None]}), list("AAABBBA")
    assert match(Cart().fit(X, y), C45().fit(X, y)).divergence.difference is Difference.MISSING
    assert match(Cart().fit(X, y), Rpart().fit(X, y)).divergence.difference is Difference.STOP
    X, y = [[1], [1], [1]], list("AAB")
    weighted = Cart(class_weight={"B": 5}).fit(X, y)
    assert match(Cart().fit(X, y), weighted).divergence.difference is Difference.ANSWER
    assert (
        match(sample("tennis").tree, sample("tennis", "id3").tree).divergence.difference is Difference.SPLIT
    )


def test_the_parting_is_the_one_nearest_the_root():
    tree = sample("diabetes", max_depth=4).tree
    deep_left, right = tree.children[tree.children[0][0]][0], tree.children[0][1]
    assert match(tree, tree.collapse([deep_left, right])).divergence.nodes[0] == right


def test_each_side_of_a_divergence_gives_its_own_arithmetic():
    sides = [sample("tennis"), sample("tennis", "c45")]
    trees = [side.tree for side in sides]
    found = match(*trees)
    assert "already differ at the root" in divergence_text(["CART", "C4.5"], trees, found)
    text = plain(divergence_cards(["CART", "C4.5"], sides, found))
    assert "Weighted Gini: 0.357" in text
    assert "★ outlook (3 branches) 0.247 1.577 0.156" in text


def test_a_boosted_model_is_not_taken_for_its_first_tree():
    one, boosted = (sample("iris", "c50", trials=trials).model for trials in (1, 10))
    X, found = sample("iris").problem.X, match(one, boosted.trees[0])
    differing = (one.predict(X) != boosted.predict(X)).sum()
    assert differing
    assert found.divergence is None
    text = divergence_text(["C5.0", "boosted"], [one, boosted], found)
    assert f"predict differently for {differing} of 150 rows" in text
    assert "every training row" not in text


def test_a_method_with_no_score_is_not_counted_among_all():
    scores = dict.fromkeys(["CART", "ID3"], Score(0.25, 0.1))
    text = winner_text(sample("iris").train, scores, ["Yours"])
    assert (
        text
        == "CART and ID3 have the same cross-validated error, 25%. Not cross-validated, so not ranked: Yours."
    )


def test_the_node_of_a_difference_keeps_the_grown_trees_number():
    results = sample("diabetes", max_depth=3)
    left, right = results.tree.children[0]
    trees = results.tree.collapse([left]), results.tree.collapse([left, right])
    sides = [SimpleNamespace(tree=tree, model=tree) for tree in trees]
    assert plain(divergence_cards("AB", sides, match(*trees))).count(f"› Node {right} ") == 2


def test_a_pruned_node_tells_the_decision_and_the_split_that_it_lost():
    pruned, grown = reasons_at(sample("popcorn", "c45").tree, 1)
    assert "(1 against 1)" in pruned.sentence
    assert "“popcorn = Yes”" in grown.sentence


def test_a_raised_node_is_worked_out_on_the_rows_that_it_holds():
    rng = np.random.default_rng(1)
    X = rng.integers(4, size=(200, 4))
    tree = C45().fit(X, X[:, 0] + X[:, 1] + rng.integers(5, size=200) > 5)
    raised = [node for node in np.flatnonzero(~tree.is_leaf).tolist() if not stands_as_grown(tree, node)]
    assert raised
    for node in raised:
        (told,) = reasons_at(tree, node)
        assert "wins" not in told.sentence
        gain = next(formula for formula in told.formulas if formula.label == "Information gain")
        assert float(gain.term.value) == pytest.approx(tree.impurity_decreases[node] / tree.nodes[node].n)


def test_every_contender_is_scored_on_the_lessons_folds():
    results = sample("iris")
    results = results.but(replace(results.lesson, folds=3))
    X, y, folds = results.problem.X, results.problem.y.to_numpy(), results.folds.numbers
    for key, method in {"own": Cart(), "c45": C45(), "cart_shallow": Cart(max_depth=2)}.items():
        wrong = sum(
            (method.fit(X[folds != k], y[folds != k]).predict(X[folds == k]) != y[folds == k]).sum()
            for k in range(3)
        )
        score, rate = fit_method(key, results).score(), wrong / 150
        assert (score.error, score.standard_error) == pytest.approx((rate, (rate * (1 - rate) / 150) ** 0.5))


def test_a_lead_within_one_standard_error_is_too_close_to_call():
    assert leaders([Score(0.3, 0.2), Score(0.1, 0.05), Score(0.14, 0.01), Score(0.1, 0.05)]) == ([1, 3], [2])


@pytest.mark.parametrize("name", ["tennis", "ten_rows"])
def test_refits_are_those_of_the_resampled_rows(name):
    results = sample(name)
    X, y = results.problem.X, results.problem.y
    found = stability(results.method, results.train, 7, range(10, 20))
    before = results.model.predict(X)
    for number, refit in zip(range(10, 20), found.refits, strict=True):
        rows = resample(len(y), 7, number)
        tree = results.method.fit(X.iloc[rows], y.iloc[rows])
        after = tree.predict(X)
        change = np.abs(after - before) if results.train.regression else after != before
        assert (refit.leaves, refit.change) == (tree.n_leaves, pytest.approx(change.mean()))
    assert len({refit.change for refit in found.refits}) > 1
    assert len(found.examples) == EXAMPLES
    roots = {found.refits[number - 10].feature for number in found.examples}
    assert len(roots) == min(EXAMPLES, len(found.by_root))


@pytest.mark.parametrize("method", LEARNERS)
def test_the_table_of_abilities_is_true(method):
    def learns(name, **settings):
        try:
            return bool(sample(name, method, **settings).model)
        except Unsuitable:
            return False

    assert LEARNERS[method].abilities.numbers == learns("tennis_numeric")
    assert LEARNERS[method].abilities.regression == learns("ten_rows", bins=3)


@pytest.mark.parametrize("name", ["popcorn", "tennis", "penguins", "diabetes"])
def test_the_usual_line_up_has_trees_that_part(name):
    fitted, refusals = fit_methods(usual_line_up(sample(name)), sample(name))
    assert (len(fitted), refusals) == (3, {})
    assert match(fitted[0].model, fitted[1].model).divergence


def test_an_ensemble_is_compared_by_its_predictions():
    results = sample("tennis", "catboost", max_depth=1)
    differing = (results.model.predict(results.problem.X) != results.problem.y).sum()  # CART errs on none
    app = checked(page_app("compare", results.lesson, tab="parting", with_="own,cart"))
    shown = " ".join(block.value for block in app.main.markdown)
    assert f"predict differently for {differing} of 14 rows in the training set" in shown
    assert shown.count("<tr") == 1 + differing > 1


def test_ready_made_line_ups_name_contenders():
    assert all(known_keys(keys) == list(keys) for keys in LINE_UPS.values())
    assert not fit_methods(CONTENDERS, sample("tennis"))[1]


def test_a_ready_made_line_up_is_taken_at_once():
    app = opened(sample("tennis"))
    text = shown(app.main.menu_button[0].click("Two-way against multiway splits").run())
    assert app.session_state["visit"].view["compare.with"] == "c45_binary,c45"
    assert "CART" not in text


def test_id3_on_numbers_says_why_and_one_click_brings_it_in():
    app = opened(sample("popcorn"), with_="cart,id3,c45")
    assert "ID3 takes categories only" in shown(app).replace("\\", "")
    assert "C4.5 soda = Yes 2 1 14.3%" in shown(app)
    assert "ID3 · numbers in bins age (3 branches)" in shown(click(app, "Cut each into 3 bins"))


def test_an_unsuitable_method_in_the_sidebar_hides_no_other():
    app = opened(sample("popcorn", "id3"))
    assert "CART soda = Yes 3 2 0%" in shown(app)
    assert "ID3 (yours) age (3 branches)" in shown(click(app, "Cut each into 3 bins"))


def test_regression_runs_under_no_false_title():
    app = opened(sample("ten_rows"), with_="cart_entropy,c45")
    assert "That measure needs classes" in shown(app)
    assert "predicts classes" in shown(app)
    assert "mean squared error" in shown(click(app, "Compare methods that can take this table"))


def test_an_edited_tree_is_compared_but_not_cross_validated():
    results = sample("popcorn")
    edited = results.but(results.lesson.with_imposed((((), None),)))
    text = shown(opened(edited))
    assert "CART (yours) None: a single leaf 1 0 42.9% –" in text
    assert "not ranked: CART (yours)" in text


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "results",
    [
        sample("ten_rows"),
        sample("loan", "c50", trials=3, rules=True),
        typed(x=[1, 1], y="AB"),
        typed(**{"<img src=x>": ["<b>", "<b>", "", "$", "$", ""], "y": ["<i>", "<i>", "B", "B", "B", "<i>"]}),
    ],
    ids=["regression", "boosted rules", "one leaf", "markup and missing values"],
)
def test_every_tab_takes_every_kind_of_table(results, tab):
    app = opened(results, tab=tab, refits="10")
    assert re.search(TABS[tab], shown(app))
    assert not re.search("<img|<i>", "".join(each.value for each in app.main.markdown))


def test_all_methods_are_refitted_on_the_same_resamples():
    text = shown(opened(sample("tennis"), tab="stability", with_="cart,cart_gini,id3", refit="all"))
    cart, gini, id3 = re.findall(r"\d+ of 20 \S+ \S+ \S+%", text)
    assert cart == gini != id3


def test_choices_from_a_link_are_not_trusted():
    junk = dict.fromkeys(["one", "other", "refit", "refits", "draw"], "-1")
    assert "of 20 refits" in shown(opened(sample("popcorn"), tab="stability", with_="c45,c45,<b>", **junk))
    assert "Choose at least two" in shown(opened(sample("popcorn"), tab="parting", with_="c45,c45"))
    assert len(known_keys(CONTENDERS)) == 8


def test_long_work_waits_for_a_click(monkeypatch):
    monkeypatch.setattr("engine.costs.LONG_SECONDS", 3)
    x = np.arange(20_000)
    app = opened(typed(x=x % 100, z=x % 7, y=np.where(x % 100 < 50, "A", "B")), with_="cart,rpart")
    assert "CART x ≤ 49.5 2 1 0% –" in shown(app)
    assert "All have the same cross-validated error, 0%" in shown(click(app, "Grow them"))
