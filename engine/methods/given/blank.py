"""The table, with no rows, that a tree's own text implies."""

import numpy as np

from engine.dataset import Dataset, Feature
from engine.methods.given.answers import NO_LABEL
from engine.methods.given.conditions import listed_values, read_number
from engine.methods.given.names import Names
from engine.methods.given.splits import Asked, branches_of
from engine.methods.given.written import Program, Written

OTHER_LEVEL = "…"  # stands for all that the text does not name
_MOST_CLASSES = 12  # more different whole numbers than this are a quantity


def blank_table(written: Written) -> Dataset:
    asked: dict[str, list[Asked]] = {}
    spelt: dict[str, str] = {}
    for parent in (branch for branch in written.branches if branch.children):
        branches = branches_of(parent, Names((), {}))
        for each in branches:
            name = each.test.feature or branches[0].test.feature
            asked.setdefault(spelt.setdefault(name.casefold(), name), []).append(each)
    features = tuple(_feature(name, branches) for name, branches in asked.items())
    labels = tuple(dict.fromkeys(leaf.label or NO_LABEL for leaf in written.leaves))
    numbers = [read_number(label) for label in labels]
    whole = all(number is not None and number.is_integer() for number in numbers)
    are_classes = whole and len(labels) <= _MOST_CLASSES and written.style.program is not Program.XGBOOST
    regression = None not in numbers and not are_classes
    y = np.zeros(0, float if regression else np.intp)
    return Dataset(features, np.zeros((len(features), 0)), () if regression else labels, y, np.zeros(0))


def _feature(name: str, asked: list[Asked]) -> Feature:
    tests = [each.test for each in asked]
    if any(test.compares for test in tests) or not any(test.values for test in tests):
        return Feature(name)
    lists = (listed_values(test.values, _is_one_number) for test in tests if test.values)
    levels = dict.fromkeys(level for levels in lists for level in levels)
    has_rest = any(test.negated or (test.known and test.values is None) for test in tests)
    return Feature(name, (*levels, *[OTHER_LEVEL] * has_rest))


def _is_one_number(text: str) -> bool:
    return read_number(text) is not None
