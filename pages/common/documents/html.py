"""Blocks as the HTML of a page, styled by figures.css."""

from collections.abc import Iterable

from markupsafe import Markup

from pages.common.documents.blocks import (
    Answer,
    Aside,
    Block,
    ClassName,
    Figures,
    Formulas,
    Paragraph,
    PartitionFigure,
    Row,
    Table,
    TreeFigure,
)
from pages.common.documents.figures import figure_drawing
from pages.common.figures import markup
from pages.common.figures.detail import Detail
from pages.common.figures.formulas import formulas_html, mathml
from pages.common.figures.printed.svg import as_svg
from pages.common.figures.style import class_label
from pages.common.figures.tree import TreeView, static_tree


def blocks_html(blocks: Iterable[Block], tree_height: int | None = None) -> list[Markup]:
    """With `tree_height`, in pixels, a full tree is the app's own element. Without it, it is a plain SVG."""
    return [piece for block in blocks for piece in _pieces(block, tree_height)]


def _pieces(block: Block, tree_height: int | None) -> list[Markup]:
    match block:
        case Paragraph(text, symbols):
            return [markup.text(Markup("{} {}").format(text, mathml(symbols)) if symbols else text)]
        case Aside(text):
            return [markup.aside(text)]
        case Answer(label, text):
            return [markup.text(f"{label}: {text}")]
        case Formulas(formulas, side_by_side):
            pieces = formulas_html(list(formulas))
            return markup.box("sl-many", pieces) if side_by_side else pieces
        case Table(head, rows, numeric_from):
            return markup.table(head, (_row(row, numeric_from) for row in rows), numeric_from)
        case TreeFigure(tree, Detail.FULL, "") if tree_height:
            return static_tree(TreeView(tree, counts=True, height=tree_height))
        case TreeFigure() | PartitionFigure():
            return markup.box("sl-printed", [as_svg(figure_drawing(block)), markup.aside(block.caption)])
        case Figures(figures):
            return blocks_html(figures)
    raise NotImplementedError(f"{type(block).__name__} is not shown on screen")


def _row(row: Row, numeric_from: int | None) -> Markup:
    cells = [
        class_label(cell.code, text) if isinstance(cell, ClassName) else text
        for cell, text in zip(row.cells, row.texts(), strict=True)
    ]
    return markup.row(cells, numeric_from, "strong" if row.wins else "")
