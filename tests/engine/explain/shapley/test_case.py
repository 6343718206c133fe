"""The blackboard comes to the same values as the formula, and the waterfall to the model's output."""

from fractions import Fraction

import pandas as pd
import pytest

from engine import Cart
from engine.explain.shapley.case import CaseExplanation
from engine.explain.shapley.values import Explainer
from tests.engine.explain.models import cases, every_model, fitted


@every_model
def test_the_arithmetic_gives_the_values(name):
    explainer = Explainer(fitted(name))
    for case in explainer.model.data.encode(cases()).T[:3]:
        found = CaseExplanation(explainer, case, len(explainer.classes[1:]))
        game = found.game
        assert float(game.worth[()].value) == pytest.approx(found.base)
        assert float(game.worth[game.players].value) == pytest.approx(found.result)
        assert [float(game.shapley(j).value) for j in game.players] == pytest.approx(
            found.values[found.players]
        )
        assert float(found.total(found.waterfall(2)).value) == pytest.approx(found.result)
        if found.probability:
            wanted = found.prediction.probabilities[explainer.classes[found.output]]
            assert float(found.probability.value) == pytest.approx(wanted)


def test_a_fever_and_a_cough_by_hand():
    """Both together score 80, and anything else 0. So each gets half of 80 − 20."""
    X = pd.DataFrame({"fever": [0, 0, 1, 1], "cough": [0, 1, 0, 1]})
    tree = Cart(criterion="squared_error").fit(X, [0, 0, 0, 80])
    game = CaseExplanation(Explainer(tree), tree.data.values[:, 3], 0).game
    assert {known: term.value for known, term in game.worth.items()} == {
        (): 20,
        (0,): 40,
        (1,): 40,
        (0, 1): 80,
    }
    assert [(each.change.value, each.weight.value) for each in game.contributions(1)] == [
        (20, 0.5),
        (40, 0.5),
    ]
    descent = game.descent((1,))
    assert [(end.node, end.share.value) for end in descent.ends] == [(1, Fraction(1, 2)), (4, Fraction(1, 2))]
    assert descent.reached == [0, 1, 2, 4]
