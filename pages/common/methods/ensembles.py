"""Bagging, random forests, extra trees, AdaBoost and the four gradient boosters."""

from dataclasses import replace
from functools import partial

from engine import AdaBoost, Bagging, CatBoost, ExtraTrees, GradientBoosting, LightGBM, RandomForest, XGBoost
from engine.evaluation.grids import Unit
from engine.reading.limits import MAX_ROWS
from pages.common.locale import N_
from pages.common.methods import common, ensemble_rules, ensemble_wording, extra_trees, libraries_script
from pages.common.methods.descriptor import ABOVE_ZERO, Abilities, Descriptor, Kind, Rounds, Setting

__all__ = ["ENSEMBLES", "ensemble_rules", "ensemble_wording"]

_TREES = Setting(
    "n_estimators",
    N_("Number of trees"),
    Kind.WHOLE,
    1,
    main=True,
    unit=Unit.ROUNDS,
)
_ROUNDS = replace(_TREES, label=N_("Number of rounds"))
_RATE = Setting("learning_rate", N_("Learning rate"), Kind.AMOUNT, ABOVE_ZERO, 2, main=True, unit=Unit.RATE)
_DEPTH = Setting("max_depth", common.DEPTH, Kind.WHOLE, 1, main=True, unit=Unit.DEPTH)
_SEED = Setting("random_state", N_("Random seed"), Kind.WHOLE, 0, 2**32 - 1, unset="0")
_SUBSAMPLE = Setting(
    "subsample", N_("Share of the rows in each round"), Kind.AMOUNT, ABOVE_ZERO, 1, unit=Unit.FRACTION
)
_LAMBDA = Setting("reg_lambda", N_("L2 penalty, λ"), Kind.AMOUNT, unit=Unit.PENALTY)
_ALPHA = Setting("reg_alpha", N_("L1 penalty, α"), Kind.AMOUNT, unit=Unit.PENALTY)
_COVER = Setting("min_child_weight", N_("Minimum cover per leaf"), Kind.AMOUNT, unit=Unit.SIZE)
_PATIENCE = Setting(
    "early_stopping_rounds",
    N_("Stop early: rounds without improvement"),
    Kind.WHOLE,
    1,
    unset=N_("never stop"),
    unit=Unit.COUNT,
)
_SET_ASIDE = Setting(
    "validation_fraction", N_("Stop early: share of validation rows"), Kind.AMOUNT, ABOVE_ZERO, 1
)
_TOLERANCE = Setting("tol", N_("Stop early: least improvement"), Kind.AMOUNT)

_BAGGING = (
    _TREES,
    common.MAX_DEPTH,
    replace(common.CRITERION, main=False),
    Setting("min_samples_leaf", common.IN_LEAF, Kind.ROWS_OR_SHARE, 1, unit=Unit.SIZE),
    Setting("min_samples_split", common.TO_SPLIT, Kind.ROWS_OR_SHARE, 2, unit=Unit.SIZE),
    Setting("bootstrap", N_("Draw rows with replacement"), Kind.FLAG),
    Setting(
        "max_samples", N_("Rows drawn"), Kind.ROWS_OR_SHARE, 0, MAX_ROWS, unset=N_("all"), unit=Unit.FRACTION
    ),
    _SEED,
)
_FEATURES_DRAWN = Setting(
    "max_features",
    N_("Features drawn at each node"),
    Kind.FEATURES_DRAWN,
    1,
    options={
        "auto": N_("√p; all in regression"),
        "sqrt": N_("√p of the p features"),
        "log2": N_("log₂ p of the p features"),
        None: N_("All, as in bagging"),
    },
    main=True,
    unit=Unit.FEATURES,
)

_BETTER_SIDE = N_("Go to the side that scores better")
_BY_SIMILARITY = N_("Gain in the similarity score")


def _abilities(
    chooses: str, extras: str, prunes: str = common.UNPRUNED, regression: bool = True
) -> Abilities:
    return Abilities(chooses, common.ALWAYS_TWO, _BETTER_SIDE, prunes, extras, regression=regression)


_ensemble = partial(Descriptor, editable=False, prunable=False)
_ON_SAMPLES = Rounds(
    ensemble_wording.sample_caption,
    N_("Average many trees"),
    N_("A forest's trees are not pruned. Each overfits in its own way, and averaging evens that out."),
    N_("More trees steady the average, and do not make it overfit."),
)
_ON_WEIGHTS = Rounds(
    ensemble_wording.weights_caption,
    N_("Correct the mistakes so far"),
    N_("A booster's trees are not pruned afterwards: each later tree builds on them as they are."),
    N_("Too many rounds overfit. Choose their number by cross-validation."),
)
_ON_RESIDUALS = replace(
    _ON_WEIGHTS,
    caption=ensemble_wording.residuals_caption,
)
_IN_A_LIBRARY = replace(_ON_RESIDUALS, family=N_("Gradient boosting in three libraries"))
_BY_GAMMA = N_("XGBoost prunes each tree by γ as soon as it is grown, so there is no subtree to choose here.")

# Links store the keys.
ENSEMBLES = {
    "bagging": _ensemble(
        N_("Bagging"),
        N_("Each tree learns from its own bootstrap sample of the rows, and their answers are averaged."),
        Bagging,
        _BAGGING,
        _abilities(common.BY_IMPURITY, N_("Bootstrap samples and an out-of-bag error")),
        script=libraries_script.BAGGING,
        rounds=_ON_SAMPLES,
    ),
    "random_forest": _ensemble(
        N_("Random forest"),
        N_("Bagging in which each node may split only on a few features, drawn at random."),
        RandomForest,
        (*_BAGGING, _FEATURES_DRAWN),
        _abilities(common.BY_IMPURITY, N_("Bootstrap samples, and features drawn at each node")),
        script=libraries_script.FOREST,
        rounds=_ON_SAMPLES,
    ),
    "extra_trees": _ensemble(
        N_("Extra trees"),
        N_(
            "A forest whose thresholds are drawn at random too. By default, each tree learns from all "
            "the rows."
        ),
        ExtraTrees,
        (*_BAGGING, _FEATURES_DRAWN),
        extra_trees.ABILITIES,
        script=extra_trees.SCRIPT,
        rounds=replace(_ON_SAMPLES, at_each_node=extra_trees.AT_EACH_NODE),
    ),
    "adaboost": _ensemble(
        N_("AdaBoost"),
        N_("Each small tree gives more weight to the rows that the last one got wrong. Then they vote."),
        AdaBoost,
        (_ROUNDS, replace(_RATE, most=1e9), _DEPTH),
        _abilities(N_("Gini decrease, on weighted rows"), N_("A weighted vote"), regression=False),
        script=libraries_script.ADABOOST,
        rounds=_ON_WEIGHTS,
    ),
    "gradient_boosting": _ensemble(
        N_("Gradient boosting"),
        N_("Each tree is fitted to the residuals: what the trees before it still get wrong."),
        GradientBoosting,
        (
            _ROUNDS,
            _RATE,
            _DEPTH,
            Setting("min_samples_leaf", common.IN_LEAF, Kind.WHOLE, 1, unit=Unit.SIZE),
            Setting("min_samples_split", common.TO_SPLIT, Kind.WHOLE, 2, unit=Unit.SIZE),
            _SUBSAMPLE,
            replace(_PATIENCE, name="n_iter_no_change"),
            _SET_ASIDE,
            _TOLERANCE,
            _SEED,
        ),
        _abilities(N_("Squared error of the residuals"), N_("A learning rate")),
        script=libraries_script.GRADIENT_BOOSTING,
        rounds=_ON_RESIDUALS,
    ),
    "xgboost": _ensemble(
        N_("XGBoost"),
        N_("Gradient boosting with penalties: λ shrinks the leaves, and γ prunes splits that gain little."),
        XGBoost,
        (
            _ROUNDS,
            _RATE,
            _DEPTH,
            _LAMBDA,
            Setting("gamma", N_("Minimum gain, γ"), Kind.AMOUNT, unit=Unit.IMPURITY, of_target=True),
            _ALPHA,
            _COVER,
            Setting(
                "base_score",
                N_("Initial prediction"),
                Kind.AMOUNT,
                -1e9,
                unset=N_("from the data"),
                of_target=True,
            ),
            _SUBSAMPLE,
            _PATIENCE,
            _SET_ASIDE,
            _SEED,
        ),
        _abilities(_BY_SIMILARITY, N_("Penalties on the leaves"), N_("Splits that gain less than γ")),
        script=libraries_script.XGBOOST,
        rounds=replace(_IN_A_LIBRARY, unpruned=_BY_GAMMA),
    ),
    "lightgbm": _ensemble(
        N_("LightGBM"),
        N_("Gradient boosting that sorts values into bins, and always splits the leaf that gains most."),
        LightGBM,
        (
            _ROUNDS,
            Setting("num_leaves", N_("Maximum leaf nodes"), Kind.WHOLE, 2, main=True, unit=Unit.SIZE),
            Setting("min_child_samples", common.IN_LEAF, Kind.WHOLE, 0, main=True, unit=Unit.SIZE),
            replace(_RATE, main=False),
            replace(_DEPTH, main=False),
            Setting("max_bin", N_("Maximum bins per feature"), Kind.WHOLE, 2, unit=Unit.SIZE),
            _LAMBDA,
            _ALPHA,
            _COVER,
            _SUBSAMPLE,
            _PATIENCE,
            _SET_ASIDE,
            _SEED,
        ),
        _abilities(_BY_SIMILARITY, N_("Histograms, and growth leaf by leaf")),
        script=libraries_script.LIGHTGBM,
        rounds=_IN_A_LIBRARY,
    ),
    "catboost": _ensemble(
        N_("CatBoost"),
        N_("Gradient boosting whose trees ask one question a level. It turns categories into numbers."),
        CatBoost,
        (
            _ROUNDS,
            _RATE,
            replace(_DEPTH, most=12),
            replace(_LAMBDA, name="l2_leaf_reg"),
            Setting("border_count", N_("Maximum thresholds per feature"), Kind.WHOLE, 1, unit=Unit.SIZE),
            _SUBSAMPLE,
            _PATIENCE,
            _SET_ASIDE,
            _SEED,
        ),
        replace(
            _abilities(
                N_("Gain summed over a whole level"), N_("Symmetric trees and ordered target statistics")
            ),
            many_classes=False,
        ),
        script=libraries_script.CATBOOST,
        rounds=replace(_IN_A_LIBRARY, encodes=True),
    ),
}
