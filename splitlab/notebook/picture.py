"""A tree as a notebook keeps it, with no kernel behind it."""

from base64 import b64encode

from markupsafe import Markup

from engine.tree import Tree
from pages.common.locale import _
from pages.exports.pictures import tree_svg

_MOST_NODES = 127
_STILL = Markup('<div class="{}"><img alt="{}" src="data:image/svg+xml;base64,{}"><p>{}</p></div>')


def picture(tree: Tree) -> str:
    """Of a large tree only the top, since it is saved in the notebook."""
    return tree_svg(tree, _MOST_NODES)


def still(tree: Tree, css_class: str, notes: tuple[str, ...]) -> dict[str, str]:
    """By MIME type. An untrusted notebook shows no SVG but as an image within HTML."""
    svg = picture(tree)
    caption = " ".join([*notes, _("Run this cell to step through the tree.")]).strip()
    html = _STILL.format(css_class, _("The tree"), b64encode(svg.encode()).decode(), caption)
    return {"text/html": str(html), "image/svg+xml": svg, "text/plain": repr(tree)}
