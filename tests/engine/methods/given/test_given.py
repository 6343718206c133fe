import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

from engine import C45, C50, ID3, Cart, Given, Hunt, Rpart
from engine.methods.given.mistakes import MOST_LINES, Fault, ForeignTree, TreeMistake
from engine.pruning.cost_complexity import Risk, node_risks
from pages.common.locale import language
from pages.common.methods.rpart_wording import listing
from pages.common.wording.splits import rule_text
from pages.exports.model_answer import model_answer
from pages.exports.solution import outline, solution_text
from tests.pages.lessons import sample

J48 = """=== Classifier model (full training set) ===

J48 pruned tree
------------------

outlook = sunny
|   humidity <= 75: yes (2.0)
|   humidity > 75: no (3.0)
outlook = overcast: yes (4.0)
outlook = rain
|   wind = strong: no (2.0)
|   wind = weak: yes (3.0)

Number of Leaves  : \t5

Size of the tree : \t8

Time taken to build model: 0 seconds
"""


def table(name):
    problem = sample(name).problem
    return problem.X, problem.y


def awkward():
    rng = np.random.default_rng(0)
    levels = ["a, b", "a", "b", 'say "x"', "tea or milk", "<=30", "10:30", "x: y", "missing", "{z}", "(1, 2]"]
    X = pd.DataFrame({"cost < 5 (€)": rng.normal(size=90).round(2), "kind: a=b": rng.choice(levels, 90)})
    return X.mask(rng.random(X.shape) < 0.1), rng.choice([">50K", "-", "no (really)", "a: b"], 90)


def same_tree(one, other, X):
    assert one.n_leaves == other.n_leaves
    ours, theirs = one.predict(X), other.predict(X)
    assert list(ours) == (pytest.approx(list(theirs), rel=1e-3) if one.data.regression else list(theirs))


def test_j48s_listing_with_all_that_weka_prints_around_it():
    X, y = table("tennis_numeric")
    assert str(Given(J48).fit(X, y)).lower().count("(") == 5
    same_tree(Given(J48).fit(X, y), C45().fit(X, y), X)


def test_decimal_counts_share_out_a_row_with_a_missing_value():
    X, y = table("penguins")
    fitted = C45().fit(X, y)
    assert Given(str(fitted)).fit(X, y).predict_proba(X) == pytest.approx(fitted.predict_proba(X))


@pytest.mark.parametrize("weights", [False, True])
@pytest.mark.parametrize("named", [False, True])
def test_scikit_learns_text(weights, named):
    X, y = table("iris")
    theirs = DecisionTreeClassifier(random_state=0).fit(X, y if named else y.cat.codes)
    text = export_text(theirs, feature_names=list(X) if named else None, show_weights=weights)
    tree = Given(text).fit(X, y)
    assert tree.n_leaves == theirs.get_n_leaves()
    assert list(tree.predict(X)) == list(y)


def test_scikit_learns_regression_on_dummy_columns():
    X = pd.DataFrame({"town": list("aabbcc"), "x": [1, 2, 3, 4, 5, 6.0]})
    y, dummies = [1.5, 2.5, 9, 9, 1.25, 1.25], pd.get_dummies(X)
    theirs = DecisionTreeRegressor(random_state=0).fit(dummies, y)
    assert list(Given(export_text(theirs, feature_names=list(dummies))).fit(X, y).predict(X)) == y


METHODS = [Cart(), Hunt(multiway=True), ID3(bins=3), C45(), C50(), Rpart(minsplit=4, cp=0)]


@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_a_printed_tree_is_read_back(method):
    X, y = awkward()
    fitted = method.fit(X, y)
    same_tree(Given(str(fitted)).fit(X, y), fitted, X.dropna())
    assert Given(str(fitted)).alone().n_leaves == fitted.n_leaves
    if not isinstance(method, Rpart | C50):  # surrogates are not printed, and C5.0 breaks ties its own way
        assert str(Given(str(fitted)).fit(X, y)) == str(fitted)


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    ("name", "method"), [("penguins", "cart"), ("tennis", "id3"), ("ten_rows", "cart"), ("loan", "rpart")]
)
def test_the_outline_of_a_worked_solution_is_read_back(lang, name, method):
    token = language.set(lang)
    try:
        results = sample(name, method)
        texts = ["\n".join("    " * indent + line for indent, line in outline(results.tree))]
        if name != "penguins":
            texts += ["\n".join(solution_text(results)), model_answer(results, "md").decode()]
    finally:
        language.reset(token)
    for text in texts:
        same_tree(Given(text).learn(results.train, {}), results.tree, results.problem.X)


@pytest.mark.parametrize("name", ["penguins", "ten_rows"])
def test_rparts_listing(name):
    X, y = table(name)
    fitted = Rpart(minsplit=4).fit(X, y)
    same_tree(Given(listing(fitted)).fit(X, y), fitted, X.dropna())


@pytest.mark.parametrize(
    "text",
    [
        "x < -1.5: a\nx >= -1.5\n|   x <= 2: b\n|   x > 2: c",
        "x<−1,5 : a\r\nx ≥ −1,5:\r\n\tx ≤ 2 → b\r\n\tx > 2 -> c\r\n",
        "```\n  X >= -1.5\n  | x > 2: C\n  |     x =< 2:b\n  -1.5 > x: a\n```",
        "x < -1.5: a\n-1.5 <= x <= 2: b\nelse: c",
        "├── x < -1.5\n│   └── a\n└── x >= -1.5\n    ├── x <= 2: b\n    └── x > 2: c",
        "x < -1.5\nx >= -1.5\n  x <= 2\n  otherwise",
        repr("x < -1.5: a\nx >= -1.5\n|   x <= 2: b\n|   x > 2: c\n"),
    ],
)
def test_ways_to_type_one_tree(text):
    X = pd.DataFrame({"x": [-2, -1.5, 2, 2.5]})
    tree = Given(text).fit(X, list("abbc"))
    assert "".join(tree.predict(X)) == "abbc"
    rules = [rule_text(tree, leaf) for leaf in np.flatnonzero(tree.is_leaf)]
    assert rules == ["x < -1.5", "-1.5 ≤ x ≤ 2", "x > 2"]


SMALL = pd.DataFrame({"x": [0, 1, 2, 3], "c": list("ppqr")}), list("aabb")


@pytest.mark.parametrize(
    ("text", "fault", "line"),
    [
        ("\n \n", Fault.NO_TREE, 0),
        ("x < 1: a\n" * (MOST_LINES + 1), Fault.TOO_LARGE, 0),
        ("x < 1: a\nx >= 1: " + "b" * 9000, Fault.LONG_LINE, 2),
        ("x < 1\n    c = p: a\n  c != p: b\nx >= 1: b", Fault.INDENT, 3),
        ("\nx < 1: a\nx 1: b", Fault.NO_CONDITION, 3),
        ("x < one: a\nx >= 1: b", Fault.NOT_A_NUMBER, 1),
        (
            "|--- x <= 1\n|   |--- class: a\n|--- x >  1\n|   |--- truncated branch of depth 2",
            Fault.TRUNCATED,
            4,
        ),
        ("x < 1: a\n|   c = p: a\n|   c != p: b\nx >= 1: b", Fault.UNDER_A_LEAF, 1),
        ("x < 1\n|   c = p: a\nx >= 1: b", Fault.LONE_BRANCH, 2),
        ("x < 1: a\nc = p: b", Fault.OTHER_FEATURE, 2),
        ("x = 1: a\nx > 1: b", Fault.MIXED_TESTS, 2),
        ("x <= 1: a\nx >= 1: b", Fault.OVERLAP, 2),
        ("c = p or q: a\nc = q: b", Fault.OVERLAP, 2),
        ("x < 1: a\nx > 1: b", Fault.GAP, 2),
        ("x < 1: a\n1 <= x < 2: b", Fault.GAP, 2),
        ("x < 1: a\nx >= 1\n  z < 1: a\n  z >= 1: b", Fault.UNKNOWN_FEATURE, 3),
        ("c = p: a\nc = s: b", Fault.UNKNOWN_LEVEL, 2),
        ("c = p: a\nc != p: yes", Fault.UNKNOWN_CLASS, 2),
        ("c < 1: a\nc >= 1: b", Fault.NEEDS_NUMBERS, 1),
        ("x = 1: a\nx != 1: b", Fault.NEEDS_LEVELS, 2),
    ],
    ids=lambda value: value.name if isinstance(value, Fault) else "",
)
def test_a_mistake_has_its_line_and_cause(text, fault, line):
    with pytest.raises(TreeMistake) as raised:
        Given(text).fit(*SMALL)
    assert (raised.value.fault, raised.value.line) == (fault, line)


def test_a_tree_about_another_table():
    with pytest.raises(ForeignTree):
        Given(J48).fit(*SMALL)
    assert Given(J48).alone().predict(
        pd.DataFrame({"outlook": ["sunny"], "humidity": [80], "wind": ["weak"]})
    ) == ["no"]


def test_a_branch_that_no_row_takes_keeps_its_splits_and_labels():
    tree = Given("x < 9: a\nx >= 9\n  c = p: b\n  c != p").fit(*SMALL)
    assert str(tree) == "x < 9: a (4/2)\nx >= 9\n|   c = p: b (0)\n|   c in {q, r}: a (0)"
    assert tree.candidates(2).empty


def test_a_given_value_counts_in_the_risk():
    tree = Given("x < 2: 0\nx >= 2: 10.5").fit(SMALL[0], [1.0, 3.0, 10.0, 11.0])
    assert node_risks(tree, Risk.ERRORS).tolist() == [74.75, 10, 0.5]


def test_a_tree_as_deep_as_the_limit_allows():
    lines = [
        f"{' ' * k}x {sign} {k}{label}" for k in range(500) for sign, label in (("<", ": a"), (">=", ""))
    ]
    assert Given("\n".join(lines[:800])).fit(*SMALL).depth == 400


PIECES = [
    "x",
    "c",
    "p",
    "q",
    "a",
    "b",
    "1",
    "2,5",
    " < ",
    " >= ",
    " = ",
    " != ",
    ": ",
    ":",
    "\n",
    "\n|   ",
    "\n  ",
]
PIECES += [
    " or missing",
    " is missing",
    " is known",
    "else",
    '"',
    "{",
    "}",
    "(",
    ")",
    ", ",
    "Root",
    " → ",
    "inf",
]
PIECES += ["1) root 4 2 a", "class: ", "x < 1", "x >= 1", "c = p", "c != p"]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_tree_or_a_mistake(text):
    for read in (lambda: Given(text).fit(*SMALL), Given(text).alone):
        try:
            assert read().n_leaves <= text.count("\n") + 1
        except TreeMistake as mistake:
            assert mistake.line <= text.count("\n") + 1


def test_levels_with_signs_or_quotes_of_their_own():
    X = pd.DataFrame({"age": ["<=30", "31...40", ">40", "'(1-2]'"]})
    text = "age = <=30: <=50K (1.0)\nage = 31...40: >50K (1.0)\nage = >40: >50K\nage = '(1-2]': <=50K"
    y = ["<=50K", ">50K", ">50K", "<=50K"]
    assert list(Given(text).fit(X, y).predict(X)) == y
