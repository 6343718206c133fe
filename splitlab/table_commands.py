"""The commands that take a table: the worked solution, as text or an offline page, and how it is read."""

import argparse
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path

from engine.evaluation.predictions import Evaluation, predict
from engine.reading import ReadOptions, read_table
from engine.reading.target import default_target
from pages.common.formats.screen import Screen
from pages.common.lesson.members import chosen_replay, member_text
from pages.common.lesson.results import Results
from pages.common.lesson.validation import held_out_name
from pages.common.locale import LANGUAGES, _, language
from pages.common.methods.given import tree_alone_text
from pages.common.wording.evaluation import evaluation_text
from pages.common.wording.reading import inspection, note_text, printable, quoted
from pages.common.wording.reading_problem import problem_text
from pages.exports.disk import replacing
from pages.exports.handout import offline_page
from pages.exports.rules import rules_text
from pages.exports.solution import solution_text
from splitlab import table_flags
from splitlab.lesson_flags import (
    add_lesson_flags,
    announce,
    check_flags,
    counts_hint,
    opened,
    results_of,
    table_remarks,
    tree_text,
)


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    explain = commands.add_parser("explain", help="print a worked solution", allow_abbrev=False)
    inspect = commands.add_parser("inspect", help="show how a file is read", allow_abbrev=False)
    inspect.add_argument("file", type=Path)
    inspect.add_argument("--lang", choices=LANGUAGES, help="default: en")
    table_flags.add_reading_flags(inspect)
    add_lesson_flags(explain)
    explain.add_argument(
        "--format",
        choices=["text", "html"],
        help="html is one page that works offline (default: text, or html for such an --output)",
    )
    explain.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    explain.set_defaults(run=_explain)
    inspect.set_defaults(run=_inspect)


def _explain(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    check_flags(options)
    output = options.output
    html = options.format == "html" if options.format else bool(output) and output.suffix in (".html", ".htm")
    if options.file:
        screen, in_sight = opened(options), not output and sys.stdout.isatty()
        lines = _explained(screen, results_of(options, screen.lesson), html, in_sight)
    elif options.tree and not (html or options.validation):
        lines = tree_alone_text(tree_text(options.tree, options.encoding))
    else:
        raise ValueError("name a table or a lesson file; only a --tree as text needs none")
    if not output:
        return lines
    with replacing(output) as beside, beside.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return []


def _explained(screen: Screen, results: Results, html: bool, in_sight: bool) -> Iterable[str]:
    """Unless the text's opening will be `in_sight`, its remarks go to standard error as well."""
    statement, remarks = problem_text(results.problem), table_remarks(results)
    announce(results, [*statement, *remarks] if html else [] if in_sight else remarks)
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
    return [inspection(table), "", *map(printable, [usual, *map(note_text, notes), *counts_hint(table)])]
