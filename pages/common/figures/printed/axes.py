"""The axes of a printed plane: where values fall, and which of them are written."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.explain.regions import Span
from pages.common.figures.printed.drawing import (
    INK,
    LEADING,
    MARGIN,
    RULE,
    SMALL_TYPE,
    TYPE,
    Box,
    Line,
    Shape,
    Text,
)
from pages.common.figures.printed.lettering import width_of
from pages.common.wording.numbers import in_full
from pages.common.wording.text import shorten

_GAP, _ROUND_GAP = 6, 22  # at least, between any labels and between round numbers
_TICK, _LINE = 6, LEADING * TYPE


class Tick(NamedTuple):
    value: float
    label: str
    nudge: float = 0  # how far the label stands aside, to clear its neighbours


@dataclass(frozen=True)
class Axis:
    title: str
    span: Span
    length: float
    across: bool
    levels: Sequence[object] | None = None

    def offset(self, value: float) -> float:
        """From the left, or from the bottom."""
        low, high = self.span
        return self.length * (value - low) / (high - low)

    def ticks(self) -> list[Tick]:
        """Round numbers, or the levels: of too many to be read, every so many."""
        if self.levels is None:
            return next(ticks for ticks in self._round_numbers() if self.are_apart(ticks, _ROUND_GAP))
        stride = math.ceil(len(self.levels) * SMALL_TYPE / self.length) or 1
        return [Tick(at, shorten(str(level), 22)) for at, level in enumerate(self.levels)][::stride]

    def are_apart(self, ticks: Sequence[Tick], gap: float = _GAP) -> bool:
        places = np.array([self.offset(tick.value) + tick.nudge for tick in ticks])
        return bool(np.all(np.diff(places) >= np.diff(self._packed(ticks, gap)) - 1e-6))

    def spread(self, ticks: Sequence[Tick]) -> list[Tick]:
        """With their labels nudged apart. None, if the axis has no room for all."""
        packed = self._packed(ticks, _GAP)
        if not ticks or packed[-1] > 0.8 * self.length:
            return []
        slack = np.array([self.offset(tick.value) for tick in ticks]) - packed
        pushed_up, pushed_down = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
        settled = np.clip((pushed_up + pushed_down) / 2, 0, self.length - packed[-1])
        return [tick._replace(nudge=nudge) for tick, nudge in zip(ticks, settled - slack, strict=True)]

    def _packed(self, ticks: Sequence[Tick], gap: float) -> Floats:
        """Where the labels would stand from the first, if each were just clear of the last."""
        sizes = np.array([width_of(tick.label, SMALL_TYPE) if self.across else 7 for tick in ticks]) + gap
        return sizes.cumsum() - sizes / 2 - sizes[:1] / 2

    def _round_numbers(self) -> Iterator[list[Tick]]:
        """With ever longer steps. The last has one tick at most."""
        low, high = self.span
        power = math.floor(math.log10(high - low)) - 1
        for digits in (1, 2, 5, 10, 20, 50, 100, 200):
            step = digits * 10.0**power
            values = [times * step for times in range(math.ceil(low / step), math.floor(high / step) + 1)]
            yield [Tick(value, in_full(round(value, -power))) for value in values]


class Axes:
    """A frame with ticks on any of its four sides."""

    def __init__(self, across: Axis, up: Axis, near: Sequence[list[Tick]], far: Sequence[list[Tick]]) -> None:
        self.across, self.up = across, up
        (self._below, self._before), (self._above, self._after) = near, far
        self._turned = not across.are_apart(self._below)
        overhang = 0 if across.levels is not None else _widest(self._below + self._above) / 2
        self.left = MARGIN + max(1.3 * _LINE * bool(up.title) + _widest(self._before) + _TICK + 3, overhang)
        self.top = MARGIN + (_LINE + 3) * bool(self._above)
        self.width = self.left + across.length + max(_widest(self._after) + _TICK + 3, overhang) + MARGIN
        labels = _widest(self._below) if self._turned else SMALL_TYPE
        self.bottom = self.top + up.length + _TICK + 6 + labels + _LINE

    def x(self, value: float) -> float:
        return self.left + self.across.offset(value)

    def y(self, value: float) -> float:
        return self.top + self.up.length - self.up.offset(value)

    def hold(self, x: float, y: float) -> bool:
        (left, right), (bottom, top) = self.across.span, self.up.span
        return left <= x <= right and bottom <= y <= top

    def box(self, spans: Sequence[Span]) -> Box:
        """One span makes it as high as the frame."""
        (x0, x1), (y0, y1) = (*spans, self.up.span)[:2]
        return Box(self.x(x0), self.y(y1), self.x(x1) - self.x(x0), self.y(y0) - self.y(y1))

    def grid(self) -> Iterator[Shape]:
        """Between the levels of a category, and at the ticks of a number."""
        for tick in self._below:
            x = self.x(tick.value + 0.5 * (self.across.levels is not None))
            yield Line([(x, self.top), (x, self.top + self.up.length)], RULE, 0.5)
        for tick in self._before:
            y = self.y(tick.value + 0.5 * (self.up.levels is not None))
            yield Line([(self.left, y), (self.left + self.across.length, y)], RULE, 0.5)

    def shapes(self) -> Iterator[Shape]:
        frame = self.box([self.across.span])
        yield replace(frame, stroke=INK)
        for ticks, edge, way in ((self._below, frame.y + frame.height, 1), (self._above, frame.y, -1)):
            for value, label, nudge in ticks:
                x, end = self.x(value), edge + way * _TICK
                yield Line([(x, edge), (x + nudge, end)])
                if self._turned:
                    yield Text(x, end + 3, label, SMALL_TYPE, "end", upright=True)
                else:
                    yield Text(x + nudge, end + way * 8, label, SMALL_TYPE)
        for ticks, edge, way in ((self._before, frame.x, -1), (self._after, frame.x + frame.width, 1)):
            for value, label, nudge in ticks:
                y, end = self.y(value), edge + way * _TICK
                yield Line([(edge, y), (end, y - nudge)])
                yield Text(end + way * 3, y - nudge, label, SMALL_TYPE, "start" if way > 0 else "end")
        yield Text(frame.x + frame.width / 2, self.bottom - _LINE / 2, _title(self.across))
        if self.up.title:
            yield Text(MARGIN + TYPE / 2, frame.y + frame.height / 2, _title(self.up), upright=True)


def _widest(ticks: Sequence[Tick]) -> float:
    return max((width_of(tick.label, SMALL_TYPE) for tick in ticks), default=0)


def _title(axis: Axis) -> str:
    return shorten(axis.title, int(axis.length / 7))
