"""Who can be compared, as data: each method, some variants of them, and the lesson's own. No Streamlit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.checks import Unsuitable
from engine.evaluation.bootstrap import Stability, stability
from engine.evaluation.comparison import Score
from engine.model import Model
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.lesson.syllabus import syllabus
from pages.common.locale import N_, _
from pages.common.methods import LEARNERS, METHODS
from pages.common.methods.cart import MEASURE_VARIANTS
from pages.common.methods.descriptor import Variant
from pages.compare.wording import NeedsClasses

YOURS, BINNED, SHALLOW = "own", "id3_bins", "cart_shallow"  # links store the ids
MOST = 8


CONTENDERS: dict[str, tuple[str, Variant | None]] = {method: (method, None) for method in LEARNERS} | {
    key: (method, variant) for method, each in METHODS.items() for key, variant in each.variants.items()
}


def _settings(key: str) -> Mapping[str, Any]:
    variant = CONTENDERS[key][1]
    return variant.settings if variant else {}


LINE_UPS = {
    N_("All the single trees"): tuple(key for key in LEARNERS if not LEARNERS[key].rounds),
    N_("CART under each impurity measure"): tuple(MEASURE_VARIANTS),
    N_("Two-way against multiway splits"): ("c45_binary", "c45"),
    N_("Unpruned, pruned and shallow"): ("cart", "rpart", SHALLOW),
    N_("C5.0 with and without boosting"): ("c50", "c50_boosted"),
    N_("One tree against forests and boosting"): ("cart", "bagging", "random_forest", "gradient_boosting"),
    N_("The four gradient boosters"): ("gradient_boosting", "xgboost", "lightgbm", "catboost"),
}

_RIVALS = ("cart", "id3", "c45", "hunt", "rpart", SHALLOW)  # in the order in which they are called up


def is_taught(key: str) -> bool:
    return key == YOURS or syllabus.get().has_method(CONTENDERS[key][0])


def title(key: str, lesson: Lesson) -> str:
    if key == YOURS:
        return _("{method} (yours)").format(method=_(lesson.descriptor.title))
    method, variant = CONTENDERS[key]
    name = _(METHODS[method].title)
    return f"{name} · {_(variant.label)}" if variant else name


def usual_line_up(results: Results) -> list[str]:
    """The lesson's own, and two others that can take the table."""
    data, own = results.train, results.lesson.fit
    rivals = [
        key
        for key in _RIVALS
        if METHODS[CONTENDERS[key][0]].abilities.takes(data)
        and is_taught(key)
        and results_of(key, results).lesson.fit != own
    ]
    return [YOURS, *rivals[:2]]


def known_keys(keys: Iterable[str]) -> list[str]:
    """The ids that exist, each once."""
    return [key for key in dict.fromkeys(keys) if key == YOURS or key in CONTENDERS][:MOST]


def results_of(key: str, results: Results) -> Results:
    """On the same rows and folds, and as the method itself leaves the model."""
    if key == YOURS:
        return results.but(replace(results.lesson, trial=0, pruning=None, subtree=None))
    lesson = Lesson(results.lesson.data, CONTENDERS[key][0], folds=results.lesson.folds)
    for name, value in _settings(key).items():
        lesson = lesson.with_setting(name, value)
    return results.but(lesson)


@dataclass(frozen=True)
class FittedMethod:
    """One of the compared methods, with what it learnt from the table."""

    key: str
    title: str
    results: Results
    model: Model

    def score(self) -> Score:
        lesson = self.results.lesson
        return self.results.memo.get(
            ("score", lesson.fit, lesson.folds),
            lambda: Score.of(self.results.train, self.results.cross_predictions()),
        )

    def stability(self, numbers: range) -> Stability:
        results, lesson = self.results, self.results.lesson
        results.estimate(len(numbers)).check()
        return results.memo.get(
            ("stability", lesson.fit, numbers),
            lambda: stability(results.method, results.train, lesson.data.seed, numbers),
        )


def fit_method(key: str, results: Results) -> FittedMethod:
    """Raises Unsuitable if the contender cannot take the table."""
    own = results_of(key, results)
    if results.train.regression and key != YOURS:
        # A method passes over such a setting, and would run under a title that is not true.
        offered = {setting.name for setting in own.lesson.descriptor.offered(regression=True)}
        if any(name not in offered for name in _settings(key)):
            raise NeedsClasses
    return FittedMethod(key, title(key, results.lesson), own, own.model)


def fit_methods(keys: Iterable[str], results: Results) -> tuple[list[FittedMethod], dict[str, Unsuitable]]:
    fitted, refusals = [], {}
    for key in keys:
        try:
            fitted.append(fit_method(key, results))
        except Unsuitable as refusal:
            refusals[key] = refusal
    return fitted, refusals
