"""Blocks as plain text and as Markdown."""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from pages.common.documents.blocks import (
    Aside,
    Block,
    Formulas,
    Heading,
    Outline,
    Paragraph,
    Table,
    Together,
    TreeFigure,
)
from pages.common.documents.figures import figure_drawing
from pages.common.documents.fitting import columns_of
from pages.common.figures.printed.svg import as_svg
from pages.common.wording import escaping
from pages.common.wording.formulas import LATEX, Formula

_LONGEST_RULE = 78


def _flat(blocks: Iterable[Block]) -> Iterator[Block]:
    """There are no pages here."""
    for block in blocks:
        yield from block.blocks if isinstance(block, Together) else [block]


def text_lines(blocks: Iterable[Block]) -> Iterator[str]:
    """Line by line, since a large tree's solution is long."""
    follows_text = False
    for block in _flat(blocks):
        if follows_text and isinstance(block, Heading | Paragraph | Outline):
            yield ""
        yield from _lines(block)
        follows_text = not isinstance(block, Heading)


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(text, level):
            return [text, ("=" if level <= 2 else "-") * min(len(text), _LONGEST_RULE)]
        case Paragraph(text):
            return [text]
        case Aside(text):
            return [f"    {text}"]
        case Formulas(formulas):
            return [f"    {formula.plain()}" for formula in formulas]
        case Table():
            columns = [column.cells for column in columns_of(block)]
            widths = [max(map(len, cells)) for cells in columns]
            rows = zip(*columns, strict=True)
            return ["    " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        case Outline(lines):
            return ["    " * depth + line for depth, line in lines]
        case TreeFigure():
            return []
    raise NotImplementedError(f"{type(block).__name__} has no plain text")


def markdown(blocks: Iterable[Block]) -> str:
    """The arithmetic is LaTeX between dollar signs, and names stay outside it. A picture is embedded."""
    return "\n\n".join(map(_markdown, _flat(blocks))) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaping.markdown(text)}"
        case Paragraph(text) | Aside(text):
            return escaping.markdown(text)
        case Formulas(formulas):
            return "\n".join(map(_formula, formulas))
        case Table():
            columns = columns_of(block)
            head, *body = zip(*(map(escaping.markdown, column.cells) for column in columns), strict=True)
            rule = ["---:" if column.numeric else "---" for column in columns]
            return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])
        case Outline(lines):
            return "\n".join(f"{'  ' * depth}- {escaping.markdown(line)}" for depth, line in lines)
        case TreeFigure():
            drawing = figure_drawing(block)
            picture = b64encode(as_svg(drawing).encode()).decode()
            return f"![{escaping.markdown(drawing.title)}](data:image/svg+xml;base64,{picture})"
    raise NotImplementedError(f"{type(block).__name__} has no Markdown")


def _formula(formula: Formula) -> str:
    equation = "".join(formula.equation(LATEX, formula.symbols))
    return "- " + ": ".join(filter(None, [escaping.markdown(formula.label), f"${equation}$"]))
