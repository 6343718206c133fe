"""The flags that choose a lesson, which `explain` and `draw` share, and the lesson that they give."""

import argparse
import ast
import shlex
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.reading import Table
from engine.reading.counts import likely_counts
from engine.reading.decoding import decode
from engine.reading.reader import read_file
from pages.common.formats.lesson_file import NotALesson, is_lesson_file, read_lesson_file
from pages.common.formats.screen import Screen
from pages.common.formats.values import explained
from pages.common.lesson.costs import wait_text
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.members import most_trees
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import LANGUAGES, _, language
from pages.common.methods import METHODS
from pages.common.methods.given import TEXT, reading_notes
from pages.common.visit.carrying import carried
from pages.common.wording.numbers import DECIMALS, decimals
from pages.common.wording.phrases import phrase
from pages.common.wording.reading import counts_offer_text, note_text, printable, quoted
from pages.common.wording.reading_problem import left_out_text
from pages.registry import PAGES
from splitlab import table_flags

_SETTINGS = {setting.name: setting for descriptor in METHODS.values() for setting in descriptor.settings}
del _SETTINGS[TEXT.name]  # it comes from the file of --tree


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _method_key(name: str) -> str:
    """C4.5, RandomForest and random-forest are all understood."""
    letters = "".join(filter(str.isalnum, name.lower()))
    return next((key for key in METHODS if key.replace("_", "") == letters), name)


def _literal(text: str) -> Any:
    """A Python literal, made hashable; anything else is a word."""

    def frozen(value: Any) -> Any:
        items = value.items() if isinstance(value, dict) else value
        return tuple(map(frozen, items)) if isinstance(value, dict | list | tuple) else value

    try:
        return frozen(ast.literal_eval({"true": "True", "false": "False", "none": "None"}.get(text, text)))
    except (ValueError, SyntaxError):
        return text


def add_lesson_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "file", type=Path, nargs="?", help="a table, or a lesson file, whose choices the flags overrule"
    )
    command.add_argument("--lang", choices=LANGUAGES, help="default: en, or a lesson file's")
    table_flags.add_reading_flags(command)
    table_flags.add_problem_flags(command)
    command.add_argument("--method", choices=METHODS, type=_method_key, help="default: cart")
    command.add_argument(
        "--tree", type=Path, metavar="FILE", help="a given tree, as indented text; it needs no table"
    )
    command.add_argument(
        "--member", type=int, metavar="N", help="of a model of several trees, the one to show"
    )
    command.add_argument(
        "--decimals", type=int, choices=DECIMALS, metavar="N", help="of the results shown (default: mostly 3)"
    )
    settings = command.add_argument_group(
        "settings", "Values are words or Python literals: gini, 3, 0.05, false, [[0,1],[3,0]]."
    )
    for name, setting in _SETTINGS.items():
        users = ", ".join(
            key for key, descriptor in METHODS.items() if name in {s.name for s in descriptor.settings}
        )
        settings.add_argument(
            _flag(name),
            type=_literal,
            default=argparse.SUPPRESS,
            metavar="VALUE",
            help=f"{setting.label} ({users})",
        )


def check_flags(options: argparse.Namespace) -> None:
    """What can be refused before any file is read."""
    check_output(options.output, options)
    if options.tree and options.method not in (None, "given"):
        raise ValueError(f"--tree: a given tree is not grown by {options.method}")


def check_output(output: Path | None, options: argparse.Namespace) -> None:
    inputs = filter(None, [options.file, options.validation, options.tree])
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise ValueError(f"--output: {output} is a file that the command reads")


def opened(options: argparse.Namespace) -> Screen:
    """What the file alone says."""
    if not is_lesson_file(content := read_file(options.file)):
        return Screen(Lesson(DataChoice(Upload(options.file.name, content))))
    try:
        reading = read_lesson_file(content, PAGES)
    except NotALesson as error:
        raise ValueError(_(error.args[0])) from error
    language.set(options.lang or reading.screen.language or "en")
    if reading.note:
        warn([_(reading.note)])
    if reading.ignored:
        ignored = _("Part of this lesson could not be used, and was ignored: {names}.")
        warn([ignored.format(names=quoted(*reading.ignored)), *explained(reading.reasons)])
    return reading.screen


def results_of(options: argparse.Namespace, lesson: Lesson) -> Results:
    memo = Memo(32)
    if (choice := table_flags.data_choice(options, lesson.data)) != lesson.data:
        lesson = _on_other_data(lesson, choice, memo)
    if (method := "given" if options.tree else options.method) not in (None, lesson.method):
        lesson = lesson.with_method(method)
    if options.tree:
        lesson = lesson.with_setting(TEXT.name, tree_text(options.tree)).with_imposed(())
    if given := {name: value for name, value in vars(options).items() if name in _SETTINGS}:
        lesson = replace(lesson, settings=tuple((dict(lesson.settings) | given).items()), subtree=None)
    if options.member is not None:
        lesson = replace(lesson, trial=options.member - 1)
    lesson = replace(lesson, decimals=options.decimals or lesson.decimals)
    decimals.set(lesson.decimals)
    results = Results(lesson, memo, language.get())
    table_flags.check_kinds(options, results.table)
    table_flags.check_values(options, results.table, results.names.shown)
    regression = results.problem.regression
    offered = {setting.name for setting in lesson.descriptor.offered(regression)}
    implied = lesson.descriptor.for_regression if regression else {}
    if strays := [_flag(name) for name in given if name not in offered and given[name] != implied.get(name)]:
        task = "regression" if regression else "classification"
        raise ValueError(f"{', '.join(strays)}: not a setting of {lesson.method} for {task}")
    if not 0 <= lesson.trial < most_trees(results):
        raise ValueError(f"--member: this model's trees are 1 to {most_trees(results)}")
    return results


def tree_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_file(path), encoding)[0]


def _on_other_data(lesson: Lesson, choice: DataChoice, memo: Memo) -> Lesson:
    """A plain lesson has nothing to keep, and its table may be unusable without the flags."""
    if lesson == Lesson(lesson.data):
        return Lesson(choice)
    return carried(Results(lesson, memo), Results(Lesson(choice), memo))


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def counts_hint(table: Table) -> list[str]:
    if not (counts := likely_counts(table)):
        return []
    flag = shlex.join(["--counts" if len(counts) == 1 else "--class-counts", ",".join(counts)])
    return [counts_offer_text(counts) + " " + _("If so, give explain the flag {flag}").format(flag=flag)]


def table_remarks(results: Results) -> list[str]:
    table, problem = results.table, results.problem
    return [*left_out_text(table, problem), *([] if problem.counts else counts_hint(table))]


def announce(results: Results, remarks: Iterable[str]) -> None:
    """Before the fit: how the table was read, the `remarks`, and the wait. Refuses what is too large."""
    warn([*map(note_text, results.table.notes), *map(phrase, results.method.departures), *remarks])
    needed = results.estimate()
    needed.check()
    warn([wait_text(needed)] if needed.is_long else [])
    warn([] if results.lesson.descriptor.learns else reading_notes(results.tree))
