"""What the player shows: a scene is a numbered run of frames, and a frame is a sentence with some panels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

Spec = dict[str, Any]


@dataclass(frozen=True)
class Chart:
    traces: Sequence[Spec]
    layout: Spec
    alt: str  # what it shows, for a screen reader
    shapes: Sequence[Spec] = ()  # moving one of these is much quicker than changing a trace
    click: Spec | None = None  # the action that a click sends, with its x and y


@dataclass(frozen=True)
class Panel:
    """HTML comes in pieces, since a piece that several frames share travels once."""

    content: Chart | Sequence[Markup]
    title: str = ""  # plain text, unless it is Markup
    note: str = ""


@dataclass(frozen=True)
class Frame:
    sentence: str
    place: str  # where in the scene this is, in a few words
    grid: str  # a CSS grid-template whose areas are the panels' names
    panels: dict[str, Panel]
    lit: tuple[int, int] | None = None  # a range of keys whose rectangles are outlined
    skips: Sequence[tuple[int, int]] = ()  # where each of the scene's skips leads: backwards, forwards
    question: "Frame | None" = None  # shown first, to someone who steps forwards
    subject: Sequence[str] = ()  # the panels that a phone shows first, on one screen; by default the first

    def asking(self, question: "Frame | None") -> "Frame":
        return replace(self, question=question)


@dataclass(frozen=True)
class Scene:
    length: int
    frame: Callable[[int], Frame]
    slider: str  # what the slider moves through
    skips: Sequence[tuple[str, str]] = ()  # each button's text and tooltip
    stretch: int = 128  # frames sent at a time, at most
