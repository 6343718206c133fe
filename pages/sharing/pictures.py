"""A tree as an image file."""

import re
from xml.etree import ElementTree

from engine.tree import Tree
from pages.figures.tree import TreeView, tree_picture

_WHOLE_LEAVES, _WHOLE_DEPTH = 64, 20
_WINDOW = (3200, 1400)  # for a larger tree
_CAPTION = 28
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_INK, _FAINT, _PAPER = "#1c1e24", "#4e5054", "#ffffff"
_FONTS = "Arial, Helvetica, 'Liberation Sans', 'DejaVu Sans', 'Noto Sans', sans-serif"
# The light theme of figures.css as plain attributes, which slide and drawing programs understand too.
_LOOKS = {
    "sl-start": {"text-anchor": "start"},
    "sl-end": {"text-anchor": "end"},
    "sl-heading": {"font-weight": "bold"},
    "sl-badge": {"fill": _FAINT, "y": "-2"},  # clear of the border, since it has no halo here
    "sl-folded": {"fill": _FAINT},
    "sl-gap": {"stroke": _PAPER, "stroke-width": "6"},
    "sl-box": {"fill": _PAPER, "stroke": _FAINT},
    "sl-edge": {"fill": "none", "stroke": _FAINT, "stroke-width": "1.2"},
}


def tree_svg(tree: Tree) -> str:
    return ElementTree.tostring(_drawing(tree), encoding="unicode")


def _drawing(tree: Tree) -> ElementTree.Element:
    whole = tree.n_leaves <= _WHOLE_LEAVES and tree.depth <= _WHOLE_DEPTH
    picture = tree_picture(TreeView(tree, None if whole else _WINDOW))
    svg = ElementTree.fromstring(_NOT_IN_XML.sub("\ufffd", "".join(picture.pieces)))
    for element in svg.iter():
        element.attrib.pop("data-keys", None)
        for name in element.attrib.pop("class", "").split():
            element.attrib |= _LOOKS.get(name, {})
    left, top, width, height = map(int, svg.attrib["viewBox"].split())
    if picture.folded:
        top, height = top - _CAPTION, height + _CAPTION
        place = {"x": str(left + 10), "y": str(top + _CAPTION), "font-size": "22", "text-anchor": "start"}
        ElementTree.SubElement(svg, "text", place).text = picture.folded
    size = {"width": str(width), "height": str(height)}
    svg.insert(0, ElementTree.Element("rect", size, x=str(left), y=str(top), fill=_PAPER))
    svg.attrib |= size | {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": f"{left} {top} {width} {height}",
        "font-family": _FONTS,
        "text-anchor": "middle",
        "fill": _INK,
    }
    return svg
