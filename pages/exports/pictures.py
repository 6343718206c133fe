"""A tree as an image file."""

from engine.tree import Tree
from pages.common.figures.printed.svg import as_svg
from pages.common.figures.printed.tree import tree_drawing


def tree_svg(tree: Tree) -> str:
    return str(as_svg(tree_drawing(tree)))
