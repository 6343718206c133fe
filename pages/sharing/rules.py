"""A model as IF … THEN rules, in plain text."""

from collections.abc import Iterable, Iterator
from functools import singledispatch

import numpy as np

from engine.methods.quinlan.boosting import Ensemble
from engine.methods.quinlan.rules import RuleSet
from engine.model import Model
from engine.splits import Condition
from pages.locale import _
from pages.wording.numbers import count, decimal
from pages.wording.splits import (
    condition_text,
    contents_text,
    prediction_text,
)


def rules_text(model: Model) -> str:
    missing = _("A row that lacks a value may match no rule here. The Predict page shows where it goes.")
    return "\n".join([*_rules(model), *(["", missing] if model.data.has_missing else []), ""])


def _if_then(conditions: str, answer: str, support: str) -> str:
    words = _("IF {conditions} THEN {answer}") if conditions else _("ALWAYS {answer}")
    return f"{words.format(conditions=conditions, answer=answer)}  ({support})"


def _joined(model: Model, conditions: Iterable[Condition]) -> str:
    """A condition with an "or" of its own stands in brackets."""
    texts = [
        ("({})" if each.missing or len(each.levels or ()) > 1 else "{}").format(
            condition_text(model.data, each, None)
        )
        for each in conditions
    ]
    conjunction = _("AND")
    return f" {conjunction} ".join(texts)


@singledispatch
def _rules(model: Model) -> Iterator[str]:
    """A rule for each leaf."""
    [tree] = model.trees
    for leaf in np.flatnonzero(tree.is_leaf).tolist():
        answer = prediction_text(tree.data, tree.predictions[leaf])
        yield _if_then(_joined(tree, tree.rule(leaf)), answer, contents_text(tree, leaf))


@_rules.register
def _rule_set(model: RuleSet) -> Iterator[str]:
    yield _("Every rule that matches votes, with its confidence.")
    for rule in model.rules:
        support = _("right on {correct} of {cover}, confidence {confidence}").format(
            correct=count(rule.correct), cover=count(rule.cover), confidence=decimal(rule.confidence)
        )
        yield _if_then(_joined(model, rule.conditions), prediction_text(model.data, rule.label), support)
    yield _("OTHERWISE {answer}").format(answer=prediction_text(model.data, model.default))


@_rules.register
def _ensemble(model: Ensemble) -> Iterator[str]:
    yield _("Each trial gives an answer, and the trials then vote.")
    for number, trial in enumerate(model.rounds, 1):
        yield from ("", _("Trial {number}").format(number=number), *_rules(trial.model))
