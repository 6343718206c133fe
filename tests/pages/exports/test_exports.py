"""The offline page, the rules and the worked solution."""

import json
import re
from dataclasses import replace

import pytest

from pages.common.formats.screen import read
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.plane import boundary_setting
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.methods import LEARNERS
from pages.common.methods.ensembles import ENSEMBLES
from pages.exports import handout
from pages.exports.model_answer import model_answer
from pages.exports.rules import rules_text
from pages.exports.titles import tree_title
from pages.registry import PAGES
from tests.pages.lessons import few_rounds

MARKUP = "cost_$,kind\n1,</script><!--\n2,</script><!--\n8,R&D|否\n9,R&D|否\n"
DEEP = "x,y\n" + "".join(f"{x / 2},{'AB'[x % 2]}\n" for x in range(300))


def results_of(table=None, **document):
    reading = read(document, PAGES[""], table and Upload("<b>.csv", table.encode()))
    assert not reading.ignored
    return Results(reading.screen.lesson, reading.memo)


def scenes(page):
    found = re.findall(r'<script type="application/json">(.*?)</script>', page, re.DOTALL)
    return [json.loads(json.loads(data)["stretch"]) for data in found]


@pytest.mark.parametrize("method", LEARNERS)
def test_the_offline_page_has_whole_scenes(method):
    results = results_of(data="tennis", method=method, **few_rounds(method))
    others = scenes(handout.offline_page(results))
    growth = others.pop(method in ENSEMBLES)  # an ensemble's rounds come first, and it has no pruning
    assert len(growth["frames"]) == len(results.replay)
    assert [len(scene["frames"]) for scene in others] == [scene["length"] for scene in others]
    assert len(others) == 2 - (method in ENSEMBLES)


@pytest.mark.parametrize(
    "document", [{}, {"data": "iris", "max_depth": 2, "ask": True}, {"data": "ten_rows"}]
)
def test_the_offline_page_offers_nothing_that_needs_python(document):
    for scene in scenes(handout.offline_page(results_of(**document))):
        text = json.dumps(scene)
        assert "data-send" not in text
        assert '"click": {' not in text
        assert "Click the chart" not in text


def test_a_long_replay_keeps_its_start_and_its_end_and_says_so(monkeypatch):
    monkeypatch.setattr("pages.step_through.display.MOST_STEPS", 10)
    results = results_of(data="iris", ccp_alpha=0.02)
    page = handout.offline_page(results)
    places = [frame["place"] for frame in scenes(page)[0]["frames"]]
    assert (len(places), places[0], places[-2:]) == (10, "Root", ["The finished tree", "After pruning"])
    assert f"the first 8 of {len(results.replay)} steps" in page


def test_labels_cannot_end_a_script_of_the_offline_page():
    page, plain = handout.offline_page(results_of(MARKUP)), handout.offline_page(results_of())
    for tag in ("</script", "<!--", "<b>.csv"):
        assert page.count(tag) == plain.count(tag)
    assert "</script><!--" in scenes(page)[0]["frames"][0]["sentence"]


def test_a_rule_for_each_leaf():
    assert rules_text(results_of().model).splitlines() == [
        "IF soda = Yes AND age ≤ 12.5 THEN No  (Yes: 0, No: 1)",
        "IF soda = Yes AND age > 12.5 THEN Yes  (Yes: 3, No: 0)",
        "IF soda = No THEN No  (Yes: 0, No: 3)",
    ]
    assert rules_text(results_of("x,y\n1,3.3\n2,3.3\n").model) == "ALWAYS 3.3  (2 rows)\n"


def test_boosted_rule_sets_are_listed_trial_by_trial():
    model = results_of(data="iris", method="c50", trials=3, rules=True).model
    lines = rules_text(model).splitlines()
    assert sum(line.startswith("IF") for line in lines) == sum(len(r.model.rules) for r in model.rounds)
    assert sum(line.startswith("OTHERWISE") for line in lines) == len(model.rounds) > 1


def with_leaves(results, leaves):
    return results.but(replace(results.lesson, subtree=results.path.n_leaves.tolist().index(leaves)))


def test_after_pruning_every_export_ends_in_the_pruned_tree():
    results = PAGES["pruning"].shown(with_leaves(results_of(data="penguins"), 4), View())
    assert tree_title(results).startswith("The tree on the Pruning page: 4 leaves")
    assert rules_text(results.chosen).count("THEN") == 4
    grown, _, ending = model_answer(results, "md").decode().partition("## After pruning")
    assert "To predict" not in grown
    assert ("4 leaves" in ending, ending.count("→")) == (True, 4)
    growth, boundaries, _pruning = scenes(handout.offline_page(results))
    assert "4 leaves" in growth["frames"][-1]["sentence"]
    assert boundaries["length"] == 4


def test_each_page_exports_the_tree_that_it_shows():
    results = with_leaves(results_of(data="penguins"), 4)
    refit = boundary_setting(results).tree
    assert refit.n_leaves != results.tree.n_leaves
    assert rules_text(PAGES["boundaries"].shown(results, View()).chosen) == rules_text(refit)
    assert PAGES[""].shown(results, View()).chosen is results.tree
    assert PAGES["predict"].shown(results, View()).chosen.n_leaves == 4


def test_before_the_method_s_own_pruning_has_been_played_the_tree_is_the_grown_one():
    results = results_of(data="penguins", method="c45")
    assert PAGES["pruning"].shown(results, View()).chosen.n_leaves > results.tree.n_leaves
    assert PAGES["pruning"].shown(results, View({"pruning.at": "end"})).chosen is results.tree
