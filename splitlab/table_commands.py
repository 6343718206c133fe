"""The commands that take a table: the worked solution, as text or an offline page, and how it is read."""

import argparse
import ast
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from engine.reading import ReadOptions, read_table
from pages.lesson.data_choice import DataChoice, Upload
from pages.lesson.lesson import Lesson
from pages.lesson.members import member_text, most_trees
from pages.lesson.memo import Memo
from pages.lesson.results import Results
from pages.locale import LANGUAGES, _
from pages.methods import METHODS
from pages.sharing.handout import handout
from pages.sharing.rules import rules_text
from pages.sharing.solution import solution_text
from pages.wording.phrases import phrase
from pages.wording.reading import inspection, note_text

_SETTINGS = {setting.name: setting for descriptor in METHODS.values() for setting in descriptor.settings}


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
        return frozen(ast.literal_eval({"true": "True", "false": "False"}.get(text, text)))
    except (ValueError, SyntaxError):
        return text


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    explain = commands.add_parser("explain", help="print the worked solution for a table", allow_abbrev=False)
    inspect = commands.add_parser("inspect", help="show how a file is read", allow_abbrev=False)
    for command in (explain, inspect):
        command.add_argument("file", type=Path)
        command.add_argument("--lang", choices=LANGUAGES, default="en")
        command.add_argument("--encoding", help="of a text file, such as cp850 (default: detected)")
    explain.add_argument("--target", metavar="COL", help="the column to predict (default: the last)")
    explain.add_argument(
        "--task", choices=["classification", "regression"], help="default: as the target suggests"
    )
    explain.add_argument("--method", choices=METHODS, default="cart", type=_method_key)
    explain.add_argument(
        "--member", type=int, default=1, metavar="N", help="of a model of several trees, the one to work out"
    )
    explain.add_argument(
        "--format", choices=["text", "html"], default="text", help="html is one page that works offline"
    )
    settings = explain.add_argument_group(
        "settings", "Values are words or Python literals: gini, 3, 0.05, false, [[0,1],[3,0]]."
    )
    for name, setting in _SETTINGS.items():
        users = ", ".join(
            key for key, descriptor in METHODS.items() if name in {s.name for s in descriptor.settings}
        )
        settings.add_argument(_flag(name), type=_literal, metavar="VALUE", help=f"{setting.label} ({users})")
    explain.set_defaults(run=_explain)
    inspect.set_defaults(run=_inspect)


def _explain(options: argparse.Namespace) -> Iterable[str]:
    source = Upload(options.file.name, options.file.read_bytes(), ReadOptions(encoding=options.encoding))
    given = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    choice = DataChoice(source, target=options.target, task=options.task)
    results = Results(
        Lesson(choice, options.method, tuple(given.items()), trial=options.member - 1), Memo(32)
    )
    regression = results.problem.regression
    offered = {setting.name for setting in results.lesson.descriptor.offered(regression)}
    implied = results.lesson.descriptor.for_regression if regression else {}
    if strays := [_flag(name) for name in given if name not in offered and given[name] != implied.get(name)]:
        task = "regression" if regression else "classification"
        raise ValueError(f"{', '.join(strays)}: not a setting of {options.method} for {task}")
    if not 1 <= options.member <= most_trees(results):
        raise ValueError(f"--member: this model's trees are 1 to {most_trees(results)}")
    for note in (*results.table.notes, *results.problem.notes):
        print(note_text(note), file=sys.stderr)
    for departure in results.method.departures:
        print(phrase(departure), file=sys.stderr)
    if options.format == "html":
        return [handout(results)]
    if results.model is results.tree:
        return solution_text(results.replay)
    whole = _("That was tree {number}. The whole model, as rules:").format(number=results.tree_number + 1)
    opening = [member, ""] if (member := member_text(results)) else []
    return itertools.chain(opening, solution_text(results.replay), ["", whole, rules_text(results.model)])


def _inspect(options: argparse.Namespace) -> Iterable[str]:
    return [inspection(read_table(options.file, ReadOptions(encoding=options.encoding)))]
