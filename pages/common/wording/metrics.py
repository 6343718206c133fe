"""The names of the statistics by which predictions are judged."""

from enum import Enum

from engine.evaluation.metrics import Statistic
from pages.common.locale import N_, _
from pages.common.wording.phrases import name

_NAMES: dict[Enum, str] = {
    Statistic.ACCURACY: N_("Accuracy"),
    Statistic.ACCURACY_LOWER: N_("Accuracy, lower 95% limit"),
    Statistic.ACCURACY_UPPER: N_("Accuracy, upper 95% limit"),
    Statistic.NO_INFORMATION_RATE: N_("No-information rate"),
    Statistic.ACCURACY_P_VALUE: N_("p-value for beating the no-information rate"),
    Statistic.CHANCE_AGREEMENT: N_("Agreement by chance"),
    Statistic.KAPPA: N_("Kappa"),
    Statistic.MCNEMAR: N_("McNemar's statistic"),
    Statistic.MCNEMAR_P_VALUE: N_("McNemar's p-value"),
    Statistic.SENSITIVITY: N_("Sensitivity (recall)"),
    Statistic.SPECIFICITY: N_("Specificity"),
    Statistic.POSITIVE_PREDICTIVE_VALUE: N_("Positive predictive value (precision)"),
    Statistic.NEGATIVE_PREDICTIVE_VALUE: N_("Negative predictive value"),
    Statistic.F1: N_("F1 score"),
    Statistic.PREVALENCE: N_("Prevalence"),
    Statistic.DETECTION_RATE: N_("Detection rate"),
    Statistic.DETECTION_PREVALENCE: N_("Detection prevalence"),
    Statistic.BALANCED_ACCURACY: N_("Balanced accuracy"),
    Statistic.MSE: N_("Mean squared error"),
    Statistic.RMSE: N_("Root mean squared error"),
    Statistic.MAE: N_("Mean absolute error"),
    Statistic.R_SQUARED: N_("R²"),
}


@name.register
def _name(quantity: Statistic) -> str:
    return _(_NAMES[quantity])
