"""The words for the ensembles' stops, exclusions, refusals and departures."""

from engine.ensembles.adaboost import AdaBoosted, Ending, NoBetterThanChance
from engine.ensembles.base import Departure, NoImposedSplits, SingleClass
from engine.ensembles.boosting import GradientBoosted, scored_columns
from engine.ensembles.forest import Forest, NotDrawn
from engine.ensembles.growers import BelowGamma, NoPositiveGain
from engine.ensembles.variants import BadBaseScore, TooManyClasses
from engine.explain.ensemble_votes import samples_rows
from pages.common.locale import N_, _
from pages.common.wording.numbers import in_full
from pages.common.wording.phrases import phrase

_SENTENCES = {
    Departure.RANDOM_DRAWS: N_(
        "The random draws are SplitLab's own, so the same seed draws other rows in the real program."
    ),
    Departure.CATEGORIES: N_(
        "Categories are split into two groups. scikit-learn needs them as numbers, so its trees can differ."
    ),
    Departure.EXACT_SPLITS: N_(
        'This is XGBoost with tree_method="exact". Its default, "hist", cuts at a value and not at a '
        "midpoint, tries at most 256 bins, and stops at the first split that gains less than γ. It also has "
        "its own rules for categories."
    ),
    Departure.OWN_BINS: N_(
        "This is LightGBM with min_data_in_bin=1 and subsample_freq=1. With more values than bins, the bins "
        "here are equally full, and LightGBM draws them in another way. It also has its own rules for "
        "categories."
    ),
    Departure.PLAIN_BOOSTING: N_(
        "This is CatBoost's plain boosting, with the L2 score and one Newton step a leaf. By default, "
        "CatBoost grows 1000 trees, picks its own learning rate, samples the rows and adds noise to the "
        "scores."
    ),
    Departure.TARGET_STATISTICS: N_(
        "Categories are encoded along a few random orders of the rows, with one prior. CatBoost also tries "
        "other priors, and combines features."
    ),
    Ending.NO_MISTAKES: N_("AdaBoost ends here: this tree makes no mistake, so no weight would change."),
    Ending.CHANCE: N_("AdaBoost ends here: the next tree was no better than guessing."),
}


@phrase.register
def _sentence(value: Departure | Ending) -> str:
    return _(_SENTENCES[value])


@phrase.register
def _not_drawn(exclusion: NotDrawn) -> str:
    return _("Not among the features drawn at this node.")


@phrase.register
def _no_gain(stop: NoPositiveGain) -> str:
    return _("No split that is allowed has a gain above 0.")


@phrase.register
def _below_gamma(stop: BelowGamma) -> str:
    return _("Its split was pruned: it gained less than γ = {gamma}.").format(gamma=in_full(stop.gamma))


@phrase.register
def _imposed(refusal: NoImposedSplits) -> str:
    return _("An ensemble chooses all of its splits itself. To choose your own, use a single tree.")


@phrase.register
def _single_class(refusal: SingleClass) -> str:
    return _("Every training row has the same class, so boosting has nothing to learn.")


@phrase.register
def _chance(refusal: NoBetterThanChance) -> str:
    return _("AdaBoost cannot start: its first tree is no better than guessing. Raise the maximum depth.")


@phrase.register
def _many_classes(refusal: TooManyClasses) -> str:
    return _(
        "SplitLab's CatBoost takes two classes, and this target has {n}. Choose XGBoost or LightGBM, or "
        "leave some classes out on the Data page."
    ).format(n=refusal.classes)


@phrase.register
def _base_score(refusal: BadBaseScore) -> str:
    return _(
        "With classes, the initial prediction (base_score) is a probability above 0 and below 1, and it "
        "needs exactly two classes. Change it or empty it under “More settings”."
    )


def sample_caption(model: Forest, at: int) -> str:
    if model.draws[at].max() > 1:
        sentence = _("Tree {number} of {total}, on its own sample: a row's weight is how often it was drawn.")
    elif samples_rows(model):
        sentence = _("Tree {number} of {total}, on the rows that were drawn for it.")
    else:
        sentence = _("Tree {number} of {total}, on all the rows.")
    return sentence.format(number=at + 1, total=len(model.trees))


def weights_caption(model: AdaBoosted, at: int) -> str:
    sentence = _("Tree {number} of {total}, on that round's weights, which add up to 1.")
    return sentence.format(number=at + 1, total=len(model.trees))


def residuals_caption(model: GradientBoosted, at: int) -> str:
    words: dict[str, object] = {"number": at + 1, "total": len(model.trees)}
    if model.data.regression:
        sentence = _("Tree {number} of {total}, on the residuals: each target less its prediction so far.")
    else:
        columns = scored_columns(model.data)
        sentence = _(
            "Tree {number} of {total}, on the residuals of class {label}: "
            "1 or 0, less its probability so far."
        )
        words["label"] = model.classes[columns[at % len(columns)]]
    if model.encoding:
        sentence += " " + _(
            "Categories are numbers here: their target statistics, or 0 and 1 if there are two."
        )
    return sentence.format(**words)
