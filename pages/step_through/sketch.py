"""A small SVG plot whose parts can move. Places are percentages, so it fills any panel at one type size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.arrays import Bools, Floats, Ints
from pages.common.figures import markup
from pages.common.figures.regions import MOST_COUNTS_DRAWN
from pages.common.figures.style import colour
from pages.common.locale import _
from pages.common.wording.numbers import in_full, times
from pages.common.wording.text import shorten

MOST_POINTS = 300
_CORNERS = ((7, "1.1em", "start"), (7, "-.3em", "start"), (-7, "-.3em", "end"), (-7, "1em", "end"))
_TICK_LETTERS = 28  # of all the labels of a horizontal axis


@dataclass(frozen=True)
class Scale:
    name: str
    low: float
    high: float
    levels: Sequence[str] | None = None

    def at(self, value: float) -> float:
        """From 0 to 100."""
        return round(100 * float(np.clip((value - self.low) / (self.high - self.low), 0, 1)), 2)

    def ticks(self) -> list[tuple[float, str]]:
        if self.levels is not None:
            letters = _TICK_LETTERS // max(len(self.levels), 1)
            return [(at, shorten(name, letters)) for at, name in enumerate(self.levels) if letters > 2]
        power = 10 ** np.floor(np.log10((self.high - self.low) / 5))
        step = next(k * power for k in (1, 2, 5, 10) if 5 * k * power >= self.high - self.low)
        values = np.arange(np.ceil(self.low / step), np.floor(self.high / step) + 1) * step + 0.0
        ticks = [(value, in_full(value)) for value in values.tolist()]
        return ticks[:: 1 + sum(len(text) for _value, text in ticks) // _TICK_LETTERS]


@dataclass(frozen=True)
class Sketch:
    across: Scale
    up: Scale

    def place(self, x: float, y: float) -> tuple[float, float]:
        return self.across.at(x), round(100 - self.up.at(y), 2)

    def line(self, start: tuple[float, float], end: tuple[float, float], css: str, more: str = "") -> Markup:
        line = Markup('<line class="{}" x1="{}%" y1="{}%" x2="{}%" y2="{}%"{}/>')
        return line.format(css, *self.place(*start), *self.place(*end), more)

    def rectangle(self, x: Sequence[float], y: Sequence[float], css: str, fill: str = "none") -> Markup:
        (left, top), (right, bottom) = self.place(x[0], y[1]), self.place(x[1], y[0])
        rectangle = Markup('<rect class="{}" x="{}%" y="{}%" width="{:.2f}%" height="{:.2f}%" fill="{}"/>')
        return rectangle.format(css, left, top, max(right - left, 0), max(bottom - top, 0), fill)

    def pinned(self, x: float, y: float, content: Markup) -> Markup:
        """Something drawn in pixels around a point."""
        return Markup('<svg x="{}%" y="{}%">{}</svg>').format(*self.place(x, y), content)

    def counts(self, x: Floats, y: Floats | Ints, codes: Ints, copies: Ints) -> Markup:
        """Beside the points of a table of counts, while they are few. Each class has its own corner."""
        label = Markup('<text class="sl-mean-label" x="{}" y="{}" text-anchor="{}" style="fill:{}">{}</text>')
        return Markup().join(
            self.pinned(across, up, label.format(*_CORNERS[code % len(_CORNERS)], colour(code), times(k)))
            for across, up, code, k in zip(x, y, codes, copies, strict=True)
            if k > 1 and len(copies) <= MOST_COUNTS_DRAWN
        )

    def threshold(
        self, axis: int, at: float, box: Sequence[Sequence[float]], sweeps: bool, key: int
    ) -> Markup:
        """Across a box. It glides from the candidate before, or `sweeps` the box and comes back to rest."""
        start, end = (((at, side), (side, at))[axis] for side in box[1 - axis])
        if not sweeps:
            return self.line(start, end, "sl-threshold", markup.moves(f"threshold-{axis}-{key}"))
        scale = (self.across, self.up)[axis]
        shifts = [scale.at(side) - scale.at(at) for side in box[axis]]
        first, last = (f"0 {-shift:.1f}%" if axis else f"{shift:.1f}% 0" for shift in shifts)
        path = Markup(' style="--from:{};--to:{}"').format(first, last)
        return self.line(start, end, "sl-threshold sl-sweeps", path)

    def html(self, pieces: Iterable[Markup], alt: str) -> list[Markup]:
        across = [
            self.pinned(x, self.up.low, Markup('<text y="1.2em" text-anchor="middle">{}</text>').format(text))
            for x, text in self.across.ticks()
        ]
        ticks = self.up.ticks()
        up = [
            self.pinned(
                self.across.low, y, Markup('<text x="-4" y=".35em" text-anchor="end">{}</text>').format(text)
            )
            for y, text in ticks
        ]
        opening = Markup(
            '<div class="sl-sketch sl-graphic" role="img" aria-label="{}" style="--ticks:{}ch">'
            '<div>↑ {}</div><div class="sl-canvas"><svg width="100%" height="100%">{}'
        ).format(
            alt,
            1 + max((len(text) for _y, text in ticks), default=0),
            shorten(self.up.name, 36),
            Markup().join(across + up),
        )
        closing = Markup('</svg></div><div class="sl-across">{} →</div></div>')
        return [opening, *pieces, closing.format(shorten(self.across.name, 36))]


def some_of(drawn: Bools) -> tuple[Ints, str]:
    """The rows to draw, and a note if they are not all."""
    some = np.random.default_rng(0).permutation(np.flatnonzero(drawn))[:MOST_POINTS]
    note = _("{shown} of {total} points are drawn.").format(shown=len(some), total=int(drawn.sum()))
    return some, note if len(some) < drawn.sum() else ""
