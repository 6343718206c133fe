"""The commands that take a table: the worked solution, as text or an offline page, and how it is read."""

import argparse
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from engine.reading import ReadOptions, read_table
from engine.reading.target import default_target
from pages.common.documents.typesetting import latex_warning
from pages.common.formats.screen import Screen
from pages.common.lesson.results import Results
from pages.common.locale import LANGUAGES, _, language
from pages.common.methods.given import tree_alone_text
from pages.common.wording.reading import inspection, note_text, printable, quoted
from pages.common.wording.reading_problem import problem_text
from pages.exports.disk import replacing
from pages.exports.handout import offline_page
from pages.exports.model_answer import model_answer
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
    warn,
)

_BY_SUFFIX = {".html": "html", ".htm": "html", ".pdf": "pdf", ".tex": "tex", ".md": "md"}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    explain = commands.add_parser("explain", help="print a worked solution", allow_abbrev=False)
    inspect = commands.add_parser("inspect", help="show how a file is read", allow_abbrev=False)
    inspect.add_argument("file", type=Path)
    inspect.add_argument("--lang", choices=LANGUAGES, help="default: en")
    table_flags.add_reading_flags(inspect)
    add_lesson_flags(explain)
    explain.add_argument(
        "--format",
        choices=["text", "html", "pdf", "tex", "md"],
        help="html is one page that works offline; pdf, tex and md are a model answer, with the table and "
        "the tree (default: by the ending of --output, or else text)",
    )
    explain.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    explain.set_defaults(run=_explain)
    inspect.set_defaults(run=_inspect)


def _explain(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    check_flags(options)
    output = options.output
    form: Any = options.format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    in_sight = not output and sys.stdout.isatty()
    if form == "pdf" and in_sight:
        raise ValueError("--format pdf: name a file with --output")
    if options.file:
        screen = opened(options)
        results = results_of(options, screen.lesson)
        if form != "text":
            _write_file(_document(screen, results, form), output)
            return []
        lines = _text(results, in_sight)
    elif options.tree and form == "text" and not options.validation:
        lines = tree_alone_text(tree_text(options.tree, options.encoding))
    else:
        raise ValueError("name a table or a lesson file; only a --tree as text needs none")
    if not output:
        return lines
    with replacing(output) as beside, beside.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return []


def _text(results: Results, in_sight: bool) -> Iterable[str]:
    """Unless its opening will be `in_sight`, its remarks go to standard error as well."""
    statement, remarks = problem_text(results.problem), table_remarks(results)
    announce(results, [] if in_sight else remarks)
    return itertools.chain(map(printable, [*statement, *remarks, ""]), solution_text(results))


def _document(screen: Screen, results: Results, form: Literal["html", "pdf", "tex", "md"]) -> bytes:
    """It is for others, so the remarks on the table go to standard error alone."""
    announce(results, [*problem_text(results.problem), *table_remarks(results)])
    if form == "html":
        saved = results.lesson == screen.lesson and (screen.page or screen.steps)
        return f"{offline_page(results, screen if saved else None, screen.also)}\n".encode()
    content = model_answer(results, form)
    if form == "tex" and (warning := latex_warning(content.decode())):
        warn([warning])
    return content


def _write_file(content: bytes, output: Path | None) -> None:
    if not output:
        sys.stdout.buffer.write(content)
        return
    with replacing(output) as beside:
        beside.write_bytes(content)


def _inspect(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    table = read_table(options.file, table_flags.read_options(options, ReadOptions()))
    table_flags.check_kinds(options, table)
    target, notes = default_target(table)
    usual = _("Unless you choose another, the target is {target}.").format(target=quoted(target))
    return [inspection(table), "", *map(printable, [usual, *map(note_text, notes), *counts_hint(table)])]
