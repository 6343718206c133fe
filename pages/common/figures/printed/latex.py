"""Figures as pieces of LaTeX: a tree for the forest package, and any drawing for TikZ.

Each brings its own styles and colours, so it can be pasted into a document that loads `PACKAGES`.
"""

import textwrap
from collections.abc import Iterable, Iterator

from pages.common.figures.detail import Detail
from pages.common.figures.printed.drawing import (
    INK,
    LEADING,
    PAPER,
    Box,
    Drawing,
    Line,
    Markers,
    NodeShapes,
    Point,
    Shape,
    Text,
)
from pages.common.figures.printed.labels import GOES_ON, Label, LabelledTree
from pages.common.wording import escaping

PACKAGES = r"""\usepackage{forest}
\usetikzlibrary{plotmarks}"""
# TeX measures up to 5.7 m, and forest slows with every node. So many stay well within both.
MOST_NODES = 63
_MOST_TIGHT = 21  # nodes; to pack a deep tree tightly takes forest minutes

_POINTS = 0.75  # in a pixel
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
# The shapes of style.py, as near as TikZ's marks come.
_MARKS = (
    "*",
    "triangle*, mark options={scale=1.3}",
    "square*, mark options={scale=0.9}",
    "diamond*, mark options={scale=1.3}",
    "triangle*, mark options={scale=1.3, rotate=180}",
    "oplus*",
    "pentagon*",
    "otimes*",
)
_FOREST_STYLES = r"""  for tree={align=center, font=\small\sffamily, anchor=north,
    parent anchor=south, child anchor=north, l=0pt, l sep=4pt, s sep=10pt, calign=edge midpoint, fit=%(fit)s},
  question/.style={draw%(room)s},
  leaf/.style={draw, rounded corners=7pt%(room)s},
  answer/.style={inner sep=1pt, edge path'={(!u.parent anchor) -- ++(0,-8pt) -| (.child anchor)},
    for parent={l sep=16pt}},"""
_NOTE = r"  \node[below=4pt, align=center, font=\footnotesize\sffamily] at (current bounding box.south)"
_ROOM_TO_WRITE = ", minimum width=26mm, minimum height=10mm"
_LINE_TO_WRITE_ON = r"\rule{0pt}{6mm}\makebox[22mm]{\dotfill}"


def as_forest(tree: LabelledTree) -> str:
    """An answer is a node of its own, so that forest leaves room for it."""
    colours, blank = _Colours(), tree.detail is Detail.BLANK

    def branch(node: int, depth: int) -> list[str]:
        label, indent = tree.labels[node], "  " * depth
        look = "leaf" if label.is_leaf else "question"
        look += "" if label.fill == PAPER else f", fill={colours.name(label.fill)}"
        look += f", label=below right:{{{GOES_ON}}}" * label.goes_on
        answer = _LINE_TO_WRITE_ON if blank else r"\\".join(map(escaping.latex, label.answer))
        opening, closing = (f"[{{{answer}}}, answer ", "]]") if node else ("", "]")
        below = [line for child in tree.below[node] for line in branch(child, depth + 1)]
        first = f"{indent}{opening}[{{{_card(label)}}}, {look}"
        return [first, *below, indent + closing] if below else [first + closing]

    nodes = branch(0, 1)
    fit = "tight" if len(tree.labels) <= _MOST_TIGHT else "rectangle"
    styles = _FOREST_STYLES % {"room": _ROOM_TO_WRITE * blank, "fit": fit}
    note = r"\\".join(map(escaping.latex, textwrap.wrap(tree.note, 45)))
    body = [styles, *nodes, *([f"{_NOTE} {{{note}}};"] if note else [])]
    return "\n".join([*colours.definitions(), r"\begin{forest}", *body, r"\end{forest}"])


def _card(label: Label) -> str:
    def small(lines: Iterable[str]) -> list[str]:
        return [rf"\scriptsize {escaping.latex(line)}" for line in lines if line]

    heading = [rf"\textbf{{{escaping.latex(line)}}}" for line in label.heading]
    return r"\\[-2pt]".join([*small([label.name]), *heading, *small([*label.facts, *label.counts()])])


def as_tikz(drawing: Drawing) -> str:
    colours = _Colours()
    body = [f"  {line}" for shape in drawing.shapes for line in _commands(shape, colours)]
    return "\n".join(
        [
            *colours.definitions(),
            rf"\begin{{tikzpicture}}[x={_POINTS}pt, y=-{_POINTS}pt, inner sep=0pt, line width=0.6pt]",
            rf"  \useasboundingbox (0,0) rectangle ({drawing.width},{drawing.height});",
            *body,
            r"\end{tikzpicture}",
        ]
    )


def _commands(shape: Shape, colours: "_Colours") -> Iterator[str]:
    match shape:
        case Box(x, y, width, height, fill, stroke, radius):
            look = f"fill={colours.name(fill)}, draw={colours.name(stroke)}"
            look += f", rounded corners={radius * _POINTS}pt" if radius else ""
            yield rf"\path[{look}] {_at((x, y))} rectangle {_at((x + width, y + height))};"
        case Line(points, colour, width, dotted):
            look = f"{colours.name(colour)}, line width={0.6 * width:.2g}pt" + ", dotted" * dotted
            yield rf"\draw[{look}] {_listed(points, ' -- ')};"
        case Text():
            size = shape.size * _POINTS
            font = rf"\fontsize{{{size:g}}}{{{LEADING * size:.0f}}}\sffamily" + r"\bfseries" * shape.bold
            look = f"{colours.name(shape.colour)}, anchor={_ANCHORS[shape.anchor]}, font={font}"
            look += ", rotate=90" * shape.upright
            yield rf"\node[{look}] at {_at(shape.baseline)} {{{escaping.latex(shape.words)}}};"
        case Markers(points, code, colour, radius, hollow):
            fill, stroke = (PAPER, colour) if hollow else (colour, INK)
            look = f"fill={colours.name(fill)}, draw={colours.name(stroke)}"
            look += f", line width={0.9 if hollow else 0.3}pt"
            mark = f"only marks, mark size={radius * _POINTS:.2g}pt, mark={_MARKS[code % len(_MARKS)]}"
            yield rf"\path[{look}] plot[{mark}] coordinates {{{_listed(points, ' ')}}};"
        case NodeShapes(_, shapes):
            for part in shapes:
                yield from _commands(part, colours)


def _at(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


def _listed(points: Iterable[Point], joint: str) -> str:
    return textwrap.fill(joint.join(map(_at, points)), 100, subsequent_indent="    ", break_on_hyphens=False)


class _Colours:
    """Those that a figure uses, under names that no document has."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def name(self, colour: str | None) -> str:
        if colour is None:
            return "none"
        self._used.add(digits := colour[1:].upper())
        return f"sl{digits}"

    def definitions(self) -> list[str]:
        return [rf"\definecolor{{sl{digits}}}{{HTML}}{{{digits}}}%" for digits in sorted(self._used)]
