"""The names in invented tables, and of the kinds of exercise."""

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.practice.sheet import MIXED, ExerciseKind
from engine.practice.tables import Story
from pages.common.locale import N_, _
from pages.common.wording.splits import value_text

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
    ExerciseKind.GAIN_RATIO: N_("Gain ratio"),
    ExerciseKind.ID3: N_("A whole ID3 tree"),
    ExerciseKind.CART: N_("A whole CART tree"),
    ExerciseKind.PARTITION: N_("A tree and its partition"),
}

SHEET_MEASURE_NAMES = {
    MIXED: N_("A mix of Gini and entropy"),
    "gini": N_("Gini"),
    "entropy": N_("Entropy (bits)"),
    "entropy_nats": N_("Entropy (nats)"),
    "error": N_("Error"),
}


def row_text(data: Dataset, row: Floats) -> str:
    return "; ".join(f"{each.name} = {value_text(data, j, row[j])}" for j, each in enumerate(data.features))


def stories() -> list[Story]:
    answers, levels = (_("Yes"), _("No")), (_("few"), _("some"), _("many"))
    return [
        Story((_("attends"), _("revises")), _("hours"), _("passes"), _("points"), answers, levels),
        Story((_("sunny"), _("watered")), _("weeks"), _("flowers"), _("height"), answers, levels),
        Story((_("member"), _("coupon")), _("visits"), _("buys"), _("spending"), answers, levels),
    ]
