"""One colour and one marker a class, the same in every picture and in both themes."""

from collections.abc import Sequence

from markupsafe import Markup

from pages.common.wording.text import shorten

# From Okabe and Ito's and Paul Tol's palettes for colour-blind readers.
_COLOURS = ("#2b8cce", "#e08a00", "#009e73", "#cc79a7", "#d55e00", "#8f7ee6", "#999933", "#56c4d9", "#a9745b")
# Plotly's name for each marker, and its outline in a square from −1 to 1. With nine colours, 72 pairs differ.
_MARKERS = (
    ("circle", "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0"),
    ("triangle-up", "M0-1.1 1.1.9H-1.1Z"),
    ("square", "M-.9-.9H.9V.9H-.9Z"),
    ("diamond", "M0-1.2 1.2 0 0 1.2-1.2 0Z"),
    ("triangle-down", "M0 1.1 1.1-.9H-1.1Z"),
    ("cross", "M-.4-1.1H.4V-.4H1.1V.4H.4V1.1H-.4V.4H-1.1V-.4H-.4Z"),
    ("star", "M0-1.2.3-.4 1.2-.4.5.2.7 1 0 .5-.7 1-.5.2-1.2-.4-.3-.4Z"),
    ("bowtie", "M-1-1 1 1V-1L-1 1Z"),
)
PATTERNS = ("", "/", ".", "x", "\\", "-", "|", "+")  # for bars, which have no marker

# Lines that stand for no class.
ACCENT, SECOND, THIRD, MUTED = "#2f7fc4", "#d55e00", "#009e73", "#8a8f98"
INK = "currentColor"  # in a chart's layout or shapes, the player puts the theme's text colour in its place

# For a numeric target: the hues of viridis, less the ends that one theme or the other would hide.
SHADES = ("#7b3fa6", "#6a51b3", "#5663b8", "#4275b5", "#3185ad", "#2594a1", "#22a290", "#35b07a", "#58bc61",
          "#86c546", "#b8ca2a", "#e6c91c")  # fmt: skip


def colour(code: int) -> str:
    return _COLOURS[code % len(_COLOURS)]


def palette() -> dict[str, object]:
    """For a script that draws classes itself."""
    return {"colours": _COLOURS, "markers": [outline for _name, outline in _MARKERS], "muted": MUTED}


def symbol(code: int) -> str:
    return _MARKERS[code % len(_MARKERS)][0]


def shade(value: float, low: float, high: float) -> int:
    """Which of the SHADES a value takes."""
    return max(0, min(int((value - low) / ((high - low) or 1) * len(SHADES)), len(SHADES) - 1))


def translucent(hex_colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def marker_outline(code: int) -> str:
    return _MARKERS[code % len(_MARKERS)][1]


def marker_path(code: int, transform: str = "") -> Markup:
    path = Markup('<path d="{}" fill="{}" transform="{}"/>')
    return path.format(marker_outline(code), colour(code), transform)


def class_label(code: int, text: object) -> Markup:
    marker = Markup('<svg class="sl-mark" viewBox="-1 -1 2 2" aria-hidden="true">{}</svg>').format(
        marker_path(code)
    )
    return Markup('<span class="sl-class">{}{}</span>').format(marker, text)


def legend(classes: Sequence[object], *extras: str, most: int = 12) -> Markup:
    entries = [class_label(code, shorten(str(name), 24)) for code, name in enumerate(classes[:most])]
    more = [f"+{len(classes) - most}"] if len(classes) > most else []
    items = Markup().join(Markup("<span>{}</span>").format(entry) for entry in [*entries, *more, *extras])
    return Markup('<span class="sl-legend">{}</span>').format(items)
