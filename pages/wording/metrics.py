"""The names of the statistics by which predictions are judged."""

from engine.evaluation.metrics import Statistic
from pages.locale import N_
from pages.wording.phrases import NAMES

NAMES[Statistic.ACCURACY] = N_("Accuracy")
NAMES[Statistic.ACCURACY_LOWER] = N_("Accuracy, lower 95% limit")
NAMES[Statistic.ACCURACY_UPPER] = N_("Accuracy, upper 95% limit")
NAMES[Statistic.NO_INFORMATION_RATE] = N_("No-information rate")
NAMES[Statistic.ACCURACY_P_VALUE] = N_("p-value for beating the no-information rate")
NAMES[Statistic.CHANCE_AGREEMENT] = N_("Agreement by chance")
NAMES[Statistic.KAPPA] = N_("Kappa")
NAMES[Statistic.MCNEMAR] = N_("McNemar's statistic")
NAMES[Statistic.MCNEMAR_P_VALUE] = N_("McNemar's p-value")
NAMES[Statistic.SENSITIVITY] = N_("Sensitivity (recall)")
NAMES[Statistic.SPECIFICITY] = N_("Specificity")
NAMES[Statistic.POSITIVE_PREDICTIVE_VALUE] = N_("Positive predictive value (precision)")
NAMES[Statistic.NEGATIVE_PREDICTIVE_VALUE] = N_("Negative predictive value")
NAMES[Statistic.F1] = N_("F1 score")
NAMES[Statistic.PREVALENCE] = N_("Prevalence")
NAMES[Statistic.DETECTION_RATE] = N_("Detection rate")
NAMES[Statistic.DETECTION_PREVALENCE] = N_("Detection prevalence")
NAMES[Statistic.BALANCED_ACCURACY] = N_("Balanced accuracy")
NAMES[Statistic.MSE] = N_("Mean squared error")
NAMES[Statistic.RMSE] = N_("Root mean squared error")
NAMES[Statistic.MAE] = N_("Mean absolute error")
NAMES[Statistic.R_SQUARED] = N_("R²")
