import re

import numpy as np
import pandas as pd
import pytest

from engine import C45, Cart, Rpart
from pages.common.scenes import ranking
from pages.common.wording.splits import node_label, split_text, value_text
from tests.pages.lessons import sample


@pytest.mark.parametrize("method", [Cart(), Rpart(minsplit=2, cp=0), C45()])
@pytest.mark.parametrize("low", [0.3, 0.1 + 0.2, -0.3, 1 / 3, 2.5e-8, 1e15, 1700000002.0])
@pytest.mark.parametrize("apart", [1, 2, 3, 1000])
def test_a_printed_threshold_routes_every_printed_value_as_the_real_one_does(method, low, apart):
    high = low + apart * abs(np.spacing(low))
    tree = method.fit(pd.DataFrame({"x": [low] * 4 + [high] * 4}), list("AAAABBBB"))
    for split in [node.routing.split for node in tree.nodes if node.routing]:
        sign, printed = re.fullmatch(r"x (.) (\S+)", split_text(tree.data, split)).groups()
        for value, goes_left in ((low, True), (high, False)):
            for number in (value, float(value_text(tree.data, 0, value))):
                assert (number < float(printed) if sign == "<" else number <= float(printed)) == goes_left
    assert tree.n_leaves == 2 or isinstance(method, C45)  # which takes such close values for equal


def test_a_node_keeps_its_number_when_an_earlier_branch_is_pruned():
    grown = sample("popcorn").tree
    pruned = grown.collapse([1])
    assert [node_label(pruned, node) for node in range(3)] == ["Root", "Node 1", "Node 4"]


def test_a_long_comparison_gives_one_reason_and_no_rounding_noise():
    table = ranking.final(sample("restaurant", "c45").replay, 0, 14)
    html = "".join(table.html())
    assert (html.count("sl-remark"), html.count("below the average")) == (1, 6)
    assert "e-16" not in html
