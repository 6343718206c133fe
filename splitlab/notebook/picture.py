"""How a tree shows itself in a notebook."""

from engine.tree import Tree
from splitlab.extras import check_not_hidden

_MOST_NODES = 127


def picture(tree: Tree) -> str:
    """Of a large tree only the top, since it is saved in the notebook."""
    check_not_hidden()
    from pages.common.figures.printed.svg import as_svg
    from pages.common.figures.printed.tree import tree_drawing

    return str(as_svg(tree_drawing(tree, most_nodes=_MOST_NODES)))
