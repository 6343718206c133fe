"""`splitlab draw`: a tree or its partition as a file."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from engine import Given
from engine.methods.given.mistakes import ForeignTree
from pages.common.documents.blocks import PartitionFigure, TreeFigure
from pages.common.figures.detail import Detail
from pages.common.formats.screen import Screen
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import language
from pages.common.methods.given import TEXT, reading_notes
from pages.common.wording.numbers import decimals
from pages.common.wording.reading_problem import problem_text
from pages.exports.disk import replacing
from pages.exports.displays import view_of
from pages.exports.figures import figures_alone, lesson_figures
from pages.exports.pictures import FORMATS, picture_file
from pages.exports.titles import refit_text, tree_title
from pages.registry import PAGES
from splitlab.lesson_flags import (
    add_lesson_flags,
    announce,
    check_flags,
    opened,
    results_of,
    table_remarks,
    tree_text,
    warn,
)

_KINDS = {"tree": TreeFigure, "partition": PartitionFigure}


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    draw = commands.add_parser("draw", help="save a tree or its partition as a figure", allow_abbrev=False)
    draw.add_argument(
        "--output", type=Path, metavar="FILE", required=True, help="a .svg, .png, .pdf, .tex or .dot file"
    )
    draw.add_argument("--figure", choices=_KINDS, default="tree", help="default: tree")
    draw.add_argument(
        "--detail",
        choices=[detail.value for detail in Detail],
        default=Detail.FULL,
        help="plain has questions and answers only; blank is to be filled in (default: full)",
    )
    add_lesson_flags(draw)
    draw.set_defaults(run=_draw)


def _draw(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    check_flags(options)
    suffix, offered = options.output.suffix.lower()[1:], FORMATS[_KINDS[options.figure]]
    if suffix not in offered:
        endings = ", ".join(f".{each}" for each in offered)
        raise ValueError(f"--output: for a {options.figure}, the file's name must end in one of {endings}")
    tree, partition = _figures(options)
    if not (figure := tree if options.figure == "tree" else partition):
        raise ValueError("--figure: a tree that is one leaf, and has no table, has no partition")
    picture = picture_file(replace(figure, detail=Detail(options.detail)), suffix)
    with replacing(options.output) as beside:
        beside.write_bytes(picture.content)
    warn(picture.remarks)
    return []


def _figures(options: argparse.Namespace) -> tuple[TreeFigure, PartitionFigure | None]:
    if not options.file:
        if not options.tree or options.validation:
            raise ValueError("name a table or a lesson file; only a --tree needs none")
        decimals.set(options.decimals)
        return _alone(tree_text(options.tree, options.encoding), View())
    screen = opened(options)
    results = results_of(options, screen.lesson)
    try:
        announce(results, [*problem_text(results.problem), *table_remarks(results)])
        shown = _as_on_its_page(screen, results) if options.figure == "partition" else results
        warn(filter(None, [tree_title(shown), refit_text(shown, results)]))
    except ForeignTree:
        if results.lesson.fit != screen.lesson.fit:
            raise
        # As in the app, a lesson's own given tree that is not about its table stands alone.
        return _alone(results.lesson.setting(TEXT.name), view_of(screen))
    return lesson_figures(shown)


def _as_on_its_page(screen: Screen, results: Results) -> Results:
    """Boundaries may show a refit to its two features. A tree that the user has pruned comes first."""
    return PAGES[screen.page].shown(results, view_of(screen)) if results.choice is None else results


def _alone(text: str, view: View) -> tuple[TreeFigure, PartitionFigure | None]:
    tree = Given(text).alone()
    warn(reading_notes(tree))
    return figures_alone(tree, view)
