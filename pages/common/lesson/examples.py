"""The worked examples of ensembles: a textbook's table, with the settings that give its numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.locale import N_


class Example(NamedTuple):
    title: str
    sample: str
    method: str
    settings: dict[str, float]

    @property
    def lesson(self) -> Lesson:
        return with_settings(Lesson(DataChoice(Sample(self.sample)), self.method), self.settings)


_STUMPS = {"max_depth": 1, "learning_rate": 1.0}
EXAMPLES = (
    Example(N_("AdaBoost on ten points"), "ten_points", "adaboost", {"n_estimators": 3}),
    Example(N_("Boosted stumps"), "ten_rows", "gradient_boosting", _STUMPS | {"n_estimators": 6}),
    Example(N_("Boosting with two classes"), "popcorn", "gradient_boosting", _STUMPS | {"n_estimators": 3}),
    Example(
        N_("XGBoost on four doses"),
        "doses",
        "xgboost",
        {"n_estimators": 3, "max_depth": 2, "base_score": 0.5, "reg_lambda": 0.0, "gamma": 130.0},
    ),
)


def is_example(lesson: Lesson) -> bool:
    return any(lesson.fit == example.lesson.fit for example in EXAMPLES)


def with_settings(lesson: Lesson, settings: Mapping[str, float]) -> Lesson:
    """Those of them that its method has."""
    for setting in lesson.descriptor.settings:
        if setting.name in settings:
            lesson = lesson.with_setting(setting.name, settings[setting.name])
    return lesson
