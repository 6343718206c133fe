"""The split that the branches under one node make of a table's feature."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from engine.candidates import midpoint
from engine.dataset import Dataset
from engine.methods.given.conditions import Test, listed_values, read_number, read_test
from engine.methods.given.mistakes import Fault, TreeMistake
from engine.methods.given.names import Names
from engine.methods.given.written import Branch, Program
from engine.splits import Grouping, Intervals, Split, Threshold

_MOST_MARKS = 12  # at which a name is tried as a prefix, a feature and a level


class Asked(NamedTuple):
    branch: Branch
    test: Test

    def mistake(self, fault: Fault, other: "Asked | None" = None) -> TreeMistake:
        return TreeMistake(fault, self.branch.line, self.branch.text, [other.branch.text] if other else [])


Made = tuple[Split, list[Asked]]  # the branches in the split's own order


def branches_of(parent: Branch, features: Names) -> list[Asked]:
    asked = [Asked(each, read_test(each.text, each.line, features.has)) for each in parent.children]
    if len(asked) == 1:
        raise asked[0].mistake(Fault.LONE_BRANCH)
    if stray := [each for each in asked[:-1] if not each.test.feature]:
        raise stray[0].mistake(Fault.NO_CONDITION)
    if len(missing := [each for each in asked if each.test.missing]) > 1:
        raise missing[1].mistake(Fault.OVERLAP, missing[0])
    return asked


class SplitReader:
    def __init__(self, data: Dataset, synonyms: Mapping[str, str], program: Program | None) -> None:
        self.data, self.program = data, program
        self.numbered: dict[str, str] = {}  # the features that were found by their position
        self.prefixed: dict[str, str] = {}  # and those found behind a ColumnTransformer's prefix
        self.encoded: dict[str, list[str]] = {}  # the categories that were taken by code, with their levels
        self.features = Names((feature.name for feature in data.features), synonyms, of_columns=True)
        self.levels = cache(lambda feature: Names(data.features[feature].levels or (), synonyms))

    def locate(self, name: str) -> tuple[int, int | None] | None:
        """A feature and, if the name is that of a 0/1 column made from it, the level that is 1."""
        if (feature := self.features.find(name)) is not None:
            return feature, None
        if not self.program:
            return None
        numbered = re.fullmatch(rf"{self.program.value}(\d{{1,6}})", name)
        if numbered and int(numbered[1]) < len(self.data.features):
            self.numbered[name] = self.features.names[int(numbered[1])]
            return int(numbered[1]), None
        for mark in islice(re.finditer("[_=]", name), _MOST_MARKS):
            feature = self.features.find(name[: mark.start()])
            if feature is not None and (level := self.levels(feature).find(name[mark.end() :])) is not None:
                return feature, level
        if 0 < name.count("__") <= _MOST_MARKS and (place := self.locate(name.partition("__")[2])):
            self.prefixed[name] = self.features.names[place[0]]
            return place
        return None

    def split(self, asked: list[Asked]) -> Made:
        first, place = asked[0], self.locate(asked[0].test.feature)
        for each in (each for each in asked if each.test.feature):
            if (own := self.locate(each.test.feature)) is None:
                raise TreeMistake(
                    Fault.UNKNOWN_FEATURE, each.branch.line, each.test.feature, self.features.names
                )
            if own != place:
                raise each.mistake(Fault.OTHER_FEATURE, first)
        assert place
        feature, level = place
        naming = [each for each in asked if each.test.values is not None]
        if naming and (comparing := [each for each in asked if each.test.compares]):
            raise comparing[0].mistake(Fault.MIXED_TESTS, naming[0])
        if not (levels := self.data.features[feature].levels):
            if naming:
                return self._by_value(feature, asked)
            cut, asked = _by_interval(feature, asked)
            return self._in_single_precision(cut) if self.program is Program.XGBOOST else cut, asked
        if all(each.test.comparison and self.levels(feature).has(each.test.comparison) for each in asked):
            asked = [each._replace(test=Test(each.test.feature, each.test.comparison)) for each in asked]
        if not any(each.test.compares for each in asked):
            return self._by_level(feature, asked)
        # Levels that are numbers can be compared, and so can those of a 0/1 column, and a program's codes.
        numbers = [
            _as_number(label) if level is None else float(code == level) for code, label in enumerate(levels)
        ]
        if None in numbers:
            if not self.program:
                raise TreeMistake(
                    Fault.NEEDS_NUMBERS, first.branch.line, self.features.names[feature], levels
                )
            codes = {name: code for code, name in enumerate(self._coded(feature))}
            numbers = [codes[name] for name in self.levels(feature).names]
        cut, asked = _by_interval(feature, asked)
        taken = cut.branches(np.array(numbers, float))
        groups = tuple(tuple(np.flatnonzero(taken == branch).tolist()) for branch in range(cut.n_branches))
        if empty := [
            each for each, group in zip(asked, groups, strict=True) if each.test.known and not group
        ]:
            raise TreeMistake(Fault.UNKNOWN_LEVEL, empty[0].branch.line, empty[0].branch.text, levels)
        return Grouping(feature, groups, cut.missing_branch if level is None else 0), asked

    def _coded(self, feature: int) -> list[str]:
        return self.encoded.setdefault(self.features.names[feature], self.levels(feature).coded())

    def _in_single_precision(self, cut: Split) -> Split:
        """XGBoost cuts at a row's own value, which it has rounded, perhaps upwards."""
        assert isinstance(cut, Threshold)
        column = self.data.values[cut.feature]
        with np.errstate(over="ignore"):
            equal = column[column.astype(np.float32) == np.float32(cut.threshold)]
        return replace(cut, threshold=float(equal.min(initial=cut.threshold)))

    def _by_level(self, feature: int, asked: list[Asked]) -> Made:
        names, taken = self.levels(feature), dict[int, Asked]()
        if self.program is Program.XGBOOST and len(self.data):
            names = Names(names.names, {f"#{code}": name for code, name in enumerate(self._coded(feature))})
        every, groups = set(range(len(names.names))), []
        for each in asked:
            test, codes = each.test, set[int]()
            for value in listed_values(test.values, names.has) if test.values else ():
                if (code := names.find(value)) is None:
                    raise TreeMistake(Fault.UNKNOWN_LEVEL, each.branch.line, value, names.names)
                codes.add(code)
            if test.negated or (test.values is None and test.known):
                codes = every - (codes if test.feature else set(taken))
            if shared := codes & set(taken):
                raise each.mistake(Fault.OVERLAP, taken[min(shared)])
            if not (codes or test.missing):
                raise TreeMistake(Fault.UNKNOWN_LEVEL, each.branch.line, each.branch.text, names.names)
            taken |= dict.fromkeys(codes, each)
            groups.append(tuple(sorted(codes)))
        return Grouping(feature, tuple(groups), _missing_branch(asked)), asked

    def _by_value(self, feature: int, asked: list[Asked]) -> Made:
        """A column of numbers that stand for categories, as in A = 0 and A = 1."""
        column, named = self.data.values[feature], dict[float, Asked]()
        for each in sorted((each for each in asked if each.test.known), key=lambda each: each.test.negated):
            values = listed_values(each.test.values, _is_number) if each.test.values else []
            if wrong := [value for value in values if not _is_number(value)]:
                raise TreeMistake(Fault.NOT_A_NUMBER, each.branch.line, wrong[0])
            numbers = {read_number(value) or 0.0 for value in values}
            if each.test.negated or not values:
                numbers = set(np.unique(column[~np.isnan(column)]).tolist()) - (numbers or set(named))
            if len(numbers) != 1:
                raise TreeMistake(Fault.NEEDS_LEVELS, each.branch.line, self.features.names[feature])
            if (number := numbers.pop()) in named:
                raise each.mistake(Fault.OVERLAP, named[number])
            named[number] = each
        rising = sorted(named)
        cuts = tuple(midpoint(feature, *pair).threshold for pair in pairwise(rising))
        asked = [*map(named.__getitem__, rising), *(each for each in asked if not each.test.known)]
        return Intervals(feature, cuts, _missing_branch(asked), values=tuple(rising)), asked


def _by_interval(feature: int, asked: list[Asked]) -> Made:
    """The intervals must meet, so that every number takes one branch."""
    known = sorted(
        (each for each in asked if each.test.known and each.test.feature),
        key=lambda each: (each.test.low[0], each.test.high[0]),
    )
    if not (rest := asked[-1]).test.feature:
        known = _with_the_rest(known, rest)
    for below, above in pairwise(known):
        (high, has_high), (low, has_low) = below.test.high, above.test.low
        earlier, later = sorted((below, above), key=lambda each: each.branch.line)
        if high > low or (high == low and has_high and has_low):
            raise later.mistake(Fault.OVERLAP, earlier)
        if high < low or not (has_high or has_low):
            raise later.mistake(Fault.GAP, earlier)
    for end, bound in ((known[0], known[0].test.low), (known[-1], known[-1].test.high)):
        if math.isfinite(bound[0]):
            raise end.mistake(Fault.GAP)
    asked = [*known, *(each for each in asked if not each.test.known)]
    ends = [each.test.high for each in known[:-1]]
    if len(asked) == 2:
        at, included = ends[0] if ends else (math.inf, True)
        return Threshold(feature, at, _missing_branch(asked), strict=not included), asked
    strict = frozenset(position for position, (_, included) in enumerate(ends) if not included)
    return Intervals(feature, tuple(at for at, _ in ends), _missing_branch(asked), strict), asked


def _with_the_rest(known: list[Asked], rest: Asked) -> list[Asked]:
    """An "else" takes the numbers below all the others, or those above."""
    if not known:
        return [rest]
    (low, has_low), (high, has_high) = known[0].test.low, known[-1].test.high
    if math.isfinite(low):
        return [rest._replace(test=replace(rest.test, high=(low, not has_low))), *known]
    if math.isinf(high):
        raise rest.mistake(Fault.OVERLAP, known[-1])
    return [*known, rest._replace(test=replace(rest.test, low=(high, not has_high)))]


def _missing_branch(asked: Sequence[Asked]) -> int | None:
    return next((branch for branch, each in enumerate(asked) if each.test.missing), None)


def _is_number(text: str) -> bool:
    return read_number(text) is not None


def _as_number(label: object) -> float | None:
    return {"false": 0.0, "true": 1.0}.get(str(label).lower(), read_number(str(label)))
