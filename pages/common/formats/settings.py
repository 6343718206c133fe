"""A method's settings, under its own parameters' names and within the ranges that the sidebar allows."""

from typing import Any

from engine.dataset import Dataset
from engine.evaluation.grids import Unit
from engine.methods.given.mistakes import MOST_CHARACTERS
from pages.common.formats.values import (
    Document,
    Unread,
    Unusable,
    bounds,
    each,
    flag,
    names,
    number,
    one_of,
    record,
    require,
    text,
    whole,
)
from pages.common.lesson.lesson import Lesson
from pages.common.locale import N_
from pages.common.methods.descriptor import LEAST_WEIGHT, MOST_WEIGHT, Descriptor, Kind, Setting


def write_settings(lesson: Lesson) -> Document:
    kinds = {setting.name: setting.kind for setting in lesson.descriptor.settings}
    return {name: _write(kinds[name], value) for name, value in lesson.settings}


def _write(kind: Kind, value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    if kind is Kind.CLASS_WEIGHTS:
        return dict(value)
    return [list(row) for row in value] if kind is Kind.LOSS else list(value)


def read_settings(unread: Unread, lesson: Lesson, data: Dataset) -> Lesson:
    for setting in lesson.descriptor.settings:
        if setting.name in unread.entries:
            with unread.trying(setting.name):
                value = unread.entries.pop(setting.name)
                if _means_unset(lesson.descriptor, setting, value):
                    value = None
                else:
                    value = _read(setting, value, data)
                    require(lesson.descriptor.takes(setting.name, value))
                lesson = lesson.with_setting(setting.name, value)
    return lesson


def _means_unset(descriptor: Descriptor, setting: Setting, value: Any) -> bool:
    """null, Python's None, or LightGBM's own word for no limit."""
    if setting.unit is Unit.DEPTH and value == -1:
        return descriptor.takes(setting.name, -1)
    may_be_unset = setting.kind is not Kind.FEATURE_ORDER and descriptor.takes(setting.name, None)
    return may_be_unset and value in (None, "None")


def _count_or_share(setting: Setting, value: Any, everything: int | None) -> float | None:
    """As in the engine, 1.0 is a share, and 1 a count."""
    if isinstance(value, float) and value == 1 and not setting.is_share(value):
        return everything
    try:
        return number(value) if setting.is_share(number(value)) else whole(value, setting.least, setting.most)
    except Unusable:
        sentence = N_("{name} must be a whole number from {least} to {most}, or a share between 0 and 1.")
        raise Unusable(sentence, **bounds(setting.least, setting.most)) from None


def _read(setting: Setting, value: Any, data: Dataset) -> Any:
    k = len(data.classes)
    require(k or not (setting.classes_only and setting.kind.names_the_data))
    match setting.kind:
        case Kind.FEATURES_DRAWN if not isinstance(value, str):
            return _count_or_share(setting, value, None)
        case Kind.CHOICE if type(value) is int and value in setting.options:
            return value
        case Kind.CHOICE | Kind.FEATURES_DRAWN:
            return one_of(value, setting.options)
        case Kind.FLAG:
            return flag(value)
        case Kind.ROWS_OR_SHARE:
            return _count_or_share(setting, value, len(data))
        case Kind.WHOLE:
            return whole(value, setting.least, setting.most)
        case Kind.AMOUNT:
            return number(value, setting.least, setting.most)
        case Kind.TREE:
            require(len(text(value)) <= MOST_CHARACTERS + 1)  # one too many is kept, to be refused in words
            return value
        case Kind.FEATURE_ORDER:
            return names(value, [feature.name for feature in data.features])
        case Kind.CLASS_WEIGHTS:
            if value == "balanced":
                return value
            return tuple(
                (label, number(w, LEAST_WEIGHT, MOST_WEIGHT))
                for label, w in record(value, data.classes).items()
            )
        case Kind.CLASS_SHARES:
            return each(value, lambda share: number(share, 1e-12, 1 if k == 1 else 1 - 1e-12), k)
        case Kind.LOSS:
            return each(value, lambda row: each(row, lambda cost: number(cost, 0, setting.most), k), k)
