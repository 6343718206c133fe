import base64
import re
from dataclasses import replace

import pytest

from pages.common.documents.typesetting import latex_warning
from pages.common.locale import language
from pages.common.methods import LEARNERS
from pages.exports import model_answer as module
from pages.exports.model_answer import model_answer
from tests.pages.lessons import sample, typed
from tests.typeset import HOSTILE, pages_of, pdflatex, right_edges

QUOTED = '"{}"'.format(HOSTILE.replace('"', '""'))


@pytest.fixture(params=["pdf", "tex"])
def printed(request, tmp_path):
    """The text of a lesson's solution, as Typst or pdflatex sets it."""

    def text(results):
        content = model_answer(results, request.param)
        return " ".join(pages_of(content if request.param == "pdf" else pdflatex(content.decode(), tmp_path)))

    yield text
    language.set("en")


def markdown(results):
    return model_answer(results, "md").decode()


def test_the_lecture_has_its_table_its_scores_a_ranking_for_each_node_and_its_tree(printed):
    text = printed(sample("popcorn"))
    assert "Row popcorn soda age" in text and "7 No No 83 No" in text
    assert all(score in text for score in ("0.405", "0.214", "0.429", "0.343", "0.476"))
    assert text.count("The ranking") == text.count("Split Weighted Gini") == 2
    assert text.partition("The finished tree")[2].count("Gini") == 5  # in the picture's nodes


def test_names_are_printed_as_typed_in_spanish(printed):
    language.set("es")
    columns = {QUOTED: [1, 2, 8, 9], "x": ["[a]", "[a]", "*", "*"], "y_$": [QUOTED, QUOTED, "#b", "#b"]}
    results = typed(**columns)
    results = results.but(replace(results.lesson, data=replace(results.lesson.data, features=None)))
    text = printed(results)
    assert "El árbol terminado" in text
    assert r"\input{x} #let $a^b" in text and "50% R&D ~[*]| <<a>> --" in text and "año" in text


@pytest.mark.parametrize("method", LEARNERS)
def test_every_method_is_set_by_typst_and_has_no_sign_that_latex_lacks(method):
    results = sample("tennis", method)
    assert not latex_warning(model_answer(results, "tex").decode())
    text = " ".join(pages_of(model_answer(results, "pdf")))
    assert "The data" in text and "The finished tree" in text


@pytest.mark.parametrize(
    ("name", "method"), [("tennis_numeric", "c45"), ("ten_rows", "xgboost"), ("ten_rows", "rpart")]
)
def test_other_kinds_of_arithmetic_compile(name, method, tmp_path):
    source = model_answer(sample(name, method), "tex").decode()
    assert not latex_warning(source) and max(right_edges(pdflatex(source, tmp_path))) < 540


def test_an_ensemble_gives_one_member_with_what_it_learnt_from():
    results = sample("ten_rows", "gradient_boosting")
    text = markdown(results.but(replace(results.lesson, trial=1)))
    assert "Tree 2 of 3" in text and "| Residual |" in text
    assert "| Weight |" in markdown(sample("popcorn", "bagging"))


def test_settings_are_stated():
    text = markdown(sample("popcorn", max_depth=1, criterion="entropy"))
    assert "Impurity measure: Entropy (bits); Maximum depth: 1." in text
    assert "Settings" not in markdown(sample("popcorn"))


def test_a_method_s_own_pruning_is_worked_out():
    pruning = markdown(sample("penguins", "c45", min_cases=1)).partition("## After pruning")[2]
    assert "Estimated errors as a leaf" in pruning and "The Pruning page" not in pruning


def test_markdown_has_the_table_the_arithmetic_as_latex_and_the_picture():
    text = markdown(sample("popcorn"))
    assert "with them alone. Rows: 1, 3, 4, 5." in text
    assert "| 7 | No | No | 83 | No |" in text and "| ★ soda = Yes | 0.214 |" in text
    assert r"$1 - \left(\frac{1}{4}\right)^2 - \left(\frac{3}{4}\right)^2 = \frac{3}{8} = 0.375$" in text
    picture = base64.b64decode(re.search(r"data:image/svg\+xml;base64,(.*)\)", text)[1]).decode()
    assert picture.count("data-node") == 5


def test_names_stay_out_of_the_markdown_and_its_latex():
    text = markdown(typed(**{"cost_$": [1, 2, 8, 9], "kind": ["</b>", "</b>", "R&D|否", "R&D|否"]}))
    unescaped = re.sub(r"\\[^a-zA-Z]", "", text)
    assert "cost" in text and not re.search("[<&]", unescaped)
    assert not any("cost" in latex for latex in re.findall(r"\$(.*?)\$", unescaped))


def test_a_large_table_and_tree_are_cut_from_the_root_down_and_say_so(monkeypatch, printed):
    monkeypatch.setattr(module, "MOST_PRINTED_STEPS", 45)
    results = sample("diabetes", max_depth=6)
    text, tree = printed(results), results.tree
    assert f"the first 15 of {len(results.train)} training rows" in text
    assert f"from the root down: 3 of {tree.n_leaves - 1}" in text
    assert all(f"Node {child}: " in text for child in tree.children[0])
    assert f"of {len(tree.nodes)} nodes are drawn" in text


def test_a_root_with_too_many_steps_keeps_its_ranking(monkeypatch):
    monkeypatch.setattr(module, "MOST_WRITTEN_STEPS", 3)
    text = markdown(sample("popcorn"))
    assert "down: 1 of 2" in text and "★ soda" in text and "Try “" not in text
