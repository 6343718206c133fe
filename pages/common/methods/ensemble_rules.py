"""An ensemble as rules: each tree's, after a line on how they add up."""

from collections.abc import Iterator

import numpy as np

from engine.ensembles.adaboost import AdaBoosted
from engine.ensembles.boosting import GradientBoosted, scored_columns
from engine.ensembles.forest import Forest
from engine.ensembles.target_statistics import TargetStatistics
from engine.explain.ensemble_votes import samples_rows
from pages.common.locale import _
from pages.common.scenes.ensembles import rule_lines, tree_rules
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.splits import value_text

_PLACES = 6


@rule_lines.register
def _forest(model: Forest) -> Iterator[str]:
    if model.data.regression:
        yield _("The prediction is the mean of the trees' answers.")
    else:
        yield _("The trees' class probabilities are averaged, and the highest mean wins.")
    if samples_rows(model):
        yield _("Each tree lists its different rows once, but counts a row as often as it was drawn.")
    yield from tree_rules(model.trees)


@rule_lines.register
def _adaboost(model: AdaBoosted) -> Iterator[str]:
    yield _("Each tree votes with its α, and the class with the highest total wins.")
    yield from tree_rules(model.trees, [f"α = {decimal(each.alpha, _PLACES)}" for each in model.rounds])


@rule_lines.register
def _booster(model: GradientBoosted) -> Iterator[str]:
    labels = [str(model.classes[code]) for code in scored_columns(model.data)] if model.classes else [""]
    if model.data.regression:
        words = _("Prediction = {start} + {rate} × the sum of the trees' answers.")
    elif len(labels) == 1:
        words = _("Log-odds of {label} = {start} + {rate} × the sum of the trees' answers.")
    else:
        words = _("Score of {label} = {start} + {rate} × the sum of its trees' answers.")
    for label, start in zip(labels, model.start, strict=True):
        yield words.format(label=label, start=decimal(start, _PLACES), rate=in_full(model.learning_rate))
    if model.classes:
        yield _("The highest score wins.") if len(labels) > 1 else _("Above 0, that class is predicted.")
    if model.encoding:
        yield from ("", _("The trees take each category as a number:"))
        for feature in model.encoding.features:
            yield from code_texts(model.encoding, feature)
    yield from tree_rules(model.trees, labels * len(model.rounds) if len(labels) > 1 else ())


def code_texts(encoding: TargetStatistics, feature: int) -> Iterator[str]:
    """Each of a feature's categories, with the number that it is in a row to predict."""
    data = encoding.data
    rows = np.unique(data.values[feature], return_index=True)[1]
    for value, code in zip(
        data.values[feature, rows], encoding.encode(data.values[:, rows])[feature], strict=True
    ):
        yield f"{data.features[feature].name} = {value_text(data, feature, value)} → {decimal(code, _PLACES)}"
