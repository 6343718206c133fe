"""The tree by itself, among the downloads of "Share and download"."""

from engine.model import Model
from engine.tree import Tree
from pages.common.controls.downloads import download
from pages.common.locale import _
from pages.exports.pictures import tree_svg
from pages.exports.rules import rules_text


def tree_downloads(tree: Tree, model: Model) -> None:
    download(_("Tree (SVG)"), lambda: tree_svg(tree), "tree.svg", "image/svg+xml")
    download(_("Tree (PNG)"), lambda: tree_svg(tree), "tree.png", "image/png")
    download(_("Rules (text)"), lambda: rules_text(model), "rules.txt", "text/plain")
