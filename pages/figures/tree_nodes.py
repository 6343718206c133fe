"""The SVG of one box of a tree, and of the label on the edge above it."""

import textwrap
import unicodedata

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.splits import Condition
from pages.figures.style import MUTED, colour, marker_path
from pages.wording.numbers import count
from pages.wording.splits import class_counts, condition_text
from pages.wording.text import shorten

WIDTH = 116
_LINE = 14
_COUNT_LINES = 3
_BAR_CLASSES = 8
_EDGE_LETTERS = 18


def box_height(data: Dataset) -> int:
    return 34 + _LINE * (2 if data.regression else min(len(data.classes), _COUNT_LINES))


def svg_text(
    text: str, y: float, css: str, size: float = 12.5, x: float = 0, room: float = WIDTH - 8
) -> Markup:
    """Set smaller, and then cut, until it fits. A letter is about 0.54 of its size wide."""

    def width(words: str) -> float:
        return sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.54 for letter in words)

    size = max(min(size, room / (width(text) or 1)), 10.5)
    text = shorten(text, max(3, int(len(text) * room / (size * (width(text) or 1)) + 0.01)))
    return Markup('<text class="{}" x="{}" y="{}" font-size="{:.3g}">{}</text>').format(css, x, y, size, text)


def class_bar(counts: Floats) -> Markup:
    """The largest classes in class order, then all the others in grey."""
    named = np.sort(np.argsort(-counts, kind="stable")[:_BAR_CLASSES])
    widths = (WIDTH - 12) * np.append(counts[named], counts.sum() - counts[named].sum()) / (counts.sum() or 1)
    lefts = 6 - WIDTH / 2 + widths.cumsum() - widths
    fills = [*map(colour, named.tolist()), MUTED]
    bar = Markup('<rect x="{:.1f}" y="22" width="{:.1f}" height="6" fill="{}"/>')
    return Markup().join(
        bar.format(*part) for part in zip(lefts, widths, fills, strict=True) if part[1] > 0.3
    )


def count_lines(data: Dataset, counts: Floats) -> Markup:
    """A line a class: its marker, its name and its count."""
    present = int(np.count_nonzero(counts > 1e-9))
    named = class_counts(data, counts, _COUNT_LINES - (present > _COUNT_LINES))
    lines = []
    for line, (code, _text) in enumerate(named):
        y, amount = 42 + _LINE * line, count(counts[code])
        lines += [
            marker_path(code, f"translate({11 - WIDTH // 2} {y - 4})scale(4)"),
            svg_text(
                str(data.classes[code]), y, "sl-start", x=19 - WIDTH // 2, room=WIDTH - 29 - 7 * len(amount)
            ),
            svg_text(amount, y, "sl-end", x=WIDTH // 2 - 6),
        ]
    if present > len(named):
        rest = counts.sum() - sum(counts[code] for code, _text in named)
        y = 42 + _LINE * len(named)
        lines += [
            svg_text("…", y, "sl-start", x=19 - WIDTH // 2),
            svg_text(count(rest), y, "sl-end", x=WIDTH // 2 - 6),
        ]
    return Markup().join(lines)


def edge_label(data: Dataset, condition: Condition) -> Markup:
    """One or two lines. A long label drops the feature's name, which stands in the box above."""
    words, name = condition_text(data, condition), data.features[condition.feature].name
    lines = [words]
    if len(words) > _EDGE_LETTERS:
        rest = words.removeprefix(name).strip() if words.startswith(name) else words.replace(name, "x")
        wrapped = textwrap.wrap(rest, _EDGE_LETTERS + 2, max_lines=2, placeholder="…")
        lines = [name, rest] if len(rest) <= _EDGE_LETTERS + 2 else wrapped
    clearing = Markup('<path class="sl-clearing" d="M0 -4v{}"/>').format(
        -3 - 13 * len(lines)
    )  # in the edge behind it
    return clearing + Markup().join(
        svg_text(line, -8 - 13 * (len(lines) - 1 - at), "sl-edge-label", room=WIDTH)
        for at, line in enumerate(lines)
    )
