"""How a tree shows itself in a notebook."""

from engine.tree import Tree
from splitlab.extras import check_not_hidden

_MOST_NODES = 127


def picture(tree: Tree) -> str:
    """Of a large tree only the top, since it is saved in the notebook."""
    check_not_hidden()
    from pages.exports.pictures import tree_svg

    return tree_svg(tree, _MOST_NODES)
