"""The commands that take a table: the worked solution, as text or an offline page, and how it is read."""

import argparse
import ast
import itertools
import shlex
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.evaluation.predictions import Evaluation, predict
from engine.reading import ReadOptions, Table, read_table
from engine.reading.counts import likely_counts
from engine.reading.decoding import decode
from engine.reading.reader import read_file
from engine.reading.target import default_target
from pages.common.formats.lesson_file import NotALesson, is_lesson_file, read_lesson_file
from pages.common.formats.screen import Screen
from pages.common.formats.values import explained
from pages.common.lesson.costs import wait_text
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.members import chosen_replay, member_text, most_trees
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.lesson.validation import held_out_name
from pages.common.locale import LANGUAGES, _, language
from pages.common.methods import METHODS
from pages.common.methods.given import TEXT, reading_notes, tree_alone_text
from pages.common.visit.carrying import carried
from pages.common.wording.evaluation import evaluation_text
from pages.common.wording.numbers import DECIMALS, decimals
from pages.common.wording.phrases import phrase
from pages.common.wording.reading import counts_offer_text, inspection, note_text, printable, quoted
from pages.common.wording.reading_problem import left_out_text, problem_text
from pages.exports.disk import replacing
from pages.exports.handout import offline_page
from pages.exports.rules import rules_text
from pages.exports.solution import solution_text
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


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    explain = commands.add_parser("explain", help="print a worked solution", allow_abbrev=False)
    inspect = commands.add_parser("inspect", help="show how a file is read", allow_abbrev=False)
    explain.add_argument(
        "file", type=Path, nargs="?", help="a table, or a lesson file, whose choices the flags overrule"
    )
    inspect.add_argument("file", type=Path)
    for command in (explain, inspect):
        command.add_argument("--lang", choices=LANGUAGES, help="default: en, or a lesson file's")
        table_flags.add_reading_flags(command)
    table_flags.add_problem_flags(explain)
    explain.add_argument("--method", choices=METHODS, type=_method_key, help="default: cart")
    explain.add_argument(
        "--tree", type=Path, metavar="FILE", help="a given tree, as indented text; it needs no table"
    )
    explain.add_argument(
        "--member", type=int, metavar="N", help="of a model of several trees, the one to work out"
    )
    explain.add_argument(
        "--format",
        choices=["text", "html"],
        help="html is one page that works offline (default: text, or html for such an --output)",
    )
    explain.add_argument(
        "--decimals", type=int, choices=DECIMALS, metavar="N", help="of the results shown (default: mostly 3)"
    )
    explain.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    settings = explain.add_argument_group(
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
    explain.set_defaults(run=_explain)
    inspect.set_defaults(run=_inspect)


def _opened(options: argparse.Namespace) -> Screen:
    """What the file alone says."""
    if not is_lesson_file(content := read_file(options.file)):
        return Screen(Lesson(DataChoice(Upload(options.file.name, content))))
    try:
        reading = read_lesson_file(content, PAGES)
    except NotALesson as error:
        raise ValueError(_(error.args[0])) from error
    language.set(options.lang or reading.screen.language or "en")
    if reading.note:
        _warn([_(reading.note)])
    if reading.ignored:
        ignored = _("Part of this lesson could not be used, and was ignored: {names}.")
        _warn([ignored.format(names=quoted(*reading.ignored)), *explained(reading.reasons)])
    return reading.screen


def _results(options: argparse.Namespace, lesson: Lesson) -> Results:
    memo = Memo(32)
    if (choice := table_flags.data_choice(options, lesson.data)) != lesson.data:
        lesson = _on_other_data(lesson, choice, memo)
    if (method := "given" if options.tree else options.method) not in (None, lesson.method):
        lesson = lesson.with_method(method)
    if options.tree:
        lesson = lesson.with_setting(TEXT.name, _tree_text(options.tree)).with_imposed(())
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


def _tree_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_file(path), encoding)[0]


def _on_other_data(lesson: Lesson, choice: DataChoice, memo: Memo) -> Lesson:
    """A plain lesson has nothing to keep, and its table may be unusable without the flags."""
    if lesson == Lesson(lesson.data):
        return Lesson(choice)
    return carried(Results(lesson, memo), Results(Lesson(choice), memo))


def _warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def _counts_hint(table: Table) -> list[str]:
    if not (counts := likely_counts(table)):
        return []
    flag = shlex.join(["--counts" if len(counts) == 1 else "--class-counts", ",".join(counts)])
    return [counts_offer_text(counts) + " " + _("If so, give explain the flag {flag}").format(flag=flag)]


def _explain(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    output, inputs = options.output, filter(None, [options.file, options.validation, options.tree])
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise ValueError(f"--output: {output} is a file that the command reads")
    if options.tree and options.method not in (None, "given"):
        raise ValueError(f"--tree: a given tree is not grown by {options.method}")
    html = options.format == "html" if options.format else bool(output) and output.suffix in (".html", ".htm")
    if options.file:
        screen, in_sight = _opened(options), not output and sys.stdout.isatty()
        lines = _explained(screen, _results(options, screen.lesson), html, in_sight)
    elif options.tree and not (html or options.validation):
        lines = tree_alone_text(_tree_text(options.tree, options.encoding))
    else:
        raise ValueError("name a table or a lesson file; only a --tree as text needs none")
    if not output:
        return lines
    with replacing(output) as beside, beside.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return []


def _explained(screen: Screen, results: Results, html: bool, in_sight: bool) -> Iterable[str]:
    """Unless the text's opening will be `in_sight`, its remarks go to standard error as well."""
    table, problem = results.table, results.problem
    statement = problem_text(problem)
    remarks = [*left_out_text(table, problem), *([] if problem.counts else _counts_hint(table))]
    _warn([*map(note_text, table.notes), *map(phrase, results.method.departures)])
    _warn([*statement, *remarks] if html else [] if in_sight else remarks)
    needed = results.estimate()
    needed.check()
    _warn([wait_text(needed)] if needed.is_long else [])
    _warn([] if results.lesson.descriptor.learns else reading_notes(results.tree))
    if html:
        saved = results.lesson == screen.lesson and (screen.page or screen.steps)
        return [offline_page(results, screen if saved else None, screen.also)]
    return itertools.chain(map(printable, [*statement, *remarks, ""]), _solution(results))


def _solution(results: Results) -> Iterable[str]:
    opening, ending = [], []
    if results.model is not results.tree:
        whole = _("That was tree {number}. The whole model, as rules:").format(number=results.tree_number + 1)
        opening = [member, ""] if (member := member_text(results)) else []
        ending = ["", whole, rules_text(results.model)]
    model = results.chosen
    for title, rows in ((_("Training set"), results.train), (held_out_name(results), results.test)):
        if len(rows) and (len(results.test) or not results.lesson.descriptor.learns):
            scored = Evaluation(results.train, rows.y, predict(model, rows.values), model.loss)
            ending += ["", f"{title}: {evaluation_text(scored)}"]
    return itertools.chain(opening, solution_text(chosen_replay(results)), ending)


def _inspect(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    table = read_table(options.file, table_flags.read_options(options, ReadOptions()))
    table_flags.check_kinds(options, table)
    target, notes = default_target(table)
    usual = _("Unless you choose another, the target is {target}.").format(target=quoted(target))
    return [inspection(table), "", *map(printable, [usual, *map(note_text, notes), *_counts_hint(table)])]
