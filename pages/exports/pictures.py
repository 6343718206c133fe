"""A tree as an image file."""

import re
from xml.etree import ElementTree

from engine.tree import Tree
from pages.common.figures.tree import TreeView, tree_picture

_CAPTION = 28
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def tree_svg(tree: Tree, most_nodes: int = TreeView.most_nodes) -> str:
    """On white paper, with a caption if the tree is too large to be drawn whole."""
    picture = tree_picture(TreeView(tree, most_nodes=most_nodes))
    svg = ElementTree.fromstring(_NOT_IN_XML.sub("\ufffd", "".join(picture.pieces)))
    for element in svg.iter():  # what only the app's scripts and styles read
        element.attrib.pop("data-keys", None)
        element.attrib.pop("class", None)
    left, top, width, height = map(int, svg.attrib["viewBox"].split())
    if picture.folded:
        top, height = top - _CAPTION, height + _CAPTION
        place = {"x": str(left + 10), "y": str(top + _CAPTION), "font-size": "22", "text-anchor": "start"}
        ElementTree.SubElement(svg, "text", place).text = picture.folded
    size = {"width": str(width), "height": str(height)}
    svg.insert(0, ElementTree.Element("rect", size, x=str(left), y=str(top), fill="#ffffff"))
    svg.attrib |= size | {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"{left} {top} {width} {height}"}
    return ElementTree.tostring(svg, encoding="unicode")
