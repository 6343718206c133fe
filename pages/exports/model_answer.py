"""The worked solution as a file to hand out: the problem, its table, the working and the tree."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from engine.arrays import Floats, Ints
from engine.tree import Tree
from pages.common.documents.blocks import (
    Aside,
    Block,
    Booklet,
    Heading,
    Outline,
    Paragraph,
    Together,
    TreeFigure,
)
from pages.common.documents.figures import figure_drawing
from pages.common.documents.fitting import is_legible
from pages.common.documents.paper import PaperFormat, on_paper
from pages.common.documents.tables import data_table
from pages.common.documents.text import markdown
from pages.common.figures.detail import Detail
from pages.common.lesson.as_read import for_others
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.descriptor import Kind, Setting
from pages.common.wording.criteria import presentation
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.reading_problem import problem_text
from pages.exports.solution import outline, solution_blocks
from pages.exports.titles import credit_text, lesson_title

MOST_PRINTED_STEPS, MOST_WRITTEN_STEPS = 400, 2000  # on paper, and in Markdown
_WHOLE_TABLE, _EXCERPT, _MOST_FEATURES = 40, 15, 20
_SHORT_OUTLINE, _LONGEST_OUTLINE, _DEEPEST_OUTLINE = 25, 300, 25  # on paper
_LAST_WORDS = 3  # blocks that fit on a page with the tallest picture
_PICTURED = (63, 31, 15, 7, 3)  # nodes


def model_answer(results: Results, form: PaperFormat | Literal["md"]) -> bytes:
    shared = for_others(results)
    title, tree = lesson_title(shared), shared.chosen_tree
    train, most_steps = shared.train, MOST_WRITTEN_STEPS if form == "md" else MOST_PRINTED_STEPS
    names_rows = train.sources is None and len(tree.data) == len(train) <= _WHOLE_TABLE
    working = list(solution_blocks(shared, most_steps, names_rows))
    blocks = [Heading(title, 1), *_problem(shared), *_table(shared), *_ending_in(working, _legible(tree))]
    if form == "md":
        return markdown([*blocks, Outline(outline(tree))]).encode()
    return on_paper(title, [Booklet(_("The worked solution"), [*blocks, _printed_outline(tree)])], form)


def _problem(results: Results) -> Iterator[Block]:
    yield Paragraph(" ".join(problem_text(results.problem)))
    changed = results.settings
    settings = [
        f"{_(setting.label)}: {_value_text(setting, changed[setting.name])}"
        for setting in results.lesson.descriptor.offered(results.problem.regression)
        if setting.name in changed and setting.kind is not Kind.TREE
    ]
    if settings:
        yield Paragraph(
            _("Settings other than the defaults: {settings}.").format(settings="; ".join(settings))
        )
    yield Aside(credit_text(results))


def _value_text(setting: Setting, value: Any) -> str:
    if isinstance(value, tuple):
        return "({})".format(", ".join(_value_text(replace(setting, options={}), each) for each in value))
    if value in setting.options:
        return _(setting.options[value])
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if value is None:
        return _(setting.unset)
    return value if isinstance(value, str) else in_full(value)


def _table(results: Results) -> Iterator[Block]:
    """The training rows, with whatever else the tree in view was given of each."""
    train = results.train
    rows, copies = train.distinct(np.arange(len(train)))
    kept = rows if len(rows) <= _WHOLE_TABLE else rows[:_EXCERPT]
    shown = train.take(kept)
    shown = replace(shown, features=shown.features[:_MOST_FEATURES], values=shown.values[:_MOST_FEATURES])
    more: dict[str, Floats | Ints] = {_("Count"): copies[: len(kept)]} if train.sources is not None else {}
    tree = results.tree.grown
    if len(tree.data) == len(train):
        if presentation(tree.grower.criterion, tree.data).of_residuals:
            more[_("Residual")] = tree.data.y[kept]
        if (tree.data.weights != 1).any():
            more[_("Weight")] = tree.data.weights[kept]
    yield Heading(_("The data"))
    if len(kept) < len(rows):
        words = _("These are the first {kept} of {total} training rows. The working uses them all.")
        yield Paragraph(words.format(kept=len(kept), total=len(rows)))
    if len(train.features) > _MOST_FEATURES:
        yield Paragraph(_("Other features, not shown: {n}.").format(n=len(train.features) - _MOST_FEATURES))
    texts = {name: [decimal(value, 4) for value in column] for name, column in more.items()}
    yield data_table(shown, results.problem.target, texts)


def _ending_in(blocks: list[Block], figure: TreeFigure) -> list[Block]:
    """The picture shares its page with the last sentences, and with their heading if it is next to them."""
    start = len(blocks)
    while isinstance(blocks[start - 1], Paragraph | Aside) and len(blocks) - start < _LAST_WORDS:
        start -= 1
    if isinstance(blocks[start - 1], Heading):
        start -= 1
    return [*blocks[:start], Together([*blocks[start:], figure])]


def _legible(tree: Tree) -> TreeFigure:
    """The whole tree if it can be read on a page, at worst without its counts. Or else its top."""
    whole = [TreeFigure(tree), TreeFigure(tree, Detail.PLAIN)] if len(tree.nodes) <= _PICTURED[0] else []
    tops = [TreeFigure(tree, most_nodes=most) for most in _PICTURED]
    return next((figure for figure in whole + tops if is_legible(figure_drawing(figure))), tops[-1])


def _printed_outline(tree: Tree) -> Block:
    if len(tree.nodes) <= _LONGEST_OUTLINE and tree.depth <= _DEEPEST_OUTLINE:
        lines = Outline(outline(tree))
        return Together([lines]) if len(tree.nodes) <= _SHORT_OUTLINE else lines
    return Aside(_("The tree is too large to list here. The solution in Markdown or as text lists it whole."))
