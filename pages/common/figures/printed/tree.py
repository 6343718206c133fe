"""A tree as a drawing: a question in each inner node, its answers on the edges, a prediction in each leaf."""

import math

from engine.tree import Tree
from pages.common.figures.detail import Detail
from pages.common.figures.printed.drawing import (
    FAINT,
    LEADING,
    MARGIN,
    SMALL_TYPE,
    TYPE,
    Box,
    Drawing,
    Line,
    Markers,
    NodeShapes,
    Shape,
    Text,
)
from pages.common.figures.printed.labels import GOES_ON, Label, LabelledTree, labelled
from pages.common.figures.printed.lettering import caption, width_of
from pages.common.figures.style import MUTED, colour
from pages.common.figures.tree_layout import MOST_NODES, places
from pages.common.locale import _

_PADDING, _GAP = 7, 14
_STEM = 12  # from a node down to the fork, from the fork to an answer, and half of it from there to a node
_LINE, _SMALL_LINE, _BAR = LEADING * TYPE, LEADING * SMALL_TYPE, 9
_BLANK_WIDTH, _BLANK_HEIGHT, _BLANK_ANSWER = 104, 38, 26  # room for handwriting
_NARROWEST, _NARROWEST_CAPTION = 44, 300


def tree_drawing(tree: Tree, detail: Detail = Detail.FULL, most_nodes: int = MOST_NODES) -> Drawing:
    return _Layout(labelled(tree, detail, most_nodes)).drawing()


class _Layout:
    def __init__(self, tree: LabelledTree) -> None:
        self.tree, self.labels, self.blank = tree, tree.labels, tree.detail is Detail.BLANK
        self.widths = {node: self.width(label) for node, label in self.labels.items()}
        rooms = {
            node: _GAP + max([self.widths[node], *map(width_of, label.answer)])
            for node, label in self.labels.items()
        }
        self.places = places(tree.below, rooms)
        self.left = min(x - rooms[node] / 2 for node, (x, _level) in self.places.items())
        self.right = max(x + rooms[node] / 2 for node, (x, _level) in self.places.items())
        levels: dict[int, list[Label]] = {}
        for node, (_x, level) in self.places.items():
            levels.setdefault(level, []).append(self.labels[node])
        # On each level: where its edges fork, and where its nodes begin.
        self.forks, self.tops, self.bottom = [0.0], [float(MARGIN)], MARGIN + self.room_below(levels[0])
        for level in range(1, len(levels)):
            self.forks.append(self.bottom + _STEM)
            self.tops.append(self.forks[-1] + 1.5 * _STEM + max(map(self.answer_height, levels[level])))
            self.bottom = self.tops[-1] + self.room_below(levels[level])

    def width(self, label: Label) -> float:
        if self.blank:
            return _BLANK_WIDTH
        counts = [f"MM{name}M{rows}" for _code, name, rows, _share in label.classes]  # M: a marker or a gap
        small = (width_of(line, SMALL_TYPE) for line in [label.name, *label.facts, *counts])
        headings = (width_of(line, bold=True) for line in label.heading)
        return max(_NARROWEST, 2 * _PADDING + max([*small, *headings]))

    def height(self, label: Label) -> float:
        if self.blank:
            return _BLANK_HEIGHT
        small_lines = bool(label.name) + len(label.facts) + len(label.classes)
        bar = _BAR if label.classes else 0
        return 1.6 * _PADDING + _LINE * max(len(label.heading), 1) + _SMALL_LINE * small_lines + bar

    def room_below(self, labels: list[Label]) -> float:
        return max(self.height(label) + _LINE * label.goes_on for label in labels)

    def answer_height(self, label: Label) -> float:
        return _BLANK_ANSWER if self.blank else _LINE * len(label.answer)

    def place(self, node: int) -> tuple[float, float]:
        """The middle of its top."""
        x, level = self.places[node]
        return x - self.left, self.tops[level]

    def drawing(self) -> Drawing:
        shapes: list[Shape] = []
        for node, label in self.labels.items():
            shapes += self.edges(node)
            shapes.append(NodeShapes(label.number, [*self.answer(node), *self.card(node)]))
        note = self.tree.note
        width = max(self.right - self.left, _NARROWEST_CAPTION if note else 0)
        lines = caption(note, MARGIN, self.bottom + MARGIN, width - 2 * MARGIN)
        height = (lines[-1].y + SMALL_TYPE if lines else self.bottom) + MARGIN
        return Drawing(math.ceil(width), math.ceil(height), _("The tree"), [*shapes, *lines], note)

    def edges(self, parent: int) -> list[Line]:
        """Each breaks off for its answer."""
        start, parent_top = self.place(parent)
        lines = []
        for child in self.tree.below[parent]:
            (x, top), fork = self.place(child), self.forks[self.places[child][1]]
            resumes = top - _STEM / 2
            stops = resumes - self.answer_height(self.labels[child]) - 1
            way = [
                (start, parent_top + self.height(self.labels[parent])),
                (start, fork),
                (x, fork),
                (x, stops),
            ]
            lines += [Line(way, FAINT), Line([(x, resumes + 1), (x, top)], FAINT)]
        return lines

    def answer(self, node: int) -> list[Shape]:
        x, top = self.place(node)
        bottom, lines = top - _STEM / 2, self.labels[node].answer
        if self.blank and node:
            reach = 0.4 * _BLANK_WIDTH
            return [Line([(x - reach, bottom - 3), (x + reach, bottom - 3)], FAINT, dotted=True)]
        return [Text(x, bottom - _LINE * (len(lines) - at - 0.5), line) for at, line in enumerate(lines)]

    def card(self, node: int) -> list[Shape]:
        label, (x, top) = self.labels[node], self.place(node)
        width, height = self.widths[node], self.height(label)
        shapes: list[Shape] = [Box(x - width / 2, top, width, height, label.fill, FAINT, 11 * label.is_leaf)]
        y = top + 0.8 * _PADDING
        if label.name:
            shapes.append(Text(x, y + _SMALL_LINE / 2, label.name, SMALL_TYPE, colour=FAINT))
            y += _SMALL_LINE
        for line in label.heading:
            shapes.append(Text(x, y + _LINE / 2, line, bold=True))
            y += _LINE
        for fact in label.facts:
            shapes.append(Text(x, y + _SMALL_LINE / 2, fact, SMALL_TYPE))
            y += _SMALL_LINE
        shapes += _class_counts(label, x - width / 2 + _PADDING, y, width - 2 * _PADDING)
        if label.goes_on:
            shapes.append(Text(x + _GAP * bool(self.tree.below[node]), top + height + 3, GOES_ON, bold=True))
        return shapes


def _class_counts(label: Label, left: float, top: float, width: float) -> list[Shape]:
    """A bar of their shares, and under it a line for each."""
    shapes: list[Shape] = []
    x = left
    for at, (code, name, rows, share) in enumerate(label.classes):
        y, tint = top + _BAR + _SMALL_LINE * (at + 0.5), colour(code) if code >= 0 else MUTED
        shapes += [Box(x, top + 2, share * width, 5, tint)] if share else []
        shapes += [Markers([(left + 4, y)], code, tint, 3.5)] if code >= 0 else []
        shapes.append(Text(left + 13, y, name, SMALL_TYPE, "start"))
        shapes.append(Text(left + width, y, rows, SMALL_TYPE, "end"))
        x += share * width
    return shapes
