"""The expected numbers and listings are those of rpart 4.1.19 on the shipped samples."""

import numpy as np
import pandas as pd
import pytest

from engine.dataset import Dataset
from engine.evaluation.cross_validation import Folds
from engine.evaluation.errors import path_errors
from engine.explain.methods import split_working
from engine.methods.rpart.grower import IMPROVE, NoImprovement, SmallRisk
from engine.methods.rpart.method import CostlessClass, NothingKnown, Rpart
from engine.methods.rpart.one_pass import complexities
from engine.methods.rpart.surrogates import adjusted_agreement, agreement
from engine.predictor import WrongClassCount, row_errors
from engine.splits import Threshold
from pages.common.methods.rpart_wording import listing
from pages.common.wording.phrases import phrase
from sample_data import read_sample

LOSS = [[0, 1, 1], [5, 0, 5], [1, 2, 0]]


def sample(name):
    frame = read_sample(name).frame
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def cp_table(name, **settings):
    X, y = sample(name)
    method = Rpart(**settings)
    return method.cp_table(method.fit(X, y), Folds(np.arange(len(y)) % 10))


def body(tree):
    return [line.rstrip() for line in listing(tree).splitlines()[5:]]


def stand_ins(tree):
    return [tree.data.features[found.split.feature].name for found in tree.nodes[0].routing.surrogates]


def test_classification_listing():
    assert [line.rstrip() for line in listing(Rpart().fit(*sample("penguins"))).splitlines()] == [
        "n= 344",
        "",
        "node), split, n, loss, yval, (yprob)",
        "      * denotes terminal node",
        "",
        "1) root 344 192 Adelie (0.441860465 0.197674419 0.360465116)",
        "  2) flipper_length_mm< 206.5 214  64 Adelie (0.700934579 0.294392523 0.004672897)",
        "    4) bill_length_mm< 43.35 151   5 Adelie (0.966887417 0.033112583 0.000000000) *",
        "    5) bill_length_mm>=43.35 63   5 Chinstrap (0.063492063 0.920634921 0.015873016) *",
        "  3) flipper_length_mm>=206.5 130   7 Gentoo (0.015384615 0.038461538 0.946153846)",
        "    6) island=Dream,Torgersen 7   2 Chinstrap (0.285714286 0.714285714 0.000000000) *",
        "    7) island=Biscoe 123   0 Gentoo (0.000000000 0.000000000 1.000000000) *",
    ]


def test_the_lower_mean_class_is_listed_first():
    assert body(Rpart(minsplit=2).fit(*sample("popcorn"))) == [
        "1) root 7 3 No (0.4285714 0.5714286)",
        "  2) soda=Yes 4 1 Yes (0.7500000 0.2500000)",
        "    4) age>=12.5 3 0 Yes (1.0000000 0.0000000) *",
        "    5) age< 12.5 1 0 No (0.0000000 1.0000000) *",
        "  3) soda=No 3 0 No (0.0000000 1.0000000) *",
    ]


def test_regression_listing_and_importance():
    tree = Rpart(cp=0.03).fit(*sample("diabetes"))
    assert body(tree)[:3] == [
        " 1) root 442 2621009.00 152.13350",
        "   2) s5< 4.60015 218  706499.00 109.98620",
        "     4) bmi< 26.95 171  366618.60  96.30994 *",
    ]
    assert tree.variable_importance[["s5", "s4", "bp"]].tolist() == pytest.approx(
        [834457.3542, 416421.0808, 52904.6704]
    )
    assert tree.feature_importances.sum() == pytest.approx(1)


def test_regression_cp_table():
    assert cp_table("diabetes", cp=0.03).to_numpy() == pytest.approx(
        np.array(
            [
                [0.2915416506, 0, 1.000000000, 1.005499697, 0.0505801947],
                [0.0852275575, 1, 0.708458349, 0.780134238, 0.0502279747],
                [0.0566008901, 2, 0.623230792, 0.750961300, 0.0516177507],
                [0.0306611272, 3, 0.566629902, 0.651224667, 0.0428642403],
                [0.0300000000, 4, 0.535968775, 0.629123997, 0.0414751532],
            ]
        )
    )


def test_priors_weigh_the_risk_and_the_held_out_rows():
    table = cp_table("penguins", prior=[0.2, 0.5, 0.3], split="information", minbucket=10)
    assert table.rel_error.tolist() == pytest.approx([1, 0.4, 0.1526315789, 0.0252321981])
    assert table.xerror.tolist() == pytest.approx([1, 0.4, 0.1601018676, 0.0353340657])
    assert table.xstd.tolist() == pytest.approx([0.0323864268, 0.0242387149, 0.0189073259, 0.0166612720])


def test_a_loss_moves_the_search_and_the_answers_but_not_the_probabilities():
    tree = Rpart(loss=LOSS, maxdepth=2).fit(*sample("penguins"))
    assert body(tree)[:2] == [
        "1) root 344 400 Chinstrap (0.44186047 0.19767442 0.36046512)",
        "  2) island=Dream 124  56 Chinstrap (0.45161290 0.54838710 0.00000000)",
    ]
    assert tree.variable_importance["island"] == pytest.approx(133.7399714)
    assert cp_table("penguins", loss=LOSS).xerror.iloc[0] == pytest.approx(1)


def test_improve_and_surrogates():
    tree = Rpart().fit(*sample("penguins"))
    best = tree.candidates(0).query("allowed").groupby("feature").improve.max()
    assert best[["flipper_length_mm", "island"]].tolist() == pytest.approx([114.04629518, 70.29074801])
    found = tree.nodes[0].routing.surrogates
    assert stand_ins(tree) == ["bill_depth_mm", "body_mass_g", "island", "bill_length_mm"]
    assert [agreement(s) for s in found] == pytest.approx([0.93274854, 0.90643275, 0.84795322, 0.78947368])
    assert [adjusted_agreement(s) for s in found] == pytest.approx(
        [0.8217054, 0.751938, 0.5968992, 0.4418605]
    )


@pytest.mark.parametrize(
    ("settings", "sizes"),
    [
        ({"usesurrogate": 0}, [344, 213, 129]),
        ({"usesurrogate": 1}, [344, 214, 130]),
        ({"usesurrogate": 2}, [344, 214, 130]),
        ({"maxsurrogate": 0}, [344, 213, 129]),
    ],
)
def test_where_rows_with_missing_values_go(settings, sizes):
    assert [node.n for node in Rpart(maxdepth=1, **settings).fit(*sample("penguins")).nodes] == sizes


@pytest.mark.parametrize(("usesurrogate", "node"), [(0, 0), (1, 0), (2, 1)])
def test_a_row_that_nothing_decides(usesurrogate, node):
    X, y = sample("penguins")
    tree = Rpart(maxdepth=1, usesurrogate=usesurrogate).fit(X, y)
    blank = pd.DataFrame(np.nan, index=[0], columns=X.columns)
    assert tree.predict_proba(blank)[0] == pytest.approx(tree.nodes[node].value)


def test_path_errors_count_rows_that_stop_on_the_way():
    X, y = sample("penguins")
    X = X.mask(np.random.default_rng(0).random(X.shape) < 0.3)
    method = Rpart(usesurrogate=0, cp=0, minsplit=6)
    path, data = method.path(method.fit(X, y)), Dataset.of(X, y, False)
    subtrees = map(path.subtree, range(len(path)))
    direct = [row_errors(data, data.y, t.decide(t.estimate(data.values))).sum() for t in subtrees]
    assert path_errors(path, data).tolist() == direct


@pytest.mark.parametrize(("wrong", "kept"), [(0, []), (1, []), (2, ["z"])])
def test_a_grouping_stands_in_only_if_it_misses_two_rows(wrong, kept):
    x = [0] * (8 + wrong) + [1] * 6
    X = pd.DataFrame({"x": x, "z": ["p"] * 8 + ["q"] * (wrong + 6)})
    assert stand_ins(Rpart(minsplit=2).fit(X, x)) == kept


def test_surrogatestyle_judges_a_surrogate_where_it_is_known():
    x = [0] * 10 + [1] * 10
    X = pd.DataFrame({"x": x, "z": list("ppppppppqq" + "pqqqqqq") + [None] * 3})
    found = [Rpart(surrogatestyle=style).fit(X, x).nodes[0].routing.surrogates[0] for style in (0, 1)]
    assert [agreement(s) for s in found] == pytest.approx([14 / 20, 14 / 17])
    assert [adjusted_agreement(s) for s in found] == pytest.approx([4 / 10, 4 / 7])


@pytest.mark.parametrize(("name", "settings"), [("penguins", {"loss": LOSS}), ("diabetes", {})])
def test_the_arithmetic_ends_in_the_improve_that_chose_the_split(name, settings):
    tree = Rpart(**settings).fit(*sample(name))
    record = tree.record(0)
    scored = record.scored(record.taken)
    last = split_working(tree.grower, record.rows, scored)[-1]
    assert (last.quantity, float(last.value)) == (
        IMPROVE,
        pytest.approx(scored.measures[IMPROVE]),
    )


def test_one_pass_complexities_by_hand():
    chain = Rpart(minsplit=2, cp=0).fit(np.arange(4)[:, None], [0, 1, 10, 100]).grown
    assert chain.children[:3] == ((1, 6), (2, 5), (3, 4))
    # Node 2 (g = 1) goes before node 1 (g = 8), and node 1 before the root, whose g is then 20 − 9.
    assert complexities(chain, [20, 9, 1, 0, 0, 0, 0], 0)[:3] == pytest.approx([11, 8, 1])
    # Here node 1 outlasts the root, and the two collapse together: (10 − 1) / 2.
    assert complexities(chain, [10, 9, 1, 0, 0, 0, 0], 0)[:3] == pytest.approx([4.5, 8, 1])
    # At α = 2, node 2 is a leaf before its parent hears from it.
    assert complexities(chain, [10, 2.5, 1, 0, 0, 0, 0], 2)[:3] == pytest.approx([7.5, 1.5, 1])


def test_the_grown_tree_is_kept_and_says_why_it_stopped():
    method = Rpart()
    tree = method.fit(*sample("penguins"))
    path = method.path(tree)
    assert tree.grown.n_leaves == path.n_leaves[0] > tree.n_leaves
    assert path.n_leaves[method.cp_table(tree).index].tolist() == [1, 2, 3, 4]
    stump = Rpart(cp=0.4).fit(*sample("penguins")).grown
    assert stump.nodes[1].stop == SmallRisk(64, pytest.approx(76.8))
    assert "76.8" in phrase(stump.nodes[1].stop)


def test_xor_is_not_split_unless_the_user_does_it():
    data = Dataset.of([[0, 0], [0, 1], [1, 0], [1, 1]], list("abba"), False)
    assert Rpart(minsplit=2).learn(data, {}).nodes[0].stop == NoImprovement()
    assert Rpart(minsplit=2).learn(data, {(): Threshold(0, 0.5)}).n_leaves == 4


@pytest.mark.parametrize(
    ("settings", "sizes"),
    [
        ({}, (20, 7)),
        ({"minsplit": 10}, (10, 3)),
        ({"minbucket": 4}, (12, 4)),
        ({"minsplit": 5, "minbucket": 4}, (5, 4)),
    ],
)
def test_minsplit_and_minbucket_default_from_each_other(settings, sizes):
    assert Rpart(**settings).sizes == sizes


def test_the_target_decides_the_task_unless_it_is_named():
    X = np.arange(4)[:, None]
    assert Rpart().fit(X, [0, 0, 1, 1]).data.regression
    assert Rpart(method="class").fit(X, [0, 0, 1, 1]).classes == (0, 1)
    assert Rpart().fit(X, pd.Categorical([0, 0, 1, 1])).classes == (0, 1)
    assert Rpart().fit(X, [True, True, False, False]).classes == (False, True)


def test_settings_are_hashable():
    assert (
        len(
            {
                Rpart(prior=[0.5, 0.5], loss=np.array([[0, 1], [2, 0]])),
                Rpart(prior=(0.5, 0.5), loss=[[0, 1], [2, 0]]),
            }
        )
        == 1
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"split": "entropy"},
        {"maxdepth": 31},
        {"cp": float("nan")},
        {"usesurrogate": 3},
        {"prior": [0.5, 0.6]},
        {"prior": [0, 1]},
        {"prior": 1},
    ],
)
def test_a_wrong_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        Rpart(**settings)


@pytest.mark.parametrize(
    ("settings", "x", "y", "refusal", "word"),
    [
        ({"prior": [0.5, 0.5]}, [1, 2, 3], list("abc"), WrongClassCount, "prior"),
        ({"loss": LOSS}, [1, 2, 3], [1, 2, 3], WrongClassCount, "number"),
        ({"loss": [[0, 1], [0, 0]]}, [1, 2, 3], list("abb"), CostlessClass, "“b”"),
        ({}, [np.nan] * 3, list("abb"), NothingKnown, "missing"),
    ],
)
def test_a_table_that_does_not_fit_is_refused_in_words(settings, x, y, refusal, word):
    with pytest.raises(refusal) as caught:
        Rpart(**settings).fit(pd.DataFrame({"x": x}), y)
    assert word in phrase(caught.value)


def test_a_row_with_no_feature_is_left_out():
    tree = Rpart(minsplit=2).fit(pd.DataFrame({"x": [1, 2, 8, 9, np.nan]}), list("aabba"))
    assert listing(tree).startswith("n=4 (1 observation deleted due to missingness)")


def test_a_class_with_no_rows_changes_nothing():
    y = pd.Categorical(list("aacc"), list("abc"))
    tree = Rpart(minsplit=2, prior=[0.2, 0.5, 0.3], loss=LOSS).fit(np.arange(4)[:, None], y)
    assert tree.predict_proba([[0], [3]]).tolist() == [[1, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize("y", [[3.3] * 3, ["a"] * 3])
def test_a_constant_target_has_a_table_of_one_row(y):
    tree = Rpart().fit(np.arange(3)[:, None], y)
    assert Rpart().cp_table(tree, Folds(np.arange(3))).nsplit.tolist() == [0]
    assert len(body(tree)) == 1


def test_tripling_every_weight_only_rescales():
    X, y = sample("penguins")
    plain, tripled = (Rpart(loss=LOSS).fit(X, y, np.full(len(y), weight)) for weight in (1, 3))
    assert tripled.predict_proba(X) == pytest.approx(plain.predict_proba(X))
    assert tripled.variable_importance.to_numpy() == pytest.approx(3 * plain.variable_importance.to_numpy())


def sizes(codes, levels="SML"):
    return pd.DataFrame({"size": pd.Categorical(list(codes), list(levels), ordered=True)})


def test_an_ordered_category_is_cut_in_its_order():
    X, y = sizes("S" * 10 + "M" * 8 + "L" * 6), list("a" * 10 + "b" * 8 + "a" * 6)
    tree = Rpart(minsplit=2).fit(X, y)
    assert [line.split()[1] for line in body(tree)] == ["root", "size=S", "size=M,L", "size=L", "size=S,M"]
    assert tree.nodes[2].routing.split.groups == ((1,), (2,))  # S cannot get here
    assert Rpart(minsplit=2).fit(X.astype(str), y).n_leaves == 2


def test_a_rank_that_no_row_has_goes_with_the_nearer_one_or_else_the_lower():
    tree = Rpart(minsplit=2).fit(sizes("22666", "1234567"), list("aabbb"))
    assert "".join(tree.predict(sizes("1234567", "1234567"))) == "aaaabbb"


def test_an_ordered_surrogate_is_a_cut():
    X = sizes("SSSSLLMMMMLL").assign(x=range(12))
    [surrogate] = Rpart(minsplit=2).fit(X, list("aaaaaabbbbbb")).nodes[0].routing.surrogates
    assert (surrogate.split.groups, surrogate.agreeing) == (((0,), (1, 2)), 10)


def test_a_negative_cp_keeps_a_split_that_lowers_no_risk():
    X, y = pd.DataFrame({"x": [0] * 6 + [1] * 4}), list("a" * 9 + "b")
    assert Rpart(minsplit=2, cp=0).fit(X, y).n_leaves == 1
    method = Rpart(minsplit=2, cp=-1)
    tree = method.fit(X, y)
    assert tree.nodes[0].routing.split == Threshold(0, 0.5, strict=True)
    assert method.cp_table(tree).to_numpy().tolist() == [[0, 0, 1], [-1, 1, 1]]
    assert method.cp_table(tree, Folds(np.arange(10) % 5))["xerror"].tolist() == [1, 1]


def test_a_held_out_row_between_equal_sides_takes_the_branch_that_is_printed_second():
    X = pd.DataFrame({"x": [1, 2, 3, 4, 1, 2, 3, 4, np.nan], "constant": 0})
    method, folds = Rpart(minsplit=2), Folds(np.array([0, 0, 0, 0, 1, 1, 1, 1, 1]))
    for y in ([0, 0, 6, 6, 0, 0, 6, 6, 6], [6, 6, 0, 0, 6, 6, 0, 0, 6]):
        assert method.cp_table(method.fit(X, y), folds)["xerror"].iloc[-1] == pytest.approx(0)
