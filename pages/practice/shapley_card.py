"""The card of the exercise on Shapley values."""

from dataclasses import replace

from engine.explain.shapley.coalitions import Coalition
from engine.practice.shapley_exercise import ShapleyValues
from pages.common.documents.blocks import (
    Formulas,
    TreeFigure,
)
from pages.common.locale import _
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import all_of, value_text
from pages.practice.card import Ask, Card


def shapley_card(exercise: ShapleyValues, outcome: str, amount: str) -> Card:
    data, game, features = exercise.tree.data, exercise.game, (exercise.root, exercise.other)
    names = {feature: data.features[feature].name for feature in features}
    row = "; ".join(f"{names[j]} = {value_text(data, j, exercise.row[j])}" for j in features)
    if data.regression:
        statement = _("A row has {row}. Find the Shapley values of this tree's prediction of “{target}”.")
    else:
        statement = _(
            "A row has {row}. Find the Shapley values of this tree's probability that “{target}” is {label}."
        )
    label = data.classes[0] if data.classes else ""

    def worth(known: Coalition) -> Formula:
        words = _("Expected value, knowing {features}") if known else _("Base value, knowing nothing")
        return Formula(words.format(features=all_of(map(names.__getitem__, known))), game.worth[known])

    def value(feature: int) -> Formula:
        return Formula(
            _("Shapley value of {feature}").format(feature=names[feature]), game.written_out(feature)
        )

    asked = [worth(()), worth((exercise.other,)), *map(value, features)]
    working = [*map(worth, game.worth), *map(value, features)]
    sharing = _(
        "At a split on an unknown feature, share the row between the branches as the training rows were."
    )
    return Card(
        statement.format(row=row, target=amount if data.regression else outcome, label=label),
        " ".join([sharing, _("No logarithm is needed.")]),
        [TreeFigure(exercise.tree)],
        [Ask(formula.label) for formula in asked],
        _(
            "Find the expected value knowing nothing, knowing each feature alone, and knowing both. "
            "A feature's Shapley value is the mean of what it adds when it comes "
            "first and when it comes last."
        ),
        [Formulas([replace(formula, decides=formula in asked) for formula in working])],
    )
