"""Why a booster that watches validation rows has the rounds that it has."""

from engine.ensembles.early_stopping import NoChange, TooFewToSetAside, Validated
from pages.common.locale import _
from pages.common.wording.numbers import decimal
from pages.common.wording.phrases import phrase

_PLACES = 5  # a round may gain as little as 0.0001


@phrase.register
def _too_few(refusal: TooFewToSetAside) -> str:
    return _(
        "There are too few rows to stop early: each class needs rows both to learn from and to validate on. "
        "Change validation_fraction, or turn early stopping off, under “More settings”."
    )


def set_aside_text(model: Validated) -> str:
    words = _("Training rows set aside for validation: {n}. No tree learns from them.")
    return words.format(n=len(model.validation))


def stopping_text(model: Validated) -> str:
    rule, losses, kept = model.rule, model.losses, len(model.rounds)
    words = {
        "grown": len(losses),
        "kept": kept,
        "n": rule.patience,
        "loss": decimal(losses[kept - 1], _PLACES),
    }
    if isinstance(rule, NoChange) and model.stopped:
        sentence = _(
            "Stopped at round {kept}: its validation loss, {loss}, beats none of the {n} before it by more "
            "than the tolerance. The highest of those is {worst}."
        )
        return sentence.format(worst=decimal(losses[-rule.patience - 1 : -1].max(), _PLACES), **words)
    if model.stopped:
        sentence = _(
            "The validation loss was lowest, {loss}, at round {kept}. No round up to {grown} did better, so "
            "boosting stopped and went back to round {kept}."
        )
    elif kept < len(losses):
        sentence = _(
            "The rounds ran out. The model goes back to round {kept}, with the lowest validation loss."
        )
    else:
        sentence = _("The rounds ran out before the validation loss stopped falling. Allow more of them.")
    return sentence.format(**words)
