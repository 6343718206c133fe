"""Groupings of levels, and their number, in words."""

from datetime import timedelta

from babel.dates import format_timedelta

from engine.candidates import Plan
from engine.dataset import Dataset
from engine.demos.groupings import GroupingComparison, ScoredGrouping, Side, n_groupings
from pages.common.locale import _, language
from pages.common.wording.splits import set_apart
from pages.common.wording.text import shorten

WRITTEN_OUT_UP_TO = 60  # levels
_LEVELS_NAMED = 6  # of a side that is too long to be named in full
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def thousands_text(n: int) -> str:
    """Spaces part the thousands, since a comma or a point would be read differently in the two languages."""
    return str(n) if n < 10_000 else f"{n:,}".replace(",", "\u202f")


def power_text(q: int) -> str:
    return f"2{str(q - 1).translate(_RAISED)} − 1"


def groupings_sum(q: int) -> str:
    """Such as "2⁵ − 1 = 31"."""
    return f"{power_text(q)} = {thousands_text(n_groupings(q))}" if q <= WRITTEN_OUT_UP_TO else power_text(q)


def duration_text(seconds: float) -> str:
    if seconds < 1:
        return _("under a second")
    return format_timedelta(timedelta(seconds=seconds), threshold=2, locale=language.get()).replace(
        ",", "\u202f"
    )


def level_name(data: Dataset, code: int) -> str:
    level = (data.features[0].levels or ())[code]
    return _("(missing)") if level is None else shorten(str(level), 28)


def side_text(data: Dataset, side: Side) -> str:
    names = [set_apart(level_name(data, code)) for code in side.first]
    if side.n_levels > len(names):
        names[_LEVELS_NAMED:] = [_("{n} others").format(n=side.n_levels - _LEVELS_NAMED)]
    return "{" + ", ".join(names) + "}"


def grouping_text(data: Dataset, grouping: ScoredGrouping) -> str:
    return " | ".join(side_text(data, side) for side in grouping.sides)


def score_name(comparison: GroupingComparison) -> str:
    """What the levels are ordered by."""
    if comparison.data.regression:
        return _("Mean")
    if comparison.plan is Plan.PROJECTED_LEVELS:
        return _("Place")
    return _("Share of {label}").format(label=shorten(str(comparison.data.classes[-1]), 20))


def outcome_text(comparison: GroupingComparison) -> str:
    q, exact = len(comparison.codes), comparison.plan is Plan.ORDERED_LEVELS
    if q == 2:
        return _("Two categories can be parted in only one way, so there is nothing for an order to save.")
    if exact and comparison.every:
        sentence = _(
            "{q} categories can be put into two groups in {all} ways. Put them in order and try only "
            "the {ordered} splits along it: the same grouping wins."
        )
    elif exact:
        sentence = _(
            "{q} categories can be put into two groups in {all} ways, too many to try here. The best is "
            "sure to be among the {ordered} splits along their order."
        )
    elif not comparison.every:
        sentence = _(
            "{q} categories can be put into two groups in {all} ways, too many to try here. With more "
            "than two classes, the {ordered} splits along an order may miss the best."
        )
    elif comparison.same_winner:
        sentence = _(
            "Here the {ordered} splits along the order find the best of all {all} groupings. With more "
            "than two classes, that is not guaranteed."
        )
    else:
        sentence = _(
            "Here the {ordered} splits along the order miss the best of all {all} groupings. With more "
            "than two classes, that can happen."
        )
    every = thousands_text(n_groupings(q)) if q <= WRITTEN_OUT_UP_TO else power_text(q)
    return sentence.format(q=thousands_text(q), all=every, ordered=thousands_text(comparison.ordered.tried))
