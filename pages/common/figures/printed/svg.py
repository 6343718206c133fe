"""A drawing as an SVG file. Its looks are attributes, which slide and drawing programs understand."""

import re

from markupsafe import Markup, escape

from pages.common.figures.printed.drawing import (
    INK,
    PAPER,
    Box,
    Drawing,
    Line,
    Markers,
    NodeShapes,
    Shape,
    Text,
)
from pages.common.figures.style import marker_outline

_FONTS = "Arial, Helvetica, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_svg(drawing: Drawing) -> Markup:
    """A whole file, which can also stand in a page of HTML."""
    width, height = drawing.width, drawing.height
    shapes = [Box(0, 0, width, height, PAPER), *drawing.shapes]
    whole = _element(
        "svg",
        _element("title", drawing.title) + Markup().join(map(_written, shapes)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family=_FONTS,
        role="img",
    )
    return Markup(_NOT_IN_XML.sub("\ufffd", whole))


def _written(shape: Shape) -> Markup:
    match shape:
        case Box(x, y, width, height, fill, stroke, radius):
            look = {"fill": fill or "none", "stroke": stroke, "rx": radius or None}
            return _element("rect", "", x=x, y=y, width=width, height=height, **look)
        case Line(points, colour, width, dotted):
            way = " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
            look = {"stroke": colour, "stroke_width": width, "stroke_dasharray": "1 3" if dotted else None}
            return _element("polyline", "", points=way, fill="none", **look)
        case Text():
            return _text(shape)
        case Markers():
            return _markers(shape)
        case NodeShapes(number, shapes):
            return _element("g", Markup().join(map(_written, shapes)), data_node=number)


def _text(text: Text) -> Markup:
    x, y = text.baseline
    return _element(
        "text",
        text.words,
        x=x,
        y=y,
        font_size=text.size,
        text_anchor=text.anchor,
        fill=text.colour,
        font_weight="bold" if text.bold else None,
        transform=f"rotate(-90 {_short(x)} {_short(y)})" if text.upright else None,
    )


def _markers(markers: Markers) -> Markup:
    outline, radius = marker_outline(markers.code), markers.radius
    paths = (
        _element("path", "", d=outline, transform=f"translate({_short(x)} {_short(y)})scale({radius})")
        for x, y in markers.points
    )
    fill, stroke, width = (PAPER, markers.colour, 1.2) if markers.hollow else (markers.colour, INK, 0.5)
    return _element("g", Markup().join(paths), fill=fill, stroke=stroke, stroke_width=width / radius)


def _element(tag: str, content: str, **attributes: object) -> Markup:
    """No attribute holds a user's text."""
    written = (
        f' {name.replace("_", "-")}="{_short(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{tag}{''.join(written)}>{escape(content)}</{tag}>")


def _short(value: object) -> object:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else value
