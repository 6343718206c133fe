"""A case's way through each method's model, and a second file of cases."""

import io
from dataclasses import replace
from unittest import mock

import numpy as np
import pandas as pd
import pytest

from engine import C45, C50, Cart, Rpart
from engine.evaluation.predictions import predict
from engine.explain.decision_path import (
    RoutingRule,
    UnknownValue,
    asked_features,
    decision_path,
    weighted_average,
)
from engine.reading.cases import MissingColumns, encode_case, read_cases
from engine.splits import Grouping
from pages.common.figures.tree import tree_picture
from pages.common.formats import screen
from pages.common.lesson.case import Case
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.typed_case import read_case, write_case
from pages.common.wording import escaping
from pages.predict.case_table import predicted_table, why_refused
from pages.predict.display import PREDICT
from pages.predict.scene import case_scene
from tests.pages.evaluate.test_evaluate import AWKWARD, page_text, pruned_by_reduced_error, results_of, run
from tests.pages.lessons import SINGLE_TREES, frames, sample, typed, words

SUNNY = {"outlook": "Sunny", "temperature": "Hot", "humidity": "High", "wind": "Weak"}


def told(results, **cells):
    values = encode_case(results.train, cells)
    case = Case(values, tuple(str(cells[feature.name]) for feature in results.train.features))
    return [" ".join(words(frame).split()) for frame in frames(case_scene(results.chosen, case))]


def played(lesson, **view):
    """What each step says, in the scene that the page hands to its player."""
    with mock.patch("pages.predict.page.play") as play:
        run("predict", lesson, **view)
    return [" ".join(words(frame).split()) for frame in frames(play.call_args.args[0].build())]


def ways(tree, **cells):
    return [(step.routing_rule, step.unknown) for step in decision_path(tree, encode_case(tree.data, cells))]


def test_a_case_answers_one_question_a_step():
    first, second, leaf = told(sample("popcorn"), popcorn="No", soda="Yes", age=15)
    assert "Root asks about soda. This case has Yes, so it takes the branch soda = Yes." in first
    assert "This case has 15, so it takes the branch age > 12.5." in second
    assert "If soda = Yes; age > 12.5, then predict Yes." in leaf
    assert "Yes 3 3/3 = 1" in leaf


def test_an_unseen_level_is_named_and_follows_the_largest_branch():
    first, leaf = told(typed(colour=["rojo", "rojo", "azul"], y="AAB"), colour="verde")
    assert "no training row has the value “verde”" in first
    assert "took most rows: colour = rojo" in first
    assert "the prediction is A" in leaf


def test_each_way_of_passing_a_missing_value_is_recognised():
    X, y = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6.0], "z": [1, 2, 3, 7, 8, 9.0]}), list("AAABBB")
    rpart, missing = Rpart(minsplit=2).fit(X, y), UnknownValue.MISSING
    assert ways(rpart, x=None, z=8) == [(RoutingRule.SURROGATE, missing), (RoutingRule.LEAF, None)]
    assert ways(rpart, x=None, z=None) == [(RoutingRule.STAYS, missing)]
    assert asked_features(rpart) == [0, 1]
    assert ways(C45().fit(X, y), x=None, z=None)[0] == (RoutingRule.SHARED, missing)
    features_with_missing = Cart().fit(pd.DataFrame({"x": [1, 2, 8, 9, None]}), list("AABBA"))
    assert ways(features_with_missing, x=None)[0] == (RoutingRule.MISSING_BRANCH, missing)


def test_a_surrogate_is_named_with_its_agreement():
    results = typed(
        "rpart", settings=[("minsplit", 2)], x=[1, 2, 3, 4, 5, 7], z=[1, 2, 3, 7, 8, 9], y="AAABBB"
    )
    first, _leaf = told(results, x=None, z=8)
    assert "z ≥ 5 leads to the branch x ≥ 3.5" in first
    assert "6 of 6 training rows" in first


def test_a_shared_case_blends_its_leaves():
    results, cells = sample("tennis", "c45"), SUNNY | {"outlook": None}
    tree, case = results.chosen, encode_case(results.train, cells)
    ends = [step for step in decision_path(tree, case) if not step.children]
    assert sorted(end.share for end in ends) == pytest.approx([4 / 14, 5 / 14, 5 / 14])
    assert [float(weighted_average(tree, ends, k).value) for k in (0, 1)] == pytest.approx(
        tree.estimate(case[:, None])[0]
    )
    assert (
        "3 leaves, and each counts by its share. Prediction: Yes, with probability 0.643."
        in told(results, **cells)[-1]
    )


def test_losses_and_ties_are_explained():
    dear = typed(settings=[("loss", ((0, 1), (5, 0)))], x=[1] * 4, y="AAAB")
    (leaf,) = told(dear, x=1)
    assert "always predicts B" in leaf
    assert "Expected loss of predicting A ∑ k p k L k , c 0.25 · 5 = 1.25" in leaf
    assert "It is a tie" in told(typed(x=[1, 1], y="AB"), x=1)[0]


@pytest.mark.parametrize(
    ("settings", "voter"),
    [
        ({"trials": 3}, "Tree 1 votes"),
        ({"rules": True}, "The rule asks This case petal_"),
        ({"rules": True, "trials": 3}, "Rule set 1"),
    ],
)
def test_the_votes_add_up_to_the_prediction(settings, voter):
    results = sample("iris", "c50", **settings)
    row = results.problem.X.iloc[[70]]
    steps = told(results, **row.iloc[0].to_dict())
    assert voter in steps[0]
    assert len(steps) == len(results.chosen.votes(results.train.values[:, 70])) + 1
    assert f"the prediction is {results.chosen.predict(row)[0]}." in steps[-1]


@pytest.mark.parametrize("method", SINGLE_TREES)
def test_every_method_explains_missing_values_and_unseen_levels(method):
    results = results_of("penguins", method)
    blank = dict.fromkeys(results.problem.X.columns)
    for cells in (blank, blank | {"island": "Atlantis", "bill_length_mm": 44}):
        steps = told(results, **cells)
        assert any(unknown in steps[0] for unknown in ("which is missing", "Atlantis"))
        assert results.chosen.predict(pd.DataFrame([cells]))[0] in steps[-1]


def cases_for(results, text):
    return read_cases(
        text.encode(), results.table, results.train, results.problem.target, asked_features(results.chosen)
    )


@pytest.mark.parametrize(
    "text", ["net pay\n1.5\n2.25\n", "Net Pay\r\n1,5\r\n\r\n2,25", "id,net pay\n7,1.5\n8,2.25\n"]
)
def test_one_column_is_enough_for_a_model_that_asks_for_one_feature(text):
    results = typed(**{"net pay": [1, 2, 3, 4], "y": list("aabb")})
    assert cases_for(results, text).values.tolist() == [[1.5, 2.25]]


def exported(results, text):
    cases = cases_for(results, text)
    table = predicted_table(
        cases, results.train, predict(results.chosen, cases.values), asked_features(results.chosen)
    )
    return escaping.spreadsheet(table).decode("utf-8-sig").splitlines()


def test_a_second_file_is_typed_and_spelt_like_the_first():
    results = typed(grade=["1", "2", "x", "NA"], size=[1, 2, 3, 4], y=[0, 1, 1, 0])
    cases = cases_for(results, "SIZE;grade;y\n2,5;2;1.0\nbig;NA;\n3; X ;7\n1;9;0\n")
    assert results.train.features[0].levels == ("1", "2", "NA", "x")
    np.testing.assert_array_equal(cases.values, [[1, 2, 3, 4], [2.5, np.nan, 3, 1]])
    np.testing.assert_array_equal(cases.truth, [1, np.nan, 2, 0])
    assert cases.unseen.sum() == 1
    assert [note.texts for note in cases.notes] == [("big",)]


def test_the_download_keeps_other_columns_and_holds_no_formula():
    assert exported(sample("popcorn"), "id,soda,age,Prediction\n007,yes,40,=1+1\n008,maybe,,x\n") == [
        "Prediction*,P(Yes),P(No),Missing values,Unseen values,id,soda,age,Prediction",
        "Yes,1,0,,,007,yes,40,'=1+1",
        "Yes,1,0,age,soda,008,maybe,,x",
    ]


def test_the_training_file_gets_the_models_own_predictions():
    results = sample("diabetes", max_depth=4)
    table = pd.read_csv(io.StringIO("\n".join(exported(results, results.table.frame.to_csv(index=False)))))
    assert table["Prediction"].to_numpy() == pytest.approx(results.chosen.predict(results.problem.X))


def test_a_missing_column_is_named():
    with pytest.raises(MissingColumns) as refusal:
        cases_for(sample("popcorn"), "soda,years\nYes,3\n")
    assert "lacks: “age”. The file's columns are “soda”, “years”." in why_refused(refusal.value)


def test_the_page_follows_the_row_and_what_is_typed():
    at = run("predict", sample("popcorn").lesson, row="9" * 5000)
    assert "Row 1 is in the training set." in page_text(at)
    at.text_input(key="case_number_2").set_value("39,5").run()
    assert "This is a case of your own" in page_text(at)
    assert at.session_state["visit"].view["predict.case"] == '{"age":39.5}'
    at.number_input(key="predict_row").set_value(2).run()
    assert "Row 2 is in the training set" in page_text(at)
    at.button(key="undo").click().run()
    assert at.text_input(key="case_number_2").value == "39.5"


def test_the_page_uses_the_subtree_that_was_chosen():
    root_only = replace(sample("popcorn").lesson, subtree=99)
    (leaf,) = played(root_only)
    assert "always predicts No" in leaf
    assert "4/7 = 0.571" in leaf


@pytest.mark.parametrize("results", AWKWARD.values(), ids=AWKWARD)
def test_awkward_tables_are_predicted(results):
    assert "Prediction:" in played(results.lesson)[-1]


def test_a_typed_case_holds_in_either_language():
    english = sample("popcorn")
    spanish = replace(english, language="es")
    text = write_case(spanish, {"refresco": "Sí", "edad": 39.5, "palomitas": None})
    assert read_case(english, text) == {"soda": "Yes", "age": 39.5, "popcorn": None}
    assert read_case(spanish, text) == {"refresco": "Sí", "edad": 39.5, "palomitas": None}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1]",
        "[" * 9999,
        '{"age":"x","soda":1,"z":2}',
        '{"age":1e999}',
        '{"age":true}',
        r'{"soda":"\ud800"}',
    ],
    ids=range(7),
)
def test_a_case_from_a_link_is_not_trusted(text):
    assert read_case(sample("popcorn"), text) == {}


def test_a_lesson_file_carries_the_case_of_an_own_table():
    results = typed(x=[1, 2, 3, 4], y="AABB")
    document = screen.write(
        screen.Screen(results.lesson, "predict", view={"predict.case": '{"x":3.5}'}), results.memo
    )
    opened = screen.read(document, PREDICT, results.lesson.data.source).screen
    assert "This case has 3.5" in played(opened.lesson, case=opened.view["predict.case"])[0]


def test_the_answer_waits_for_the_leaf():
    lesson = sample("popcorn").lesson
    *way, leaf = played(lesson)
    assert not any(
        "Prediction" in text or "true" in text for text in [*way, page_text(run("predict", lesson))]
    )
    assert "Prediction: No The row's true loves_cool_as_ice is No." in leaf


def test_the_case_moves_one_node_a_step(monkeypatch):
    drawn, draw = [], tree_picture
    monkeypatch.setattr("pages.predict.frames.tree_picture", lambda view: drawn.append(view) or draw(view))
    told(sample("popcorn"), popcorn="No", soda="Yes", age=15)
    assert [(view.focus, view.trail) for view in drawn] == [(0, set()), (1, {1}), (3, {1, 3})]


def test_a_node_keeps_the_grown_trees_number():
    grown = sample("iris").tree
    last = len(grown.nodes) - 1
    tree = grown.collapse([grown.children[grown.children[0][1]][0]])
    assert len(tree.nodes) - 1 < last
    case = Case(grown.data.values[:, grown.rows(last).index[0]], ("",) * 4)
    *way, leaf = frames(case_scene(tree, case))
    assert way[-1].sentence.startswith(f"Node {grown.parents[last]} asks")
    assert leaf.panels["working"].title.startswith(f"Node {last}:")


def test_equal_branches_are_not_called_the_largest():
    assert "equally many rows" in told(typed(x=[1, 2, 3, 4], y="AABB"), x=None)[0]


def test_a_tied_leaf_gives_the_class_that_the_model_predicts():
    results = typed(
        "c50", settings=[("global_pruning", False)], x="p" * 6 + "q" * 9 + "rr", y="C" * 6 + "B" * 9 + "AB"
    )
    tree = C50().learn(results.train, {(): Grouping(0, ((0,), (1,), (2,)))})
    leaf = words(frames(case_scene(tree, Case(np.array([2.0]), ("r",))))[-1])
    assert (tree.predictions[-1], *tree.predict(pd.DataFrame({"x": ["r"]}))) == (0, "B")
    assert "the prediction is B" in leaf
    assert "takes the class of the root" in leaf


def test_a_row_that_pruned_the_tree_is_not_called_a_test_row():
    results = pruned_by_reduced_error()
    row = str(results.table.frame.index.get_loc(results.problem.X_test.index[0]) + 1)
    assert "in the validation set" in page_text(run("predict", results.lesson, row=row))
    assert "in the test set" in page_text(run("predict", replace(results.lesson, subtree=None), row=row))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"soda,age,loves_cool_as_ice\nYes,40,No\nNo,3,no\n", "gets 1 of 2 right"),
        (b"soda,years\nYes,3\n", "this file lacks"),
        (b"age\n3\n4\n", "add a second column"),
        (b"", "empty"),
    ],
)
def test_the_page_scores_or_refuses_a_file(content, expected):
    at = run("predict", sample("popcorn").lesson, part="file")
    at.session_state["visit"].files["cases"] = Upload("new.csv", content)
    assert expected in page_text(at.run())
