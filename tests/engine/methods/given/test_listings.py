"""Trees as other programs print them."""

import json
from pprint import pformat

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier, export_graphviz, export_text

from engine import Given
from engine.methods.given.mistakes import Fault, TreeMistake
from pages.common.methods.given import reading_notes
from pages.common.wording.phrases import phrase

X = pd.DataFrame({"soil": ["clay", "loam", "loam", "sand"], "sun": [1, 2, 6, 7.0]})
Y = ["no", "no", "yes", "no"]
NESTED = {"soil": {"clay": "no", "loam": {"sun": {"<= 4": "no", "> 4": "yes"}}, "sand": "no"}}
RPART = """n= 4

node), split, n, loss, yval, (yprob)
      * denotes terminal node

1) root 4 1 no (0.75 0.25)
  2) soil=clay,sand 2 0 no (1 0) *
  3) soil=loam 2 1 no (0.5 0.5)
    6) sun< 4 1 0 no (1 0) *
    7) sun>=4 1 0 yes (0 1) *"""
C50 = """C5.0 [Release 2.07 GPL Edition]

Decision tree:

sun > 4:
:...soil = loam: yes (1)
:   soil in {clay,
:            sand}: no (1)
sun <= 4: [S1]

SubTree [S1]

sun <= 1: no (1)
sun > 1:
:...soil = loam: no (1)
    soil in {clay,sand}: yes (0)


Evaluation on training data (4 cases):
"""
FORMS = {
    "knitr": "print(fit)\n" + "\n".join(f"## {line}" for line in RPART.split("\n")),
    "reprex": "\n".join(f"#> {line}".strip() for line in RPART.split("\n")),
    "R's tree": RPART.replace("soil=", "soil: "),
    "C5.0": C50,
    "dictionary": repr(NESTED),
    "pprint": "tree = " + pformat(NESTED, width=20),
    "JSON": json.dumps(NESTED, indent=2),
    "NumPy's strings": repr(NESTED).replace("'no'", "np.str_('no')"),
    "questions": repr({"soil = loam": [{"sun <= 4": ["no", "yes"]}, "no"]}),
    "counts": "[3 1]\nsoil != loam [2 0]: no\nsoil = loam [1+, 1-]\n"
    "| sun < 4: no [1, 0]\n| sun >= 4 (1+, 0-): yes",
    "REPTree": "REPTree\n====\nsoil != loam : no (1/0) [1/0]\nsoil = loam\n| sun < 4 : no\n| sun >= 4 : yes",
}


def notes(tree):
    return " ".join(reading_notes(tree))


@pytest.mark.parametrize("form", FORMS)
def test_a_form_is_read_with_its_counts(form):
    tree = Given(FORMS[form]).fit(X, Y)
    assert list(tree.predict(X)) == Y and not notes(tree)
    assert Given(FORMS[form]).alone().n_leaves == tree.n_leaves


def test_counts_in_brackets_are_no_part_of_a_level_unless_they_are_the_level():
    tree = Given("soil = clay [3 0]: no\nsoil = loam [1 4]: yes").alone()
    assert tree.data.features[0].levels == ("clay", "loam")
    assert [tree.nodes[leaf].stop.rows for leaf in (1, 2)] == [3, 5]
    bins = pd.DataFrame({"x": ["[1, 2]", "[3, 5]"]})
    assert list(Given("x = [1, 2]: a\nx = [3, 5]: b").fit(bins, ["a", "b"]).predict(bins)) == ["a", "b"]


def test_a_dictionarys_comparisons_may_be_levels():
    ages = pd.DataFrame({"age": ["<=30", ">30"]})
    assert list(Given("{'age': {'<=30': 0, '>30': -1}}").fit(ages, [0, -1]).predict(ages)) == [0, -1]


@pytest.mark.parametrize("named", [True, False])
def test_xgboosts_dump_sends_every_row_where_the_library_does(named):
    xgboost = pytest.importorskip("xgboost")
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"a": rng.normal(size=60), "b": rng.normal(size=60).round(1)})
    y = rows["a"] + rows["b"]
    rows = rows.mask(rng.random(rows.shape) < 0.1)
    if named:
        rows["c"] = pd.Categorical(rng.choice(list("pqr"), 60))
        y += 3 * (rows["c"] == "q")
    matrix = xgboost.DMatrix(rows if named else rows.to_numpy(), y, enable_categorical=True)
    booster = xgboost.train({"base_score": 0, "nthread": 1}, matrix, 2)
    for text in (booster.get_dump()[0], repr(booster.get_dump(with_stats=True))):
        tree = Given(text).fit(rows, y)
        assert tree.predict(rows) == pytest.approx(booster.predict(matrix, iteration_range=(0, 1)))
        assert Given(text).alone().n_leaves == tree.n_leaves
    assert "Only the first" in notes(tree)


def test_the_side_of_missing_values_is_said_to_be_unknown_and_can_be_chosen():
    rows, y = pd.DataFrame({"hours": [1, 2, 3, 8, np.nan]}), list("aaabb")
    text = export_text(DecisionTreeClassifier().fit(rows, y), feature_names=["hours"])
    assert "which side" in notes(Given(text).fit(rows, y))
    for chosen in (Given(text, missing_branch="right"), Given(text.replace(">  5.50", "> 5.50 or missing"))):
        tree = chosen.fit(rows, y)
        assert list(tree.predict(rows)) == y and not notes(tree)


@pytest.mark.parametrize(
    ("rates", "said"),
    [([0.011, 0.012, 0.016, 0.017], "no row"), ([0.1, 0.121, 0.123, 0.2], "wrong side"), ([1, 2, 4, 5], "")],
)
def test_a_rounded_threshold_has_a_note_where_it_matters(rates, said):
    rows, y = pd.DataFrame({"rate": rates}), list("aabb")
    theirs = DecisionTreeClassifier().fit(rows, y)
    rounded, exact = (Given(export_text(theirs, feature_names=["rate"], decimals=n)) for n in (2, 6))
    found = notes(rounded.fit(rows, y))
    assert said in found and ("decimals=6" in found) == bool(said)
    assert not notes(exact.fit(rows, y))


@pytest.mark.parametrize("classes", [[1, 2, 3], [2, 9, 10], ["b", "c", "d"]])
def test_if_some_label_is_no_class_all_are_positions(classes):
    rows = pd.DataFrame({"size": [1, 2, 3]})
    text = export_text(DecisionTreeClassifier().fit(rows, [0, 1, 2]), feature_names=["size"])
    assert list(Given(text).fit(rows, classes).predict(rows)) == classes


@pytest.mark.parametrize("encoder", [OrdinalEncoder, OneHotEncoder])
def test_a_column_transformers_codes_and_prefixes(encoder):
    columns = make_column_transformer((encoder(), ["soil"]), remainder="passthrough")
    y = ["no", "yes", "yes", "no"]
    theirs = DecisionTreeClassifier(random_state=0).fit(columns.fit_transform(X.assign(sun=1)), y)
    rows = X.assign(soil=pd.Categorical(X["soil"], ["sand", "clay", "loam"]))
    tree = Given(export_text(theirs, feature_names=columns.get_feature_names_out())).fit(rows, y)
    assert list(tree.predict(rows)) == y and "ColumnTransformer" in notes(tree)
    assert ("0 = clay" in notes(tree)) == (encoder is OrdinalEncoder)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (export_graphviz(DecisionTreeClassifier().fit([[0], [1]], [0, 1])), Fault.DRAWING),
        ("graph TD\n A --> B", Fault.DRAWING),
        ("se peso <= 4.5 entao\n  retorne leve\nsenao\n  retorne pesado", Fault.CODE),
        ("def tree(x):\n  if x <= 2:\n    return 'a'\n  else:\n    return 'b'", Fault.CODE),
        ("SI soil = clay ENTONCES no", Fault.CODE),
        ('{"nodeid": 0, "leaf": 1}', Fault.MODEL_FILE),
        ("{'soil': {'clay': 'no'", Fault.DICTIONARY),
        ("{'soil': 'no', 'sun': 'yes'}", Fault.DICTIONARY),
        ("{'a':" * 5000, Fault.DICTIONARY),
        ("0:[x<6] yes=1,no=2,missing=2\n\t1:leaf=1", Fault.CUT_SHORT),
        (C50.partition("SubTree")[0], Fault.CUT_SHORT),
    ],
    ids=lambda value: value.name if isinstance(value, Fault) else "",
)
def test_a_refusal_names_the_form(text, fault):
    with pytest.raises(TreeMistake) as raised:
        Given(text).alone()
    assert raised.value.fault is fault and "{advice}" not in phrase(raised.value)


def test_a_feature_may_begin_like_a_program():
    assert Given("Si <= 72: a\nSi > 72\n  se fuma = sí: b\n  si no: c").alone().n_leaves == 3
