"""Conditions, splits, rules and a node's contents in words."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from babel.lists import format_list

from engine.arrays import Floats, denoised
from engine.dataset import Dataset
from engine.listing import quoted
from engine.splits import Condition, Split
from engine.tree import Tree
from pages.common.locale import _, language, ngettext
from pages.common.wording.numbers import count, decimal, in_full

_LEVELS_NAMED = 6
_SUSPECT = 1e-6  # a larger mean is not worth a pass over the targets
_READS_AS_LIST = re.compile(r'[,;"{}|]|\s(?i:or|o|u)\s|^(or|o|u)$')  # in either language


def all_of(items: Iterable[str]) -> str:
    return format_list(list(items), locale=_list_locale())


def any_of(items: Iterable[str]) -> str:
    return format_list(list(items), style="or", locale=_list_locale())


def _list_locale() -> str:
    return language.get().replace("en", "en_GB")


def rows_text(n: float) -> str:
    return ngettext("{n} row", "{n} rows", 1 if n == 1 else 2).format(n=count(n))


def leaves_text(n: int) -> str:
    return ngettext("{n} leaf", "{n} leaves", n).format(n=n)


def node_number(tree: Tree, node: int) -> int:
    """The number on screen. Pruning renumbers a tree's nodes, so it is always that of the grown tree."""
    return int(tree.origin[node])


def node_label(tree: Tree, node: int) -> str:
    return _("Node {number}").format(number=node_number(tree, node)) if node else _("Root")


def threshold_text(data: Dataset, feature: int, threshold: float) -> str:
    """A short midpoint in full; a long one with just enough digits to send every row the same way."""
    if len(repr(float(threshold)).partition("e")[0].strip("-0.")) <= 8:
        return in_full(threshold)
    return _shortened(data.values[feature], threshold, max(5, len(f"{abs(threshold):.0f}")))


def value_text(data: Dataset, feature: int, value: float) -> str:
    if math.isnan(value):
        return _("missing")
    levels = data.features[feature].levels
    return (
        _shortened(data.values[feature], value, 12, own=True) if levels is None else str(levels[int(value)])
    )


def _shortened(values: Floats, number: float, fewest: int, own: bool = False) -> str:
    """Rounded, but never onto or past one of the values. A value's `own` rows are no obstacle to it."""
    for digits in range(fewest, 16):
        low, high = sorted((short := float(f"{number:.{digits}g}"), number))
        if short == number:
            return in_full(short)
        passed = values[(low <= values) & (values <= high)]
        if not len(passed) or (own and (passed == number).all()):
            return in_full(short)
    return repr(float(number))


def set_apart(level: str) -> str:
    """In quotes, if it could be taken for several levels."""
    return quoted(level) if _READS_AS_LIST.search(level) else level


def _is_any_known(data: Dataset, condition: Condition) -> bool:
    """It names every one of several categories."""
    return len(condition.levels or ()) == len(data.features[condition.feature].levels or ()) > 1


def condition_text(data: Dataset, condition: Condition, most_levels: int | None = _LEVELS_NAMED) -> str:
    name = data.features[condition.feature].name
    if condition.only_missing and not condition.missing:
        return _("{feature} has no possible value").format(feature=name)
    if condition.only_missing:
        return _("{feature} is missing").format(feature=name)
    if _is_any_known(data, condition):
        test = _("{feature} is known").format(feature=name)
    elif condition.levels is not None:
        names = [set_apart(value_text(data, condition.feature, code)) for code in condition.levels]
        if most_levels and len(names) > most_levels:
            names[most_levels - 1 :] = [_("{n} others").format(n=len(names) - most_levels + 1)]
        test = f"{name} = {any_of(names)}"
    else:
        test = condition.interval_text(name, partial(threshold_text, data, condition.feature), "≤", "≥")
        test = test or _("{feature} is known").format(feature=name)
    return _("{condition}, or missing").format(condition=test) if condition.missing else test


def split_text(data: Dataset, split: Split) -> str:
    """A two-way split by its left branch, and any other by its feature."""
    if split.n_branches != 2:
        return _("{feature} ({n} branches)").format(
            feature=data.features[split.feature].name, n=split.n_branches
        )
    left, right = split.conditions()
    if right.only_missing and right.missing:
        return _("{feature} is known").format(feature=data.features[split.feature].name)
    return condition_text(data, left)


def rule_text(tree: Tree, node: int, most_levels: int | None = None) -> str:
    """Semicolons part the conditions, since these have commas and "or" of their own."""
    return "; ".join(condition_text(tree.data, condition, most_levels) for condition in tree.rule(node))


def class_counts(data: Dataset, counts: Floats, most: int, places: int = 2) -> Sequence[tuple[int, str]]:
    """The largest classes in class order, each as its position and a text such as "Yes: 3"."""
    largest = [
        code for code in np.argsort(-counts, kind="stable")[:most] if counts[code] > 1e-9 or len(counts) == 2
    ]
    return [(int(code), f"{data.classes[code]}: {decimal(counts[code], places)}") for code in sorted(largest)]


def counts_text(data: Dataset, counts: Floats, most: int = 4, places: int = 2) -> str:
    texts = [text for _code, text in class_counts(data, counts, most, places)]
    return ", ".join([*texts, "…"] if np.count_nonzero(counts > 1e-9) > most else texts)


def shown_prediction(data: Dataset, prediction: float) -> float:
    """A mean of targets that cancel is 0, and not their rounding noise."""
    if not data.regression or abs(prediction) > _SUSPECT:
        return prediction
    return denoised(prediction, float(np.abs(data.y).sum()) / max(len(data), 1))


def prediction_text(data: Dataset, prediction: float) -> str:
    return (
        decimal(shown_prediction(data, prediction)) if data.regression else str(data.classes[int(prediction)])
    )


def contents_text(tree: Tree, number: int) -> str:
    """What a node holds: its rows of each class, or just how many."""
    node = tree.nodes[number]
    return (
        rows_text(node.n) if tree.data.regression or not node.n else counts_text(tree.data, node.class_counts)
    )
