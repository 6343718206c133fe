"""Words for how ID3, C4.5 and C5.0 choose their splits, and for C5.0's votes."""

from engine.arrays import denoised
from engine.explain.methods import Correction
from engine.methods.classifier import ClassesOnly, NoGain
from engine.methods.quinlan.boosting import Boost, EarlyStop
from engine.methods.quinlan.c50 import Departure
from engine.methods.quinlan.gain_ratio import (
    PENALTY,
    BelowAverage,
    LessGain,
    NoAverage,
    NoGainAfterPenalty,
    Winnowed,
)
from pages.common.locale import N_, _
from pages.common.wording.numbers import decimal, told_apart
from pages.common.wording.phrases import name, phrase
from pages.common.wording.quantities import WORDS, Words

WORDS[Correction.CHOICES] = Words(N_("Candidate splits"), "m")
WORDS[Correction.NET_GAIN] = Words(N_("Information gain after the penalty"), r"\Delta - P")
WORDS[PENALTY] = Words(N_("Penalty for the choice"), r"P = (\log_2\,m) / n", optional=True)

_NAMES = {
    Boost.MOVED: N_("Weight moved to the mistakes"),
    Boost.RIGHT_FACTOR: N_("Each right row is multiplied by"),
    Boost.WRONG_EXTRA: N_("Each wrong row gains"),
}


@name.register
def _name(quantity: Boost) -> str:
    return _(_NAMES[quantity])


_DEPARTURES = {
    Departure.TREE: N_(
        "Some of C5.0's rules are not published, so the real program can give a slightly different tree."
    ),
    Departure.RULES: N_(
        "Rules are made by dropping conditions from the tree's paths, as published for C4.5. The real "
        "C5.0 may keep other rules."
    ),
    Departure.BOOSTING: N_(
        "The weights change as in C5.0, but its later trees and the trial at which it stops can "
        "differ from these."
    ),
    Departure.COSTS: N_(
        "Costs steer the growth by giving more weight to costly classes. How the real C5.0 does it is "
        "not published."
    ),
    Departure.WINNOWING: N_(
        "Winnowing tests the features on half the rows. The real C5.0 may keep other features."
    ),
}


@phrase.register
def _departure(departure: Departure) -> str:
    return _(_DEPARTURES[departure])


@phrase.register
def _classes_only(refusal: ClassesOnly) -> str:
    return _(
        "{method} predicts classes, not numbers. Choose CART or rpart, or a target with classes."
    ).format(method=refusal.method)


@phrase.register
def _no_gain(stop: NoGain) -> str:
    return _("No split that may be chosen gains any information.")


@phrase.register
def _no_average(stop: NoAverage) -> str:
    return _(
        "Only features with very many categories could split here. They do not count in the average "
        "information gain, and with no average there is no winner."
    )


@phrase.register
def _no_gain_left(exclusion: NoGainAfterPenalty) -> str:
    if not exclusion.penalty:
        return _("Its best split gains no information.")
    return _(
        "Its information gain, {gain}, does not exceed the penalty for choosing the split, {penalty}."
    ).format(gain=decimal(exclusion.gain), penalty=decimal(exclusion.penalty))


@phrase.register
def _below_average(exclusion: BelowAverage) -> str:
    gain, average = told_apart(denoised(exclusion.gain, 1), exclusion.average)
    numbers = {"gain": gain, "average": average}
    if not exclusion.uncounted:
        return _("Its information gain after any penalty, {gain}, is below the average, {average}.").format(
            **numbers
        )
    return _(
        "Its information gain after any penalty, {gain}, is below the average, {average}, which leaves out "
        "{names} for having many categories."
    ).format(names=", ".join(exclusion.uncounted), **numbers)


@phrase.register
def _less_gain(exclusion: LessGain) -> str:
    return _("Its gain ratio ties with that of {feature}, which has more information gain.").format(
        feature=exclusion.winner
    )


@phrase.register
def _winnowed(exclusion: Winnowed) -> str:
    return _("Winnowing set it aside before the tree was grown.")


@phrase.register
def _early_stop(stop: EarlyStop) -> str:
    if stop is EarlyStop.NO_MISTAKES:
        return _("Boosting stopped early: the last trial made no mistake, so there is nothing to correct.")
    return _(
        "Boosting stopped early: the next trial got at least half of the weight wrong, and was left out."
    )
