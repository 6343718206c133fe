"""What each statistic means, and how good some predictions are, in words."""

from engine.evaluation.metrics import Statistic
from engine.evaluation.predictions import Evaluation, uses_rules
from engine.model import Model
from engine.tree import Tree
from pages.common.locale import N_, _, ngettext
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import leaves_text, prediction_text

PLACES = 4  # as caret prints

MEANINGS = {
    Statistic.ACCURACY: N_("The share of the rows that are right: the diagonal, over all the rows."),
    Statistic.ACCURACY_LOWER: N_(
        "The lower end of the exact binomial (Clopper–Pearson) interval for the accuracy."
    ),
    Statistic.ACCURACY_UPPER: N_(
        "The upper end of the exact binomial (Clopper–Pearson) interval for the accuracy."
    ),
    Statistic.NO_INFORMATION_RATE: N_("The accuracy of always answering the commonest class of these rows."),
    Statistic.ACCURACY_P_VALUE: N_(
        "The binomial chance of getting at least this many rows right, if each were right at the "
        "no-information rate. A small value says that the model does better than that."
    ),
    Statistic.CHANCE_AGREEMENT: N_(
        "The accuracy if the same answers were dealt out at random: Σ row total × column total / n²."
    ),
    Statistic.KAPPA: N_(
        "(accuracy − chance) / (1 − chance). It is 0 for answers dealt at random and 1 for perfect ones."
    ),
    Statistic.MCNEMAR: N_(
        "Whether opposite mistakes b and c are equally common: Σ (b − c)² / (b + c). "
        "With two classes, b − c is first brought 1 closer to zero."
    ),
    Statistic.MCNEMAR_P_VALUE: N_(
        "The chi-squared chance of a McNemar statistic this large. "
        "A small value says that the mistakes lean one way."
    ),
    Statistic.SENSITIVITY: N_(
        "Of the rows that are {label}, the share that the model finds: TP / (TP + FN)."
    ),
    Statistic.SPECIFICITY: N_(
        "Of the rows that are not {label}, the share that the model rules out: TN / (TN + FP)."
    ),
    Statistic.POSITIVE_PREDICTIVE_VALUE: N_(
        "When the model says {label}, how often it is right: TP / (TP + FP)."
    ),
    Statistic.NEGATIVE_PREDICTIVE_VALUE: N_(
        "When the model does not say {label}, how often the row is indeed something else: TN / (TN + FN)."
    ),
    Statistic.F1: N_("Precision and recall in one number: 2 × precision × recall / (precision + recall)."),
    Statistic.PREVALENCE: N_("The share of the rows that are {label}: (TP + FN) / n."),
    Statistic.DETECTION_RATE: N_("The share of the rows that are {label} and are found: TP / n."),
    Statistic.DETECTION_PREVALENCE: N_("The share of the rows that the model calls {label}: (TP + FP) / n."),
    Statistic.BALANCED_ACCURACY: N_(
        "The mean of sensitivity and specificity, which a large class cannot inflate."
    ),
    Statistic.MSE: N_("The mean of the squared residuals: Σ(y − ŷ)² / n."),
    Statistic.RMSE: N_("The root of the mean squared error, which is back in the target's units."),
    Statistic.MAE: N_("The mean size of a residual: Σ|y − ŷ| / n."),
    Statistic.R_SQUARED: N_(
        "The share of the target's variance that is explained: 1 − Σ(y − ŷ)² / Σ(y − ȳ)². "
        "Below 0, the mean of these rows would do better."
    ),
}


def evaluation_text(evaluation: Evaluation) -> str:
    """The model's score beside the baseline's."""
    sentences = [_scores(evaluation)]
    if evaluation.loss is not None:
        losses = _(
            "With your loss matrix, the model's mean loss is {score} and the baseline's is {baseline}."
        )
        score, baseline = (decimal(each.mean_loss, PLACES) for each in (evaluation, evaluation.baseline))
        sentences.append(losses.format(score=score, baseline=baseline))
    if not evaluation.beats_baseline:
        sentences.append(_("So the model does no better than this baseline."))
    return " ".join(sentences)


def _scores(evaluation: Evaluation) -> str:
    plain, usual = evaluation.baseline, prediction_text(evaluation.train, evaluation.usual)
    if evaluation.train.regression:
        return _(
            "The model's root mean squared error is {score}. Always answering the training mean, {usual}, "
            "gives {baseline}."
        ).format(
            score=decimal(evaluation.overall[Statistic.RMSE].value, PLACES),
            usual=usual,
            baseline=decimal(plain.overall[Statistic.RMSE].value, PLACES),
        )
    return _(
        "The model gets {right} of {n} right, an accuracy of {score}. "
        "Always answering “{usual}” scores {baseline}."
    ).format(
        right=evaluation.confusion.correct,
        n=len(evaluation),
        score=decimal(1 - evaluation.error, PLACES),
        usual=usual,
        baseline=decimal(1 - plain.error, PLACES),
    )


def model_size_text(model: Model) -> str:
    leaves, n = leaves_text(model.n_leaves), len(model.trees)
    if isinstance(model, Tree):
        return leaves
    if uses_rules(model):
        size = ngettext("rules from {n} tree with {leaves}", "rules from {n} trees with {leaves} in all", n)
    else:
        size = ngettext("{n} tree with {leaves}", "{n} trees with {leaves} in all", n)
    return size.format(n=n, leaves=leaves)


def first_tree_note(model: Model) -> str:
    """What to say under the first tree of a model that is more than that tree."""
    if len(model.trees) > 1:
        return _("This is only the first tree. The model: {size}.").format(size=model_size_text(model))
    return _("The model predicts with rules that were made from this tree.") if uses_rules(model) else ""


def class_names(evaluation: Evaluation) -> list[str]:
    """Of the confusion matrix, which has one more for classes that training never saw."""
    return [*map(str, evaluation.train.classes), _("(a new class)")][: len(evaluation.confusion.cells)]
