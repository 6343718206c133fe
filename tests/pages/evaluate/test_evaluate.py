"""The Evaluate page without a browser."""

import html
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from engine.evaluation.metrics import Statistic
from engine.evaluation.predictions import by_importance, usual_positive
from engine.terms import number, total
from pages.common.lesson.view import View
from pages.common.methods import LEARNERS
from pages.common.wording.formulas import abridged
from pages.common.wording.numbers import decimal, percent
from pages.evaluate.evaluations import EvaluationSet, chosen_rows, evaluation
from pages.evaluate.roc import roc_scene
from tests.pages.lessons import frames, sample, typed, words
from tests.pages.walking import checked, page_app

TABS = ("errors", "roc", "setting", "loss")
TAG = "<img src=x>"
AWKWARD = {
    "one class": typed(x=[1, 2, 3], y="AAA"),
    "one row": typed(x=[1], y="A"),
    "constant target": typed(task="regression", x=[1, 2, 3], y=[3.3] * 3),
    "many classes": typed(x=range(24), y=[f"c{n // 2}" for n in range(24)]),
    "markup": typed(**{TAG: [TAG, TAG, "![x](y)", "{0}"], "y": [TAG, TAG, "{label}", "{label}"]}),
}


def run(page, lesson, **view):
    return checked(page_app(page, lesson, **view))


def page_text(at):
    """As a browser would show it."""
    assert not at.exception
    source = " ".join(
        each.value for kind in ("markdown", "caption", "info", "error") for each in at.main.get(kind)
    )
    assert "<img" not in source.replace("\\<", "")
    return " ".join(html.unescape(re.sub(r"</?[a-z][^>]*>", " ", source)).split()).translate(
        dict.fromkeys(b"\\*")
    )


def results_of(name, method):
    return sample(name, method, **({"bins": 3} if method == "id3" else {}))


def with_test_set(results):
    return results.but(replace(results.lesson, data=replace(results.lesson.data, held_out=0.3)))


def pruned_by_reduced_error():
    results = with_test_set(sample("penguins"))
    return results.but(replace(results.lesson, pruning="reduced_error", subtree=999))


def test_rows_that_pruned_the_tree_are_a_validation_set():
    lesson = pruned_by_reduced_error().lesson
    assert "pruned on the validation set" in page_text(run("evaluate", replace(lesson, folds=2)))
    at = run("evaluate", lesson, rows="held_out")
    assert "used these rows to prune the tree" in page_text(at)
    assert "did not learn" not in page_text(at)
    assert "Validation set" in at.main.button_group[0].options
    assert "did not learn from these rows" in page_text(run("evaluate", replace(lesson, subtree=0)))


def test_with_costs_the_model_is_held_against_the_cheapest_constant():
    results = typed(settings=[("loss", ((0, 1), (5, 0)))], x=[1, 1, 1, 1, 2], y="AAABA")
    text = page_text(run("evaluate", results.lesson, rows="training"))
    assert "Always answering “B”" in text
    assert "mean loss is 0.6 and the baseline's is 0.8" in text
    assert "no better" not in text


def test_features_that_tie_share_the_first_place():
    ranked, first = by_importance(np.array([0.2, 0.4, 0.4]))
    assert (ranked, first) == ([1, 2, 0], [1, 2])


def test_a_rule_set_is_not_said_to_have_leaves():
    assert "The model: rules from 1 tree" in page_text(
        run("evaluate", sample("iris", "c50", rules=True).lesson)
    )


def test_the_statistics_stand_beside_the_baseline_with_their_cells():
    text = page_text(run("evaluate", sample("popcorn", max_depth=1).lesson, rows="training"))
    assert "gets 6 of 7 right, an accuracy of 0.8571. Always answering “No” scores 0.5714." in text
    assert "Predicted class True class Yes No Total Yes 3 TP 0 FN 3 No 1 FP 3 TN 4 Total 4 3 7" in text
    assert re.search(r"Specificity 0.75 1 .*? 3 3 \+ 1 = 3 4 = 0.75", text)
    assert "chapter" not in text


def test_the_baseline_answers_from_the_training_rows():
    results = with_test_set(sample("diabetes", max_depth=2))
    plain = evaluation(results, EvaluationSet.TEST).baseline
    assert plain.error == pytest.approx(np.mean((results.test.y - results.train.y.mean()) ** 2))
    assert "Root mean squared error" in page_text(run("evaluate", results.lesson))


def test_the_baseline_shows_no_rounding_noise():
    assert evaluation(AWKWARD["constant target"], EvaluationSet.TRAINING).baseline.error == 0
    for y in np.random.default_rng(0).normal(100, 1, (10, 9)):
        plain = evaluation(typed(task="regression", x=range(9), y=y), EvaluationSet.TRAINING).baseline
        assert plain.overall[Statistic.R_SQUARED].value == 0


def test_a_model_no_better_than_the_baseline_is_called_so():
    assert "no better" in page_text(run("evaluate", replace(sample("popcorn").lesson, subtree=99)))


def test_the_usual_positive_class():
    studies = typed(x=[1, 2], y=["good", "bad"]), typed(x=[1, 2], y=[0, 1]), sample("popcorn")
    assert [each.train.classes[usual_positive(each.train)] for each in studies] == ["good", "1", "Yes"]


def test_a_test_set_is_one_click_away():
    at = run("evaluate", sample("iris").lesson, rows="held_out")
    assert "There is no test set" in page_text(at)
    assert "of 45 right" in page_text(at.button(key="hold_out").click().run())


def test_a_view_that_makes_no_sense_is_ignored():
    lesson = sample("popcorn").lesson
    assert page_text(run("evaluate", lesson, tab="x", rows="-1", positive="2")) == page_text(
        run("evaluate", lesson)
    )


def test_it_opens_on_rows_that_the_model_has_not_seen_wherever_there_are_any():
    iris = sample("iris")
    given = sample("popcorn", "given", text="soda = Yes: Yes\nsoda = No: No")
    edited = iris.but(iris.lesson.with_imposed((((), None),)))
    studies = with_test_set(iris), iris, given, edited, AWKWARD["one row"]
    assert [chosen_rows(each, View()) for each in studies] == ["held_out", "cross", *["training"] * 3]


def test_three_statistics_stand_beside_the_training_figure_and_the_rest_are_folded():
    results = sample("iris")
    shown, folded = page_text(run("evaluate", results.lesson)).split("More statistics")
    crossed = decimal(1 - evaluation(results, EvaluationSet.CROSS_VALIDATION).error, 4)
    assert f"Cross-validation Training set Baseline Accuracy {crossed} 1 0.3333" in shown
    assert "Specificity" in shown and not any(word in shown for word in ("Kappa", "kappa", "F1", "caret"))
    assert "F1" in folded and "caret" in folded


def test_the_roc_scene_counts_the_rows_at_each_threshold():
    results = sample("iris", max_depth=2)
    scored = evaluation(results, EvaluationSet.TRAINING)
    scores, positive = scored.predictions.estimates[:, 1], results.train.y == 1
    curve = scored.roc(1)
    assert curve.auc == pytest.approx(roc_auc_score(positive, scores))
    for frame in frames(roc_scene(scored, 1, curve))[1:]:
        said = scores >= float(re.search(r"at least ([\d.]+)\.", frame.sentence)[1])
        assert f"True positives: {sum(said & positive)}. False positives: {sum(said & ~positive)}." in words(
            frame
        )


def test_the_importances_of_boosted_trees_add_up_to_one():
    assert sample("iris", "c50", trials=3).chosen.feature_importances.sum() == pytest.approx(1)


def test_a_forest_has_an_out_of_bag_error():
    results = sample("iris", "random_forest", n_estimators=10)
    error = percent(1 - results.model.oob_score)
    assert f"The out-of-bag error is {error}." in page_text(run("evaluate", results.lesson))


def test_long_work_waits_for_a_click(monkeypatch):
    monkeypatch.setattr("engine.costs.LONG_SECONDS", 0.01)
    at = run("evaluate", sample("popcorn").lesson)
    assert "This grows 7 trees" in page_text(at) and "training set: The model gets 7 of 7" in page_text(at)
    assert "the other folds" in page_text(at.main.button[0].click().run())


def test_a_cost_changes_the_model_and_both_sides_are_charged_by_it():
    at = run("evaluate", typed(x=[1] * 4, y="AAAB").lesson, tab="loss", rows="training")
    text = page_text(at.text_input(key="loss_1_0").set_value("5,0").run())
    assert at.session_state["visit"].lesson.setting("loss") == ((0, 1), (5, 0))
    assert re.search(r"Before.*Accuracy: 0.75.* 1 · 5 = 5 .*After.*Accuracy: 0.25.* 3 · 1 = 3\b", text)
    at.text_input(key="loss_1_0").set_value("1").run()
    assert at.session_state["visit"].lesson.settings == ()


def test_a_matrix_that_the_method_refuses_can_still_be_edited():
    at = run("evaluate", sample("popcorn", "rpart", loss=((0, 0), (1, 0))).lesson, tab="loss")
    assert "to cost more than 0" in page_text(at)
    assert "After" in page_text(at.text_input(key="loss_0_1").set_value("2").run())


def test_costs_that_can_change_little_say_why():
    note = "gets every training row right"
    assert note in page_text(run("evaluate", sample("popcorn").lesson, tab="loss"))
    assert note not in page_text(run("evaluate", sample("popcorn", max_depth=1).lesson, tab="loss"))


def test_numbers_that_do_not_fit_on_screen_can_be_downloaded():
    states = (
        run("evaluate", each.lesson).session_state for each in (AWKWARD["many classes"], sample("popcorn"))
    )
    assert [bool(state.get("offers")) for state in states] == [True, False]


def test_a_method_without_losses_offers_one_with_them():
    at = run("evaluate", sample("tennis", "id3").lesson, tab="loss")
    assert "ID3 takes no loss matrix" in page_text(at)
    assert "Before" in page_text(at.main.button[0].click().run())


def test_a_long_sum_keeps_its_value_when_abridged():
    short = abridged(total(map(number, range(100))))
    assert (len(short.parts), sum(part.value for part in short.parts)) == (4, 4950)


@pytest.mark.parametrize(
    "results",
    [
        *(results_of("tennis_numeric", method) for method in LEARNERS),
        sample("tennis", "c50", rules=True),
        *AWKWARD.values(),
    ],
    ids=[*LEARNERS, "rules", *AWKWARD],
)
def test_every_tab_shows_or_explains(results):
    for tab in TABS:
        at = run("evaluate", replace(results.lesson, folds=2), tab=tab, rows="cross")
        assert page_text(at) or any(f"seat_{name}" in at.session_state for name in ("evaluate", "tuning"))
