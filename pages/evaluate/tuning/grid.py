"""The settings that are tuned, the values that are tried, and their errors. No Streamlit."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine.costs import Estimate
from engine.evaluation.grids import MOST_VALUES, fewer, values_in
from engine.evaluation.tuning import Grid, Trials, cross_validate, on_test_set
from engine.practice.answers import read_numbers
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Text, View
from pages.common.locale import _
from pages.common.methods.descriptor import Kind, Setting
from pages.common.wording.numbers import in_full
from pages.common.wording.text import shorten
from pages.evaluate.evaluations import EvaluationSet


class Axis(NamedTuple):
    setting: Text
    values: Text  # as typed; empty for the usual ones
    most_typed: int
    usual_in_pair: int  # how many of the usual values are tried beside another setting's


def _can_vary(name: str, results: Results) -> bool:
    return name in variable_settings(results)


FIRST = Axis(Text("evaluate.setting", check=_can_vary), Text("evaluate.values"), 1000, 8)
SECOND = Axis(Text("evaluate.second", check=_can_vary), Text("evaluate.second_values"), 9, 5)
JUDGE = Choice("evaluate.judge", (EvaluationSet.CROSS_VALIDATION.value, EvaluationSet.TEST.value))

_RANGE = re.compile(r"\b(\d{1,9}) ?(?:-|–|\.\.\.?|…) ?(\d{1,9})\b(?![.,]\d+e)")


class BadValues(ValueError):
    """Its text is for the user."""


def variable_settings(results: Results) -> dict[str, Setting]:
    offered = results.lesson.descriptor.offered(results.train.regression)
    return {each.name: each for each in offered if each.unit}


def usual_values(results: Results, setting: Setting, most: int) -> tuple[float, ...]:
    assert setting.unit
    suitable = values_in(setting.unit, results.tree, most)
    return fewer([value for value in suitable if setting.least <= value <= setting.most], most)


def typed_values(text: str, results: Results, setting: Setting, most: int) -> tuple[float, ...]:
    """Numbers, and ranges of whole ones such as 0-4. Raises BadValues."""
    too_many = BadValues(_("Type at most {n} values for {setting}.").format(n=most, setting=setting.name))
    numbers: list[float] = []
    for word in re.split(r"[\s;]+", _RANGE.sub(r"\1-\2", text).strip(" [](){}")):
        for part in _parts(word.strip(","), setting):
            if ends := _RANGE.fullmatch(part):
                low, high = sorted(map(int, ends.groups()))
                numbers += range(low, high + 1)[: most + 1]
            elif read := read_numbers(part):
                numbers += [each.value for each in read]
            else:
                words = _("“{text}” is not a number. Type values such as 1, 2, 5 or a range such as 1-10.")
                raise BadValues(words.format(text=shorten(part, 20)))
            if len(set(numbers)) > most:
                raise too_many
    return tuple(_checked(number, results, setting) for number in sorted(set(numbers)))


def _parts(word: str, setting: Setting) -> list[str]:
    """A comma parts two counts. In an amount or a share, it may be the decimal mark."""
    is_share = setting.kind is not Kind.WHOLE and word.startswith("0,")
    return [*filter(None, [word] if setting.kind is Kind.AMOUNT or is_share else word.split(","))]


def _checked(number: float, results: Results, setting: Setting) -> float:
    is_share = setting.kind not in (Kind.AMOUNT, Kind.WHOLE) and setting.is_share(number)
    is_count = setting.kind is not Kind.AMOUNT and float(number).is_integer() and not is_share
    value, words = int(number) if is_count else float(number), {"setting": setting.name}
    if not (is_count or is_share or setting.kind is Kind.AMOUNT):
        raise BadValues(
            _("{setting} takes whole numbers, not {value}.").format(value=in_full(value), **words)
        )
    if not (is_share or setting.least <= value <= setting.most):
        sentence = _("{setting} takes values from {least} to {most}, not {value}.")
        ends = {"least": in_full(setting.least), "most": in_full(setting.most)}
        raise BadValues(sentence.format(value=in_full(value), **ends, **words))
    if not results.lesson.descriptor.takes(setting.name, value):
        raise BadValues(_("{setting} cannot be {value}.").format(value=in_full(value), **words))
    return value


@dataclass(frozen=True, eq=False)
class Tuning:
    results: Results  # without the user's own splits and pruning, which a fold cannot repeat
    settings: tuple[Setting, ...]
    grid: Grid
    crossed: bool  # if not, the errors are the test set's, and nothing is chosen

    @cached_property
    def key(self) -> Hashable:
        """Taking a cell's values leaves it as it is."""
        lesson, names = self.results.lesson, self.grid.names
        others = tuple(pair for pair in lesson.settings if pair[0] not in names)
        return (
            "tuning",
            lesson.data,
            lesson.method,
            others,
            names,
            self.grid.values,
            self.crossed and lesson.folds,
        )

    @cached_property
    def estimate(self) -> Estimate:
        lessons = (self.applied(cell, self.results.lesson) for cell in self.grid.fits)
        fits = len(self.results.folds) if self.crossed else 1
        return sum((self.results.but(lesson).estimate(fits) for lesson in lessons), Estimate())

    @cached_property
    def trials(self) -> Trials:
        self.estimate.check()
        results = self.results
        if self.crossed:
            return results.memo.get(self.key, lambda: cross_validate(self.grid, results.train, results.folds))
        return results.memo.get(self.key, lambda: on_test_set(self.grid, results.train, results.test))

    def applied(self, cell: int, lesson: Lesson) -> Lesson:
        for name, value in self.grid.cells[cell].items():
            lesson = lesson.with_setting(name, value)
        return lesson

    def is_taken(self, cell: int) -> bool:
        return all(
            self.results.lesson.setting(name) == value for name, value in self.grid.cells[cell].items()
        )

    def text(self, cell: int) -> str:
        return ", ".join(f"{name} = {in_full(value)}" for name, value in self.grid.cells[cell].items())


def tuned_settings(results: Results, view: View) -> dict[Axis, Setting]:
    settings = variable_settings(results)
    first = settings.pop(view.among(FIRST.setting, settings))
    second = settings.get(view[SECOND.setting])
    return {FIRST: first, SECOND: second} if second else {FIRST: first}


def is_crossed(results: Results, view: View) -> bool:
    return view[JUDGE] == EvaluationSet.CROSS_VALIDATION or not len(results.test)


def tuning_of(results: Results, view: View) -> Tuning:
    """The method must have a setting to vary. Raises BadValues."""
    own = results.but(replace(results.lesson, imposed=(), subtree=None, trial=0))
    settings = tuned_settings(results, view)

    def values(axis: Axis, setting: Setting) -> tuple[float, ...]:
        typed = view[axis.values] if view[axis.setting] in ("", setting.name) else ""
        most = axis.usual_in_pair if len(settings) > 1 else MOST_VALUES
        return typed_values(typed, own, setting, axis.most_typed) or usual_values(own, setting, most)

    names = tuple(setting.name for setting in settings.values())
    grid = Grid(own.method, names, tuple(values(*pair) for pair in settings.items()))
    return Tuning(own, tuple(settings.values()), grid, is_crossed(results, view))
