"""Any member of an ensemble is replayed, on its own weights or residuals."""

from dataclasses import replace

import pytest

from engine.explain.methods import shown_measures, split_working
from engine.practice import homework
from engine.practice.questions import Mark
from pages.common.formats.screen import read
from pages.common.lesson.members import member_text
from pages.common.lesson.memo import Memo
from pages.common.methods import narrator_of
from pages.common.methods.ensembles import ENSEMBLES
from pages.exports.rules import rules_text
from pages.exports.solution import solution_text
from pages.registry import PAGES
from pages.step_through.asking import asker
from pages.step_through.candidates import candidate_table
from pages.step_through.homework import entry_name
from pages.step_through.scene import growth_scene
from tests.pages.lessons import frames, sample, words
from tests.pages.walking import checked, page_app

DOSES = {"n_estimators": 1, "base_score": 0.5, "max_depth": 2, "reg_lambda": 0}
CASES = [
    (name, method)
    for name in ("tennis_numeric", "ten_rows")
    for method in ENSEMBLES
    if (name, method) != ("ten_rows", "adaboost")
]


def member(name, method, number=1, **settings):
    results = sample(name, method, **settings)
    return results.but(replace(results.lesson, trial=number))


def solution(results):
    return "\n".join(solution_text(results))


@pytest.mark.parametrize(("name", "method"), CASES)
def test_every_candidates_arithmetic_gives_the_score_that_the_search_used(name, method):
    replay = member(name, method, max_depth=2).replay
    measure = shown_measures(replay.tree.grower)[-1]
    for node in (~replay.tree.is_leaf).nonzero()[0].tolist():
        record = replay.record(node)
        for found in filter(None, map(record.scored_splits, replay.features)):
            for scored in map(found.__getitem__, range(len(found))):
                lines = {line.quantity: line for line in split_working(record.grower, record.rows, scored)}
                assert float(lines[measure].value) == pytest.approx(scored.measures[measure], abs=1e-9)
        table = candidate_table(narrator_of(replay), node, list(replay.features))
        assert list(table["Outcome"]).count("chosen") == 1
        asked = homework.entries(record, record.scored(record.taken))
        assert all(entry_name(record, entry) for entry in asked)
        assert homework.first_difference(asked, [f"{each.question.answer:.5f}" for each in asked]) is None


@pytest.mark.parametrize(("name", "method"), CASES)
def test_every_step_is_shown_and_a_booster_speaks_of_no_impurity(name, method):
    results = member(name, method, max_depth=2)
    shown = frames(growth_scene(results.replay, "y", ask=asker(results.replay, None)))
    assert member_text(results).startswith("Tree 2 of 3")
    if results.tree.data.hessians is not None:
        pictures = "".join(str(frame.panels["tree"].content) for frame in shown)
        assert not any(word in pictures for word in ("MSE", "mean "))
        assert not any("impurity" in words(frame).lower() for frame in shown)
        assert "is a leaf, with the value" in solution(results)


def test_the_four_doses_can_be_followed():
    told = solution(member("doses", "xgboost", 0, **DOSES))
    for piece in ("6.5²/(3 + 0) ≈ 14.083", "Gain in similarity: 120.333", "140.167", "with the value -10.5"):
        assert piece in told
    assert "Pruning by" not in solution(member("doses", "xgboost", 0, **DOSES, gamma=130))
    assert "Node 2 (140.167), Root (120.333)" in solution(member("doses", "xgboost", 0, **DOSES, gamma=150))


def test_the_usual_mistakes_with_a_similarity_score_are_named():
    record = member("doses", "xgboost", 0, **DOSES | {"reg_lambda": 1}).replay.record(0)
    root, *_others, gain = homework.entries(record, record.scored(record.taken))
    assert [root.question.mark(reply) for reply in ("3.2", "4", "53")] == [
        Mark.RIGHT,
        Mark.NO_LAMBDA,
        Mark.SQUARES_ADDED,
    ]
    assert gain.question.mark("62.49") is Mark.RIGHT
    assert gain.question.mark("65.688") is Mark.PARENT_KEPT


def test_a_feature_that_was_not_drawn_is_named():
    results = member("tennis", "random_forest", max_features=1)
    told, record = solution(results), results.replay.record(0)
    assert f"Drawn at this node: {results.train.features[record.taken.feature].name}." in told
    for feature in record.search_result.excluded:
        assert f"{results.train.features[feature].name} was not drawn here" in told


def test_a_split_with_too_little_cover_says_so():
    told = solution(member("popcorn", "xgboost", 0, min_child_weight=0.4))
    assert "a branch's cover, 0.245, is below the minimum, 0.4" in told


def test_a_link_names_a_member_but_neither_edits_nor_prunes_it():
    document = {"data": "iris", "method": "xgboost", "n_estimators": 2, "trial": 5}
    assert read(document, PAGES[""]).screen.lesson.trial == 5
    strays = {"trial": 6, "subtree": 1, "imposed": [{"at": [], "stop": True}]}
    assert sorted(read(document | strays, PAGES[""]).ignored) == sorted(strays)


def test_the_rules_say_how_the_trees_add_up():
    stump = {"n_estimators": 1, "max_depth": 1, "learning_rate": 1}
    rules = rules_text(sample("popcorn", "gradient_boosting", **stump).model)
    assert "Log-odds of Yes = -0.287682 + 1 ×" in rules
    assert "THEN -1.75" in rules
    assert "Tree 1 (α = 0.847298)" in rules_text(sample("ten_points", "adaboost").model)
    encoded = rules_text(sample("tennis", "catboost").model)
    assert "outlook = Sunny → 0.416667" in encoded  # (2 + ½) / (5 + 1)
    assert "wind = Strong → 1" in encoded


def test_a_large_ensemble_asks_before_it_grows(monkeypatch):
    monkeypatch.setattr("pages.common.visit.value._SHARED", Memo(16))  # another test may have grown it
    monkeypatch.setattr("engine.costs.LONG_SECONDS", 0)
    app = checked(page_app("step_through", member("popcorn", "bagging").lesson))
    assert "This grows 3 trees" in app.main.info[0].value
    assert checked(app.main.button[0].click()).main.caption[0].value.startswith("Tree 2 of 3")
