import numpy as np

from engine.evaluation.metrics import Confusion, Statistic

OVERALL = {
    "Accuracy": Statistic.ACCURACY,
    "Kappa": Statistic.KAPPA,
    "AccuracyLower": Statistic.ACCURACY_LOWER,
    "AccuracyUpper": Statistic.ACCURACY_UPPER,
    "AccuracyNull": Statistic.NO_INFORMATION_RATE,
    "AccuracyPValue": Statistic.ACCURACY_P_VALUE,
    "McnemarPValue": Statistic.MCNEMAR_P_VALUE,
}
BY_CLASS = {
    "Sensitivity": Statistic.SENSITIVITY,
    "Specificity": Statistic.SPECIFICITY,
    "Pos Pred Value": Statistic.POSITIVE_PREDICTIVE_VALUE,
    "Neg Pred Value": Statistic.NEGATIVE_PREDICTIVE_VALUE,
    "Precision": Statistic.POSITIVE_PREDICTIVE_VALUE,
    "Recall": Statistic.SENSITIVITY,
    "F1": Statistic.F1,
    "Prevalence": Statistic.PREVALENCE,
    "Detection Rate": Statistic.DETECTION_RATE,
    "Detection Prevalence": Statistic.DETECTION_PREVALENCE,
    "Balanced Accuracy": Statistic.BALANCED_ACCURACY,
}


def named(lines, names):
    return {name: float(lines[statistic].value) for name, statistic in names.items()}


def reference(case, frame):
    classes = case["classes"]
    truth, predicted = (
        np.array([classes.index(label) for label in case["settings"][side]]) for side in ("reference", "data")
    )
    confusion = Confusion.of(truth, predicted, len(classes))
    return {
        "table": confusion.cells.T.tolist(),
        "overall": named(confusion.overall(), OVERALL),
        "by_class": {label: named(confusion.by_class(k), BY_CLASS) for k, label in enumerate(classes)},
    }
