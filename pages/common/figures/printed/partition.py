"""The regions into which a tree cuts one or two features, as a drawing that can be read without colour."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.explain.regions import Plane, Span, used_features
from engine.tree import Tree
from pages.common.figures.chart import padded
from pages.common.figures.detail import Detail
from pages.common.figures.printed.axes import Axes, Axis, Tick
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
    Shape,
    Text,
    paled,
)
from pages.common.figures.printed.lettering import caption, width_of
from pages.common.figures.regions import RegionChart
from pages.common.figures.style import ACCENT, SECOND, SHADES, colour, shade
from pages.common.locale import _
from pages.common.wording.numbers import decimal, times
from pages.common.wording.splits import prediction_text, threshold_text, value_text
from pages.common.wording.text import shorten

_MOST_REGIONS, _MOST_HELD = 5_000, 6
_LINE, _LANE, _LETTERS = LEADING * TYPE, 70, 24
_SPOTS = (0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)  # for a region's name


def partition_drawing(
    tree: Tree, plane: Plane, detail: Detail, rows: RegionChart | None, size: tuple[int, int], target: str
) -> Drawing:
    """`size` is that of the area inside the axes.

    Full has round numbers on the axes and the thresholds opposite; plain has the thresholds on the axes;
    blank has a grid and no regions. Any of them shows the `rows`, if they are given.
    """
    return _Partition(tree, plane, detail, rows, size, target).drawing()


@dataclass
class _Partition:
    tree: Tree
    plane: Plane
    detail: Detail
    rows: RegionChart | None
    size: tuple[int, int]
    target: str

    def __post_init__(self) -> None:
        self.data = self.tree.data
        self.is_step_function = self.data.regression and len(self.plane.axes) == 1
        self.regions, self.left_out = ([], "") if self.detail is Detail.BLANK else self.divided()
        targets = self.data.y if len(self.data) else self.tree.predictions[self.tree.is_leaf]
        self.target_range = float(targets.min()), float(targets.max())
        self.axes = self.with_ticks(self.both_axes())
        drawn = self.rows.drawn() if self.rows else []
        self.points = [row for row in drawn if self.axes.hold(row.x, row.y)]  # an unseen level has no place
        spots = [(self.axes.x(row.x), self.axes.y(row.y)) for row in self.points]
        self.spots = np.array(spots).reshape(-1, 2)
        self.radius = 4.5 if len(self.points) <= 40 else 3.2 if len(self.points) <= 400 else 2.4

    def divided(self) -> tuple[list[tuple[Sequence[Span], float]], str]:
        """Each region with its prediction, and a note if there are too many."""
        tree = self.tree
        splits = sorted(np.flatnonzero(~tree.is_leaf).tolist(), key=tree.depths.__getitem__)
        boxes, made = self.plane.regions(tree, splits, _MOST_REGIONS)
        ends = sorted(boxes.keys() - splits[:made])
        note = _("Only the first {n} splits are drawn.").format(n=made) if made < len(splits) else ""
        return [(box, float(tree.predictions[node])) for node in ends for box in boxes[node]], note

    def both_axes(self) -> list[Axis]:
        """With one feature, the target goes up: a number as it is, and classes in a lane each."""
        features, height = [self.data.features[j] for j in self.plane.axes], self.size[1]
        axes = [
            Axis(feature.name, self.plane.box[at], self.size[at], not at, feature.levels)
            for at, feature in enumerate(features)
        ]
        if len(axes) == 2:
            return axes
        if self.is_step_function:
            answers = self.tree.predictions[self.tree.is_leaf]
            low, high = padded([*answers, *(self.rows.height if self.rows else self.target_range)], 0.08)
            return [*axes, Axis(self.target, (low, high), height, False)]
        if not self.rows:
            return [*axes, Axis("", (0, 1), _LANE, False, [])]
        lanes = self.rows.classes
        return [
            *axes,
            Axis(self.target, (-0.5, len(lanes) - 0.5), min(height, _LANE * len(lanes)), False, lanes),
        ]

    def with_ticks(self, axes: list[Axis]) -> Axes:
        thresholds = [axis.spread(self.thresholds(at, axis)) for at, axis in enumerate(axes)]
        usual = [axis.ticks() for axis in axes]
        if self.detail is Detail.PLAIN:
            near = [cuts or ticks for cuts, ticks in zip(thresholds, usual, strict=True)]
            return Axes(axes[0], axes[1], near, [[], []])
        return Axes(axes[0], axes[1], usual, thresholds)

    def thresholds(self, at: int, axis: Axis) -> list[Tick]:
        """Where the regions end on an axis. A step function's are at its predictions."""
        if at and self.is_step_function:
            answers = sorted({answer for _box, answer in self.regions})
            return [Tick(answer, prediction_text(self.data, answer)) for answer in answers]
        if at >= len(self.plane.axes) or axis.levels is not None:
            return []
        cuts = sorted({end for box, _answer in self.regions for end in box[at]}.difference(axis.span))
        return [Tick(cut, threshold_text(self.data, self.plane.axes[at], cut)) for cut in cuts]

    def tint(self, answer: float) -> str:
        return SHADES[shade(answer, *self.target_range)] if self.data.regression else colour(int(answer))

    def drawing(self) -> Drawing:
        axes, bottom = self.axes, self.axes.bottom
        ground = self.step_function() if self.is_step_function else self.areas()
        names = [] if self.is_step_function else [self.name(*region) for region in self.regions]
        shapes = [
            *(ground if self.regions else axes.grid()),
            *axes.shapes(),
            *self.markers(),
            *filter(None, names),
        ]
        if self.rows or not all(isinstance(name, Text) for name in names):
            legend, bottom = self.legend(bottom + 4)
            shapes += legend
        note = " ".join(
            filter(None, [self.slice_text(), self.left_out, self.rows.note() if self.rows else ""])
        )
        lines = caption(note, MARGIN, bottom + 4, axes.width - 2 * MARGIN)
        height = (lines[-1].y + SMALL_TYPE / 2 if lines else bottom) + MARGIN
        return Drawing(
            math.ceil(axes.width), math.ceil(height), _("The tree's partition"), shapes + lines, note
        )

    def slice_text(self) -> str:
        """Empty if the plane shows the whole tree."""
        held = [j for j in used_features(self.tree) if j not in self.plane.axes]
        if not held or not self.regions:
            return ""
        fixed = [
            f"{self.data.features[j].name} = {value_text(self.data, j, self.plane.fixed[j])}" for j in held
        ]
        values = ", ".join(shorten(each, 60) for each in fixed[:_MOST_HELD]) + " (…)" * (
            len(held) > _MOST_HELD
        )
        if self.rows:
            return _("Slice at {values}. A point may belong to another slice.").format(values=values)
        return _("Slice at {values}.").format(values=values)

    def areas(self) -> Iterator[Shape]:
        strength = 0.4 if self.data.regression else 0.2
        for box, answer in self.regions:
            yield replace(self.axes.box(box), fill=paled(self.tint(answer), strength), stroke=FAINT)

    def step_function(self) -> Iterator[Shape]:
        steps = [[(self.axes.x(end), self.axes.y(answer)) for end in box[0]] for box, answer in self.regions]
        yield Line([corner for step in sorted(steps) for corner in step], FAINT, dotted=True)
        for step in steps:
            yield Line(step, SECOND, 2.5)

    def name(self, box: Sequence[Span], answer: float) -> Text | Markers | None:
        """A region's prediction, where no row lies. If there are no rows, a class's marker can stand in."""
        frame, words = self.axes.box(box), shorten(prediction_text(self.data, answer), _LETTERS)
        if min(frame.width, frame.height) < 9:
            return None
        x, y = frame.x + frame.width / 2, frame.y + frame.height / 2
        for size, upright in ((TYPE, False), (SMALL_TYPE, False), (SMALL_TYPE, True)):
            middle = Text(x, y, words, size, bold=True, upright=upright)
            slack = np.array([frame.width, frame.height]) / 2 - _reach(middle) - 2
            for right, down in np.array(_SPOTS) * np.maximum(slack - 3, 0) if slack.min() >= 0 else ():
                if self.is_clear(label := replace(middle, x=x + right, y=y + down)):
                    return label
        if self.rows or self.data.regression:
            return None
        return Markers([(x, y)], int(answer), self.tint(answer), 3.5)

    def is_clear(self, label: Text) -> bool:
        distances = np.abs(self.spots - (label.x, label.y))
        return not (distances < np.add(_reach(label), self.radius + 2)).all(axis=1).any()

    def markers(self) -> list[Shape]:
        groups, counts = defaultdict(list), list[Shape]()
        for row, (x, y) in zip(self.points, self.spots.tolist(), strict=True):
            code = 0 if self.data.regression else int(row.target)
            groups[code, ACCENT if self.is_step_function else self.tint(row.target), row.hollow].append(
                (x, y)
            )
            if row.copies > 1:
                counts.append(Text(x + self.radius + 2, y, times(row.copies), SMALL_TYPE - 1, "start"))
        return [
            *(
                Markers(spots, code, tint, self.radius, hollow)
                for (code, tint, hollow), spots in groups.items()
            ),
            *counts,
        ]

    def legend(self, top: float) -> tuple[list[Shape], float]:
        """In as many lines as it needs, and where they end."""
        shapes, entries = list[Shape](), [] if self.data.regression else self.class_entries()
        if self.data.regression and not self.is_step_function:
            shapes, top = self.colour_bar(top), top + _LINE + 10
        if self.rows and len(self.rows.test):
            entries.append((Markers([], 0, FAINT, hollow=True), self.rows.hollow))
        x, y = self.axes.left, top + _LINE / 2
        for marker, words in entries:
            indent = 12 if marker else 0
            room = indent + width_of(words, SMALL_TYPE)
            if x + room > self.axes.width and x > self.axes.left:
                x, y = self.axes.left, y + _LINE
            shapes += [replace(marker, points=[(x + 4, y)])] if marker else []
            shapes.append(Text(x + indent, y, words, SMALL_TYPE, "start"))
            x += room + 12
        return shapes, y + _LINE / 2 if entries else top

    def class_entries(self) -> list[tuple[Markers | None, str]]:
        classes = self.rows.classes if self.rows else self.data.classes
        seen = {int(answer) for _box, answer in self.regions} | {int(row.target) for row in self.points}
        entries = [
            (Markers([], code, colour(code)), shorten(str(classes[code]), _LETTERS)) for code in sorted(seen)
        ]
        return [(None, f"{shorten(self.target, _LETTERS)}:"), *entries] if self.target else [*entries]

    def colour_bar(self, top: float) -> list[Shape]:
        left, length, (low, high) = self.axes.left, self.axes.across.length, self.target_range
        step, y = length / len(SHADES), top + _LINE + 2
        return [
            *(Box(left + at * step, top, step, 8, tint) for at, tint in enumerate(SHADES)),
            Text(left, y, decimal(low), SMALL_TYPE, "start"),
            Text(left + length / 2, y, shorten(self.target, int(length / 16)), SMALL_TYPE),
            Text(left + length, y, decimal(high), SMALL_TYPE, "end"),
        ]


def _reach(label: Text) -> tuple[float, float]:
    """From its middle, across and down."""
    along, over = width_of(label.words, label.size, label.bold) / 2, label.size / 2
    return (over, along) if label.upright else (along, over)
