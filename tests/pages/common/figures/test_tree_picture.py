import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from engine import ID3, Cart
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.figures.tree_layout import MOST_NODES
from pages.common.figures.tree_nodes import Cards
from pages.common.player.packing import MOST_BYTES, pack, sent_bytes
from pages.common.player.scene import Frame, Panel, Scene
from tests.pages.lessons import sample


@pytest.fixture(scope="module")
def large():
    random = np.random.default_rng(0)
    X = random.normal(size=(2000, 2))
    return Cart(criterion="squared_error").fit(X, X[:, 0] + random.normal(size=2000))


def test_a_card_shows_the_impurity_and_rows_that_scikit_learn_does():
    X, y = np.arange(9.0)[:, None], list("aaaabbbca")
    theirs, cards = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_, Cards(Cart(max_depth=1).fit(X, y))
    for node in range(3):
        assert cards.of(node).facts == [
            f"Gini {round(theirs.impurity[node], 3):g}",
            f"{theirs.n_node_samples[node]} rows",
        ]


def test_a_pruned_tree_keeps_the_grown_tree_s_numbers():
    pruned = sample("popcorn").tree.collapse([1])
    assert tree_picture(TreeView(pruned)).nodes == (0, 1, 4)


def test_trees_pruned_from_one_do_not_share_a_card_that_differs():
    tree = sample("popcorn").tree
    whole, pruned = ("".join(tree_picture(TreeView(each)).pieces) for each in (tree, tree.collapse([1])))
    assert '"age"' in whole
    assert '"age"' not in pruned


def test_only_a_huge_tree_is_summarised_and_its_focus_is_still_drawn(large):
    assert not tree_picture(TreeView(sample("diabetes").tree)).folded
    deepest = int(large.depths.argmax())
    picture = tree_picture(TreeView(large, focus=deepest))
    assert {*large.lineage(deepest)} <= {*picture.nodes}
    assert MOST_NODES <= len(picture.nodes) <= MOST_NODES + large.depth
    assert f"{len(picture.nodes)} of 3999 nodes" in picture.folded


def test_a_node_with_thousands_of_branches_shows_the_one_in_focus():
    tree = ID3().fit(pd.DataFrame({"id": [f"k{n}" for n in range(3000)]}), ["a", "b"] * 1500)
    picture = tree_picture(TreeView(tree, focus=2900))
    assert 2900 in picture.nodes
    assert len(picture.nodes) == MOST_NODES + 1


def test_a_hundred_prunings_of_a_huge_tree_fit_in_one_message(large):
    path = large.pruning_path()

    def frame(stop):
        step = stop * len(path) // 100
        picture = tree_picture(TreeView(large, path.cut_at > step, still=True))
        assert picture.folded or len(picture.nodes) == 2 * path.n_leaves[step] - 1
        return Frame("", "", "", {"tree": Panel(picture.pieces)})

    assert sent_bytes(pack(Scene(100, frame, ""))) < MOST_BYTES
