"""How C5.0's rule sets and boosted trials are shown."""

from collections.abc import Iterator

from engine.methods.quinlan.boosting import BoostedTrials
from engine.methods.quinlan.rules import RuleSet
from pages.common.figures import markup
from pages.common.figures.style import class_label
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.scenes.ensembles import (
    MemberStep,
    if_then,
    joined_conditions,
    member_step,
    model_panel,
    rule_lines,
)
from pages.common.wording.numbers import count, decimal, percent
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import condition_text, prediction_text, rows_text

_MOST_RULES = 60


@member_step.register
def _trial(model: BoostedTrials, number: int) -> MemberStep:
    trial, last = model.rounds[number].mistakes(), number == len(model.rounds) - 1
    sentence = _("Trial {number} gets {rows} wrong, {share} of the weight. The colours show the vote so far.")
    return MemberStep(
        sentence.format(
            number=number + 1, rows=rows_text(int(trial.wrong.sum())), share=percent(trial.error)
        ),
        trial.weights,
        [] if last else trial.working(),
        phrase(model.stopped) if last and model.stopped else "",
    )


@model_panel.register
def _rule_table(model: RuleSet, title: str) -> Panel:
    data, rows = model.data, []
    for number, rule in enumerate(model.rules[:_MOST_RULES], start=1):
        conditions = "; ".join(condition_text(data, condition) for condition in rule.conditions)
        label = class_label(rule.label, data.classes[rule.label])
        rows.append(
            markup.row(
                [
                    str(number),
                    conditions,
                    label,
                    f"{count(rule.correct)}/{count(rule.cover)}",
                    decimal(rule.confidence),
                ],
                3,
            )
        )
    notes = [_("If no rule matches, the answer is {label}.").format(label=data.classes[model.default])]
    if len(model.rules) > _MOST_RULES:
        notes.append(
            _("{shown} of {total} rules are listed.").format(shown=_MOST_RULES, total=len(model.rules))
        )
    head = [_("Rule"), _("If"), _("Then"), _("Right"), _("Confidence")]
    return Panel(markup.table(head, rows, 3), title, " ".join(notes))


@rule_lines.register
def _rule_set(model: RuleSet) -> Iterator[str]:
    yield _("Every rule that matches votes, with its confidence.")
    for rule in model.rules:
        support = _("right on {correct} of {cover}, confidence {confidence}").format(
            correct=count(rule.correct), cover=count(rule.cover), confidence=decimal(rule.confidence)
        )
        yield if_then(
            joined_conditions(model, rule.conditions), prediction_text(model.data, rule.label), support
        )
    yield _("OTHERWISE {answer}").format(answer=prediction_text(model.data, model.default))


@rule_lines.register
def _trials(model: BoostedTrials) -> Iterator[str]:
    yield _("Each trial gives an answer, and the trials then vote.")
    for number, trial in enumerate(model.rounds, 1):
        yield from ("", _("Trial {number}").format(number=number), *rule_lines(trial.model))
