"""A figure as a list of shapes, in pixels from its top left corner. svg.py and latex.py write it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

INK, FAINT, RULE, PAPER = "#1c1e24", "#4e5054", "#c4c7cc", "#ffffff"
TYPE, SMALL_TYPE, MARGIN = 13, 11, 8
LEADING = 1.25  # from line to line, in sizes of the type

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    radius: float = 0


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    colour: str = INK
    width: float = 1
    dotted: bool = False


@dataclass(frozen=True)
class Text:
    x: float
    y: float  # of its middle
    words: str
    size: float = TYPE
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = INK
    bold: bool = False
    upright: bool = False  # it reads from the bottom up

    @property
    def baseline(self) -> Point:
        drop = 0.35 * self.size
        return (self.x + drop, self.y) if self.upright else (self.x, self.y + drop)


@dataclass(frozen=True)
class Markers:
    points: Sequence[Point]
    code: int  # the class whose shape they have
    colour: str
    radius: float = 4
    hollow: bool = False


@dataclass(frozen=True)
class NodeShapes:
    number: int
    shapes: Sequence["Shape"]


Shape = Box | Line | Text | Markers | NodeShapes


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    title: str  # for a screen reader
    shapes: Sequence[Shape]
    note: str = ""  # what it leaves out, which it says itself too


def paled(colour: str, strength: float) -> str:
    """As it would look on white at that opacity, which not every printer or slide program can do."""
    channels = (round(255 - strength * (255 - channel)) for channel in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"
