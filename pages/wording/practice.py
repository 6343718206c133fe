"""The names in invented tables, of the kinds of exercise, and of the lines of a homework."""

from engine.practice.homework import Count, HomeworkEntry
from engine.practice.sheet import MIXED, ExerciseKind
from engine.practice.tables import Story
from engine.record import Record
from pages.locale import N_, _
from pages.wording.growth import quantity_name

KINDS = {
    ExerciseKind.IMPURITY: N_("A node's impurity"),
    ExerciseKind.SPLIT: N_("A split's score"),
    ExerciseKind.THRESHOLDS: N_("Candidate thresholds"),
    ExerciseKind.ROOT: N_("The best root"),
    ExerciseKind.REGRESSION: N_("A regression cut"),
    ExerciseKind.PREDICTION: N_("A prediction"),
    ExerciseKind.PRUNING: N_("The next branch to prune"),
    ExerciseKind.MATRIX: N_("A confusion matrix"),
}

SHEET_MEASURE_NAMES = {
    MIXED: N_("A mix of Gini and entropy"),
    "gini": N_("Gini"),
    "entropy": N_("Entropy (bits)"),
    "entropy_nats": N_("Entropy (nats)"),
    "error": N_("Error"),
}


def stories() -> list[Story]:
    answers = _("Yes"), _("No")
    return [
        Story((_("attends"), _("revises")), _("hours"), _("passes"), _("points"), answers),
        Story((_("sunny"), _("watered")), _("weeks"), _("flowers"), _("height"), answers),
        Story((_("member"), _("coupon")), _("visits"), _("buys"), _("spending"), answers),
    ]


def entry_name(record: Record, entry: HomeworkEntry) -> str:
    if entry.label is not None:
        return _("Rows of class {label}").format(label=record.rows.data.classes[entry.label])
    if entry.line.quantity is Count.ROWS:
        return _("Rows")
    return quantity_name(record.parts.criterion, entry.line.quantity)
