"""The names in invented tables, and of the kinds of exercise."""

from engine.practice.sheet import MIXED, ExerciseKind
from engine.practice.tables import Story
from pages.common.locale import N_, _

KINDS = {
    ExerciseKind.IMPURITY: N_("A node's impurity"),
    ExerciseKind.SPLIT: N_("A split's score"),
    ExerciseKind.THRESHOLDS: N_("Candidate thresholds"),
    ExerciseKind.ROOT: N_("The best root"),
    ExerciseKind.REGRESSION: N_("A regression split"),
    ExerciseKind.PREDICTION: N_("A prediction"),
    ExerciseKind.PRUNING: N_("The next branch to prune"),
    ExerciseKind.MATRIX: N_("A confusion matrix"),
    ExerciseKind.ADABOOST: N_("A round of AdaBoost"),
    ExerciseKind.BOOSTING: N_("A round of gradient boosting"),
    ExerciseKind.XGBOOST: N_("XGBoost's gain"),
    ExerciseKind.VOTE: N_("A forest's vote"),
    ExerciseKind.SHAPLEY: N_("Shapley values"),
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
